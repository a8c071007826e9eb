"""Freezes an essay as its teacher saw it, and finds that state again."""

from dataclasses import dataclass

from argls.adaptation.anchors import Place, WordSearch
from argls.adaptation.corrections import Dismissal, Kept, Review
from argls.argument.analysis import Analysis, FindingCode
from argls.argument.elements import Element
from argls.prose import Prose
from argls.tagger.decoding import WordSpan
from argls.tagger.labels import label_of

_SLACK_WORDS, _SLACK_SHARE = 3, 0.01


@dataclass(frozen=True)
class Frozen:
    spans: list[WordSpan]
    findings: list[tuple[FindingCode, Place]]


def review_of(analysis: Analysis, prose: Prose, search: WordSearch) -> Review:
    """The teacher's own spans are left out, since their corrections hold anyway."""
    spans = (
        Kept(search.anchor(prose.words_within(s.start, s.end)), s.element, s.thesis, s.confidence)
        for s in analysis.spans
        if not s.corrected
    )
    findings = (
        Dismissal(search.anchor(prose.words_within(f.start, f.end)), f.code)
        for f in analysis.findings
    )
    return Review(prose.word_count, tuple(spans), tuple(findings))


def frozen_by(review: Review, prose: Prose, search: WordSearch) -> Frozen | None:
    """A mended typo keeps the review. A text that has been revised since does not."""
    if review.words is None:
        return None
    if abs(prose.word_count - review.words) > _SLACK_WORDS + _SLACK_SHARE * review.words:
        return None
    spans: list[WordSpan] = []
    for kept in review.spans:
        if not (place := search.find(kept.anchor)):
            return None
        first = max(place[0], spans[-1].last if spans else 0)
        if first >= place[1]:
            return None
        label, reason = label_of(kept.element, kept.thesis), kept.element is Element.DATA
        spans.append(WordSpan(first, place[1], label, kept.confidence, reason))
    findings = [(f.code, place) for f in review.findings if (place := search.find(f.anchor))]
    return Frozen(spans, findings)
