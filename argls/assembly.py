"""Puts a tagging and a person's annotations together as an analysis. All of it is pure."""

from collections.abc import Iterable
from dataclasses import replace

from argls.annotations.links import relations_of
from argls.annotations.placing import Anchored
from argls.argument.analysis import Analysis, Marker
from argls.argument.tagging import Tagging
from argls.markers.usage import is_signal
from argls.prose import Prose


def assemble(text: str, prose: Prose, tagging: Tagging, anchored: Anchored) -> Analysis:
    """It has no advice yet, and no display convention is applied."""
    spans = anchored.spans(tagging.spans)
    relations = relations_of(prose, spans, anchored.links)
    analysis = Analysis(
        text,
        spans,
        relations,
        signals_among(tagging.markers, text),
        warning=tagging.warning,
        clauses=tagging.clauses,
        unread=prose.unread,
    )
    return annotated(analysis, anchored)


def annotated(analysis: Analysis, anchored: Anchored) -> Analysis:
    """With what a teacher said, which a text keeps even if it gets no labels."""
    return replace(
        analysis,
        corrections=anchored.count,
        comments=anchored.comments,
        reviewed=anchored.frozen is not None,
        unplaced=anchored.unplaced,
    )


def signals_among(markers: Iterable[Marker], text: str) -> tuple[Marker, ...]:
    """The model reads every match of its lexicon. Only those that signal something are shown."""
    trimmed = (_trimmed(marker, text) for marker in markers)
    return tuple(marker for marker in trimmed if is_signal(marker, text))


def _trimmed(marker: Marker, text: str) -> Marker:
    """Words carry their punctuation, which is no part of a marker."""
    start, end = marker.start, marker.end
    while start < end and not text[start].isalnum():
        start += 1
    while start < end and not text[end - 1].isalnum():
        end -= 1
    return replace(marker, start=start, end=end)
