"""AAEC and microtexts as trees, which give all six elements and their links."""

from pathlib import Path

from argls.argument.elements import EVIDENCE, OTHER_SIDE, Element, evidence_after
from argls.argument.graph import Graph, Relation, Span
from argls.training.corpora.labelled import Labelled
from argls.training.corpora.splits import AAEC_SPLITS, read_corpus


def read_trees(folder: Path, split: str) -> list[Graph]:
    """AAEC's release folder, for its `train` or `test` split, or all of a folder of microtexts.

    A span with no link is a central claim. The first that stands in the text is the thesis.
    """
    corpus = read_corpus(folder)
    names = ("train", "dev") if split == "train" else (split,)
    chosen = names if (folder / AAEC_SPLITS).exists() else tuple(corpus)
    texts = sorted((text for name in chosen for text in corpus[name]), key=lambda text: text.name)
    return [_tree(text) for text in texts]


def _tree(text: Labelled) -> Graph:
    links = {link.source: link for link in text.relations}
    # AAEC gives a claim a stance in place of a link.
    claims = {span.id for span in text.spans if span.element.startswith("claim")}
    if central := next((span for span in text.spans if span.element == "major_claim"), None):
        for id in claims:
            type = "attack" if text.spans[id].element == "claim_against" else "support"
            links[id] = Relation(id, central.id, type)

    def element_of(id: int) -> Element:
        """Support keeps the side, and attack changes it."""
        if id not in links or (id in claims and not links[id].opposes):
            return Element.CLAIM
        above = element_of(links[id].target)
        if links[id].opposes:
            return Element.REBUTTAL if above in OTHER_SIDE else Element.COUNTER_CLAIM
        return above if above in EVIDENCE else evidence_after(above)

    thesis = next((s for s in text.spans if s.id not in links and s.start < s.end), None)
    spans = (Span(s.id, s.start, s.end, element_of(s.id), s is thesis) for s in text.spans)
    return Graph(text.text, tuple(spans), tuple(sorted(links.values())))
