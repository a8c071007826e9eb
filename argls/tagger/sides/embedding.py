"""The side model's vector for each token, and what it tells of a sentence's subject."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from argls.tagger.candidates import Floats
from argls.tagger.chunks import Indices
from argls.tagger.sides.tokens import Tokens

_ROWS, _REST = "embedding.npy", "embedding.npz"


class Embedding(NamedTuple):
    rows: NDArray[np.int8]  # (tokens, width)
    scales: Floats  # (tokens, 1)
    rarities: Floats  # (tokens, 1)
    """From 0 for a token that is in every text, to 1."""
    centre: Floats  # (width,)
    """What all subjects have in common."""

    @staticmethod
    def read(folder: Path) -> "Embedding":
        """The rows are mapped, so only those of the tokens in use take memory."""
        with np.load(folder / _REST) as rest:
            return Embedding(np.load(folder / _ROWS, mmap_mode="r"), **rest)

    def write(self, folder: Path) -> None:
        np.save(folder / _ROWS, self.rows)
        np.savez(folder / _REST, scales=self.scales, rarities=self.rarities, centre=self.centre)

    def vectors(self, ids: Indices) -> Floats:
        return self.rows[ids] * self.scales[ids]

    def subjects(self, tokens: Tokens) -> Floats:
        """For each sentence."""
        subjects: Floats = np.sign(tokens.pooling) @ self._weighted(tokens.ids)
        return subjects

    def subject(self, ids: Indices) -> Floats:
        """Of a thesis, without its opening and closing token."""
        subject: Floats = self._weighted(ids[1:-1]).sum(0)
        return subject

    def _weighted(self, ids: Indices) -> Floats:
        vectors = self.vectors(ids) - self.centre
        weighted: Floats = vectors * self.rarities[ids] / np.linalg.norm(vectors, axis=1)[:, None]
        return weighted
