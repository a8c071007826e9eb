"""A graph as the user's settings show it, which every page and export is made from."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from argls.argument.advice import ROWS, Check, CheckState
from argls.argument.analysis import Analysis, Comment, Finding, Quiet
from argls.argument.colours import INKS
from argls.argument.elements import FRAME, THESIS_MEANING, Element
from argls.argument.graph import Parse, Relation, Span
from argls.argument.outline import Branch, outline
from argls.reports.phrases import inert, label_of, name_of, one_line, shortened
from argls.settings import Settings


class Colour(NamedTuple):
    ink: str
    wash: str
    terminal: str


COLOURS = {
    element: Colour(INKS[element].light, wash, terminal)
    for element, wash, terminal in (
        (Element.CLAIM, "ffdcd7", "red"),
        (Element.DATA, "d9ecff", "bright_blue"),
        (Element.COUNTER_CLAIM, "f0e0fb", "magenta"),
        (Element.COUNTER_DATA, "f9ebc9", "yellow"),
        (Element.REBUTTAL, "d3f3e2", "green"),
        (Element.REBUTTAL_DATA, "d2f2f6", "cyan"),
        (Element.LEAD, "eef0f2", "bright_black"),
        (Element.CONCLUSION, "eef0f2", "bright_black"),
    )
}
_WHEEL = [colour for element, colour in COLOURS.items() if element not in FRAME]


class LegendEntry(NamedTuple):
    name: str
    meaning: str
    colour: Colour
    size: int


@dataclass(frozen=True)
class View:
    """People see a span under its number, which is its id plus one."""

    name: str
    graph: Analysis | Parse
    settings: Settings
    handed_back: bool = False

    def to_hand_back(self) -> "View":
        """A student would take a guess for the teacher's word. A review makes it that."""
        graph = self.graph
        if isinstance(graph, Analysis):
            graph = replace(graph, checks=tuple(map(_as_handed_in, graph.checks)))
        settings = replace(self.settings, threshold=0) if self.analysis.reviewed else self.settings
        return View(self.name, graph, settings, handed_back=True)

    def shows(self, span: Span[str]) -> bool:
        is_withheld = self.handed_back and self.settings.is_uncertain(span)
        return self.settings.shows(span) and not is_withheld

    @property
    def withholds(self) -> bool:
        return self.handed_back and any(map(self.settings.is_uncertain, self.graph.spans))

    @cached_property
    def analysis(self) -> Analysis:
        """All that is known beside the graph, which of a parse is next to nothing."""
        if isinstance(self.graph, Analysis):
            return self.graph
        return Analysis(self.graph.text, quiet=None if self.graph.windows else Quiet.EMPTY)

    @property
    def remark(self) -> str:
        return self.graph.remark if isinstance(self.graph, Parse) else ""

    @property
    def title(self) -> str:
        return one_line(self.name)

    @cached_property
    def text(self) -> str:
        """No character of it can act on a terminal."""
        return inert(self.graph.text)

    @cached_property
    def spans(self) -> list[Span[str]]:
        return [span for span in self.graph.spans if self.shows(span)]

    @cached_property
    def relations(self) -> list[Relation]:
        return [link for span in self.spans for link in self.links_from(span)]

    @cached_property
    def legend(self) -> list[LegendEntry]:
        types = self.graph.types if isinstance(self.graph, Parse) else tuple(Element)
        spans = sorted(self.spans, key=lambda span: (types.index(span.element), not span.thesis))
        counts = Counter((self.name_of(s), _meaning_of(s), self.colour_of(s)) for s in spans)
        return [LegendEntry(*entry, size) for entry, size in counts.items()]

    def links_from(self, span: Span[str]) -> list[Relation]:
        links = self.graph.links_from(span)
        return [link for link in links if self.shows(self.graph.spans[link.target])]

    def links_to(self, span: Span[str]) -> list[Relation]:
        links = self.graph.links_to(span)
        return [link for link in links if self.shows(self.graph.spans[link.source])]

    @cached_property
    def outline(self) -> list[Branch]:
        return outline([span.id for span in self.spans], self.relations)

    def name_of(self, span: Span[str]) -> str:
        return name_of(span, self.settings)

    def label_of(self, span: Span[str]) -> str:
        return label_of(span, self.settings)

    def colour_of(self, span: Span[str]) -> Colour:
        if isinstance(self.graph, Parse):
            return _WHEEL[self.graph.types.index(span.element) % len(_WHEEL)]
        return COLOURS[Element(span.element)]

    def words(self, item: Span[str] | Comment | Finding, length: int | None = None) -> str:
        text = self.text[item.start : item.end]
        return shortened(text, length) if length else one_line(text)


def _as_handed_in(check: Check) -> Check:
    """An essay that was handed in is no draft that has yet to get somewhere."""
    if check.state is CheckState.LATER and check.steps and check.code in ROWS:
        statement = f"argls did not find the {check.code.label.lower()}."
        return replace(check, state=CheckState.UNSURE, statement=statement)
    return check


def _meaning_of(span: Span[str]) -> str:
    if not isinstance(span.element, Element):
        return ""
    return THESIS_MEANING if span.thesis else span.element.meaning
