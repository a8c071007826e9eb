"""An argument graph in any scheme, as a corpus labels it or the generator writes it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


class Component(NamedTuple):
    start: int
    end: int
    type: str


class Link(NamedTuple):
    """The source and the target are places in `Graph.components`."""

    source: int
    target: int
    type: str


@dataclass(frozen=True)
class Graph:
    components: tuple[Component, ...] = ()
    """In the order of the text."""
    links: tuple[Link, ...] = ()

    def __add__(self, later: "Graph") -> "Graph":
        base = len(self.components)
        moved = (Link(base + source, base + target, type) for source, target, type in later.links)
        return Graph(self.components + later.components, (*self.links, *moved))

    def mapped(self, move: Callable[[Component], Component | None]) -> "Graph":
        """Each component moved, or dropped with its links where `move` gives None."""
        moved = sorted((new, old) for old, c in enumerate(self.components) if (new := move(c)))
        places = {old: place for place, (_, old) in enumerate(moved)}
        links = {
            Link(places[source], places[target], type)
            for source, target, type in self.links
            if source in places and target in places
        }
        return Graph(tuple(component for component, _ in moved), tuple(sorted(links)))

    def links_from(self, source: int) -> list[Link]:
        return [link for link in self.links if link.source == source]


@dataclass(frozen=True)
class Parse:
    """What the generator found in one text. Offsets count code points."""

    text: str
    scheme: str
    types: tuple[str, ...]
    """All that the scheme has."""
    graph: Graph
    confidences: tuple[float, ...]
    """The model's own chance for each component's type, which is not calibrated."""
    windows: int = 1
    """How many parts the text was read in. No link joins two of them."""

    @property
    def remark(self) -> str:
        several = self.windows > 1
        return f"It was read in {self.windows} parts, and no link joins two of them." * several
