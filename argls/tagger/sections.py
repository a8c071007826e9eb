"""Cuts prose into chunks for the encoder, and groups those into sections for the document stage."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from argls.prose import Prose
from argls.tagger.candidates import BREAK, PARAGRAPH, SENTENCE, WITHIN, Floats
from argls.tagger.chunks import Chunk, Indices, cut_chunks
from argls.tagger.cuts import bounded_parts, rank_of
from argls.tagger.graphs import Encoded, Graphs
from argls.tagger.labels import Label
from argls.tagger.positions import sentence_positions

# About as long as the longest essays that the document stage was trained on.
LONGEST_SECTION = 1200
_OPENING_WORDS = 120
_BARRED = -30.0


@dataclass(frozen=True, slots=True)
class ChunkAt:
    chunk: Chunk
    edge: int
    """What stands before it."""
    first: int
    """The number of its first word in the document."""


@dataclass(frozen=True, slots=True)
class Section:
    """All that the labels of a section depend on, so it serves as the key of their cache.

    A later section is read behind the document's opening, which tells whose side is whose. One
    that is not the last is read with the next chunk, so that its end does not look like a close.
    """

    opening: tuple[tuple[Encoded, int], ...]
    own: tuple[tuple[Encoded, int], ...]
    following: tuple[tuple[Encoded, int], ...]

    @property
    def edges(self) -> Indices:
        return np.concatenate([_edges(encoded, edge) for encoded, edge in self.own])

    @property
    def words(self) -> list[str]:
        return [word for encoded, _ in self.own for word in encoded.chunk.words]

    def read(self, graphs: Graphs) -> tuple[Floats, Floats]:
        """Each word's logits, and its last features."""
        chunks = (*self.opening, *self.own, *self.following)
        paragraphs: list[list[int]] = []
        for index, (encoded, edge) in enumerate(chunks):
            if edge >= PARAGRAPH or index in (0, len(self.opening)):
                paragraphs.append([])
            paragraphs[-1] += encoded.sentence_lengths
        encodings = [encoded for encoded, _ in chunks]
        skipped, own = (sum(len(e.words) for e, _ in part) for part in (self.opening, self.own))
        logits, features = (
            rows[skipped : skipped + own]
            for rows in graphs.label(encodings, sentence_positions(paragraphs))
        )
        return logits, features

    def barred(self, logits: Floats, *, thesis: bool = True) -> Floats:
        """Without the labels that this section cannot have."""
        logits = logits.copy()
        if self.opening:
            logits[:, Label.LEAD] = _BARRED
        if self.following:
            logits[:, Label.CONCLUSION] = _BARRED
        if not thesis:
            # What would have been the thesis is still something that the writer asserts.
            logits[:, Label.CLAIM] = np.logaddexp(logits[:, Label.CLAIM], logits[:, Label.THESIS])
            logits[:, Label.THESIS] = _BARRED
        return logits


def place_chunks(prose: Prose) -> list[ChunkAt]:
    placed = []
    for paragraph, first in zip(prose.paragraphs, prose.first_words, strict=False):
        edge = BREAK if paragraph.after_break else PARAGRAPH
        for chunk in cut_chunks(paragraph.words, paragraph.wording.sentence_starts):
            placed.append(ChunkAt(chunk, edge, first))
            edge, first = SENTENCE, first + len(chunk.words)
    return placed


class Plan(NamedTuple):
    """The numbers of the chunks that a section is made of."""

    opening: range
    own: range
    following: range


def plan_sections(placed: Sequence[ChunkAt]) -> list[Plan]:
    """Cuts fall at headings where they can."""
    sizes = [len(place.chunk.words) for place in placed]
    opening = 1 + sum(size < _OPENING_WORDS for size in accumulate(sizes[:8]))

    def rank(index: int) -> int:
        return ((BREAK - placed[index].edge) << 32) + rank_of(placed[index].chunk.words[:3])

    return [
        Plan(range(min(opening, first)), range(first, last), range(len(placed))[last : last + 1])
        for first, last in bounded_parts(sizes, rank, LONGEST_SECTION)
    ]


def _edges(encoded: Encoded, edge: int) -> np.ndarray:
    edges = np.full(len(encoded.words), WITHIN)
    edges[list(accumulate(encoded.sentence_lengths[:-1]))] = SENTENCE
    edges[0] = edge
    return edges
