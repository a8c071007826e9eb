"""Says what seems to be missing from an argument.

`gaps` is a rule over spans, and reads human labels as well as the tagger's. A gap becomes a finding
only if the tagger's probabilities also say that nothing is there which decoding merely passed over.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from argls.argument.analysis import Clause, FindingCode, Relation, Span, clauses_within
from argls.argument.elements import EVIDENCE, Element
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
_BODY_WITHOUT_THESIS = 600  # characters


THRESHOLDS = {
    FindingCode.MISSING_THESIS: 0.7966,
    FindingCode.UNSUPPORTED_CLAIM: 0.648,
    FindingCode.UNANSWERED_COUNTER_CLAIM: 0.5636,
    FindingCode.UNSUPPORTED_REBUTTAL: 0.6342,
    FindingCode.NO_COUNTER_ARGUMENT: 0.916,
}
"""How likely a gap must be before it is mentioned."""


class Sought(Enum):
    """Each with the elements that would do."""

    THESIS = frozenset[Element]()
    EVIDENCE = EVIDENCE
    ANSWER = frozenset({Element.REBUTTAL})
    OPPOSITION = _OPPOSITION

    def chance_in(self, clause: Clause) -> float:
        if self is Sought.THESIS:
            return clause.thesis
        return sum(clause.elements.get(element, 0) for element in self.value)


@dataclass(frozen=True, slots=True)
class Gap:
    code: FindingCode
    span: Span
    """Where the finding is shown."""
    sought: Sought
    start: int
    end: int
    """Between these offsets, the missing part would have stood."""

    def chance(self, clauses: Sequence[Clause]) -> float:
        within = clauses_within(clauses, self.start, self.end)
        absent = 1 - max(map(self.sought.chance_in, within), default=0)
        return absent if self.code.about_the_essay else absent * self.span.confidence


def gaps(spans: Sequence[Span], relations: Sequence[Relation], length: int) -> Iterator[Gap]:
    """What the spans of a text of this length lack."""
    if not spans:
        return
    elements = {span.element for span in spans}
    thesis = next((span for span in spans if span.thesis), None)
    if not thesis and elements & EVIDENCE and spans[-1].end - spans[0].start > _BODY_WITHOUT_THESIS:
        yield Gap(FindingCode.MISSING_THESIS, spans[0], Sought.THESIS, 0, length)
    if not elements & _OPPOSITION:
        yield Gap(FindingCode.NO_COUNTER_ARGUMENT, thesis or spans[0], Sought.OPPOSITION, 0, length)

    answered = {r.target for r in relations if spans[r.source].element is Element.REBUTTAL}
    backed = {r.target for r in relations if spans[r.source].element in EVIDENCE}
    with_evidence = {p for span in spans if span.element in EVIDENCE for p in span.paragraphs}
    announced = {span.id for span in previews(spans)} if elements & EVIDENCE else set()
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
