"""Mends decoded spans, so that they hold the thesis and agree with each sentence's side."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from argls.tagger.candidates import PARAGRAPH, SENTENCE, Floats
from argls.tagger.chunks import Indices
from argls.tagger.decoding import WordSpan
from argls.tagger.labels import STATEMENTS, Label
from argls.tagger.sides.outputs import Side

_LEAST_TO_FILL = 0.45
_SHORTEST = 3
_FARTHEST_ANSWER = 3
"""In paragraphs, from the other side's last span."""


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


def filled(spans: Sequence[WordSpan], chances: Floats, edges: Indices) -> list[WordSpan]:
    """A whole sentence that decoding passed over joins a like neighbour, or stands alone."""
    covered = np.zeros(len(edges), bool)
    for span in spans:
        covered[span.first : span.last] = True
    added = []
    for first, last in _sentences(0, len(edges), edges):
        if not covered[first:last].any():
            mean = chances[first:last].mean(0)
            label = Label(int(mean.argmax()))
            if label not in (Label.OTHER, Label.THESIS) and mean[label] >= _LEAST_TO_FILL:
                added.append(WordSpan(first, last, label))
    joined: list[WordSpan] = []
    before_is_new = False
    for span in sorted([*spans, *added]):
        is_new, before = not covered[span.first], joined[-1] if joined else None
        if (
            before
            and (is_new or before_is_new)
            and (before.last, before.label) == (span.first, span.label)
            and span.label not in STATEMENTS
            and edges[span.first] < PARAGRAPH
        ):
            span = span._replace(first=joined.pop().first)
        joined.append(span)
        before_is_new = is_new
    return joined


def sided(spans: Sequence[WordSpan], sides: Floats, edges: Indices) -> Iterator[WordSpan]:
    """Evidence is cut where its side changes. `sides` has the chances for each word.

    Only what follows the other side can answer it. Where the other side or an answer opens with
    evidence, the first sentence of that states its point.
    """
    paragraphs = (edges >= PARAGRAPH).astype(np.int64).cumsum()
    opposed_in, stated = -np.inf, Side.WRITER
    for span in spans:
        if span.label not in (*STATEMENTS, Label.EVIDENCE):
            stated = Side.WRITER
            yield span
            continue
        for first, last, side in list(_runs(span, sides, edges)):
            if side is Side.ANSWER and paragraphs[first] - opposed_in > _FARTHEST_ANSWER:
                side = Side.WRITER
            if side is Side.OPPONENT:
                opposed_in = paragraphs[first]
            if span.label is not Label.EVIDENCE:
                stated = side
                yield WordSpan(first, last, STATEMENTS[side])
                continue
            if side is not stated and side is not Side.WRITER:
                if _has_statement(spans, span, side, paragraphs) or (
                    side is Side.ANSWER and stated is Side.WRITER
                ):
                    side = side if side is Side.OPPONENT else Side.WRITER
                else:
                    stated, (_, end) = side, next(_sentences(first, last, edges))
                    yield WordSpan(first, end, STATEMENTS[side])
                    first = end
            if first < last:
                yield WordSpan(first, last, Label.EVIDENCE, side=side)


def _has_statement(
    spans: Sequence[WordSpan], evidence: WordSpan, side: Side, paragraphs: Indices
) -> bool:
    return side is Side.OPPONENT and any(
        span.label is STATEMENTS[side] and paragraphs[span.first] == paragraphs[evidence.first]
        for span in spans
    )


def _runs(span: WordSpan, sides: Floats, edges: Indices) -> Iterator[tuple[int, int, Side]]:
    if span.label is not Label.EVIDENCE:
        yield span.first, span.last, Side(STATEMENTS.index(span.label))
        return
    sentences = _sentences(span.first, span.last, edges)
    for side, run in groupby(sentences, lambda at: int(sides[at[0] : at[1]].mean(0).argmax())):
        bounds = list(run)
        yield bounds[0][0], bounds[-1][1], Side(side)


def _sentences(first: int, last: int, edges: Indices) -> Iterator[tuple[int, int]]:
    inner = first + 1 + np.flatnonzero(edges[first + 1 : last] >= SENTENCE)
    return pairwise([first, *inner.tolist(), last])
