"""Every choice that goes into an adapter. The defaults are those of Kawarada et al. (2024)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from argls.generator.scheme import Form, Scheme


@dataclass(frozen=True)
class Reading:
    """How one corpus is read and written; `Scheme` explains each."""

    by_paragraph: bool = False
    abridged: bool = False
    link_bonus: float = 0.0


@dataclass(frozen=True)
class Recipe:
    base: str
    """A T5 or FLAN-T5 model: its name on the Hugging Face hub, or a folder."""
    form: Form = Form.COMPONENTS
    repeated: bool = False
    window: int = 1024
    seed: int = 0
    steps: int = 10_000
    batch: int = 8
    """Texts for each process in a step."""
    batch_tokens: int | None = None
    """Fewer texts where they would pad to more tokens than this, prompt and target together."""
    rate: float = 5e-4
    rank: int = 16
    alpha: int = 32
    dropout: float = 0.05
    """Of the adapter's inputs. With 0, the base model's own dropout is off too."""
    products: Literal["float32", "bfloat16", "quickest", "4-bit"] = "float32"
    """`quickest` is bfloat16 on a GPU or a processor that has it. `4-bit` is QLoRA."""
    recompute: bool = False
    """Saves memory by computing each layer again in the backward pass."""
    forced_weight: float = 1.0
    """The weight in the loss of a token that the grammar forces."""
    check_every: int = 500
    """Steps between scores on dev. The adapter with the best mean F1 is the one kept."""
    schemes: Mapping[str, Reading] = field(default_factory=dict)

    def __post_init__(self) -> None:
        sizes = self.window, self.steps, self.batch, self.rate, self.rank, self.check_every
        if min(sizes) <= 0:
            raise ValueError("window, steps, batch, rate, rank and check_every must be above 0")

    def scheme(self, name: str) -> Scheme:
        """Still without labels, which come from the corpus."""
        reading = vars(self.schemes.get(name, Reading()))
        return Scheme(name, (), (), 0, self.window, self.form, self.repeated, **reading)
