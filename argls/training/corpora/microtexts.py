"""Reads the argumentation graphs of the arg-microtexts corpus."""

from pathlib import Path
from xml.etree import ElementTree

from argls.training.corpora.labelled import Labelled

_TYPES = {"pro": "proponent", "opp": "opponent"}
_LINKS = {"sup": "support", "exa": "example", "reb": "rebut", "und": "undercut"}


def read_microtext(path: Path) -> Labelled:
    """A central claim that the annotators added is a component with no extent."""
    root = ElementTree.parse(path).getroot()
    edges = {
        e.attrib["id"]: (e.attrib["src"], e.attrib["trg"], e.attrib["type"])
        for e in root.iter("edge")
    }
    types = {adu.attrib["id"]: _TYPES[adu.attrib["type"]] for adu in root.iter("adu")}
    owner = {source: target for source, target, kind in edges.values() if kind == "seg"}
    outgoing = {source: (target, kind) for source, target, kind in edges.values() if kind != "seg"}
    text = ""
    components: dict[str, tuple[int, int, str]] = {}
    for edu in root.iter("edu"):
        words = "" if edu.get("implicit") == "true" else (edu.text or "").strip()
        if name := owner.get(edu.attrib["id"]):
            name = owner.get(name, name)
            start, end, type = components.get(name, (len(text), len(text), types[name]))
            # A later restatement belongs to the unit too, but a component is one stretch.
            if end + 1 >= len(text):
                components[name] = start, len(text) + len(words), type
        text += f"{words} " if words else ""

    def link(name: str) -> tuple[str, str]:
        target, kind = outgoing[name]
        # An undercut attacks the source of the link that it undercuts.
        target = edges[target][0] if target in edges else target
        # A premise that works only together with another shares that one's link.
        return link(target) if kind == "add" else (target, _LINKS[kind])

    links = [(name, *link(name)) for name in components if name in outgoing]
    return Labelled.of(path.stem, text, components, links)
