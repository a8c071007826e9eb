"""A marked-up text in any scheme, with all that a page or an export shows of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from argls.argument.analysis import Analysis, Quiet
from argls.argument.elements import THESIS_MEANING, Element, RelationType
from argls.argument.graph import Parse
from argls.reports.phrases import inert, label_of, name_of, one_line, shortened, verb_of
from argls.settings import Settings


class Colour(NamedTuple):
    ink: str
    wash: str
    terminal: str


_RED, _BLUE = Colour("b32d22", "ffdcd7", "red"), Colour("1769aa", "d9ecff", "bright_blue")
_PURPLE, _AMBER = Colour("8a3fb8", "f0e0fb", "magenta"), Colour("8a5c00", "f9ebc9", "yellow")
_GREEN, _TEAL = Colour("177a48", "d3f3e2", "green"), Colour("0b7580", "d2f2f6", "cyan")
_GREY = Colour("59616a", "eef0f2", "bright_black")
COLOURS = dict(
    zip(Element, (_RED, _BLUE, _PURPLE, _AMBER, _GREEN, _TEAL, _GREY, _GREY), strict=True)
)
_OPPOSING = ("attack", "rebut", "undercut")


@dataclass(frozen=True)
class Mark:
    number: int
    """Counted from 1."""
    start: int
    end: int
    kind: str
    """Its element or type, as the JSON has it."""
    name: str
    label: str
    """Its name, with the signs for unsure and corrected."""
    colour: Colour
    thesis: bool = False
    uncertain: bool = False
    corrected: bool = False
    signals: tuple[tuple[int, int], ...] = ()


class Arrow(NamedTuple):
    """Between the numbers of two marks."""

    source: int
    target: int
    type: str
    verb: str
    opposes: bool


class Note(NamedTuple):
    start: int
    end: int
    text: str
    code: str | None
    """That of a finding; None for the teacher's comment."""


class Key(NamedTuple):
    name: str
    meaning: str
    colour: Colour
    size: int


@dataclass(frozen=True)
class Sheet:
    """No character of its texts can act on a terminal."""

    name: str
    text: str
    marks: Sequence[Mark]
    arrows: Sequence[Arrow]
    legend: Sequence[Key]
    notes: Sequence[Note] = ()
    quiet: Quiet | None = None
    reviewed: bool = False
    remark: str = ""
    """What the reader should know about the whole."""
    unread: Sequence[str] = ()
    """A sentence on each part that was not read."""

    def words(self, item: Mark | Note, length: int | None = None) -> str:
        text = self.text[item.start : item.end]
        return shortened(text, length) if length else one_line(text)

    @cached_property
    def numbered(self) -> Mapping[int, Mark]:
        return {mark.number: mark for mark in self.marks}

    @cached_property
    def outgoing(self) -> Mapping[int, list[Arrow]]:
        arrows = defaultdict(list)
        for arrow in self.arrows:
            arrows[arrow.source].append(arrow)
        return arrows

    def outline(self) -> Iterator[tuple[int, Mark]]:
        """Each mark once, under its first target, with its depth."""
        below = defaultdict(list)
        for mark in self.marks:
            below[next((a.target for a in self.outgoing[mark.number]), None)].append(mark)
        seen: set[int] = set()
        # What is left after the roots lies on a circle.
        pending = [(0, mark) for mark in reversed([*below[None], *self.marks])]
        while pending:
            depth, mark = pending.pop()
            if mark.number not in seen:
                seen.add(mark.number)
                yield depth, mark
                pending += ((depth + 1, other) for other in reversed(below[mark.number]))


def sheet_of(name: str, analysis: Analysis, settings: Settings) -> Sheet:
    spans = [span for span in analysis.spans if settings.shows(span)]
    marks = [
        Mark(
            span.id + 1,
            span.start,
            span.end,
            span.element.value,
            name_of(span, settings),
            label_of(span, settings),
            COLOURS[span.element],
            span.thesis,
            settings.is_uncertain(span),
            span.corrected,
            tuple((marker.start, marker.end) for marker in analysis.markers_for(span)),
        )
        for span in spans
    ]
    arrows = [
        Arrow(span.id + 1, link.target + 1, link.type, verb_of(span), opposes)
        for span in spans
        if (link := analysis.link_from(span)) and settings.shows(analysis.spans[link.target])
        for opposes in [link.type is RelationType.ATTACK]
    ]
    counts = Counter((span.element, span.thesis) for span in spans)
    legend = [
        Key(settings.name_of(e, thesis), THESIS_MEANING if thesis else e.meaning, COLOURS[e], count)
        for e in Element
        for thesis in (True, False)
        if (count := counts[e, thesis])
    ]
    notes = [Note(c.start, c.end, inert(c.text), None) for c in analysis.comments]
    notes += (Note(f.start, f.end, f.message, f.code) for f in analysis.findings)
    text = inert(analysis.text)
    return Sheet(
        one_line(name),
        text,
        marks,
        arrows,
        legend,
        notes,
        analysis.quiet,
        analysis.reviewed,
        unread=[one_line(item.message) for item in analysis.unread],
    )


def sheet_of_parse(name: str, parse: Parse) -> Sheet:
    wheel = (_RED, _BLUE, _PURPLE, _AMBER, _GREEN, _TEAL)
    colours = {type: wheel[index % len(wheel)] for index, type in enumerate(parse.types)}
    names = {type: one_line(type.replace("_", " ")) for type in parse.types}
    marks = [
        Mark(number, start, end, type, names[type], names[type], colours[type])
        for number, (start, end, type) in enumerate(parse.graph.components, 1)
    ]
    arrows = [
        Arrow(a + 1, b + 1, type, link_phrase(type), any(word in type for word in _OPPOSING))
        for a, b, type in parse.graph.links
    ]
    counts = Counter(mark.kind for mark in marks)
    legend = [Key(names[t], "", colours[t], counts[t]) for t in parse.types if counts[t]]
    return Sheet(
        one_line(name),
        inert(parse.text),
        marks,
        arrows,
        legend,
        quiet=None if parse.windows else Quiet.EMPTY,
        remark=parse.remark,
    )


def link_phrase(type: str) -> str:
    """A scheme's name for a link, as words that can stand before its target."""
    phrases = {
        **{verb: f"{verb}s" for verb in ("support", *_OPPOSING)},
        "partial_attack": "partly attacks",
        "reason": "is a reason for",
        "evidence": "is evidence for",
        "example": "is an example for",
    }
    return phrases.get(type) or one_line(type.replace("_", " "))
