"""Turns labelled runs of words into the plain values that leave the tagger."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from argls.argument.analysis import Clause, Span
from argls.argument.elements import Element
from argls.prose import Prose
from argls.tagger.decoding import WordSpan
from argls.tagger.labelling import Labelled
from argls.tagger.labels import Label, elements_of
from argls.tagger.sides.reading import Sides


def spans_of(prose: Prose, word_spans: Sequence[WordSpan]) -> tuple[Span, ...]:
    elements = elements_of((span.label, span.side) for span in word_spans)
    return tuple(
        Span(
            index,
            *prose.offsets(span.first, span.last),
            element,
            span.label is Label.THESIS,
            span.confidence,
            paragraphs=prose.paragraphs_of(span.first, span.last),
        )
        for index, (span, element) in enumerate(zip(word_spans, elements, strict=True))
    )


def clauses_of(
    prose: Prose, sections: Sequence[Labelled], sides: Sides | None
) -> tuple[Clause, ...]:
    clauses = []
    for part in sections:
        cuts = part.cuts
        if sides:
            inside = (part.first < sides.bounds) & (sides.bounds < part.first + cuts[-1])
            cuts = np.union1d(cuts, sides.bounds[inside] - part.first)
        columns = [part.chances.elements, part.chances.labels[:, [Label.THESIS]]]
        if sides:
            sentences = sides.sentences_of(part.first + np.arange(cuts[-1]))
            columns += (c[sentences, None] for c in (sides.restates, sides.turns, sides.off_topic))
        means = np.add.reduceat(np.hstack(columns), cuts[:-1]) / np.diff(cuts)[:, None]
        for words, row in zip(pairwise((part.first + cuts).tolist()), means.tolist(), strict=True):
            elements = dict(zip(Element, row, strict=False))
            clauses.append(Clause(*prose.offsets(*words), elements, *row[len(Element) :]))
    return tuple(clauses)
