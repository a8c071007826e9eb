"""What argls tells a writer about a whole essay, as frozen values. Offsets count code points."""

from dataclasses import dataclass
from enum import StrEnum

Place = tuple[int, int]
"""Where some words start and end."""


class CheckCode(StrEnum):
    THESIS = "thesis"
    REASONS = "reasons"
    EVIDENCE = "evidence"
    OTHER_SIDE = "other-side"
    ANSWER = "answer"
    CONCLUSION = "conclusion"
    # The rest come from an assignment.
    PROMPT = "prompt"
    REQUIRED_REASONS = "required-reasons"
    REQUIRED_OTHER_SIDE = "required-other-side"
    REQUIRED_SOURCES = "required-sources"
    REQUIRED_WORDS = "required-words"

    @property
    def label(self) -> str:
        """The name that a reader sees, such as "Other side"."""
        return self.value.replace("-", " ").capitalize()


ROWS = (
    CheckCode.THESIS,
    CheckCode.REASONS,
    CheckCode.EVIDENCE,
    CheckCode.OTHER_SIDE,
    CheckCode.ANSWER,
    CheckCode.CONCLUSION,
)
"""The rows that every essay gets, in order."""


class CheckState(StrEnum):
    FOUND = "found"
    MISSING = "missing"
    UNSURE = "unsure"
    LATER = "later"
    """The draft has not got there."""
    NOT_NEEDED = "not-needed"

    @property
    def label(self) -> str:
        return "for later" if self is CheckState.LATER else self.value.replace("-", " ")


class StepKind(StrEnum):
    """All but the first three are answers, which become corrections."""

    WRITE = "write"
    """The writer goes on at the end of these words."""
    WRITE_PARAGRAPH = "write-paragraph"
    """The writer starts a new paragraph after these words."""
    REVISE = "revise"
    """The writer goes to the start of these words."""
    THESIS = "thesis"
    OTHER_SIDE = "other-side"
    OWN_SIDE = "own-side"
    CLAIM = "claim"
    DATA = "data"
    REBUTTAL = "rebuttal"
    CONCLUSION = "conclusion"


@dataclass(frozen=True, slots=True)
class Step:
    """Something that one action does about these words."""

    kind: StepKind
    start: int
    end: int
    title: str
    question: str = ""
    """What to start from, when writing."""


@dataclass(frozen=True, slots=True)
class Check:
    """A row of the checklist. Its statement may quote the teacher's prompt."""

    code: CheckCode
    state: CheckState
    statement: str
    question: str = ""
    spans: tuple[int, ...] = ()
    """The ids of the spans that it rests on."""
    place: Place | None = None
    """The words to quote beside it: those that were found, or that it asks about."""
    steps: tuple[Step, ...] = ()

    @property
    def message(self) -> str:
        return f"{self.statement} {self.question}".rstrip()


class Side(StrEnum):
    OWN = "own"
    OTHER = "other"
    BOTH = "both"
    """It gives the other side, and the writer's own."""
    NEITHER = "neither"

    @property
    def label(self) -> str:
        names = {"own": "your side", "other": "other side", "both": "both sides"}
        return names.get(self, "no side")


@dataclass(frozen=True, slots=True)
class ParagraphSummary:
    """A line of the outline by paragraph."""

    number: int
    """Counted from 1."""
    start: int
    end: int
    role: str
    """Either "thesis", or the element that makes its point, or "" if it has no span."""
    point: Place
    """The sentence that makes its point, or else its first."""
    side: Side
    backing: tuple[int, ...] = ()
    """The ids of the evidence that backs its point, wherever that stands."""
    note: str = ""
    """What backs it, or that nothing does, in a few words."""
    steps: tuple[Step, ...] = ()
    sentences: tuple[Place, ...] = ()
