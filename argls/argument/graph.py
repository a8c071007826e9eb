"""The argument graph, whether the tagger found it, the generator wrote it or a corpus gives it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, Self

from typing_extensions import TypeVar

from argls.argument.elements import Element

Label = TypeVar("Label", bound=str, default=Element, covariant=True)
"""One of argls's elements, or else a type in a corpus's own scheme."""


@dataclass(frozen=True, slots=True)
class Span(Generic[Label]):
    id: int
    """Its place in the graph's spans."""
    start: int
    end: int
    element: Label
    thesis: bool = False
    confidence: float = 1.0
    corrected: bool = False
    paragraphs: range = range(1)
    """The body paragraphs that it touches, counted from 0."""


@dataclass(frozen=True, slots=True, order=True)
class Relation:
    source: int
    target: int
    type: str
    """A `RelationType`, or else a type in a corpus's own scheme."""

    @property
    def opposes(self) -> bool:
        return any(word in self.type for word in ("attack", "rebut", "undercut"))


@dataclass(frozen=True)
class Graph(Generic[Label]):
    """Spans are in the order of the text. Offsets count code points."""

    text: str = ""
    spans: tuple[Span[Label], ...] = ()
    relations: tuple[Relation, ...] = ()

    def __add__(self, later: Self) -> Self:
        base = len(self.spans)
        spans = (replace(span, id=base + span.id) for span in later.spans)
        links = (Relation(base + r.source, base + r.target, r.type) for r in later.relations)
        return replace(self, spans=(*self.spans, *spans), relations=(*self.relations, *links))

    def mapped(self, move: Callable[[Span[Label]], tuple[int, int] | None]) -> Self:
        """Each span at the offsets that `move` gives, or else dropped with its links."""
        moved = sorted((new, s.element, s.id) for s in self.spans if (new := move(s)))
        ids = {old: new for new, (_, _, old) in enumerate(moved)}
        spans = (replace(self.spans[i], id=ids[i], start=a, end=b) for (a, b), _, i in moved)
        links = {
            Relation(ids[link.source], ids[link.target], link.type)
            for link in self.relations
            if link.source in ids and link.target in ids
        }
        return replace(self, spans=tuple(spans), relations=tuple(sorted(links)))

    def span_at(self, offset: int) -> Span[Label] | None:
        """The span that holds the offset, or that ends right at it."""
        index = bisect_right(self.spans, offset, key=lambda span: span.start) - 1
        return self.spans[index] if index >= 0 and offset <= self.spans[index].end else None

    def link_from(self, span: Span[str]) -> Relation | None:
        """The first. Only in a corpus's scheme may a span have more."""
        return next(iter(self.links_from(span)), None)

    def links_from(self, span: Span[str]) -> Sequence[Relation]:
        return self._links.get(("from", span.id), ())

    def links_to(self, span: Span[str]) -> Sequence[Relation]:
        return self._links.get(("to", span.id), ())

    @cached_property
    def _links(self) -> Mapping[tuple[str, int], Sequence[Relation]]:
        links = defaultdict(list)
        for link in self.relations:
            links["from", link.source].append(link)
            links["to", link.target].append(link)
        return links


@dataclass(frozen=True, kw_only=True)
class Parse(Graph[str]):
    """What the generator found. A span's confidence is the model's own, and not calibrated."""

    scheme: str
    types: tuple[str, ...]
    """All that the scheme has."""
    windows: int = 1
    """How many parts the text was read in. No link joins two of them."""

    @property
    def remark(self) -> str:
        if self.windows > 1:
            return f"It was read in {self.windows} parts, and no link joins two of them."
        return ""
