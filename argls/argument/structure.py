"""One text as the rules for advice read it: its spans, and the chances behind them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from argls.argument.advice import CheckCode, Place, Step, StepKind
from argls.argument.analysis import Analysis, Clause, FindingCode, Span, clauses_within
from argls.argument.assignment import Assignment
from argls.argument.elements import OTHER_SIDE, Element
from argls.argument.relations import previews

Chance = Callable[[Clause], float]


def chance_of(*elements: Element) -> Chance:
    """That a clause is one of these, and is about the essay's topic."""
    return lambda clause: (
        min(sum(clause.elements.get(element, 0) for element in elements), 1)
        * (1 - clause.off_topic)
    )


def adding(chance: Chance) -> Chance:
    """That it also says more than the thesis does."""
    return lambda clause: chance(clause) * (1 - clause.restates)


@dataclass(frozen=True)
class Structure:
    analysis: Analysis
    """Its spans, links and unread parts. No display convention is applied."""
    sentences: Sequence[Sequence[Place]]
    """Those of each paragraph."""
    clauses: Sequence[Clause]
    """With certainty wherever a person has spoken."""
    has_thesis: float = 1.0
    explains: float = 0.0
    words: int = 0
    assignment: Assignment = field(default_factory=Assignment)
    dismissed: Sequence[tuple[FindingCode, Place | None]] = ()
    """With None, anywhere in the text."""
    reviewed_findings: Sequence[tuple[FindingCode, Place]] = ()
    reviewed_missing: frozenset[CheckCode] = frozenset()
    """The rows that a teacher saw missing at the review."""
    handed_in: bool = False
    has_footnotes: bool = False
    """Its file has some, which the text does not hold."""

    @property
    def spans(self) -> Sequence[Span]:
        return self.analysis.spans

    @cached_property
    def thesis(self) -> Span | None:
        return self.analysis.thesis

    @cached_property
    def closing(self) -> list[Span]:
        """The conclusion, if the text ends on one."""
        last = next((s for s in self.spans[:-4:-1] if s.element is Element.CONCLUSION), None)
        if not last:
            return []
        first = last.id
        while first and self.spans[first - 1].element is Element.CONCLUSION:
            first -= 1
        return list(self.spans[first : last.id + 1])

    @property
    def finished(self) -> bool:
        return self.handed_in or bool(self.closing) or 0 < self.assignment.max_words <= self.words

    @property
    def needs_other_side(self) -> float:
        asked = self.assignment.other_side
        return 1 - self.explains if asked is None else float(asked)

    @cached_property
    def previews(self) -> frozenset[int]:
        return frozenset(span.id for span in previews(self.spans))

    @cached_property
    def opposition(self) -> list[list[Span]]:
        """Each unbroken run of spans that give the other side."""
        runs = groupby(self.spans, lambda span: span.element in OTHER_SIDE)
        return [list(run) for opposes, run in runs if opposes]

    def paragraph(self, index: int) -> Place:
        return self.sentences[index][0][0], self.sentences[index][-1][1]

    def paragraph_at(self, offset: int) -> int:
        return max(bisect_right(self.sentences, offset, key=lambda own: own[0][0]) - 1, 0)

    def sentence_at(self, offset: int) -> Place:
        own = self.sentences[self.paragraph_at(offset)]
        return own[max(bisect_right(own, offset, key=lambda place: place[0]) - 1, 0)]

    def opening_of(self, span: Span) -> Place:
        """No more than its first sentence, so that a page is never underlined or quoted."""
        return span.start, min(span.end, self.sentence_at(span.start)[1])

    def within(self, start: int, end: int) -> Sequence[Clause]:
        return clauses_within(self.clauses, start, end)

    def peak(self, chance: Chance, start: int = 0, end: int | None = None) -> float:
        """That of the likeliest clause between two offsets."""
        within = self.within(start, len(self.analysis.text) if end is None else end)
        return max(map(chance, within), default=0)

    def is_past(self, span: Span) -> bool:
        """Whether the writer has moved on. The next paragraph may yet back or answer a span."""
        return self.finished or span.paragraphs[-1] < len(self.sentences) - 2

    def is_dismissed(self, code: FindingCode, place: Place = (0, 0)) -> bool:
        return any(
            known is code and (at is None or (at[0] < place[1] and place[0] < at[1]))
            for known, at in self.dismissed
        )

    def before_the_conclusion(self, title: str, question: str) -> Step:
        """Where a new part of the body would go."""
        if not self.closing or not self.closing[0].id:
            return Step(StepKind.WRITE_PARAGRAPH, *self.paragraph(-1), title, question)
        if before := self.closing[0].paragraphs[0]:
            return Step(StepKind.WRITE_PARAGRAPH, *self.paragraph(before - 1), title, question)
        last = self.spans[self.closing[0].id - 1]
        return Step(StepKind.WRITE, last.start, last.end, title, question)


def overruled(
    clauses: Sequence[Clause], spans: Iterable[Span], left_out: Iterable[Place] = ()
) -> list[Clause]:
    """The clauses, with no doubt left about these spans and about the words that are in none."""
    certain = [_certain(span, clauses_within(clauses, span.start, span.end)) for span in spans]
    taken = sorted([*left_out, *((clause.start, clause.end) for clause in certain)])
    if not taken:
        return list(clauses)
    rest = (part for clause in clauses for part in _outside(clause, taken))
    return sorted([*rest, *certain], key=lambda clause: clause.start)


def _certain(span: Span, guessed: Sequence[Clause]) -> Clause:
    if span.thesis:
        return Clause(span.start, span.end, {}, thesis=1, restates=1)
    certain = Clause(span.start, span.end, {span.element: 1})
    if span.element is not Element.CONCLUSION:
        return certain
    # To call words a conclusion says nothing of their side.
    stating = max(guessed, key=lambda clause: max(clause.restates, clause.turns), default=certain)
    return replace(certain, restates=stating.restates, turns=stating.turns)


def _outside(clause: Clause, taken: Sequence[Place]) -> Iterator[Clause]:
    low = bisect_right(taken, clause.start, key=lambda place: place[1])
    high = bisect_left(taken, clause.end, key=lambda place: place[0])
    edges = [clause.start, *(edge for place in taken[low:high] for edge in place), clause.end]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        # A single character is the space between two spans.
        if end - start > 1:
            yield clause if low == high else replace(clause, start=start, end=end)
