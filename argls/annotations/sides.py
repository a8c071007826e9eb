"""Turns "This paragraph is the other side", and its reverse, into one correction."""

from collections.abc import Iterator, Sequence

from argls.annotations.actions import Actions
from argls.annotations.corrections import Correction
from argls.argument.analysis import Analysis, Span
from argls.argument.elements import EVIDENCE, FRAME, OTHER_SIDE, Element, evidence_after
from argls.errors import InputError
from argls.prose import Prose

_Part = tuple[int, int, Span | None]
"""Its first word, the word after its last, and the span that it lies in."""


def side_correction(actions: Actions, start: int, end: int, *, other: bool) -> Correction:
    """Each span keeps its edges and its rank. An empty range means the paragraph that it is in."""
    analysis, prose = actions.analysis.underlying or actions.analysis, actions.prose
    first, last = prose.words_within(start, max(end, start + 1))
    if start == end:
        around = (i for i, p in enumerate(prose.paragraphs) if p.start <= start <= p.end)
        index = next(around, None)
        first, last = (0, 0) if index is None else prose.first_words[index : index + 2]
    if first >= last:
        raise InputError("there are no words of the essay's body here")
    parts = list(_parts(analysis, prose, first, last))
    labelled = _as_other(prose, parts) if other else _as_own(analysis, prose, parts)
    tags = [
        actions.tag(*prose.offsets(*words), element, thesis) for words, element, thesis in labelled
    ]
    verdicts = tuple(verdict for tag in tags for verdict in tag.verdicts)
    written = analysis.text[slice(*prose.offsets(first, last))]
    return Correction(verdicts, written, tags[0].said, tags[0].confidence)


_Labelled = Iterator[tuple[tuple[int, int], Element, bool]]


def _as_other(prose: Prose, parts: Sequence[_Part]) -> _Labelled:
    def states(span: Span | None) -> bool:
        return span is not None and span.element not in (*EVIDENCE, *FRAME)

    if not any(states(span) for _, _, span in parts):
        # The first sentence makes the point.
        first, last, span = parts[0]
        cut = min(last, _sentence_end(prose, first))
        yield (first, cut), Element.COUNTER_CLAIM, False
        parts = [(cut, last, span), *parts[1:]] if cut < last else parts[1:]
    for first, last, span in parts:
        yield (first, last), Element.COUNTER_CLAIM if states(span) else Element.COUNTER_DATA, False


def _as_own(analysis: Analysis, prose: Prose, parts: Sequence[_Part]) -> _Labelled:
    """An answer that is left with nothing to answer becomes a claim, wherever it stands."""
    turned = {span.id for _, _, span in parts if span and span.element in OTHER_SIDE}

    def still_answers(span: Span) -> bool:
        link = analysis.link_from(span)
        return link is not None and link.target not in turned

    statement = None
    for first, last, span in parts:
        if span is None or span.element in EVIDENCE:
            keeps = span and statement is None and span.element is Element.REBUTTAL_DATA
            element = evidence_after(Element.REBUTTAL if keeps else statement)
        elif span.element in FRAME or (span.element is Element.REBUTTAL and still_answers(span)):
            element = statement = span.element
        else:
            element = statement = Element.CLAIM
        yield (first, last), element, bool(span and span.thesis)
    inside = {span.id for _, _, span in parts if span}
    for link in analysis.relations:
        span = analysis.spans[link.source]
        if link.target in turned and span.element is Element.REBUTTAL and span.id not in inside:
            yield prose.words_within(span.start, span.end), Element.CLAIM, False


def _parts(analysis: Analysis, prose: Prose, first: int, last: int) -> Iterator[_Part]:
    start, end = prose.offsets(first, last)
    for span in analysis.spans:
        if span.start < end and start < span.end:
            opening, closing = prose.words_within(max(span.start, start), min(span.end, end))
            if first < opening:
                yield first, opening, None
            yield opening, closing, span
            first = closing
    if first < last:
        yield first, last, None


def _sentence_end(prose: Prose, word: int) -> int:
    index = prose.paragraph_of(word)
    base = prose.first_words[index]
    ends = (base + end for _, end in prose.paragraphs[index].wording.sentences())
    return next(end for end in ends if end > word)
