"""The last analysis, moved along by the few keystrokes since, for answers that must not wait."""

from bisect import bisect_left
from dataclasses import replace
from typing import TypeVar

from argls.argument.analysis import Analysis, Clause, Comment, Finding, Marker, Span

Item = TypeVar("Item", Span, Marker, Finding, Comment, Clause)
_MOST_TYPED = 40


def common_ending(before: str, after: str) -> int:
    """How many characters at the end the two share."""
    sizes = range(1, min(len(before), len(after)) + 1)
    return bisect_left(sizes, True, key=lambda size: before[-size:] != after[-size:])


def moved_on(analysis: Analysis, text: str) -> Analysis | None:
    """None unless a few characters in one place have changed, and every span is still itself."""
    old, shift = analysis.text, len(text) - len(analysis.text)
    end = len(old) - common_ending(old, text)
    places = range(1, end + min(shift, 0) + 1)
    start = bisect_left(places, True, key=lambda size: old[:size] != text[:size])
    changed = old[start:end] + text[start : end + shift]
    if len(changed) > _MOST_TYPED or "\n" in changed or "\r" in changed:
        return None
    if any(start <= span.start < end for span in analysis.spans):
        return None

    def onward(offset: int) -> int:
        return offset + shift if offset >= end else min(offset, start)

    def moved(items: tuple[Item, ...]) -> tuple[Item, ...]:
        """What is typed right after one is not yet part of it."""
        return tuple(
            item
            if item.end <= start
            else replace(item, start=onward(item.start), end=onward(item.end))
            for item in items
        )

    return replace(
        analysis,
        text=text,
        spans=moved(analysis.spans),
        markers=moved(analysis.markers),
        findings=moved(analysis.findings),
        comments=moved(analysis.comments),
        clauses=moved(analysis.clauses),
    )
