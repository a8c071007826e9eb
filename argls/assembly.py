"""Puts a tagging and a person's annotations together as an analysis. All of it is pure."""

from collections.abc import Iterable
from dataclasses import replace

from argls.annotations.placing import Anchored
from argls.argument.analysis import Analysis, Finding, FindingCode, Marker, Relation, Span
from argls.argument.findings import MESSAGES, THRESHOLDS, Gap, gaps, is_due
from argls.argument.relations import link
from argls.argument.tagging import Tagging
from argls.markers.stems import content_stems
from argls.markers.usage import is_signal
from argls.prose import Prose


def assemble(
    text: str, prose: Prose, tagging: Tagging, anchored: Anchored, codes: frozenset[FindingCode]
) -> Analysis:
    """`codes` are the findings to look for. No display convention is applied."""
    spans = anchored.spans(tagging.spans)
    relations = anchored.relations(spans, relations_of(prose, spans))
    raised = (
        _finding(gap, prose)
        for gap in (gaps(spans, relations, len(text)) if codes else ())
        if gap.code in codes
        and not (prose.unread and gap.code.says_missing)
        and is_due(gap, spans, len(prose.paragraphs))
        and (anchored.frozen or gap.chance(tagging.clauses) >= THRESHOLDS[gap.code])
    )
    analysis = Analysis(
        text,
        spans,
        relations,
        signals_among(tagging.markers, text),
        tuple(filter(anchored.allows, raised)),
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


def relations_of(prose: Prose, spans: tuple[Span, ...]) -> tuple[Relation, ...]:
    return link(spans, lambda s: content_stems(prose.words(*prose.words_within(s.start, s.end))))


def _finding(gap: Gap, prose: Prose) -> Finding:
    """It marks no more than the first sentence of its span, so that a page is never underlined."""
    first, last = prose.words_within(gap.span.start, gap.span.end)
    paragraph = prose.paragraph_of(first)
    ends = (
        prose.first_words[paragraph] + end
        for _, end in prose.paragraphs[paragraph].wording.sentences()
    )
    last = min(last, next(end for end in ends if end > first))
    return Finding(gap.code, *prose.offsets(first, last), MESSAGES[gap.code])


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
    return (
        marker
        if (start, end) == (marker.start, marker.end)
        else replace(marker, start=start, end=end)
    )
