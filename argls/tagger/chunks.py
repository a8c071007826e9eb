"""A chunk is what the encoder sees at once: a paragraph, or a part of a long one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from argls.argument.elements import Element
from argls.markers.lexicon import Lexicon, Match
from argls.tagger.cuts import bounded_parts, rank_of

LONGEST_CHUNK = 110
"""In words. A keystroke costs one pass over one chunk, so this bounds the delay in typing."""
MOST_TOKENS = 512
MARKER_KINDS = len(Element) + 1
SHAPES = 4
MASK = "\x00"
"""Stands for a word that training hides. No word of real prose holds it."""

_LONGEST_CACHED = 1000
_MARKER_KIND = {element: index for index, element in enumerate(Element, 1)}

Indices = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Chunk:
    words: tuple[str, ...]
    sentence_starts: tuple[int, ...]

    def sentences(self) -> Iterator[tuple[int, int]]:
        return pairwise((*self.sentence_starts, len(self.words)))

    def markers(self, lexicon: Lexicon) -> list[Match]:
        return [
            Match(start + match.first, start + match.last, match.entry)
            for start, end in self.sentences()
            for match in lexicon.find(self.words[start:end])
        ]


@dataclass(frozen=True, slots=True)
class ChunkInput:
    tokens: Indices  # (tokens,)
    first_tokens: Indices  # (words,), like the rest
    last_tokens: Indices
    markers: Indices
    shapes: Indices
    sentence_ids: Indices


def cut_chunks(
    words: tuple[str, ...], sentence_starts: tuple[int, ...], limit: int = LONGEST_CHUNK
) -> list[Chunk]:
    """The chunks of one paragraph. A sentence that never ends is cut into several."""
    if len(words) <= limit:
        return [Chunk(words, sentence_starts)]
    cut = _cached_cut if len(words) <= _LONGEST_CACHED else _cut
    return cut(words, sentence_starts, limit)


def _cut(words: tuple[str, ...], sentence_starts: tuple[int, ...], limit: int) -> list[Chunk]:
    starts = [
        start + offset
        for start, end in pairwise((*sentence_starts, len(words)))
        for offset in _clause_starts(words[start:end], limit)
    ]
    bounds = [*starts, len(words)]
    sizes = [end - start for start, end in pairwise(bounds)]
    parts = bounded_parts(sizes, lambda i: rank_of(words[starts[i] : starts[i] + 3]), limit)
    return [
        Chunk(words[bounds[a] : bounds[b]], tuple(start - starts[a] for start in starts[a:b]))
        for a, b in parts
    ]


_cached_cut = lru_cache(maxsize=1024)(_cut)


def _clause_starts(words: Sequence[str], limit: int) -> list[int]:
    parts = bounded_parts([1] * len(words), lambda i: rank_of(words[i : i + 2]), limit)
    return [first for first, _ in parts]


class ChunkReader:
    """Turns a chunk into the encoder's input, the same way in training and in use."""

    def __init__(self, tokenizer: Tokenizer, lexicon: Lexicon, mask: str = "[MASK]") -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # "[SEP]" in an essay is text like any other.
        tokenizer.encode_special_tokens = True
        self.tokenizer = tokenizer
        self.lexicon = lexicon
        self._opening, self._closing = tokenizer.encode("").ids
        self._unknown, self._mask = (tokenizer.token_to_id(t) or 0 for t in ("[UNK]", mask))
        self._tokens = lru_cache(maxsize=8192)(self._tokenize)

    def markers(self, chunk: Chunk) -> list[Match]:
        return chunk.markers(self.lexicon)

    def read(self, chunk: Chunk, markers: Sequence[Match]) -> ChunkInput:
        split = [self._tokens(word[:60]) for word in chunk.words]
        keep = max(map(len, split))
        while sum(map(len, split)) > MOST_TOKENS - 2:
            keep -= 1
            split = [(*tokens[:-1][: keep - 1], tokens[-1]) for tokens in split]
        lengths = np.array([len(tokens) for tokens in split], np.int64)
        kinds = np.zeros(len(split), np.int64)
        for match in markers:
            kinds[match.first : match.last] = _MARKER_KIND[match.entry.element]
        sizes = [end - start for start, end in chunk.sentences()]
        flat = [self._opening, *(token for tokens in split for token in tokens), self._closing]
        return ChunkInput(
            tokens=np.array(flat, np.int64),
            first_tokens=lengths.cumsum() - lengths + 1,
            last_tokens=lengths.cumsum(),
            markers=kinds,
            shapes=np.array([word[0].isupper() for word in chunk.words], np.int64)
            + 2 * np.isin(np.arange(len(split)), chunk.sentence_starts),
            sentence_ids=np.repeat(np.arange(len(sizes), dtype=np.int64), sizes),
        )

    def _tokenize(self, word: str) -> tuple[int, ...]:
        if word.startswith(MASK):
            rest = self.tokenizer.encode(word[1:], add_special_tokens=False).ids
            return (self._mask, *rest)
        return tuple(self.tokenizer.encode(word, add_special_tokens=False).ids) or (self._unknown,)
