"""Turns offsets into the client's positions, and back."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from lsprotocol import types

# Not `str.splitlines`, which also ends lines at U+2028, form feeds and others that LSP does not.
_LINE_END = re.compile(r"\r\n?|\n")
_CONTENT = re.compile(r"\S(?:[^\r\n]*\S)?")
_WIDE: dict[str, re.Pattern[str]] = {
    types.PositionEncodingKind.Utf8: re.compile(r"[^\x00-\x7f]"),
    types.PositionEncodingKind.Utf16: re.compile(r"[\U00010000-\U0010ffff]"),
}


class LineIndex:
    """Built once for a version. A look-up does not grow with the length of a line."""

    def __init__(self, text: str, encoding: str) -> None:
        self._text = text
        line_ends = [end.span() for end in _LINE_END.finditer(text)]
        self._starts = [0, *(after for _, after in line_ends)]
        self._ends = [*(before for before, _ in line_ends), len(text)]
        # After each character of several code units: its offset, and that offset in code units.
        self._offsets, self._units = [0], [0]
        if encoding in _WIDE and not text.isascii():
            utf8, extra = encoding == types.PositionEncodingKind.Utf8, 0
            for wide in _WIDE[encoding].finditer(text):
                extra += len(wide.group().encode("utf-8", "surrogatepass")) - 1 if utf8 else 1
                self._offsets.append(wide.end())
                self._units.append(wide.end() + extra)

    def locate(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset) - 1
        return line, self._in_units(offset) - self._in_units(self._starts[line])

    def position(self, offset: int) -> types.Position:
        return types.Position(*self.locate(offset))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def plain_range(self, start: int, end: int) -> dict[str, dict[str, int]]:
        """As JSON already, which for thousands of ranges is far quicker than lsprotocol's types."""
        (line, column), (last_line, last_column) = self.locate(start), self.locate(end)
        return {
            "start": {"line": line, "character": column},
            "end": {"line": last_line, "character": last_column},
        }

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self._starts):
            return len(self._text)
        units = self._in_units(self._starts[position.line]) + position.character
        index = bisect_right(self._units, units) - 1
        offset = self._offsets[index] + units - self._units[index]
        if index + 1 < len(self._offsets):
            offset = min(offset, self._offsets[index + 1] - 1)
        return min(offset, self._ends[position.line])

    def by_line(self, start: int, end: int) -> Iterator[tuple[int, int, int]]:
        """The line, column and length of each line's part of a stretch, less space at a wrap."""
        line = bisect_right(self._starts, start) - 1
        if end <= self._ends[line]:
            parts = [(start, end)] if start < end else []
        else:
            parts = [part.span() for part in _CONTENT.finditer(self._text, start, end)]
        for first, last in parts:
            yield *self.locate(first), self._in_units(last) - self._in_units(first)

    def _in_units(self, offset: int) -> int:
        index = bisect_right(self._offsets, offset) - 1
        return self._units[index] + offset - self._offsets[index]
