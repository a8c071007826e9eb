"""Says whether two texts are the same, related, or strangers. None of it says whose they are."""

import hashlib
import zlib
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Set

from argls.markers.stems import bare
from argls.prose import Prose

_SAMPLE_WORDS, _SIGNATURE_SIZE = 1000, 64
_STRANGER = 0.1
_FEWEST_TO_JUDGE, _FEWEST_OWN = 60, 8


def digest_of(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()


def fingerprint_of(text: str) -> bytes:
    """The same for the very same text, however it is wrapped, and with an import's escapes."""
    return digest_of(" ".join(text.replace("\\", "").split()).encode("utf-8", "replace"))


def signature_of(prose: Prose) -> bytes:
    """A bottom-k MinHash signature of the runs of three words, after the count of those."""
    shingles = _shingles(prose, _SAMPLE_WORDS)
    return array("I", [len(shingles), *sorted(shingles)[:_SIGNATURE_SIZE]]).tobytes()


def boilerplate_of(signed: Iterable[tuple[str, bytes]]) -> frozenset[int]:
    """The hashes that half of these writers share, as of a worksheet or a set passage."""
    by_writer: dict[str, set[int]] = {}
    for writer, signature in signed:
        by_writer.setdefault(writer, set()).update(array("I", signature)[1:])
    counts = Counter(value for hashes in by_writer.values() for value in hashes)
    # A signature says nothing of the hashes above its last.
    reaches = sorted(max(hashes, default=0) for hashes in by_writer.values())
    return frozenset(
        value
        for value, count in counts.items()
        if count > 1 and 2 * count >= len(reaches) - bisect_left(reaches, value)
    )


def resemblance(one: bytes, other: bytes, boilerplate: Set[int] = frozenset()) -> float:
    """The Jaccard similarity of two texts, estimated from their signatures.

    `boilerplate` is left out, unless a text has next to nothing else.
    """
    first, second = (set(array("I", signature)[1:]) for signature in (one, other))
    if min(len(first - boilerplate), len(second - boilerplate)) >= _FEWEST_OWN:
        first, second = first - boilerplate, second - boilerplate
    sample = sorted(first | second)[: min(len(first), len(second))]
    return len(first.intersection(second, sample)) / len(sample) if sample else 0.0


def is_stranger(signature: bytes, prose: Prose) -> bool:
    """Whether the prose has next to nothing of the signed text, as when a name is used again."""
    count, *hashes = array("I", signature)
    return min(count, prose.word_count) >= _FEWEST_TO_JUDGE and all(
        len(_shingles(prose, words).intersection(hashes)) < _STRANGER * len(hashes)
        for words in (_SAMPLE_WORDS, prose.word_count)
    )


def _shingles(prose: Prose, most_words: int) -> set[int]:
    words = list(map(bare, prose.words(0, min(prose.word_count, most_words))))
    runs = zip(words, words[1:], words[2:], strict=False) if len(words) > 2 else [words]
    # This runs at every keystroke, so the loop is kept out of Python.
    return set(map(zlib.crc32, map(str.encode, map(" ".join, runs))))
