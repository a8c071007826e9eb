"""The chances for and against each row of the checklist. It knows no threshold and no wording."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import prod

from argls.argument.advice import CheckCode
from argls.argument.analysis import Span
from argls.argument.elements import OTHER_SIDE, Element
from argls.argument.findings import (
    missing_thesis,
    no_counter_argument,
    unasked_answer,
)
from argls.argument.structure import Chance, Structure, adding, chance_of

_OWN_EVIDENCE = (Element.DATA, Element.REBUTTAL_DATA)
SOUGHT: dict[CheckCode, tuple[Sequence[Element], Chance]] = {
    CheckCode.THESIS: ((), lambda clause: clause.thesis),
    CheckCode.REASONS: ((Element.CLAIM,), adding(chance_of(Element.CLAIM))),
    CheckCode.EVIDENCE: (_OWN_EVIDENCE, adding(chance_of(*_OWN_EVIDENCE))),
    CheckCode.OTHER_SIDE: (tuple(OTHER_SIDE), chance_of(*OTHER_SIDE)),
    CheckCode.ANSWER: ((Element.REBUTTAL,), chance_of(Element.REBUTTAL)),
    CheckCode.CONCLUSION: ((Element.CONCLUSION,), chance_of(Element.CONCLUSION)),
}


@dataclass(frozen=True, slots=True)
class Weight:
    """What speaks for and against a row."""

    found: float
    """The chance that its spans are what it looks for."""
    missing: float
    """The chance that the essay has no such thing, and needs it."""
    spans: Sequence[Span]
    due: bool


def weigh(structure: Structure, code: CheckCode) -> Weight:
    elements, chance = SOUGHT[code]
    start, due = 0, structure.finished
    spans = [s for s in structure.spans if s.element in elements and _counts(structure, code, s)]
    if code is CheckCode.CONCLUSION:
        spans = structure.closing
        start = structure.spans[-3:][0].start if structure.spans else 0
        start = min([start, *(span.start for span in spans)])
        due = due or 0 < structure.assignment.min_words <= structure.words
    likeliest = nlargest(3, map(chance, structure.within(start, len(structure.analysis.text))))
    # Neighbouring clauses err together, so only a few of them may add up.
    found, missing = 1 - prod(1 - p for p in likeliest), 1 - max(likeliest, default=0)

    if code is CheckCode.THESIS and structure.spans:
        gap, spans = missing_thesis(structure), [structure.thesis] if structure.thesis else []
        sure = 1 if structure.analysis.reviewed else max((s.confidence for s in spans), default=0)
        found, missing, due = min(sure, structure.has_thesis), gap.chance, gap.due
    elif code is CheckCode.OTHER_SIDE and structure.spans:
        missing = no_counter_argument(structure).chance
    elif code is CheckCode.ANSWER:
        unasked = max((unasked_answer(structure, r)[0] for r in structure.opposition), default=0)
        missing = min(missing, 1 - unasked) * structure.peak(chance_of(*OTHER_SIDE))

    if code in structure.reviewed_missing and not any(span.corrected for span in spans):
        return Weight(0, 1, (), True)
    return Weight(found, missing, spans, due)


def reasons_of(structure: Structure) -> list[Span]:
    """Each once, although the introduction may announce it and its paragraph may end on it."""
    claims = weigh(structure, CheckCode.REASONS).spans
    body: list[Span] = []
    for span in claims:
        opens = not body or body[-1].paragraphs[-1] != span.paragraphs[0]
        if span.id not in structure.previews and (opens or structure.analysis.links_to(span)):
            body.append(span)
    return max(body, [span for span in claims if span.id in structure.previews], key=len)


def _counts(structure: Structure, code: CheckCode, span: Span) -> bool:
    """It is about the topic; and, as a reason or as evidence, says more than the thesis does."""
    adds = code in (CheckCode.REASONS, CheckCode.EVIDENCE)
    clauses = structure.within(span.start, span.end)
    worth = ((1 - c.off_topic) * (1 - c.restates if adds else 1) for c in clauses)
    return not span.thesis and max(worth, default=1) >= 0.5
