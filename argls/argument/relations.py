"""Links each span to what it supports or attacks.

The grammar leaves no room for a cycle: every link leads one step closer to the thesis, and the
thesis links to nothing.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from math import sqrt

from argls.argument.analysis import Relation, Span
from argls.argument.elements import GRAMMAR, Element

Terms = Callable[[Span], frozenset[str]]
"""The words that say what a span is about."""

_FARTHEST_PARAGRAPH = 4
_LEAST_LIKENESS = 0.15
_MOST_PREVIEWS = 12


def link(spans: Sequence[Span], terms: Terms) -> tuple[Relation, ...]:
    targets = _Targets(spans, cache(terms))
    return tuple(
        Relation(span.id, target.id, GRAMMAR[span.element][0])
        for span in spans
        if span.element in GRAMMAR and not span.thesis and (target := targets.of(span))
    )


def may_link(source: Span, target: Span) -> bool:
    if source.element not in GRAMMAR or source.thesis:
        return False
    if source.element is Element.CLAIM:
        return target.thesis
    return target.element is GRAMMAR[source.element][1]


def previews(spans: Sequence[Span]) -> list[Span]:
    """The reasons that the introduction announces: claims before the body's first evidence."""
    opening = next((span for span in spans if span.element is not Element.LEAD), None)
    if opening is None or not (opening.thesis or opening.paragraphs.start == 0):
        return []
    introduction = opening.paragraphs[-1]
    return [
        span
        for span in spans[: opening.id + _MOST_PREVIEWS]
        if span.element is Element.CLAIM and not span.thesis and span.paragraphs[-1] == introduction
    ]


class _Targets:
    def __init__(self, spans: Sequence[Span], terms: Terms) -> None:
        self._terms = terms
        self._thesis = next((span for span in spans if span.thesis), None)
        self._previews = previews(spans)
        self._by_element: dict[Element, list[Span]] = defaultdict(list)
        for span in spans:
            self._by_element[span.element].append(span)

    def of(self, span: Span) -> Span | None:
        if span.element is Element.CLAIM:
            return self._thesis
        before, after = self._neighbours(span, GRAMMAR[span.element][1])
        if span.element is Element.COUNTER_CLAIM:
            # A counter claim in the middle of a body paragraph opposes that paragraph's claim.
            if before and _share_paragraph(before, span) and before not in self._previews:
                return before
            return self._thesis or (before if _is_near(before, span) else None)
        if before and _share_paragraph(before, span):
            return before
        if after and _share_paragraph(span, after):
            return after
        if span.element is Element.DATA:
            return self._claim_elsewhere(span, before)
        return before if _is_near(before, span) else None

    def _neighbours(self, span: Span, element: Element) -> tuple[Span | None, Span | None]:
        fitting = self._by_element[element]
        at = bisect_left(fitting, span.id, key=lambda other: other.id)
        return fitting[at - 1] if at else None, fitting[at] if at < len(fitting) else None

    def _claim_elsewhere(self, data: Span, before: Span | None) -> Span | None:
        """For evidence in a paragraph with no claim of its own."""
        if before and not before.thesis and before not in self._previews and _is_near(before, data):
            return before
        announced = [claim for claim in self._previews if claim.id < data.id]
        likest = max(announced, key=lambda claim: self._likeness(claim, data), default=None)
        if likest and self._likeness(likest, data) >= _LEAST_LIKENESS:
            return likest
        return self._thesis or (before if _is_near(before, data) else None)

    def _likeness(self, claim: Span, data: Span) -> float:
        # What the thesis says too is the topic, and tells no reason from another.
        own = self._terms(claim) - (self._terms(self._thesis) if self._thesis else frozenset())
        return len(own & self._terms(data)) / sqrt(4 * len(own) + 1)


def _share_paragraph(earlier: Span, later: Span) -> bool:
    return earlier.paragraphs[-1] == later.paragraphs.start


def _is_near(earlier: Span | None, later: Span) -> bool:
    return bool(earlier and later.paragraphs.start - earlier.paragraphs[-1] <= _FARTHEST_PARAGRAPH)
