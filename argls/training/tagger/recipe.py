"""Every choice that goes into a tagger, read from one TOML file."""

from dataclasses import dataclass, field, replace

from argls.tagger.network.stages import Parts
from argls.training.precision import Precision
from argls.training.tagger.augmentation import Augmentation


@dataclass(frozen=True)
class Distillation:
    """A larger network that is trained first, by the same recipe but for these choices."""

    encoder: str
    epochs: float
    batch: int
    encoder_rate: float
    head_rate: float
    encoder_dropout: float = 0.1


@dataclass(frozen=True)
class Recipe:
    encoder: str
    """A BERT or RoBERTa model: its name on the Hugging Face hub, or a folder."""
    seed: int = 0
    epochs: float = 1.0
    essays: int | None = None
    """Train on a sample of this size."""
    batch: int = 4
    encoder_rate: float = 1e-4
    head_rate: float = 1e-3
    dropout: float = 0.1
    encoder_dropout: float = 0.0
    products: Precision = "float32"
    """Of the encoder. `quickest` is bfloat16 on a GPU or a processor that has it."""
    held_out_topic: str | None = None
    """A topic that the network never trains on, so that the span scorer meets a new one."""
    repeat_counter_claims: float = 0.0
    """The share of essays with a counter claim that come twice in an epoch."""
    draft_weight: float = 0.0
    """The weight of a second, cut-off view of each essay, which costs no encoder pass."""
    speech_essays: int = 0
    """How many essays NLTK tags, to teach parts of speech."""
    parts: Parts = field(default_factory=Parts)
    rewrites: Augmentation = field(default_factory=Augmentation)
    tutor: Distillation | None = None

    def __post_init__(self) -> None:
        if min(self.epochs, self.batch, self.encoder_rate, self.head_rate) <= 0:
            raise ValueError("epochs, batch and the rates must be above 0")
        self.for_teacher()  # Its choices are checked as well.

    def for_teacher(self) -> "Recipe | None":
        if not self.tutor:
            return None
        return replace(self, **vars(self.tutor), seed=self.seed + 1, tutor=None)
