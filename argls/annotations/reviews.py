"""Freezes an essay as its teacher saw it, and finds that state again."""

from dataclasses import dataclass, replace

from argls.annotations.anchors import Place, WordSearch
from argls.annotations.corrections import Dismissal, Review, ReviewedSpan
from argls.argument.advice import CheckCode, CheckState
from argls.argument.analysis import Analysis, FindingCode, Span
from argls.argument.elements import Element
from argls.prose import Prose

_SLACK_WORDS, _SLACK_SHARE = 3, 0.01
# The spans and findings alone do not tell that these were missing.
_KEPT_ROWS = (
    CheckCode.THESIS,
    CheckCode.REASONS,
    CheckCode.EVIDENCE,
    CheckCode.OTHER_SIDE,
    CheckCode.ANSWER,
)


@dataclass(frozen=True)
class Frozen:
    spans: list[Span]
    findings: list[tuple[FindingCode, Place]]
    missing: tuple[CheckCode, ...]
    explains: bool


def span_on_words(
    prose: Prose,
    place: Place,
    element: Element,
    thesis: bool,
    confidence: float = 1.0,
    *,
    corrected: bool = False,
) -> Span:
    """Its id is not yet set."""
    offsets, paragraphs = prose.offsets(*place), prose.paragraphs_of(*place)
    return Span(0, *offsets, element, thesis, confidence, corrected, paragraphs)


def review_of(analysis: Analysis, prose: Prose, search: WordSearch) -> Review:
    """The teacher's own spans are left out, since their corrections hold anyway."""
    spans = (
        ReviewedSpan(
            search.anchor(prose.words_within(s.start, s.end)), s.element, s.thesis, s.confidence
        )
        for s in analysis.spans
        if not s.corrected
    )
    findings = (
        Dismissal(search.anchor(prose.words_within(f.start, f.end)), f.code)
        for f in analysis.findings
    )
    states = {check.code: check.state for check in analysis.checks}
    missing = tuple(code for code in _KEPT_ROWS if states.get(code) is CheckState.MISSING)
    explains = states.get(CheckCode.OTHER_SIDE) is CheckState.NOT_NEEDED
    return Review(prose.word_count, tuple(spans), tuple(findings), missing, explains)


def frozen_by(review: Review, prose: Prose, search: WordSearch) -> Frozen | None:
    """A mended typo keeps the review. A text that has been revised since does not."""
    if review.words is None:
        return None
    if abs(prose.word_count - review.words) > _SLACK_WORDS + _SLACK_SHARE * review.words:
        return None
    spans: list[Span] = []
    done = 0
    for seen in review.spans:
        if not (place := search.find(seen.anchor)):
            return None
        place = search.grown(seen.anchor, place)
        first, done = max(place[0], done), place[1]
        if first >= done:
            return None
        span = span_on_words(prose, (first, done), seen.element, seen.thesis, seen.confidence)
        spans.append(replace(span, id=len(spans)))
    findings = [(f.code, place) for f in review.findings if (place := search.find(f.anchor))]
    return Frozen(spans, findings, review.missing, review.explains)
