"""A text with the argument graph that people gave it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from re import finditer, match
from typing import TypeVar

from argls.argument.graph import Graph, Relation, Span
from argls.prose import Prose, Syntax, read_prose

Name = TypeVar("Name")


@dataclass(frozen=True)
class Labelled(Graph[str]):
    name: str = ""

    @staticmethod
    def of(
        name: str,
        text: str,
        components: Mapping[Name, tuple[int, int, str]],
        links: Iterable[tuple[Name, Name, str]],
    ) -> "Labelled":
        """From each span's start, end and type, under any name. Space at its ends is left out."""
        places = {key: place for place, key in enumerate(components)}
        spans = (Span(place, *span) for place, span in enumerate(components.values()))
        joined = (Relation(places[a], places[b], type) for a, b, type in links if a != b)

        def trimmed(span: Span[str]) -> tuple[int, int]:
            if not 0 <= span.start <= span.end <= len(text):
                raise ValueError(f"a component at {span.start} to {span.end} lies outside the text")
            start = span.end - len(text[span.start : span.end].lstrip())
            return start, start + len(text[start : span.end].rstrip())

        return Labelled(text, tuple(spans), tuple(joined), name).mapped(trimmed)

    def prose(self) -> Prose:
        return read_prose(self.text, Syntax.PLAIN)

    def written(self) -> "Labelled":
        """Without the spans that stand nowhere in the text."""
        return self.mapped(lambda span: (span.start, span.end) if span.start < span.end else None)

    def paragraphs(self) -> Iterator["Labelled"]:
        """Each line as a text of its own, but for a title that a blank line sets apart."""
        for line in finditer(r"[^\r\n]*\S[^\r\n]*", self.text):
            start, end = line.span()

            def inside(s: Span[str], start: int = start, end: int = end) -> tuple[int, int] | None:
                return (s.start - start, s.end - start) if start <= s.start < end else None

            part = replace(self.mapped(inside), name=f"{self.name}:{start}", text=line.group())
            if start or part.spans or not match(r"\r?\n\s*\n", self.text[end:]):
                yield part
