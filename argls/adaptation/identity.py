"""Knows a document again by its content."""

import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable

from argls.markers.stems import bare
from argls.prose import Prose

_SAMPLE_WORDS, _SKETCH_SIZE = 1000, 32
# Two students who quote one source share a passage, and not this much of both their essays.
_MOST_OF_ONE, _HALF_OF_OTHER = 0.7, 0.5
_STRANGER = 0.1
_FEWEST_TO_JUDGE = 60


def sketch_of(prose: Prose) -> bytes:
    """How many runs of three words the text has, and the hashes of a fair sample of them."""
    shingles = _shingles(prose, _SAMPLE_WORDS)
    return array("I", [len(shingles), *sorted(shingles)[:_SKETCH_SIZE]]).tobytes()


def is_stranger(sketch: bytes, prose: Prose) -> bool:
    """Whether the prose has next to nothing of the sketched text, as when a name is used again."""
    count, *hashes = array("I", sketch)
    return min(count, prose.word_count) >= _FEWEST_TO_JUDGE and all(
        len(_shingles(prose, words).intersection(hashes)) < _STRANGER * len(hashes)
        for words in (_SAMPLE_WORDS, prose.word_count)
    )


class Sketches:
    def __init__(self, sketches: Iterable[tuple[int, bytes]]) -> None:
        self._sizes: dict[int, tuple[int, int]] = {}
        self._holders: dict[int, list[int]] = defaultdict(list)
        for document, sketch in sketches:
            count, *hashes = array("I", sketch)
            self._sizes[document] = count, len(hashes)
            for value in hashes:
                self._holders[value].append(document)

    def like(self, prose: Prose) -> list[int]:
        """The documents that are much the same as this prose, likest and then newest first."""
        if not self._sizes or not prose.paragraphs:
            return []
        shingles, ranked = _shingles(prose, _SAMPLE_WORDS), []
        for document, shared in Counter(
            d for s in shingles for d in self._holders.get(s, ())
        ).items():
            count, sampled = self._sizes[document]
            less, more = sorted((shared / sampled, shared / sampled * count / len(shingles)))
            if more >= _MOST_OF_ONE and less >= _HALF_OF_OTHER:
                ranked.append((less, document))
        return [document for _, document in sorted(ranked, reverse=True)]


def _shingles(prose: Prose, most_words: int) -> set[int]:
    words = list(map(bare, prose.words(0, min(prose.word_count, most_words))))
    runs = zip(words, words[1:], words[2:], strict=False) if len(words) > 2 else [words]
    # This runs at every keystroke, so the loop is kept out of Python.
    return set(map(zlib.crc32, map(str.encode, map(" ".join, runs))))
