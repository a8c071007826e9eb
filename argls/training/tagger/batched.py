"""The piece graph in torch, over the shipped weights, for a GPU. Dynamic int8 runs on none."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from argls.tagger.graphs import Features
from argls.tagger.pieces import Piece, PieceReader
from argls.training.tagger.network import Network, Runs
from argls.training.tagger.thaw import thaw


class BatchedEncoder:
    def __init__(self, folder: Path, reader: PieceReader, device: str) -> None:
        self._folder, self._reader, self._device = folder, reader, device

    @cached_property
    def _network(self) -> Network:
        return thaw(self._folder).to(self._device)

    @torch.inference_mode()
    def __call__(self, pieces: Sequence[Piece]) -> list[Features]:
        inputs = [self._reader.read(piece, self._reader.markers(piece)) for piece in pieces]
        tokens = [len(piece.tokens) for piece in inputs]
        words = [len(piece.words) for piece in pieces]
        sentences = [len(piece.sentence_starts) for piece in pieces]

        def column(name: str, sizes: Sequence[int] = ()) -> Tensor:
            shifts = accumulate(sizes or [0] * len(inputs), initial=0)
            parts = [getattr(p, name) + shift for p, shift in zip(inputs, shifts, strict=False)]
            return torch.from_numpy(np.concatenate(parts)).to(self._device)

        places = torch.cat([torch.arange(size) for size in tokens]).to(self._device)
        ends = column("first_tokens", tokens), column("last_tokens", tokens)
        states = self._network.word_states(column("tokens"), places, tokens, *ends)
        runs = Runs(*(grid.to(self._device) for grid in Runs.of(words)))
        by_word, by_sentence, _ = self._network.sentence_stage(
            states, column("markers"), column("shapes"), column("sentence_ids", sentences), runs
        )
        pairs = zip(
            by_word.half().cpu().split(words),
            by_sentence.half().cpu().split(sentences),
            strict=True,
        )
        return [(one.numpy().copy(), other.numpy().copy()) for one, other in pairs]
