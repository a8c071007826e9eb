"""One version of one document, analysed. Features read this and nothing else."""

from dataclasses import dataclass
from functools import cached_property

from lsprotocol import types

from argls.argument.analysis import Analysis, Comment, Finding, Marker, Span
from argls.argument.graph import Parse
from argls.prose import Syntax
from argls.reports.view import View
from argls.server.positions import LineIndex
from argls.settings import Settings


@dataclass(frozen=True, eq=False)
class Snapshot:
    uri: str
    version: int
    analysis: Analysis
    settings: Settings
    lines: LineIndex
    failure: str | None = None
    """Why the analysis is empty, if it was refused or went wrong."""
    parse: Parse | None = None
    syntax: Syntax = Syntax.PLAIN
    provisional: bool = False
    """The text has not been settled yet, and the analysis covers only what was asked for."""

    @cached_property
    def parsed(self) -> View | None:
        return View("", self.parse, self.settings) if self.parse else None

    @cached_property
    def tagged(self) -> View:
        return View("", self.analysis, self.settings)

    @property
    def view(self) -> View:
        """The graph that is on the screen: a parse in depth hides the tagger's."""
        return self.parsed or self.tagged

    @cached_property
    def shown(self) -> list[Span]:
        return [span for span in self.analysis.spans if self.settings.shows(span)]

    def shown_in(self, where: types.Range) -> list[Span]:
        start, end = self.lines.offsets(where)
        return [span for span in self.shown if span.end > start and span.start <= end]

    def span_at(self, position: types.Position) -> Span[str] | None:
        span = self.view.graph.span_at(self.lines.offset(position))
        return span if span and self.settings.shows(span) else None

    def range_of(self, item: Span[str] | Marker | Finding | Comment) -> types.Range:
        return self.lines.range(item.start, item.end)

    def location_of(self, span: Span[str]) -> types.Location:
        return types.Location(self.uri, self.range_of(span))

    def arguments_at(self, start: int, end: int) -> dict[str, object]:
        """What tells a command that it is about these words of this version."""
        where = self.lines.plain_range(start, end)
        return {"uri": self.uri, "version": self.version, "range": where}
