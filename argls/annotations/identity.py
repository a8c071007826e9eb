"""Knows which document a text is: by its path and, once that path is gone, by its content."""

import os
import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from argls.annotations.imports import is_there, kin_of
from argls.markers.stems import bare
from argls.prose import Prose

_SAMPLE_WORDS, _SKETCH_SIZE = 1000, 32
# Two students who quote one source share a passage, and not this much of both their essays.
_MOST_OF_ONE, _HALF_OF_OTHER = 0.7, 0.5
_STRANGER = 0.1
_FEWEST_TO_JUDGE = 60


class Known(NamedTuple):
    """A document as it was last seen."""

    id: int
    key: bytes | None
    """Of its path."""
    sketch: bytes


def document_of(
    key: bytes | None, prose: Prose, at: Callable[[bytes], Known | None], like: Iterable[Known]
) -> Known | None:
    """`at` gives the document with a key, and `like` has those of much this content."""
    for name in _with_kin(key):
        if (known := at(name)) and not is_stranger(known.sketch, prose):
            return known
    return next((k for k in like if not exists(k.key) or _same_file(k.key, key)), None)


def is_surely(known: Known, key: bytes | None, prose: Prose) -> bool:
    """Likeness is enough for labels. What was written to one student must not reach another."""
    names = [os.path.basename(its or b"").partition(b".")[0] for its in (known.key, key)]
    kin = (name == known.key for name in _with_kin(key))
    return names[0] == names[1] or any(kin) or known.sketch == sketch_of(prose)


def exists(key: bytes | None) -> bool:
    """An original and its import are one essay, which is there while either is."""
    return any(map(is_there, _with_kin(key)))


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


def _with_kin(key: bytes | None) -> Iterator[bytes]:
    """This runs at every keystroke, so the list of imports is opened only if the key won't do."""
    if key:
        yield key
        yield from kin_of(key)


def _same_file(one: bytes | None, other: bytes | None) -> bool:
    """On a disk that ignores case, a file's old name still exists after a change of case."""
    if not (one and other and os.path.exists(one) and os.path.exists(other)):
        return False
    return os.path.samefile(one, other)


def _shingles(prose: Prose, most_words: int) -> set[int]:
    words = list(map(bare, prose.words(0, min(prose.word_count, most_words))))
    runs = zip(words, words[1:], words[2:], strict=False) if len(words) > 2 else [words]
    # This runs at every keystroke, so the loop is kept out of Python.
    return set(map(zlib.crc32, map(str.encode, map(" ".join, runs))))
