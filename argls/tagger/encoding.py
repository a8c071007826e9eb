"""Gets the features of chunks: from the disk cache, from a GPU, or from onnxruntime."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from argls.devices import gpu_failure
from argls.tagger.chunks import Chunk
from argls.tagger.graphs import Encoded, Features, Graphs

if TYPE_CHECKING:
    from argls.tagger.disk_cache import DiskCache

_BATCH = 64


@dataclass
class Accelerator:
    """Encodes many chunks at once. After a failure it is not asked again."""

    encode: Callable[[Sequence[Chunk]], list[Features]]
    failure: str | None = None


@dataclass(frozen=True)
class Encoding:
    graphs: Graphs
    identity: str = ""
    """Differs wherever the features may."""
    disk_cache: "DiskCache | None" = None
    accelerator: Accelerator | None = None

    def encode(
        self, chunks: Sequence[Chunk], check_cancelled: Callable[[], None]
    ) -> Iterator[Encoded]:
        """In any order. `check_cancelled` is called before each costly step."""
        missing = []
        for chunk in chunks:
            lengths = len(chunk.words), len(chunk.sentence_starts)
            if self.disk_cache and (kept := self.disk_cache.get((self.identity, chunk), lengths)):
                yield self.graphs.encoded(chunk, (kept[0], kept[1]))
            else:
                missing.append(chunk)
        done = 0
        while (accelerator := self.accelerator) and not accelerator.failure and missing[done:]:
            check_cancelled()
            batch = missing[done : done + _BATCH]
            try:
                yield from map(self.graphs.encoded, batch, accelerator.encode(batch))
                done += _BATCH
            except RuntimeError as error:
                accelerator.failure = gpu_failure(error)
        for chunk in missing[done:]:
            check_cancelled()
            encoded = self.graphs.encode(chunk)
            if self.disk_cache:
                self.disk_cache.put((self.identity, chunk), (encoded.words, encoded.sentences))
            yield encoded
