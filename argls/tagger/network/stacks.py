"""Many chunks as one input to the network."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor

from argls.tagger.chunks import ChunkInput
from argls.tagger.network.layouts import Packing, Runs, owners_and_places
from argls.tagger.network.stages import Network

Tensors = TypeVar("Tensors", bound=tuple[Any, ...])


class Stack(NamedTuple):
    """The columns of `ChunkInput`, laid end to end."""

    tokens: Tensor
    places: Tensor
    packing: Packing
    first_tokens: Tensor
    last_tokens: Tensor
    markers: Tensor
    shapes: Tensor
    sentence_ids: Tensor
    runs: Runs

    @staticmethod
    def of(chunks: Sequence[ChunkInput]) -> "Stack":
        def column(name: str, sizes: Sequence[int] = ()) -> Tensor:
            shifts = accumulate(sizes or [0] * len(chunks), initial=0)
            parts = [getattr(p, name) + shift for p, shift in zip(chunks, shifts, strict=False)]
            return torch.from_numpy(np.concatenate(parts))

        tokens = [len(chunk.tokens) for chunk in chunks]
        return Stack(
            column("tokens"),
            owners_and_places(tokens)[1],
            Packing.of(tokens),
            column("first_tokens", tokens),
            column("last_tokens", tokens),
            column("markers"),
            column("shapes"),
            column("sentence_ids", [int(chunk.sentence_ids[-1]) + 1 for chunk in chunks]),
            Runs.of([len(chunk.markers) for chunk in chunks]),
        )


class Read(NamedTuple):
    """What the first stage makes of a stack. All but `sentences` have a row for each word."""

    states: Tensor
    words: Tensor
    sentences: Tensor
    pos_logits: Tensor


def read_stack(network: Network, stack: Stack) -> Read:
    stack = moved(stack, network.device)
    states = network.word_states(
        stack.tokens, stack.places, stack.packing, stack.first_tokens, stack.last_tokens
    )
    marked = stack.markers, stack.shapes, stack.sentence_ids
    return Read(states, *network.sentence_stage(states, *marked, stack.runs))


def moved(tensors: Tensors, device: torch.device) -> Tensors:
    """A named tuple of tensors, or of more such tuples, on that device."""
    return type(tensors)(
        *(
            part.to(device, non_blocking=True) if isinstance(part, Tensor) else moved(part, device)
            for part in tensors
        )
    )
