"""Turns a chunk into the side model's input, the same way in training and in use."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from argls.tagger.candidates import Floats
from argls.tagger.chunks import Chunk, Indices

LONGEST_CHUNK = 190
"""In words. Most paragraphs are read whole."""
_MOST_CHUNK_TOKENS, _MOST_THESIS_TOKENS = 312, 72
MOST_TOKENS = _MOST_CHUNK_TOKENS + _MOST_THESIS_TOKENS


class Tokens(NamedTuple):
    ids: Indices  # (tokens,), with an opening and a closing token
    pooling: Floats  # (sentences, tokens): the mean over each sentence


class ChunkTokenizer:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # "[SEP]" in an essay is text like any other.
        tokenizer.encode_special_tokens = True
        self.tokenizer = tokenizer
        self._opening, self._closing = tokenizer.encode("").ids

    def chunk(self, chunk: Chunk) -> Tokens:
        sentences = [self._ids(chunk.words[start:end]) for start, end in chunk.sentences()]
        while sum(map(len, sentences)) > _MOST_CHUNK_TOKENS - 2:
            max(sentences, key=len).pop()
        lengths = np.array([len(sentence) for sentence in sentences])
        owners = np.array([-1, *np.repeat(np.arange(len(lengths)), lengths), -1])
        pooling = (np.arange(len(lengths))[:, None] == owners) / lengths[:, None]
        ids = self._framed([token for sentence in sentences for token in sentence])
        return Tokens(ids, pooling.astype(np.float32))

    def thesis(self, words: Sequence[str]) -> Indices:
        """No words stand for a text that has no thesis."""
        return self._framed(self._ids(words)[: _MOST_THESIS_TOKENS - 2] if words else [])

    def _ids(self, words: Sequence[str]) -> list[int]:
        ids: list[int] = self.tokenizer.encode(" ".join(words), add_special_tokens=False).ids
        return ids or [self._closing]

    def _framed(self, ids: list[int]) -> Indices:
        return np.array([self._opening, *ids, self._closing], np.int64)
