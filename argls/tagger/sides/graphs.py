"""Runs the side model's exported graphs."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from argls.errors import ModelError
from argls.tagger.candidates import Floats
from argls.tagger.chunks import Chunk, Indices
from argls.tagger.graphs import TOKENIZER, session
from argls.tagger.sides.embedding import Embedding
from argls.tagger.sides.tokens import ChunkTokenizer

WEIGHTS = ".weights"
LOWER, UPPER, FIRST, SECOND = ("lower.onnx", "upper.onnx", "first.onnx", "second.onnx")

States = NDArray[np.float16]  # (tokens, width)


@dataclass(frozen=True, slots=True, eq=False)
class Read:
    """What the lower layers made of one chunk. It depends on nothing outside that chunk."""

    states: States
    pooling: Floats  # (sentences, tokens)
    sentences: Floats  # (sentences, width), like the next
    subjects: Floats


class Thesis(NamedTuple):
    states: States
    subject: Floats  # (width,)


class Logits(NamedTuple):
    sentences: Floats  # (sentences, outputs.COLUMNS)
    text: Floats


class _Loaded(NamedTuple):
    tokenizer: ChunkTokenizer
    embedding: Embedding
    sessions: dict[str, Any]


class SideGraphs:
    """Loaded at the first use, so that a manual or a keystroke never waits for it."""

    def __init__(self, folder: Path, threads: int = 1) -> None:
        self._folder, self._threads = folder, threads
        self._lock, self._loaded = threading.Lock(), list[_Loaded]()

    def read(self, chunk: Chunk) -> Read:
        tokens = self._parts.tokenizer.chunk(chunk)
        states = self._lower(tokens.ids)
        subjects = self._parts.embedding.subjects(tokens)
        return Read(states, tokens.pooling, tokens.pooling @ states, subjects)

    def read_thesis(self, words: Sequence[str]) -> Thesis:
        ids = self._parts.tokenizer.thesis(words)
        return Thesis(self._lower(ids), self._parts.embedding.subject(ids))

    def compare(self, thesis: Thesis, chunk: Read) -> Floats:
        """The chunk's sentences, as they read behind the thesis."""
        pair = np.concatenate([thesis.states, chunk.states[1:]], dtype=np.float32)
        (states,) = self._parts.sessions[UPPER].run(None, {"states": pair})
        sentences: Floats = chunk.pooling @ states[-len(chunk.states) :]
        return sentences

    def label(self, reader: str, sentences: Sequence[Floats], features: Floats) -> Logits:
        """`reader` is FIRST or SECOND. The features are each sentence's position and cohesion."""
        feed = {"sentences": np.concatenate(sentences), "features": features}
        return Logits(*self._parts.sessions[reader].run(["logits", "whole"], feed))

    def _lower(self, ids: Indices) -> States:
        parts = self._parts
        feed = {"states": parts.embedding.vectors(ids)}
        states: States = parts.sessions[LOWER].run(None, feed)[0].astype(np.float16)
        return states

    @property
    def _parts(self) -> _Loaded:
        with self._lock:
            self._loaded = self._loaded or [self._load()]
            return self._loaded[0]

    def _load(self) -> _Loaded:
        folder, threads = self._folder, self._threads
        try:
            return _Loaded(
                ChunkTokenizer(Tokenizer.from_file(str(folder / TOKENIZER))),
                Embedding.read(folder),
                {name: session(folder / name, threads) for name in (LOWER, UPPER)}
                | {name: session(folder / name, 1) for name in (FIRST, SECOND)},
            )
        except Exception as error:  # Neither library has a base class for its errors.
            raise ModelError(f"the model in {folder} cannot be loaded: {error}") from error
