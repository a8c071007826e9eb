"""What a teacher said about a text, as frozen values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import Enum
from typing import Any, Literal
from uuid import uuid4

import cattrs
from cattrs.preconf.json import make_converter

from argls.annotations.anchors import Anchor
from argls.argument.advice import CheckCode
from argls.argument.analysis import FindingCode
from argls.argument.elements import OTHER_SIDE, Element
from argls.markers.stems import bare
from argls.prose.words import normalise

LONGEST_MARKER = 5
LONGEST_COMMENT = 5000


@dataclass(frozen=True)
class Tag:
    """These words are one span of this element, or, with None, no part of the argument."""

    anchor: Anchor
    element: Element | None
    thesis: bool = False
    confirms: bool = False
    """That very span was shown, with that element."""
    kind: Literal["tag"] = "tag"


@dataclass(frozen=True)
class Link:
    """The span here links to the one there, or, with None, to nothing."""

    anchor: Anchor
    target: Anchor | None
    kind: Literal["link"] = "link"


@dataclass(frozen=True)
class Dismissal:
    anchor: Anchor
    code: FindingCode
    kind: Literal["dismissal"] = "dismissal"


@dataclass(frozen=True)
class PersonalMarker:
    phrase: str
    element: Element
    kind: Literal["marker"] = "marker"

    def __post_init__(self) -> None:
        if self.phrase != marker_phrase(self.phrase):
            raise ValueError(f"a marker is written as {marker_phrase(self.phrase)!r}")


@dataclass(frozen=True)
class Remark:
    """The teacher's comment on these words. An empty one only removes the one it replaces."""

    anchor: Anchor
    text: str
    replaces: str | None = None
    """The id of a comment, or "" for none. None, from format 1, means any on the same words."""
    outside_body: bool = False
    """Its anchor is among all the words of the text, as for a title or a reference."""
    kind: Literal["remark"] = "remark"


@dataclass(frozen=True)
class ReviewedSpan:
    """One of the model's spans, as it stood at a review."""

    anchor: Anchor
    element: Element
    thesis: bool
    confidence: float


@dataclass(frozen=True)
class Review:
    """What the model showed when the essay was marked reviewed."""

    words: int | None
    """How many the essay had; None takes the mark off again."""
    spans: tuple[ReviewedSpan, ...] = ()
    findings: tuple[Dismissal, ...] = ()
    """Those that were raised, each with its words."""
    missing: tuple[CheckCode, ...] = ()
    """The rows of the checklist that were missing, although spans may have been meant for them."""
    explains: bool = False
    """The essay was not asked for the other side."""
    kind: Literal["review"] = "review"


Verdict = Tag | Link | Dismissal | PersonalMarker | Remark | Review


class MadeOn(Enum):
    """Which of a student's drafts, seen from the one that is being read."""

    THIS_DRAFT = "this draft"
    EARLIER_DRAFT = "an earlier draft"
    LATER_DRAFT = "a later draft"


@dataclass(frozen=True)
class Correction:
    """One step of undo. A split, say, is one correction with two verdicts."""

    verdicts: tuple[Verdict, ...]
    input: str = ""
    """The corrected words as they were written."""
    said: str = ""
    """What argls had shown there: an element, "thesis", or "nothing"."""
    confidence: float | None = None
    made: datetime = field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))
    id: str = field(default_factory=lambda: uuid4().hex)
    made_on: MadeOn = MadeOn.THIS_DRAFT
    """The store works this out for each reading. It is no part of the record."""

    @property
    def confirms(self) -> bool:
        return all(isinstance(verdict, Tag) and verdict.confirms for verdict in self.verdicts)

    @property
    def outcome(self) -> str:
        """What the teacher made of it, in the terms of `said`."""
        match self.verdicts:
            case (Tag(element=element, thesis=thesis),):
                return "thesis" if thesis else element or "nothing"
            case (Dismissal(code=code),):
                return f"dismissed {code}"
            case (Link(target=target),):
                return "linked" if target else "unlinked"
            case (PersonalMarker(element=element),):
                return f"marker for {element}"
            case (Remark(text=text),):
                return "commented" if text else "comment removed"
            case (Review(words=words),):
                return "reopened" if words is None else "reviewed"
            case (Tag(), Tag(), Link()):
                return "split"
            case (Tag() as first, Tag(element=second)) if first.element is second:
                if not first.confirms and self.said == ("thesis" if first.thesis else second):
                    return "split"
        opposing = (isinstance(v, Tag) and v.element in OTHER_SIDE for v in self.verdicts)
        return "the other side" if all(opposing) else "the writer's side"


def marker_phrase(text: str) -> str:
    """The phrase as a lexicon holds it."""
    words = [bare(normalise(word)) for word in text.split(maxsplit=LONGEST_MARKER)]
    if not 0 < len(words) <= LONGEST_MARKER or not all(
        0 < len(w) <= 40 and w.isprintable() for w in words
    ):
        raise ValueError(f"a marker is a phrase of 1 to {LONGEST_MARKER} words")
    return " ".join(words)


_CONVERTER = make_converter()


def to_record(correction: Correction) -> dict[str, Any]:
    record: dict[str, Any] = _CONVERTER.unstructure(correction)
    del record["made_on"]
    return record


def has_tag(record: Mapping[str, Any]) -> bool:
    """Far quicker than building the correction, which counts when a whole store is read."""
    return any(verdict.get("kind") == "tag" for verdict in record.get("verdicts", ()))


def from_record(record: Mapping[str, Any]) -> Correction:
    """Raises ValueError if it is no correction."""
    try:
        correction = _CONVERTER.structure(record, Correction)
    except cattrs.BaseValidationError as error:
        raise ValueError("; ".join(cattrs.transform_error(error))) from error
    parts = [
        part
        for verdict in correction.verdicts
        for part in (verdict, *getattr(verdict, "spans", ()), *getattr(verdict, "findings", ()))
    ]
    anchors = [getattr(part, name, None) for part in parts for name in ("anchor", "target")]
    if not anchors or not all(a.quote and 0 <= a.twin < a.twins for a in anchors if a):
        raise ValueError("a correction names no words")
    if not correction.id.isprintable():
        raise ValueError("a correction's id is no plain text")
    return correction
