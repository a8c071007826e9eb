"""Turns what a teacher points at into a correction. Offsets snap to words."""

from dataclasses import dataclass, replace
from functools import cached_property

from argls.annotations.anchors import Anchor, Place, WordSearch
from argls.annotations.comments import words_to_comment_on
from argls.annotations.corrections import (
    LONGEST_COMMENT,
    Correction,
    Dismissal,
    Link,
    PersonalMarker,
    Remark,
    Review,
    Tag,
    Verdict,
    marker_phrase,
)
from argls.annotations.links import relations_of
from argls.annotations.reviews import review_of, span_on_words
from argls.argument.analysis import Analysis, FindingCode, Span
from argls.argument.elements import Element
from argls.argument.relations import may_link
from argls.errors import InputError
from argls.prose import Prose


@dataclass(frozen=True)
class Actions:
    """`analysis` is what the teacher sees, and `prose` is its text."""

    analysis: Analysis
    prose: Prose

    def tag(
        self, start: int, end: int, element: Element | None, thesis: bool = False
    ) -> Correction:
        """An empty range means the span that it is in."""
        if thesis and element is not Element.CLAIM:
            raise InputError("only a claim can be the thesis")
        shown = self.analysis.span_at(start)
        if shown and start == end:
            start, end = shown.start, shown.end
        anchor = self._anchor(start, end)
        if (
            shown
            and (shown.element, shown.thesis) == (element, thesis)
            and self._place(start, end) == self._place(shown.start, shown.end)
        ):
            # A convention may show it under another name, which is not what is agreed to.
            span = self._span_at(shown.start, self._underlying)
            return self._made(start, end, Tag(anchor, span.element, thesis, not span.corrected))
        return self._made(start, end, Tag(anchor, element, thesis))

    def split(self, at: int) -> Correction:
        """The second span starts with the word at the offset. Both keep the link."""
        span = self._span_at(self._span_at(at).start, self._underlying)
        first, last = self.prose.words_within(span.start, span.end)
        cut = self.prose.words_within(at, at + 1)[0]
        if not first < cut < last:
            raise InputError("put the cursor on the word that should start the second span")
        return self._made(
            span.start,
            span.end,
            Tag(self._search.anchor((first, cut)), span.element, span.thesis),
            Tag(self._search.anchor((cut, last)), span.element),
            *self._link_for_halves(span, (first, cut), (cut, last)),
        )

    def merge(self, start: int, end: int) -> Correction:
        """Joins the spans that the range touches. The longest gives its element."""
        spans = [span for span in self.analysis.spans if span.start < end and start < span.end]
        if len(spans) < 2:
            raise InputError("there are not two spans to merge here")
        longest = max(spans, key=lambda span: (span.thesis, span.end - span.start))
        element = self._span_at(longest.start, self._underlying).element
        return self.tag(spans[0].start, spans[-1].end, element, longest.thesis)

    def link(self, at: int, target_at: int | None) -> Correction:
        source, target = self._span_at(at), None if target_at is None else self._span_at(target_at)
        if target and not may_link(source, target):
            raise InputError(
                f"this {source.element.label} cannot link to that {target.element.label}"
            )
        verdict = Link(
            self._anchor(source.start, source.end),
            self._anchor(target.start, target.end) if target else None,
        )
        return self._made(source.start, source.end, verdict)

    def dismiss(self, start: int, end: int, code: FindingCode) -> Correction:
        return self._made(start, end, Dismissal(self._anchor(start, end), code))

    def comment(self, start: int, end: int, text: str) -> Correction:
        """An empty range means the comment, or else the span or the sentence, that it is in."""
        if len(text) > LONGEST_COMMENT:
            raise InputError(f"a comment may have at most {LONGEST_COMMENT} characters")
        if not (found := words_to_comment_on(self.analysis, self.prose, start, end)):
            raise InputError("there are no words here to comment on")
        prose, (first, last) = found
        start, end, outside_body = *prose.offsets(first, last), prose is not self.prose
        replaces = next(
            (c.id for c in self.analysis.comments if (c.start, c.end) == (start, end)), ""
        )
        remark = Remark(
            WordSearch(prose).anchor((first, last)), text.strip(), replaces, outside_body
        )
        return Correction((remark,), self.analysis.text[start:end])

    def review(self, reviewed: bool) -> Correction:
        if not self.prose.paragraphs:
            raise InputError("there is no essay here to review")
        verdict = (
            review_of(self._underlying, self.prose, self._search) if reviewed else Review(None)
        )
        return Correction((verdict,))

    def marker(self, start: int, end: int, element: Element) -> Correction:
        first, last = self._place(start, end)
        return marker_correction(" ".join(self.prose.words(first, last)), element)

    @cached_property
    def _search(self) -> WordSearch:
        return WordSearch(self.prose)

    @property
    def _underlying(self) -> Analysis:
        return self.analysis.underlying or self.analysis

    def _link_for_halves(self, span: Span, *halves: Place) -> list[Link]:
        """Only where the rules would not give it, so that it can still follow later changes."""
        if not (link := self._underlying.link_from(span)):
            return []
        spans = list(self._underlying.spans)
        target = spans[link.target]
        spans[span.id : span.id + 1] = (
            span_on_words(self.prose, half, span.element, False) for half in halves
        )
        spans = [replace(other, id=index) for index, other in enumerate(spans)]
        ruled = {r.source: spans[r.target].start for r in relations_of(self.prose, spans)}
        if ruled.get(span.id) == ruled.get(span.id + 1) == target.start:
            return []
        return [Link(self._anchor(span.start, span.end), self._anchor(target.start, target.end))]

    def _place(self, start: int, end: int) -> tuple[int, int]:
        first, last = self.prose.words_within(start, max(end, start + 1))
        if first >= last:
            raise InputError("there are no words of the essay's body here")
        return first, last

    def _anchor(self, start: int, end: int) -> Anchor:
        return self._search.anchor(self._place(start, end))

    def _span_at(self, at: int, analysis: Analysis | None = None) -> Span:
        if not (span := (analysis or self.analysis).span_at(at)):
            raise InputError("there is no span here")
        return span

    def _made(self, start: int, end: int, *verdicts: Verdict) -> Correction:
        start, end = self.prose.offsets(*self._place(start, end))
        written = self.analysis.text[start:end]
        spans = self._underlying.spans
        shared = {span: min(end, span.end) - max(start, span.start) for span in spans}
        span = max(shared, key=shared.__getitem__, default=None)
        if span is None or 3 * shared[span] < end - start:
            return Correction(verdicts, written, "nothing")
        return Correction(
            verdicts, written, "thesis" if span.thesis else span.element.value, span.confidence
        )


def marker_correction(phrase: str, element: Element) -> Correction:
    try:
        marker = PersonalMarker(marker_phrase(phrase), element)
    except ValueError as error:
        raise InputError(str(error)) from error
    return Correction((marker,), marker.phrase)
