"""Cuts prose into pieces for the encoder, and groups those into sections for the document stage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from argls.prose import Prose
from argls.tagger.candidates import BREAK, PARAGRAPH, SENTENCE, WITHIN, Candidates, propose
from argls.tagger.cuts import bounded_parts, rank_of
from argls.tagger.graphs import Encoded, Graphs
from argls.tagger.labels import Label
from argls.tagger.pieces import Piece, cut_pieces
from argls.tagger.positions import sentence_positions

# About as long as the longest essays that the document stage was trained on.
LONGEST_SECTION = 1200
_OPENING_WORDS = 120
_BARRED = -30.0


@dataclass(frozen=True, slots=True)
class Placed:
    piece: Piece
    edge: int
    """What stands before it."""
    first: int
    """The number of its first word in the document."""


@dataclass(frozen=True, slots=True)
class Section:
    """All that the labels of a section depend on, so it serves as the key of their cache.

    A later section is read behind the document's opening, which tells whose side is whose. One
    that is not the last is read with the next piece, so that its end does not look like a close.
    """

    opening: tuple[tuple[Encoded, int], ...]
    own: tuple[tuple[Encoded, int], ...]
    following: tuple[tuple[Encoded, int], ...]

    def candidates(self, graphs: Graphs) -> Candidates:
        pieces = (*self.opening, *self.own, *self.following)
        paragraphs: list[list[int]] = []
        for index, (encoded, edge) in enumerate(pieces):
            if edge >= PARAGRAPH or index in (0, len(self.opening)):
                paragraphs.append([])
            paragraphs[-1] += encoded.sentence_lengths
        logits = graphs.label([encoded for encoded, _ in pieces], sentence_positions(paragraphs))

        edges = np.concatenate([_edges(encoded, edge) for encoded, edge in self.own])
        skipped = sum(len(encoded.words) for encoded, _ in self.opening)
        logits = logits[skipped : skipped + len(edges)]
        if self.opening:
            logits[:, Label.LEAD] = _BARRED
        if self.following:
            logits[:, Label.CONCLUSION] = _BARRED
        if self.opening and self.following:
            logits[:, Label.THESIS] = _BARRED
        return propose(logits, edges)


def place_pieces(prose: Prose) -> list[Placed]:
    placed = []
    for paragraph, first in zip(prose.paragraphs, prose.first_words, strict=False):
        edge = BREAK if paragraph.after_break else PARAGRAPH
        for piece in cut_pieces(paragraph.words, paragraph.wording.sentence_starts):
            placed.append(Placed(piece, edge, first))
            edge, first = SENTENCE, first + len(piece.words)
    return placed


def cut_sections(
    placed: Sequence[Placed], encoded: Sequence[Encoded]
) -> Iterator[tuple[int, Section]]:
    """Each section, with the number of its first word. Cuts fall at headings where they can."""
    pieces = tuple(zip(encoded, (place.edge for place in placed), strict=True))
    sizes = [len(place.piece.words) for place in placed]
    opening = 1 + sum(size < _OPENING_WORDS for size in accumulate(sizes[:8]))

    def rank(index: int) -> int:
        return ((BREAK - placed[index].edge) << 32) + rank_of(placed[index].piece.words[:3])

    for first, last in bounded_parts(sizes, rank, LONGEST_SECTION):
        section = Section(
            pieces[: min(opening, first)], pieces[first:last], pieces[last : last + 1]
        )
        yield placed[first].first, section


def _edges(encoded: Encoded, edge: int) -> np.ndarray:
    edges = np.full(len(encoded.words), WITHIN)
    edges[list(accumulate(encoded.sentence_lengths[:-1]))] = SENTENCE
    edges[0] = edge
    return edges
