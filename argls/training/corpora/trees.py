"""AAEC and microtexts as trees, which give all six elements and their links."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from argls.argument.elements import Element, evidence_after
from argls.training.corpora.labelled import Labelled
from argls.training.corpora.splits import AAEC_SPLITS, read_corpus

_OPPOSING = (Element.COUNTER_CLAIM, Element.COUNTER_DATA)


@dataclass(frozen=True, slots=True)
class Unit:
    start: int
    end: int
    parent: int | None = None
    """None for a central claim."""
    attacks: bool = False
    is_claim: bool = False
    """The corpus calls it a claim, though it is not the central one."""


@dataclass(frozen=True)
class Tree:
    text: str
    units: Mapping[int, Unit]

    def element_of(self, name: int) -> Element:
        """Support keeps the side, and attack changes it."""
        unit = self.units[name]
        if unit.parent is None or (unit.is_claim and not unit.attacks):
            return Element.CLAIM
        above = self.element_of(unit.parent)
        if unit.attacks:
            return Element.REBUTTAL if above in _OPPOSING else Element.COUNTER_CLAIM
        return above if above.endswith("data") else evidence_after(above)


def read_trees(folder: Path, split: str) -> list[Tree]:
    """AAEC's release folder, for its `train` or `test` split, or all of a folder of microtexts."""
    corpus = read_corpus(folder)
    names = ("train", "dev") if split == "train" else (split,)
    chosen = names if (folder / AAEC_SPLITS).exists() else tuple(corpus)
    texts = sorted((text for name in chosen for text in corpus[name]), key=lambda text: text.name)
    return [_tree(text) for text in texts]


def _tree(text: Labelled) -> Tree:
    links = {link.source: (link.target, link.opposes) for link in text.relations}
    central = next((span.id for span in text.spans if span.element == "major_claim"), None)
    units = (
        Unit(span.start, span.end, central, span.element == "claim_against", is_claim=True)
        if span.element.startswith("claim")
        else Unit(span.start, span.end, *links.get(span.id, (None, False)))
        for span in text.spans
    )
    return Tree(text.text, dict(enumerate(units)))
