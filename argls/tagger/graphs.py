"""Runs the two exported graphs."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

# onnxruntime reads this once, when it is first imported, and otherwise uploads telemetry.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime
from tokenizers import Tokenizer

from argls.errors import ModelError
from argls.markers.lexicon import Lexicon, Match
from argls.tagger.candidates import Floats
from argls.tagger.chunks import Chunk, ChunkReader, Indices

ENCODER, DOCUMENT, TOKENIZER, MARKERS = (
    "encoder.onnx",
    "document.onnx",
    "tokenizer.json",
    "markers.tsv",
)

Features = tuple[NDArray[np.float16], NDArray[np.float16]]
"""Of a chunk's words, and of its sentences."""


@dataclass(frozen=True, slots=True, eq=False)
class Encoded:
    """What the encoder made of one chunk. It depends on nothing outside that chunk."""

    chunk: Chunk
    words: NDArray[np.float16]
    sentences: NDArray[np.float16]
    sentence_lengths: tuple[int, ...]
    markers: Sequence[Match]


class Graphs:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        """`threads` share each pass of the encoder, which gives the same sums with any number."""
        self.threads = threads
        try:
            self._encoder = session(folder / ENCODER, threads)
            self._document = session(folder / DOCUMENT, 1)
            tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self.reader = ChunkReader(tokenizer, Lexicon.read(folder / MARKERS))
        except Exception as error:  # Neither library has a base class for its errors.
            raise ModelError(f"the model in {folder} cannot be loaded: {error}") from error

    def encode(self, chunk: Chunk) -> Encoded:
        """Always alone and unpadded: int8 takes one scale for a batch, so company would matter."""
        markers = self.reader.markers(chunk)
        inputs = self.reader.read(chunk, markers)
        feed = {field.name: getattr(inputs, field.name) for field in fields(inputs)}
        words, sentences = self._encoder.run(None, feed)
        # Copies, so that the cache holds on to none of onnxruntime's own memory.
        return self.encoded(chunk, (words.copy(), sentences.copy()), markers)

    def encoded(
        self, chunk: Chunk, features: Features, markers: Sequence[Match] | None = None
    ) -> Encoded:
        lengths = tuple(end - start for start, end in chunk.sentences())
        found = self.reader.markers(chunk) if markers is None else markers
        return Encoded(chunk, *features, lengths, found)

    def label(self, chunks: Sequence[Encoded], positions: Floats) -> tuple[Floats, Floats]:
        """The logits and last features of each word of these chunks, read as one document."""
        lengths = [length for chunk in chunks for length in chunk.sentence_lengths]
        sentence_ids: Indices = np.repeat(np.arange(len(lengths), dtype=np.int64), lengths)
        feed = {
            "words": np.concatenate([chunk.words for chunk in chunks]),
            "sentences": np.concatenate([chunk.sentences for chunk in chunks]),
            "positions": positions,
            "sentence_ids": sentence_ids,
        }
        logits, features = self._document.run(None, feed)
        return logits, features


def session(path: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    # A thread that spins while it waits doubles the delay whenever the editor has the other core.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 4
    # A pattern is kept for each shape of input, and typing makes a new shape at each word.
    options.enable_mem_pattern = False
    # Each session's arena would keep as much as its longest input ever took.
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
