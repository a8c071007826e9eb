"""The six Toulmin elements, the frame around them, and the grammar that links them."""

from enum import StrEnum


class Element(StrEnum):
    CLAIM = "claim"
    DATA = "data"
    COUNTER_CLAIM = "counter_claim"
    COUNTER_DATA = "counter_data"
    REBUTTAL = "rebuttal"
    REBUTTAL_DATA = "rebuttal_data"
    LEAD = "lead"
    CONCLUSION = "conclusion"

    @property
    def label(self) -> str:
        """The name that a reader sees, such as "counter claim"."""
        return self.value.replace("_", " ")

    @property
    def meaning(self) -> str:
        """What the element does, in words for a student."""
        return _MEANINGS[self]


class RelationType(StrEnum):
    SUPPORT = "support"
    ATTACK = "attack"


_MEANINGS = {
    Element.CLAIM: "A point that you want the reader to accept.",
    Element.DATA: "Evidence, an example or reasoning that backs up a claim.",
    Element.COUNTER_CLAIM: "What someone who disagrees with you would say.",
    Element.COUNTER_DATA: "Evidence for the view that you disagree with.",
    Element.REBUTTAL: "Your answer to the other side.",
    Element.REBUTTAL_DATA: "Evidence that backs up your answer to the other side.",
    Element.LEAD: "An opening that draws the reader in.",
    Element.CONCLUSION: "A closing that sums up your argument.",
}
THESIS_MEANING = "Your main claim: the position that the whole essay argues for."

FRAME = frozenset({Element.LEAD, Element.CONCLUSION})
EVIDENCE = (Element.DATA, Element.COUNTER_DATA, Element.REBUTTAL_DATA)
"""For the writer, for the other side, and for the answer to it."""
OTHER_SIDE = frozenset({Element.COUNTER_CLAIM, Element.COUNTER_DATA})

# What each element may link to, and how. The thesis and the frame link to nothing.
GRAMMAR: dict[Element, tuple[RelationType, Element]] = {
    Element.CLAIM: (RelationType.SUPPORT, Element.CLAIM),
    Element.DATA: (RelationType.SUPPORT, Element.CLAIM),
    Element.COUNTER_CLAIM: (RelationType.ATTACK, Element.CLAIM),
    Element.COUNTER_DATA: (RelationType.SUPPORT, Element.COUNTER_CLAIM),
    Element.REBUTTAL: (RelationType.ATTACK, Element.COUNTER_CLAIM),
    Element.REBUTTAL_DATA: (RelationType.SUPPORT, Element.REBUTTAL),
}


def evidence_after(statement: Element | None) -> Element:
    """The kind of evidence that follows a statement of this element."""
    if statement is Element.COUNTER_CLAIM:
        return Element.COUNTER_DATA
    if statement is Element.REBUTTAL:
        return Element.REBUTTAL_DATA
    return Element.DATA
