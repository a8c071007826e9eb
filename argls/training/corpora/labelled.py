"""A text with the argument graph that people gave it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from re import finditer, match
from typing import TypeVar

from argls.argument.graph import Component, Graph, Link

Name = TypeVar("Name")


@dataclass(frozen=True)
class Labelled:
    name: str
    text: str
    graph: Graph

    @staticmethod
    def of(
        name: str,
        text: str,
        components: Mapping[Name, Component],
        links: Iterable[tuple[Name, Name, str]],
    ) -> "Labelled":
        """From components under any names. Space at the ends of each is left out of it."""
        places = {key: place for place, key in enumerate(components)}
        joined = (Link(places[a], places[b], type) for a, b, type in links if a != b)

        def trimmed(component: Component) -> Component:
            start, end, type = component
            if not 0 <= start <= end <= len(text):
                raise ValueError(f"a component at {start} to {end} lies outside the text")
            start = end - len(text[start:end].lstrip())
            return Component(start, start + len(text[start:end].rstrip()), type)

        graph = Graph(tuple(components.values()), tuple(joined))
        return Labelled(name, text, graph.mapped(trimmed))

    def written(self) -> "Labelled":
        """Without the components that stand nowhere in the text."""
        graph = self.graph.mapped(lambda c: c if c.start < c.end else None)
        return Labelled(self.name, self.text, graph)

    def paragraphs(self) -> Iterator["Labelled"]:
        """Each line as a text of its own, but for a title that a blank line sets apart."""
        for line in finditer(r"[^\r\n]*\S[^\r\n]*", self.text):
            start, end = line.span()

            def inside(c: Component, start: int = start, end: int = end) -> Component | None:
                moved = Component(c.start - start, c.end - start, c.type)
                return moved if start <= c.start < end else None

            graph = self.graph.mapped(inside)
            if start or graph.components or not match(r"\r?\n\s*\n", self.text[end:]):
                yield Labelled(f"{self.name}:{start}", line.group(), graph)
