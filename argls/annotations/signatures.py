"""Says whether two texts are the same, related, or strangers. None of it says whose they are."""

import hashlib
import zlib
from array import array

from argls.markers.stems import bare
from argls.prose import Prose

_SAMPLE_WORDS, _SIGNATURE_SIZE = 1000, 64
_STRANGER = 0.1
_FEWEST_TO_JUDGE = 60


def digest_of(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()


def fingerprint_of(text: str) -> bytes:
    """The same for the very same text, however it is wrapped, and with an import's escapes."""
    return digest_of(" ".join(text.replace("\\", "").split()).encode("utf-8", "replace"))


def signature_of(prose: Prose) -> bytes:
    """A bottom-k MinHash signature of the runs of three words, after the count of those."""
    shingles = _shingles(prose, _SAMPLE_WORDS)
    return array("I", [len(shingles), *sorted(shingles)[:_SIGNATURE_SIZE]]).tobytes()


def resemblance(one: bytes, other: bytes) -> float:
    """The Jaccard similarity of two texts, estimated from their signatures."""
    first, second = (set(array("I", signature)[1:]) for signature in (one, other))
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
