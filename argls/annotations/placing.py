"""Lays a document's corrections over what the tagger said. All of it is pure."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from argls.annotations.anchors import Place, WordSearch
from argls.annotations.comments import CommentSearch
from argls.annotations.corrections import (
    Correction,
    Dismissal,
    Link,
    MadeOn,
    Remark,
    Review,
    Tag,
)
from argls.annotations.reviews import Frozen, frozen_by, span_on_words
from argls.argument.analysis import Comment, FindingCode, Relation, Span, Unplaced
from argls.argument.elements import EVIDENCE, GRAMMAR, Element, evidence_after
from argls.argument.relations import may_link
from argls.prose import Prose


@dataclass(frozen=True, slots=True)
class Pin:
    """Words that the teacher has labelled."""

    first: int
    last: int
    element: Element | None
    thesis: bool


class Anchored:
    """The corrections of a document, each where its words stand in this version of it."""

    def __init__(self, prose: Prose, corrections: Sequence[Correction], text: str = "") -> None:
        """Without the `text`, only comments on the body are found."""
        self._prose, self._corrections = prose, corrections
        self.count = len(corrections)
        self.pins: list[Pin] = []
        self.stale: set[str] = set()
        """The ids of corrections whose words are gone."""
        self._links: list[tuple[Place, Place | None]] = []
        self.dismissals: list[tuple[FindingCode, Place | None]] = []
        """With None, the finding is about the whole essay."""
        self.comments: tuple[Comment, ...] = ()
        self.frozen: Frozen | None = None
        """What stands in for the tagger, if the essay is marked reviewed."""
        if not corrections:
            return
        search = WordSearch(prose)
        comments, self.stale = CommentSearch(text, prose, search).place(corrections)
        self.comments = tuple(comments)
        for correction in corrections:
            later = correction.made_on is MadeOn.LATER_DRAFT
            for verdict in correction.verdicts:
                if isinstance(verdict, Tag | Link | Dismissal) and (
                    later or not self._place(verdict, search)
                ):
                    self.stale.add(correction.id)
        reviews = [(c, v) for c in corrections for v in c.verdicts if isinstance(v, Review)]
        own = [pair for pair in reviews if pair[0].made_on is MadeOn.THIS_DRAFT]
        for correction, review in (own or reviews)[-1:]:
            # However little a new draft differs, the teacher has not seen it.
            self.frozen = frozen_by(review, prose, search) if own else None
            if review.words and not self.frozen:
                self.stale.add(correction.id)

    @property
    def asks_for_labels(self) -> bool:
        """A person has labelled this text. A comment alone does not make it an argument."""
        tags = (isinstance(c.verdicts[0], Tag) for c in self._corrections)
        return any(tags) or bool(self.frozen and self.frozen.spans)

    @property
    def unplaced(self) -> tuple[Unplaced, ...]:
        return tuple(_unplaced(c) for c in self._corrections if c.id in self.stale)

    @property
    def thesis(self) -> Place | None:
        return next(((pin.first, pin.last) for pin in self.pins if pin.thesis), None)

    def spans(self, tagged: Sequence[Span]) -> tuple[Span, ...]:
        """Evidence that the teacher left alone takes the side of a statement that they changed."""
        prose = self._prose
        if self.frozen:
            tagged = self.frozen.spans
        if not self.pins:
            return tuple(tagged)
        taken = [(pin.first, pin.last) for pin in self.pins]
        left = {
            span_on_words(prose, place, span.element, span.thesis, span.confidence): due
            for span, due in zip(tagged, _evidence_due(tagged), strict=True)
            for place in _carved(prose.words_within(span.start, span.end), taken)
        }
        pinned = (
            span_on_words(prose, place, pin.element, pin.thesis, corrected=True)
            for pin in self.pins
            if pin.element
            for place in self._unbroken(pin)
        )
        merged = sorted([*left, *pinned], key=lambda span: span.start)
        spans = [
            replace(
                span,
                id=index,
                element=due
                if span.element in EVIDENCE and left.get(span, due) != due
                else span.element,
            )
            for index, (span, due) in enumerate(zip(merged, _evidence_due(merged), strict=True))
        ]
        # A thesis that was carved in two is still one thesis: its longer part.
        thesis = max(
            (s for s in spans if s.thesis),
            key=lambda s: (s.corrected, s.end - s.start),
            default=None,
        )
        return tuple(replace(s, thesis=False) if s.thesis and s is not thesis else s for s in spans)

    def relations(self, spans: Sequence[Span], ruled: Sequence[Relation]) -> tuple[Relation, ...]:
        by_source = {relation.source: relation for relation in ruled}
        for source_place, target_place in self._links:
            if not (source := self._span_on(spans, source_place)):
                continue
            if target_place is None:
                by_source.pop(source.id, None)
            elif (target := self._span_on(spans, target_place)) and may_link(source, target):
                by_source[source.id] = Relation(source.id, target.id, GRAMMAR[source.element][0])
        return tuple(by_source[source] for source in sorted(by_source))

    def _place(self, verdict: Tag | Link | Dismissal, search: WordSearch) -> bool:
        if isinstance(verdict, Dismissal) and verdict.code.about_the_essay:
            self.dismissals.append((verdict.code, None))
            return True
        if not (place := search.find(verdict.anchor)):
            return False
        if isinstance(verdict, Tag):
            self._pin(Pin(*place, verdict.element, verdict.thesis))
        elif isinstance(verdict, Dismissal):
            self.dismissals.append((verdict.code, place))
        elif verdict.target is None:
            self._links.append((place, None))
        elif target := search.find(verdict.target):
            self._links.append((place, target))
        else:
            return False
        return True

    def _pin(self, new: Pin) -> None:
        """The pins stay in order, and a later one carves itself out of earlier ones."""
        if new.thesis:
            self.pins = [replace(pin, thesis=False) if pin.thesis else pin for pin in self.pins]
        low = bisect_right(self.pins, new.first, key=lambda pin: pin.last)
        high = bisect_left(self.pins, new.last, key=lambda pin: pin.first)
        left = (
            replace(pin, first=first, last=last)
            for pin in self.pins[low:high]
            for first, last in _carved((pin.first, pin.last), [(new.first, new.last)])
        )
        self.pins[low:high] = sorted([*left, new], key=lambda pin: pin.first)

    def _unbroken(self, pin: Pin) -> Iterator[Place]:
        """No span covers a heading or a table, so a pin that does is cut there."""
        prose, first = self._prose, pin.first
        for index in range(prose.paragraph_of(first) + 1, prose.paragraph_of(pin.last - 1) + 1):
            if prose.paragraphs[index].after_break:
                yield first, prose.first_words[index]
                first = prose.first_words[index]
        yield first, pin.last

    def _span_on(self, spans: Sequence[Span], place: Place) -> Span | None:
        start, end = self._prose.offsets(*place)
        return next(
            (s for s in spans if 2 * (min(end, s.end) - max(start, s.start)) > end - start), None
        )


def _unplaced(correction: Correction) -> Unplaced:
    made_on, verdict = correction.made_on, correction.verdicts[0]
    earlier = made_on is MadeOn.EARLIER_DRAFT
    cause = "its words have changed"
    if made_on is not MadeOn.THIS_DRAFT:
        cause = f"it was made on {made_on.value}"
    if isinstance(verdict, Review):
        return Unplaced("review", "", correction.outcome, cause, earlier)
    if isinstance(verdict, Remark):
        # In format 1, a comment's input is the comment.
        quote = " ".join(verdict.anchor.quote) if verdict.replaces is None else correction.input
        return Unplaced("comment", quote, verdict.text, cause, earlier)
    return Unplaced("correction", correction.input, correction.outcome, cause, earlier)


def _evidence_due(spans: Sequence[Span]) -> Iterator[Element]:
    """For each span, the kind of evidence that would follow the last statement up to it."""
    due = Element.DATA
    for span in spans:
        if span.element not in EVIDENCE:
            due = evidence_after(span.element)
        elif span.corrected and span.element is Element.DATA:
            due = Element.DATA
        yield due


def _carved(place: Place, taken: Sequence[Place]) -> Iterator[Place]:
    """What is left of a place. `taken` is in order."""
    first, last = place
    for index in range(bisect_right(taken, first, key=lambda other: other[1]), len(taken)):
        start, end = taken[index]
        if start >= last:
            break
        if first < start:
            yield first, start
        first = end
    if first < last:
        yield first, last
