"""Mends decoded spans, so that they hold the thesis and agree with each sentence's side."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import inf

import numpy as np

from argls.tagger.candidates import PARAGRAPH, SENTENCE, Floats
from argls.tagger.chunks import Indices
from argls.tagger.decoding import WordSpan, viterbi
from argls.tagger.fusion import Fusion
from argls.tagger.labels import STATEMENTS, Label
from argls.tagger.sides.outputs import Side

_SHORTEST = 3


def overlaid(spans: Sequence[WordSpan], new: WordSpan) -> list[WordSpan]:
    """What is left of a span stays, unless it is only a word or two."""
    kept = []
    for span in spans:
        if span.last <= new.first or new.last <= span.first:
            kept.append(span)
        else:
            parts = span._replace(last=new.first), span._replace(first=new.last)
            kept += (part for part in parts if part.last - part.first >= _SHORTEST)
    return sorted([*kept, new])


def with_thesis(spans: Sequence[WordSpan], thesis: WordSpan) -> list[WordSpan]:
    """A decoded thesis that reaches into this one keeps its own edges."""
    theses = (span for span in spans if span.label is Label.THESIS)
    if any(span.first < thesis.last and thesis.first < span.last for span in theses):
        return list(spans)
    return overlaid(demoted(spans), thesis)


def demoted(spans: Sequence[WordSpan], but: WordSpan | None = None) -> list[WordSpan]:
    """What was a thesis is still something that the writer asserts."""
    return [
        span._replace(label=Label.CLAIM) if span.label is Label.THESIS and span is not but else span
        for span in spans
    ]


def sided(
    spans: Sequence[WordSpan], sides: Floats, edges: Indices, fusion: Fusion
) -> Iterator[WordSpan]:
    """Evidence is cut where its side changes. `sides` has the chances for each word.

    Only what follows the other side can answer it. Where the other side or an answer surely opens
    with evidence, the first sentence of that states its point.
    """
    paragraphs = (edges >= PARAGRAPH).cumsum().tolist()
    objecting = {paragraphs[s.first] for s in spans if s.label is Label.COUNTER_CLAIM}
    opposed_in, stated = -inf, Side.WRITER
    for span in spans:
        if span.label not in (*STATEMENTS, Label.EVIDENCE):
            stated = Side.WRITER
            yield span
            continue
        for first, last, side in _runs(span, sides, edges, fusion.side_change):
            if side is Side.ANSWER and paragraphs[first] - opposed_in > fusion.farthest_answer:
                side = Side.WRITER
            if side is Side.OPPONENT:
                opposed_in = paragraphs[first]
            if span.label is not Label.EVIDENCE:
                stated = side
                yield WordSpan(first, last, STATEMENTS[side])
                continue
            end = next(_sentences(first, last, edges))[1]
            unstated = (stated, side) == (Side.OPPONENT, Side.ANSWER) or (
                side is Side.OPPONENT and stated is not side and paragraphs[first] not in objecting
            )
            if unstated and sides[first:end, side].mean() >= fusion.least_statement:
                yield WordSpan(first, end, STATEMENTS[side])
                stated, first = side, end
            if first < last:
                yield WordSpan(first, last, Label.EVIDENCE, side=side)


def _runs(
    span: WordSpan, sides: Floats, edges: Indices, change: float
) -> Iterator[tuple[int, int, Side]]:
    if span.label is not Label.EVIDENCE:
        yield span.first, span.last, Side(STATEMENTS.index(span.label))
        return
    sentences = list(_sentences(span.first, span.last, edges))
    scores = np.log([sides[first:last].mean(0) for first, last in sentences])
    path = viterbi(scores, [change] * len(sentences))
    for side, run in groupby(zip(path, sentences, strict=True), lambda pair: pair[0]):
        bounds = [sentence for _, sentence in run]
        yield bounds[0][0], bounds[-1][1], Side(side)


def _sentences(first: int, last: int, edges: Indices) -> Iterator[tuple[int, int]]:
    inner = first + 1 + np.flatnonzero(edges[first + 1 : last] >= SENTENCE)
    return pairwise([first, *inner.tolist(), last])
