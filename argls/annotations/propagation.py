"""What a corrected label means for the spans that depend on it. All others stay as tagged."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from argls.argument.analysis import Span
from argls.argument.elements import EVIDENCE, OTHER_SIDE, Element, evidence_after
from argls.argument.relations import link


def propagated(tagged: Sequence[Span], spans: Sequence[Span], linked: Container[int]) -> list[Span]:
    """`spans` are the `tagged` ones with corrections laid over them.

    `linked` has the ids of those whose link a person has set.
    """
    return list(_with_evidence(tagged, list(_with_rebuttals(tagged, spans, linked))))


def overlapping(spans: Sequence[Span], start: int, end: int) -> Sequence[Span]:
    first = bisect_right(spans, start, key=lambda span: span.end)
    return spans[first : bisect_left(spans, end, key=lambda span: span.start)]


def _with_rebuttals(
    tagged: Sequence[Span], spans: Sequence[Span], linked: Container[int]
) -> Iterator[Span]:
    """A rebuttal that is left with nothing to answer is a claim."""
    # Only the links of data depend on the words.
    targets = {r.source: tagged[r.target] for r in link(tagged, lambda _: frozenset())}
    answered, statement = set[int](), None
    for span in spans:
        for was in overlapping(tagged, span.start, span.end):
            if was.element is Element.REBUTTAL and (target := targets.get(was.id)):
                there = overlapping(spans, target.start, target.end)
                if statement is Element.COUNTER_CLAIM or any(
                    s.element in OTHER_SIDE for s in there
                ):
                    answered.add(target.id)
                if not (target.id in answered or span.corrected or span.id in linked):
                    span = replace(span, element=Element.CLAIM)
        if span.element not in EVIDENCE:
            statement = span.element
        yield span


def _with_evidence(tagged: Sequence[Span], spans: Sequence[Span]) -> Iterator[Span]:
    """Evidence goes with the statement before it in its paragraph, if it was on that one's side."""
    old_sides, new_side, paragraph = set[Element](), Element.DATA, -1
    for span in spans:
        was = {old.element for old in overlapping(tagged, span.start, span.end)}
        sides = set(map(_side, was)) or {Element.DATA}
        if span.element not in EVIDENCE or not was <= set(EVIDENCE):
            old_sides, new_side, paragraph = sides, _side(span.element), span.paragraphs[-1]
        elif span.paragraphs.start != paragraph or (was and old_sides.isdisjoint(sides)):
            old_sides = set()
        elif old_sides and not span.corrected:
            span = replace(span, element=new_side)
        yield span


def _side(element: Element) -> Element:
    """As the kind of evidence that is on it."""
    return element if element in EVIDENCE else evidence_after(element)
