"""Knows a document again by its content, once its path is gone."""

import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable

from argls.markers.stems import bare
from argls.prose import Prose

_SAMPLE_WORDS, _SKETCH_SIZE = 1000, 32
# Two students who quote one source share a passage, and not this much of a whole essay.
_LEAST_SHARED = 0.7


def sketch_of(prose: Prose) -> bytes:
    """A fair sample of the text's runs of three words, as hashes from which no word can be read."""
    return array("I", sorted(_shingles(prose))[:_SKETCH_SIZE]).tobytes()


class Sketches:
    def __init__(self, sketches: Iterable[tuple[int, bytes]]) -> None:
        self._sizes: dict[int, int] = {}
        self._holders: dict[int, list[int]] = defaultdict(list)
        for document, sketch in sketches:
            hashes = array("I", sketch)
            self._sizes[document] = len(hashes)
            for value in hashes:
                self._holders[value].append(document)

    def contained_in(self, prose: Prose) -> list[int]:
        """The documents that are mostly to be found in this prose, likest and then newest first."""
        if not self._sizes:
            return []
        shared = Counter(d for value in _shingles(prose) for d in self._holders.get(value, ()))
        ranked = sorted(((count / self._sizes[d], d) for d, count in shared.items()), reverse=True)
        return [document for share, document in ranked if share >= _LEAST_SHARED]


def _shingles(prose: Prose) -> set[int]:
    words = [bare(word) for word in prose.words(0, min(prose.word_count, _SAMPLE_WORDS))]
    return {
        zlib.crc32(" ".join(words[at : at + 3]).encode()) for at in range(max(len(words) - 2, 1))
    }
