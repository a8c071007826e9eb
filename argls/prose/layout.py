"""Finds paragraphs, whether blank lines, indents or single newlines mark them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from argls.prose.words import HIDDEN, ends_sentence, read_wording

LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|$)")
_BLANK = re.compile(rf"[\s{HIDDEN}\u200b\ufeff]*")
_WIDEST_WRAP = 160
_UNFINISHED = re.compile(
    r"(?:\b(?:the|an?|and|or|but|of|to|in|on|at|by|for|with|from|that|as|is|are|because)|\w-)$"
)


class Kind(Enum):
    TEXT = auto()
    ITEM = auto()
    HEADING = auto()
    CELL = auto()
    """Of a table, and known to hold prose."""


@dataclass(frozen=True, slots=True)
class Line:
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def blank(self) -> bool:
        return bool(_BLANK.fullmatch(self.text))

    @property
    def indent(self) -> int:
        return len(self.text[: len(self.text) - len(self.text.lstrip())].expandtabs(4))

    @property
    def width(self) -> int:
        return len(self.text.rstrip())

    @property
    def starts_lower(self) -> bool:
        return self.text.replace(HIDDEN, "").lstrip()[:1].islower()

    @property
    def finished(self) -> bool:
        return ends_sentence(self.text.rstrip())


@dataclass(frozen=True, slots=True)
class Block:
    """Lines with no blank line between them."""

    lines: Sequence[Line]
    kind: Kind = Kind.TEXT

    @property
    def start(self) -> int:
        return self.lines[0].start

    @property
    def end(self) -> int:
        return self.lines[-1].end


def split_lines(text: str) -> list[Line]:
    return [Line(found.start(), found.group(1)) for found in LINE.finditer(text)]


def split_paragraphs(blocks: Sequence[Block]) -> Iterator[Block]:
    """Cuts blocks at those line ends that end a paragraph and are no mere wrap."""
    layout = _Layout.of([block for block in blocks if block.kind is Kind.TEXT])
    for block in blocks:
        if block.kind is not Kind.TEXT or len(block.lines) == 1:
            yield block
            continue
        cuts = [0, *layout.paragraph_starts(block.lines), len(block.lines)]
        yield from (Block(block.lines[first:last]) for first, last in pairwise(cuts))


def _reach(line: Line, following: Line) -> int:
    """How wide the line would be with the next word on it."""
    return line.width + 1 + len(following.text.split(maxsplit=1)[0])


@dataclass(frozen=True, slots=True)
class _Layout:
    """How this writer, or their program, lays out text."""

    spaced: bool
    """Blank lines separate the paragraphs."""
    margin: int | None
    """In hard-wrapped text, the width at which a word moves to the next line."""

    @staticmethod
    def of(blocks: Sequence[Block]) -> "_Layout":
        pairs = [pair for block in blocks for pair in pairwise(block.lines)]
        wraps = sorted(
            _reach(line, following)
            for line, following in pairs
            if following.starts_lower and not line.finished and following.width <= _WIDEST_WRAP
        )
        wrapped = 4 * len(wraps) >= len(pairs) > 0 and wraps[len(wraps) // 2] <= _WIDEST_WRAP
        sizes = [block.end - block.start for block in blocks]
        long = [size for size in sizes if size > 120]
        spaced = len(long) >= 2 and max(long) < max(1500, 0.85 * sum(long))
        return _Layout(spaced, wraps[len(wraps) // 10] if wrapped else None)

    def paragraph_starts(self, lines: Sequence[Line]) -> Iterator[int]:
        if self.margin is None and not self.spaced and any(x.width > _WIDEST_WRAP for x in lines):
            # As pasted from a word processor: every line is a paragraph.
            yield from range(1, len(lines))
            return
        flush = min(line.indent for line in lines)
        before_indents = [a.finished for a, b in pairwise(lines) if b.indent > flush + 1]
        # A hanging indent stands in the middle of sentences, and marks no paragraph.
        first_line_indents = 2 * sum(before_indents) >= len(before_indents) > 0
        sentence_a_line = self.spaced and all(map(_is_one_sentence, lines))
        opening = True
        for index, (line, following) in enumerate(pairwise(lines), 1):
            if first_line_indents and following.indent > flush + 1:
                opening = True
            elif not line.finished:
                opening = self._stands_alone(line, following, opening)
            elif self.margin is None:
                opening = not sentence_a_line and not _sentence_goes_on(line, following)
            else:
                marked_otherwise = self.spaced or first_line_indents
                opening = not marked_otherwise and (
                    _reach(line, following) < self.margin or line.width > 2 * _WIDEST_WRAP
                )
            if opening:
                yield index

    def _stands_alone(self, line: Line, following: Line, opening: bool) -> bool:
        """Whether a line with no full stop ends its paragraph, as a title or a name does."""
        if is_unfinished(line):
            return False
        if following.width > _WIDEST_WRAP and (self.margin is None or line.width < 50):
            return True
        if following.starts_lower:
            return False
        if self.margin is None:
            return not self.spaced or line.text.istitle() or not 50 < line.width <= _WIDEST_WRAP
        # Lines wrapped by hand, or in a proportional font, fall short of the margin too.
        short = _reach(line, following) < self.margin * (1 if line.text.istitle() else 0.8)
        return short and (opening or not self.spaced)


def is_unfinished(line: Line) -> bool:
    """Whether it stops at a word that ends no title and no sentence."""
    return bool(_UNFINISHED.search(line.text.rstrip()[-12:]))


def _sentence_goes_on(line: Line, following: Line) -> bool:
    """Whether the line's full stop is only that of an abbreviation, as in "Dr."."""
    last, first = line.text.split()[-1], following.text.split(maxsplit=1)[0]
    return line.width <= _WIDEST_WRAP and len(read_wording(f"{last} {first}").sentence_starts) < 2


def _is_one_sentence(line: Line) -> bool:
    return len(read_wording(line.text).sentence_starts) <= 1
