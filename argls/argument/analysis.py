"""What argls found in one text, as frozen values. Offsets count code points."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from argls.argument.advice import Check, CheckCode, ParagraphSummary, Step
from argls.argument.elements import Element
from argls.argument.graph import Graph
from argls.argument.graph import Relation as Relation
from argls.argument.graph import Span as Span
from argls.unread import Unread


class FindingCode(StrEnum):
    MISSING_THESIS = "missing-thesis"
    UNSUPPORTED_CLAIM = "unsupported-claim"
    UNANSWERED_COUNTER_CLAIM = "unanswered-counter-claim"
    UNSUPPORTED_REBUTTAL = "unsupported-rebuttal"
    NO_COUNTER_ARGUMENT = "no-counter-argument"
    OFF_TOPIC = "off-topic"
    CONCLUSION_CHANGES_SIDE = "conclusion-changes-side"

    @property
    def says_missing(self) -> bool:
        """It rests on something not being there, and so on the whole text having been read."""
        return self not in (FindingCode.OFF_TOPIC, FindingCode.CONCLUSION_CHANGES_SIDE)

    @property
    def about_the_essay(self) -> bool:
        """It concerns the whole text, and not the span that it is shown on."""
        return self in (FindingCode.MISSING_THESIS, FindingCode.NO_COUNTER_ARGUMENT)


ROW_OF = {
    FindingCode.MISSING_THESIS: CheckCode.THESIS,
    FindingCode.UNSUPPORTED_CLAIM: CheckCode.EVIDENCE,
    FindingCode.NO_COUNTER_ARGUMENT: CheckCode.OTHER_SIDE,
    FindingCode.UNANSWERED_COUNTER_CLAIM: CheckCode.ANSWER,
    FindingCode.CONCLUSION_CHANGES_SIDE: CheckCode.CONCLUSION,
}
"""The row of the checklist that tells of the same gap as a finding."""


class Quiet(StrEnum):
    """Why a text got no spans."""

    EMPTY = "empty"
    NOT_ENGLISH = "not-english"
    NOT_AN_ARGUMENT = "not-an-argument"
    EXCLUDED = "excluded"
    SWITCHED_OFF = "switched-off"

    @property
    def reason(self) -> str:
        return _REASONS[self]


_REASONS = {
    Quiet.EMPTY: "There is no prose here yet.",
    Quiet.NOT_ENGLISH: "This does not look like English.",
    Quiet.NOT_AN_ARGUMENT: "This does not look like an argument.",
    Quiet.EXCLUDED: "Files with this name are excluded.",
    Quiet.SWITCHED_OFF: "argls is switched off for this document.",
}


@dataclass(frozen=True, slots=True)
class Clause:
    """The tagger's chances for a run of words that it never splits."""

    start: int
    end: int
    elements: Mapping[Element, float]
    """Here a claim is one other than the thesis."""
    thesis: float = 0.0
    restates: float = 0.0
    """That it says no more than the writer's overall position."""
    turns: float = 0.0
    """That it is part of the conclusion, and states the opposite of that position."""
    off_topic: float = 0.0


def clauses_within(clauses: Sequence[Clause], start: int, end: int) -> Sequence[Clause]:
    first = bisect_right(clauses, start, key=lambda clause: clause.end)
    return clauses[first : bisect_left(clauses, end, key=lambda clause: clause.start)]


@dataclass(frozen=True, slots=True)
class Marker:
    start: int
    end: int
    phrase: str
    element: Element
    signals: frozenset[Element] = frozenset()
    """Further elements that the phrase was measured to signal."""
    personal: bool = False
    """The user made it, so it is shown wherever it matches."""

    def agrees_with(self, element: str) -> bool:
        return element is self.element or element in self.signals


@dataclass(frozen=True, slots=True)
class Finding:
    code: FindingCode
    start: int
    end: int
    message: str
    step: Step | None = None
    """What helps to write."""


@dataclass(frozen=True, slots=True)
class Comment:
    """What a teacher wrote about these words."""

    start: int
    end: int
    text: str
    earlier: bool = False
    """It was made on an earlier draft of this student's, and its words still stand."""
    id: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Unplaced:
    """An annotation that has no place in this text."""

    kind: Literal["comment", "correction", "review"]
    quote: str
    """The words that it was made on."""
    text: str
    """What it says."""
    cause: str
    earlier: bool = False
    """It was made on an earlier draft of this student's."""


@dataclass(frozen=True)
class Analysis(Graph):
    """Spans and markers are in the order of the text, and never overlap their own kind."""

    markers: tuple[Marker, ...] = ()
    findings: tuple[Finding, ...] = ()
    quiet: Quiet | None = None
    corrections: int = 0
    """How many the document has, stale ones included."""
    warning: str | None = None
    """Why corrections could not be applied, if they could not."""
    clauses: tuple[Clause, ...] = field(default=(), compare=False, repr=False)
    comments: tuple[Comment, ...] = ()
    reviewed: bool = False
    """Its spans and findings are those that a teacher marked reviewed."""
    unread: tuple[Unread, ...] = ()
    """What may hold prose, and was not read. While there is any, nothing is said to be missing."""
    unplaced: tuple[Unplaced, ...] = ()
    checks: tuple[Check, ...] = ()
    """The checklist. A quiet or provisional analysis has none."""
    paragraphs: tuple[ParagraphSummary, ...] = ()
    """The outline by paragraph."""
    underlying: "Analysis | None" = field(default=None, compare=False, repr=False)
    """The analysis before a display convention changed it. Only that one may be stored."""

    @property
    def argumentative(self) -> bool:
        return self.quiet is None

    @property
    def thesis(self) -> Span | None:
        return next((span for span in self.spans if span.thesis), None)

    def likeliest(self, start: int, end: int) -> list[Element]:
        """The elements for the words between two offsets, likeliest first."""
        mass = dict.fromkeys(Element, 0.0)
        for clause in clauses_within(self.clauses, start, end):
            size = min(end, clause.end) - max(start, clause.start)
            for element, chance in clause.elements.items():
                mass[element] += size * chance
        return sorted(Element, key=lambda element: -mass[element])

    def text_of(self, item: Span | Marker | Finding | Comment) -> str:
        return self.text[item.start : item.end]

    def comment_at(self, offset: int) -> Comment | None:
        """Of those that hold the offset, the one on the fewest words."""
        holding = (comment for comment in self.comments if comment.start <= offset <= comment.end)
        return min(holding, key=lambda comment: comment.end - comment.start, default=None)

    def markers_for(self, span: Span[str]) -> list[Marker]:
        """The markers inside the span that agree with its label, and the user's own."""
        first, last = (
            bisect_left(self.markers, edge, key=lambda marker: marker.start)
            for edge in (span.start, span.end)
        )
        inside = (marker for marker in self.markers[first:last] if marker.end <= span.end)
        return [m for m in inside if m.personal or m.agrees_with(span.element)]
