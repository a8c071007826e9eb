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
from argls.annotations.links import CorrectedLink, targets_of
from argls.annotations.propagation import propagated
from argls.annotations.reviews import Frozen, frozen_by, span_on_words
from argls.argument.analysis import Comment, FindingCode, Span, Unplaced
from argls.argument.elements import Element
from argls.prose import Prose


@dataclass(frozen=True, slots=True)
class GoldSpan:
    """Words that the teacher has labelled, by their numbers. With None, they are no span."""

    first: int
    last: int
    element: Element | None
    thesis: bool
    confirms: bool = False
    """It only agreed with what was shown."""


class Anchored:
    """The corrections of a document, each where its words stand in this version of it."""

    def __init__(self, prose: Prose, corrections: Sequence[Correction], text: str = "") -> None:
        """Without the `text`, only comments on the body are found."""
        self._prose, self._corrections = prose, corrections
        self.count = len(corrections)
        self.gold: list[GoldSpan] = []
        self._starts: dict[int, int] = {}
        self._ends: dict[int, int] = {}
        """Where each edge of a gold span goes, with the words that were typed there since."""
        self._reviewed: list[GoldSpan] = []
        """The gold spans as they were at the review."""
        self.stale: set[str] = set()
        """The ids of corrections whose words are gone."""
        self.links: list[CorrectedLink] = []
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
            verdicts = [v for v in correction.verdicts if isinstance(v, Tag | Link | Dismissal)]
            later = correction.made_on is MadeOn.LATER_DRAFT
            lost = [verdict for verdict in verdicts if later or not self._place(verdict, search)]
            # A split holds without the link that goes with it.
            if any(verdict.kind == verdicts[0].kind for verdict in lost):
                self.stale.add(correction.id)
            is_review = isinstance(correction.verdicts[0], Review)
            if is_review and correction.made_on is MadeOn.THIS_DRAFT:
                self._reviewed = list(self.gold)
        self._grow()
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
        return next(((gold.first, gold.last) for gold in self.gold if gold.thesis), None)

    def spans(self, tagged: Sequence[Span]) -> tuple[Span, ...]:
        if self.frozen:
            # What followed from earlier corrections is in the review already.
            tagged = self._overlaid(self.frozen.spans, self._reviewed)
        if not self.gold:
            return tuple(tagged)
        spans = self._overlaid(tagged, self.gold)
        linked = {id for id, target in targets_of(spans, self.links).items() if target is not None}
        return tuple(propagated(tagged, spans, linked))

    def _overlaid(self, tagged: Sequence[Span], gold: Sequence[GoldSpan]) -> list[Span]:
        prose, taken = self._prose, [(span.first, span.last) for span in gold]
        left = (
            span_on_words(prose, place, span.element, span.thesis, span.confidence)
            for span in tagged
            for place in _carved(prose.words_within(span.start, span.end), taken)
        )
        corrected = (
            span_on_words(prose, place, span.element, span.thesis, corrected=True)
            for span in gold
            if span.element
            for place in self._unbroken(span)
        )
        spans = sorted([*left, *corrected], key=lambda span: span.start)
        # A thesis that was carved in two is still one thesis: its longer part.
        thesis = max(
            (s for s in spans if s.thesis),
            key=lambda s: (s.corrected, s.end - s.start),
            default=None,
        )
        return [replace(s, id=index, thesis=s is thesis) for index, s in enumerate(spans)]

    def _place(self, verdict: Tag | Link | Dismissal, search: WordSearch) -> bool:
        if isinstance(verdict, Dismissal) and verdict.code.about_the_essay:
            self.dismissals.append((verdict.code, None))
            return True
        if not (place := search.find(verdict.anchor)):
            return False
        if isinstance(verdict, Tag):
            self._starts[place[0]], self._ends[place[1]] = search.grown(verdict.anchor, place)
            self._add(GoldSpan(*place, verdict.element, verdict.thesis, verdict.confirms))
        elif isinstance(verdict, Dismissal):
            self.dismissals.append((verdict.code, place))
        elif verdict.target is None:
            self.links.append((self._prose.offsets(*place), None))
        elif target := search.find(verdict.target):
            self.links.append((self._prose.offsets(*place), self._prose.offsets(*target)))
        else:
            return False
        return True

    def _add(self, new: GoldSpan) -> None:
        """The gold spans stay in order, and a later one carves itself out of earlier ones."""
        if new.thesis:
            self.gold = [replace(old, thesis=False) if old.thesis else old for old in self.gold]
        low = bisect_right(self.gold, new.first, key=lambda old: old.last)
        high = bisect_left(self.gold, new.last, key=lambda old: old.first)
        left = (
            replace(old, first=first, last=last)
            for old in self.gold[low:high]
            for first, last in _carved((old.first, old.last), [(new.first, new.last)])
        )
        self.gold[low:high] = sorted([*left, new], key=lambda span: span.first)

    def _grow(self) -> None:
        """Typed words join a span, unless another has them."""
        limits = [*(span.first for span in self.gold), self._prose.word_count]
        done = 0
        for index, span in enumerate(self.gold):
            first = max(self._starts.get(span.first, span.first), done)
            done = min(self._ends.get(span.last, span.last), limits[index + 1])
            self.gold[index] = replace(span, first=first, last=done)

    def _unbroken(self, span: GoldSpan) -> Iterator[Place]:
        """No span covers a heading or a table, so a correction that does is cut there."""
        prose, first = self._prose, span.first
        for index in range(prose.paragraph_of(first) + 1, prose.paragraph_of(span.last - 1) + 1):
            if prose.paragraphs[index].after_break:
                yield first, prose.first_words[index]
                first = prose.first_words[index]
        yield first, span.last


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
