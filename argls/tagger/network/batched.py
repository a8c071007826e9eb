"""The chunk graph in torch, over the shipped weights, for a GPU. Dynamic int8 runs on none."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import torch

from argls.tagger.chunks import Chunk, ChunkReader
from argls.tagger.graphs import Features
from argls.tagger.network.from_onnx import network_from_onnx
from argls.tagger.network.stacks import Stack, read_stack
from argls.tagger.network.stages import Network


class BatchedEncoder:
    def __init__(self, folder: Path, reader: ChunkReader, device: str) -> None:
        self._folder, self._reader, self._device = folder, reader, device

    @cached_property
    def _network(self) -> Network:
        return network_from_onnx(self._folder).to(self._device)

    @torch.inference_mode()
    def __call__(self, chunks: Sequence[Chunk]) -> list[Features]:
        inputs = [self._reader.read(chunk, self._reader.markers(chunk)) for chunk in chunks]
        words = [len(chunk.words) for chunk in chunks]
        sentences = [len(chunk.sentence_starts) for chunk in chunks]
        read = read_stack(self._network, Stack.of(inputs))
        pairs = zip(
            read.words.half().cpu().split(words),
            read.sentences.half().cpu().split(sentences),
            strict=True,
        )
        return [(one.numpy().copy(), other.numpy().copy()) for one, other in pairs]
