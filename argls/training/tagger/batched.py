"""The piece graph in torch, over the shipped weights, for a GPU. Dynamic int8 runs on none."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import torch

from argls.tagger.graphs import Features
from argls.tagger.pieces import Piece, PieceReader
from argls.training.tagger.network import Network
from argls.training.tagger.stacks import Stack, read_stack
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
        words = [len(piece.words) for piece in pieces]
        sentences = [len(piece.sentence_starts) for piece in pieces]
        read = read_stack(self._network, Stack.of(inputs))
        pairs = zip(
            read.words.half().cpu().split(words),
            read.sentences.half().cpu().split(sentences),
            strict=True,
        )
        return [(one.numpy().copy(), other.numpy().copy()) for one, other in pairs]
