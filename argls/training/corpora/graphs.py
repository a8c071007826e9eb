"""Reads AAEC and microtexts, whose human argument graphs give all six elements and their links."""

import csv
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from argls.argument.elements import Element, evidence_after
from argls.errors import InputError

_OPPOSING = (Element.COUNTER_CLAIM, Element.COUNTER_DATA)


@dataclass(frozen=True, slots=True)
class Unit:
    start: int
    end: int
    parent: str | None = None
    """None for a central claim."""
    attacks: bool = False
    is_claim: bool = False
    """The corpus calls it a claim, though it is not the central one."""


@dataclass(frozen=True)
class Graph:
    text: str
    units: Mapping[str, Unit] = field(default_factory=dict)

    def element_of(self, name: str) -> Element:
        """Support keeps the side, and attack changes it."""
        unit = self.units[name]
        if unit.parent is None or (unit.is_claim and not unit.attacks):
            return Element.CLAIM
        above = self.element_of(unit.parent)
        if unit.attacks:
            return Element.REBUTTAL if above in _OPPOSING else Element.COUNTER_CLAIM
        return above if above.endswith("data") else evidence_after(above)


def read_graphs(folder: Path, split: str) -> list[Graph]:
    """AAEC's release folder, for its `train` or `test` split, or any folder of microtexts."""
    try:
        if (table := folder / "train-test-split.csv").exists():
            rows = csv.reader(table.read_text(encoding="utf-8").splitlines(), delimiter=";")
            names = [row[0] for row in rows if row and row[-1].lower() == split]
            graphs = [_read_brat(folder / "brat-project-final" / name) for name in names]
        else:
            graphs = [_read_microtext(path) for path in sorted(folder.rglob("*.xml"))]
    except (OSError, ValueError, LookupError, ElementTree.ParseError) as error:
        raise InputError(f"{folder}: {error}") from error
    if not graphs:
        raise InputError(f"{folder}: holds neither AAEC nor microtexts")
    return graphs


def _read_brat(stem: Path) -> Graph:
    lines = stem.with_suffix(".ann").read_text(encoding="utf-8").splitlines()
    rows = {line.split("\t")[0]: line.split("\t")[1].split() for line in lines if line}
    against = {row[1] for row in rows.values() if row[0] == "Stance" and row[2] == "Against"}
    links = {
        row[1][5:]: (row[2][5:], row[0] == "attacks") for n, row in rows.items() if n[0] == "R"
    }
    central = min((n for n in rows if rows[n][0] == "MajorClaim"), key=lambda n: int(rows[n][1]))

    def units() -> Iterator[tuple[str, Unit]]:
        for name, (kind, start, end) in rows.items():
            if kind == "MajorClaim":
                yield name, Unit(int(start), int(end))
            elif kind == "Claim":
                yield name, Unit(int(start), int(end), central, name in against, is_claim=True)
            elif kind == "Premise":
                yield name, Unit(int(start), int(end), *links[name])

    return Graph(stem.with_suffix(".txt").read_bytes().decode("utf-8"), dict(units()))


def _read_microtext(path: Path) -> Graph:
    root = ElementTree.parse(path).getroot()
    edges = {
        e.attrib["id"]: (e.attrib["src"], e.attrib["trg"], e.attrib["type"])
        for e in root.iter("edge")
    }
    owner = {source: target for source, target, kind in edges.values() if kind == "seg"}
    outgoing = {source: (target, kind) for source, target, kind in edges.values() if kind != "seg"}
    text = ""
    extents: dict[str, tuple[int, int]] = {}
    for edu in root.iter("edu"):
        # An implicit central claim was added by the annotators, and is not in the writer's text.
        words = "" if edu.get("implicit") == "true" else (edu.text or "").strip()
        if name := owner.get(edu.attrib["id"]):
            name = owner.get(name, name)
            extents[name] = extents.get(name, (len(text), 0))[0], len(text) + len(words)
        text += words + " " * bool(words)

    def link(name: str) -> tuple[str | None, bool]:
        if name not in outgoing:
            return None, False
        target, kind = outgoing[name]
        if kind == "add":
            return link(edges[target][0] if target in edges else target)
        # An undercut attacks the source of the link that it undercuts.
        return edges[target][0] if target in edges else target, kind in ("reb", "und")

    return Graph(
        text.rstrip(), {name: Unit(*extent, *link(name)) for name, extent in extents.items()}
    )
