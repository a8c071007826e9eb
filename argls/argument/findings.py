"""Says what seems to be missing from an argument.

`gaps` is a rule over spans, and reads human labels as well as the tagger's. A gap becomes a finding
only if the tagger's probabilities also say that nothing is there which decoding merely passed over.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from argls.argument.analysis import FindingCode, Relation, Span
from argls.argument.elements import Element
from argls.argument.relations import previews

MESSAGES = {
    FindingCode.MISSING_THESIS: (
        "argls did not find a sentence that states your overall position. "
        "What is the one thing you want your reader to agree with?"
    ),
    FindingCode.UNSUPPORTED_CLAIM: (
        "argls did not find evidence for this claim. "
        "What example, fact or reason would convince someone who doubts it?"
    ),
    FindingCode.UNANSWERED_COUNTER_CLAIM: (
        "argls did not find an answer to this opposing view. Why does your position still hold?"
    ),
    FindingCode.UNSUPPORTED_REBUTTAL: (
        "argls did not find evidence for this answer. What shows that the other side is mistaken?"
    ),
    FindingCode.NO_COUNTER_ARGUMENT: (
        "argls did not find an opposing view in this essay. "
        "What would someone who disagrees with you say?"
    ),
}

_OPPOSITION = frozenset({Element.COUNTER_CLAIM, Element.REBUTTAL})
_EVIDENCE = frozenset({Element.DATA, Element.COUNTER_DATA, Element.REBUTTAL_DATA})
_BODY_WITHOUT_THESIS = 600  # characters


class Sought(Enum):
    THESIS = auto()
    EVIDENCE = auto()
    ANSWER = auto()
    OPPOSITION = auto()


class Odds(Protocol):
    def peak(self, sought: Sought, start: int, end: int) -> float:
        """The highest probability that some clause between the offsets is what is sought."""


@dataclass(frozen=True, slots=True)
class Gap:
    code: FindingCode
    span: Span
    """Where the finding is shown."""
    sought: Sought
    start: int
    end: int
    """Between these offsets, the missing part would have stood."""

    def chance(self, odds: Odds) -> float:
        absent = 1 - odds.peak(self.sought, self.start, self.end)
        return absent if self.code.about_the_essay else absent * self.span.confidence


def gaps(spans: Sequence[Span], relations: Sequence[Relation], length: int) -> Iterator[Gap]:
    """What the spans of a text of this length lack."""
    if not spans:
        return
    elements = {span.element for span in spans}
    thesis = next((span for span in spans if span.thesis), None)
    if (
        not thesis
        and elements & _EVIDENCE
        and spans[-1].end - spans[0].start > _BODY_WITHOUT_THESIS
    ):
        yield Gap(FindingCode.MISSING_THESIS, spans[0], Sought.THESIS, 0, length)
    if not elements & _OPPOSITION:
        yield Gap(FindingCode.NO_COUNTER_ARGUMENT, thesis or spans[0], Sought.OPPOSITION, 0, length)

    answered = {r.target for r in relations if spans[r.source].element is Element.REBUTTAL}
    backed = {r.target for r in relations if spans[r.source].element in _EVIDENCE}
    with_evidence = {p for span in spans if span.element in _EVIDENCE for p in span.paragraphs}
    announced = {span.id for span in previews(spans)} if elements & _EVIDENCE else set()
    for span in spans:
        following = spans[span.id + 1 : span.id + 3]
        until = following[0].end if following else length
        if span.element is Element.COUNTER_CLAIM and span.id not in answered:
            if not any(
                other.element is Element.REBUTTAL
                or (other.element is span.element and other.paragraphs[0] == span.paragraphs[-1])
                for other in following
            ):
                reach = following[-1].end if following else length
                yield Gap(
                    FindingCode.UNANSWERED_COUNTER_CLAIM, span, Sought.ANSWER, span.start, reach
                )
        elif span.element is Element.REBUTTAL and span.id not in backed:
            yield Gap(FindingCode.UNSUPPORTED_REBUTTAL, span, Sought.EVIDENCE, span.start, until)
        elif (
            span.element is Element.CLAIM
            and not span.thesis
            and span.id not in backed
            and span.id not in announced
            and with_evidence.isdisjoint(span.paragraphs)
        ):
            yield Gap(FindingCode.UNSUPPORTED_CLAIM, span, Sought.EVIDENCE, span.start, span.end)


def is_due(gap: Gap, spans: Sequence[Span], paragraphs: int) -> bool:
    """Whether the writer has moved past the place where the missing part would go."""
    if any(span.element is Element.CONCLUSION for span in spans[-3:]):
        return True
    if gap.code is FindingCode.NO_COUNTER_ARGUMENT:
        return False
    if gap.code is FindingCode.MISSING_THESIS:
        return paragraphs >= 3
    # The paragraph after a statement may be the one that backs or answers it.
    return gap.span.paragraphs[-1] < paragraphs - 2 and gap.span not in previews(spans)
