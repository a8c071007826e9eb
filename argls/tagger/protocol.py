"""The seam around the model: prose goes in, and plain labelled spans come out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from argls.argument.analysis import Marker
from argls.argument.tagging import Tagging
from argls.devices import Device
from argls.prose import Prose
from argls.tagger.cache import DocumentCache

Words = tuple[int, int]
"""The number of the first word, and of the word after the last."""


@dataclass(frozen=True)
class Request:
    prose: Prose
    force: bool = False
    """Tag it even if it does not look like an English argument."""
    thesis: Words | None = None
    """One that the user has confirmed. No other is offered, and sides are judged against it."""
    focus: Words | None = None
    """Asks for a quick, provisional reading of only the sections around these words."""
    device: Device = Device.CPU
    cache: DocumentCache = field(default_factory=DocumentCache)
    """With the same one for each version of a document, only what changed is read again."""
    check_cancelled: Callable[[], None] = lambda: None
    """Called before each costly step. It may raise, to give the work up."""


class Tagger(Protocol):
    @property
    def identity(self) -> str:
        """A hash of the model's files."""

    def tag(self, request: Request) -> Tagging:
        """The prose has at least one paragraph. Several threads may call this at once."""

    def markers(self, prose: Prose) -> tuple[Marker, ...]:
        """Those that `tag` would give, found without running the model."""
