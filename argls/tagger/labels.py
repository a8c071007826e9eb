"""What the network predicts for a word: PERSUADE's seven labels, or none of them."""

from collections.abc import Iterable, Iterator
from enum import IntEnum

from argls.argument.elements import Element, evidence_after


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

_STATEMENTS = {
    Label.LEAD: Element.LEAD,
    Label.THESIS: Element.CLAIM,
    Label.CLAIM: Element.CLAIM,
    Label.COUNTER_CLAIM: Element.COUNTER_CLAIM,
    Label.REBUTTAL: Element.REBUTTAL,
    Label.CONCLUSION: Element.CONCLUSION,
}
_LABELS = {element: label for label, element in _STATEMENTS.items() if label is not Label.THESIS}


def elements_of(labels: Iterable[Label]) -> Iterator[Element]:
    """The element of each span in turn. Evidence takes the side of the statement before it."""
    statement = None
    for label in labels:
        if label is Label.EVIDENCE:
            yield evidence_after(statement)
        else:
            statement = _STATEMENTS[label]
            yield statement


def label_of(element: Element | None, thesis: bool) -> Label:
    if element is None:
        return Label.OTHER
    return Label.THESIS if thesis else _LABELS.get(element, Label.EVIDENCE)
