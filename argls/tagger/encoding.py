"""Gets the features of pieces: from the shelf, from a GPU, or from onnxruntime."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from argls.devices import gpu_failure
from argls.tagger.graphs import Encoded, Features, Graphs
from argls.tagger.pieces import Piece

if TYPE_CHECKING:
    from argls.tagger.shelf import Shelf

_BATCH = 64


@dataclass
class Accelerator:
    """Encodes many pieces at once. After a failure it is not asked again."""

    encode: Callable[[Sequence[Piece]], list[Features]]
    failure: str | None = None


@dataclass(frozen=True)
class Encoding:
    graphs: Graphs
    identity: str = ""
    """Differs wherever the features may."""
    shelf: "Shelf | None" = None
    accelerator: Accelerator | None = None

    def encode(self, pieces: Sequence[Piece], pause: Callable[[], None]) -> Iterator[Encoded]:
        """In any order. `pause` is called before each costly step."""
        missing = []
        for piece in pieces:
            if self.shelf and (features := self.shelf.get(self.identity, piece)):
                yield self.graphs.encoded(piece, features)
            else:
                missing.append(piece)
        done = 0
        while (accelerator := self.accelerator) and not accelerator.failure and missing[done:]:
            pause()
            batch = missing[done : done + _BATCH]
            try:
                yield from map(self.graphs.encoded, batch, accelerator.encode(batch))
                done += _BATCH
            except RuntimeError as error:
                accelerator.failure = gpu_failure(error)
        for piece in missing[done:]:
            pause()
            encoded = self.graphs.encode(piece)
            if self.shelf:
                self.shelf.put(self.identity, piece, (encoded.words, encoded.sentences))
            yield encoded
