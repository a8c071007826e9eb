"""How sequences that lie end to end fill a grid, so that one call can work on them all."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

_ALIGNMENT = 16


class Runs(NamedTuple):
    """A column for each sequence, in each direction, for an LSTM."""

    forward: Tensor  # (longest, sequences): the item in each cell
    backward: Tensor
    forward_cells: Tensor  # (items,): the cell of each item
    backward_cells: Tensor
    owners: Tensor  # (items,): the sequence of each item

    @staticmethod
    def of(lengths: Sequence[int]) -> "Runs":
        sizes = torch.tensor(lengths)
        starts = sizes.cumsum(0) - sizes
        steps = torch.arange(max(lengths))[:, None].minimum(sizes - 1)
        owners, places = owners_and_places(lengths)
        return Runs(
            starts + steps,
            starts + sizes - 1 - steps,
            places * len(sizes) + owners,
            (sizes[owners] - 1 - places) * len(sizes) + owners,
            owners,
        )


class Packing(NamedTuple):
    """Several sequences in each row, for attention, so that few cells are padding."""

    items: Tensor  # (rows * width,): the item in each cell
    owners: Tensor  # (rows, width): the sequence in each cell, or -1
    cells: Tensor  # (items,): the cell of each item

    @staticmethod
    def of(lengths: Sequence[int]) -> "Packing":
        width = -(-max(lengths) // _ALIGNMENT) * _ALIGNMENT
        filled: list[int] = []
        starts = [0] * len(lengths)
        for index, length in sorted(enumerate(lengths), key=lambda pair: -pair[1]):
            row = next((r for r, used in enumerate(filled) if used + length <= width), len(filled))
            if row == len(filled):
                filled.append(0)
            starts[index] = row * width + filled[row]
            filled[row] += length
        owners, places = owners_and_places(lengths)
        cells, blank = torch.tensor(starts)[owners] + places, torch.full((len(filled) * width,), -1)
        items = blank.scatter(0, cells, torch.arange(len(cells))).clamp_min(0)
        return Packing(items, blank.scatter(0, cells, owners).view(-1, width), cells)


def owners_and_places(lengths: Sequence[int]) -> tuple[Tensor, Tensor]:
    """For each item, its sequence and its place there."""
    sizes = torch.tensor(lengths)
    owners = torch.arange(len(sizes)).repeat_interleave(sizes)
    return owners, torch.arange(len(owners)) - (sizes.cumsum(0) - sizes)[owners]


def rows(table: Tensor, indices: Tensor) -> Tensor:
    """`table[indices]`, with a much faster backward pass."""
    return functional.embedding(indices, table)


def attend(mixed: Tensor, heads: int, width: int, owners: Tensor | None) -> Tensor:
    """Self-attention within each sequence, from queries, keys and values (items, 3 * width).

    `owners` (rows, items in a row) names the sequence of each item, and is None if there is one.
    """
    grid, mask = (1, -1), None
    if owners is not None:
        grid, mask = (len(owners), -1), (owners[:, :, None] == owners[:, None])[:, None]
    by_head = mixed.view(*grid, 3 * heads, width // heads).transpose(1, 2)
    query, key, value = by_head.split(heads, 1)
    attended = functional.scaled_dot_product_attention(query, key, value, mask)
    return attended.transpose(1, 2).reshape(-1, width)
