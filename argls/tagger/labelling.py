"""From the two models' output for a document to its labelled runs of words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from argls.tagger.candidates import Floats, propose
from argls.tagger.chunks import Indices
from argls.tagger.decoding import WordSpan, decode, softmax
from argls.tagger.fusion import Chances
from argls.tagger.labels import Label
from argls.tagger.model import Model
from argls.tagger.protocol import Request, Words
from argls.tagger.reading import Reading
from argls.tagger.revising import demoted, sided, with_thesis
from argls.tagger.sections import Section
from argls.tagger.sides.reading import SideReading, Sides

if TYPE_CHECKING:
    from argls.tagger.disk_cache import DiskCache

MOST_WORDS_FOR_SIDES = 30_000
"""About half a minute's reading. A longer text is a book, and seldom argues one thesis."""


@dataclass(frozen=True)
class Labelled:
    """One section, before any teacher has a say. Its words are numbered from 0."""

    first: int
    """The number of its first word in the document."""
    section: Section
    spans: Sequence[WordSpan]
    cuts: Indices
    chances: Chances
    features: Floats


def read_sides(
    model: Model, request: Request, reading: Reading, stored: "tuple[DiskCache, str] | None" = None
) -> Sides | None:
    if not model.sides or request.prose.word_count > MOST_WORDS_FOR_SIDES:
        return None
    prior = [
        softmax(logits[:, : len(Label)])[:, Label.THESIS] for *_, logits, _ in reading.outputs()
    ]
    graphs, choice = model.sides.graphs, model.sides.fusion.thesis
    second = SideReading(graphs, request.prose, request.cache, request.check_cancelled, stored)
    return second.sides(request.thesis, choice, np.concatenate(prior))


def label(
    model: Model,
    reading: Reading,
    sides: Sides | None,
    confirmed: Words | None = None,
    check_cancelled: Callable[[], None] = lambda: None,
) -> list[Labelled]:
    """With no `sides`, the tagger is on its own."""
    labelled = []
    for first, section, logits, features in reading.outputs():
        check_cancelled()
        if sides:
            found = _with_sides(model, section, logits, sides, first)
        else:
            found = _alone(model, section, logits, confirmed and _shifted(confirmed, -first))
        labelled.append(Labelled(first, section, *found, features))
    return _with_one_thesis(labelled)


_Found = tuple[list[WordSpan], Indices, Chances]


def _with_sides(model: Model, section: Section, logits: Floats, sides: Sides, first: int) -> _Found:
    assert model.sides
    fusion, edges = model.sides.fusion, section.edges
    logits, views = fusion.fuse(section.barred(logits), sides, first)
    spans, cuts = _decoded(model, section, section.barred(logits))
    if sides.thesis is not None:
        start, end = _shifted(sides.words_of(sides.thesis), -first)
        if 0 <= start < len(edges):
            spans = with_thesis(spans, WordSpan(start, min(end, len(edges)), Label.THESIS))
    spans = [
        span._replace(confidence=model.sides.confidence.of(span, views))
        for span in sided(spans, views.fused.sides, edges, fusion)
    ]
    return (
        spans,
        np.union1d(cuts, [edge for span in spans for edge in span[:2]]).astype(int),
        views.fused,
    )


def _alone(model: Model, section: Section, logits: Floats, confirmed: Words | None) -> _Found:
    """A confirmed thesis that is the tagger's own choice changes nothing."""
    barred = section.barred(logits, thesis=not (section.opening and section.following))
    spans, cuts = _decoded(model, section, barred)
    if confirmed and any(
        s.label is Label.THESIS and (s.last <= confirmed[0] or confirmed[1] <= s.first)
        for s in spans
    ):
        spans, cuts = _decoded(model, section, barred := section.barred(logits, thesis=False))
    labels = softmax(barred[:, : len(Label)])
    spans = [
        span._replace(confidence=round(float(labels[span.first : span.last, span.label].mean()), 3))
        for span in spans
    ]
    return spans, cuts, Chances.without_sides(labels)


def _decoded(model: Model, section: Section, logits: Floats) -> tuple[list[WordSpan], Indices]:
    candidates, scorer = propose(logits, section.edges, section.words), model.scorers.spans
    return decode(candidates, scorer.judge(candidates), scorer), candidates.cuts


def _with_one_thesis(sections: list[Labelled]) -> list[Labelled]:
    """Several sections may each offer one, and the surest stands."""
    offers = [span for part in sections for span in part.spans if span.label is Label.THESIS]
    surest = max(offers, key=lambda span: span.confidence, default=None)

    return [replace(part, spans=demoted(part.spans, but=surest)) for part in sections]


def _shifted(words: Words, by: int) -> Words:
    return words[0] + by, words[1] + by
