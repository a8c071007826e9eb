"""Every choice that goes into a side model, read from one TOML file."""

from dataclasses import dataclass, field

from argls.training.precision import Precision
from argls.training.sides.augmentation import Augmentation


@dataclass(frozen=True)
class Recipe:
    encoder: str
    """A DeBERTa-v3 model: its name on the Hugging Face hub, or a folder."""
    steps: int
    """With 0, the models to start from are only averaged."""
    seed: int = 0
    vocabulary: int = 32_000
    """How many of the encoder's tokens are kept."""
    lower_layers: int = 7
    upper_layers: int = 4
    """These also see the thesis. Any layers above them are dropped."""
    frozen_layers: int = 4
    batch_words: int = 1200
    encoder_rate: float = 5e-5
    head_rate: float = 1e-3
    dropout: float = 0.1
    products: Precision = "float32"
    texts: float = 1.0
    """The share of the labelled texts to train on."""
    one_sided: float = 1.0
    """The share of the texts with no other side that each epoch takes."""
    repeats: dict[str, float] = field(default_factory=dict)
    """How often each epoch takes the texts of a source, on average, if not once."""
    raters: float = 0.0
    """Where PERSUADE's raters labelled a text too, their share in the roles that it teaches."""
    opposed: float = 0.3
    """The share of chunks that are read a second time, against the opposite thesis."""
    foreign: float = 0.0
    """The share of texts for which a thesis on another topic stands in for the opposite one."""
    pairs: int = 0
    """How many further texts lend each step a few sentences, to read against both theses."""
    twins: float = 0.0
    """The share of texts whose first reading is repeated, with the thesis cut out."""
    calm: float = 0.0
    """Each text is also read as a draft. This is the cost if its finished paragraphs change."""
    augmentation: Augmentation = field(default_factory=Augmentation)

    def __post_init__(self) -> None:
        if self.steps < 0:
            raise ValueError("steps must be 0 or more")
        if min(self.batch_words, self.encoder_rate, self.head_rate, self.texts) <= 0:
            raise ValueError("batch_words, texts and the rates must be above 0")
