"""What the network predicts for a word: PERSUADE's seven labels, or none of them."""

from collections.abc import Iterable, Iterator
from enum import IntEnum

from argls.argument.elements import EVIDENCE, Element, evidence_after


class Label(IntEnum):
    OTHER = 0
    LEAD = 1
    THESIS = 2
    CLAIM = 3
    EVIDENCE = 4
    COUNTER_CLAIM = 5
    REBUTTAL = 6
    CONCLUSION = 7


SPAN_LABELS = tuple(Label)[1:]
STATEMENTS = (Label.CLAIM, Label.COUNTER_CLAIM, Label.REBUTTAL)
"""In the order of `Side`, as `EVIDENCE` is."""

CORPUS_NAMES = {
    Label.OTHER: "Other",
    Label.LEAD: "Lead",
    Label.THESIS: "Position",
    Label.CLAIM: "Claim",
    Label.EVIDENCE: "Evidence",
    Label.COUNTER_CLAIM: "Counterclaim",
    Label.REBUTTAL: "Rebuttal",
    Label.CONCLUSION: "Concluding Statement",
}

_ELEMENTS = {
    Label.LEAD: Element.LEAD,
    Label.THESIS: Element.CLAIM,
    Label.CLAIM: Element.CLAIM,
    Label.COUNTER_CLAIM: Element.COUNTER_CLAIM,
    Label.REBUTTAL: Element.REBUTTAL,
    Label.CONCLUSION: Element.CONCLUSION,
}
_LABELS = {element: label for label, element in _ELEMENTS.items() if label is not Label.THESIS}


def elements_of(labels: Iterable[tuple[Label, int | None]]) -> Iterator[Element]:
    """From each span's label and side. Evidence with no side takes that of what is before it."""
    due = Element.DATA
    for label, side in labels:
        if label is Label.EVIDENCE:
            due = due if side is None else EVIDENCE[side]
            yield due
        else:
            due = evidence_after(_ELEMENTS[label])
            yield _ELEMENTS[label]


def label_of(element: Element | None, thesis: bool) -> Label:
    if element is None:
        return Label.OTHER
    return Label.THESIS if thesis else _LABELS.get(element, Label.EVIDENCE)
