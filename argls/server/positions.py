"""Turns offsets into the client's positions, and back."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from lsprotocol import types

_CONTENT = re.compile(r"\S(?:[^\r\n]*\S)?")
_WIDE: dict[str, re.Pattern[str]] = {
    types.PositionEncodingKind.Utf8: re.compile(r"[^\x00-\x7f]"),
    types.PositionEncodingKind.Utf16: re.compile(r"[\U00010000-\U0010ffff]"),
}


class LineIndex:
    """Built for each version, and so it looks into a line only when it is asked about it."""

    def __init__(self, text: str, encoding: str) -> None:
        self.text, self._encoding = text, encoding
        # Not `str.splitlines`, which also ends lines at U+2028 and others that LSP does not.
        plain = text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in text else text
        self._starts = [0, *accumulate(len(line) + 1 for line in plain.split("\n")[:-1])]
        self._narrow = encoding not in _WIDE or text.isascii()
        self._wide: dict[int, tuple[list[int], list[int]]] = {}

    def locate(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset) - 1
        if self._narrow:
            return line, offset - self._starts[line]
        offsets, columns = self._steps(line)
        index = bisect_right(offsets, offset) - 1
        return line, columns[index] + offset - offsets[index]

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
            return len(self.text)
        offsets, columns = self._steps(position.line)
        index = bisect_right(columns, position.character) - 1
        offset = offsets[index] + position.character - columns[index]
        if index + 1 < len(offsets):
            offset = min(offset, offsets[index + 1] - 1)
        return min(offset, self._end_of(position.line))

    def offsets(self, where: types.Range) -> tuple[int, int]:
        """In order, even if the range runs backwards."""
        start, end = self.offset(where.start), self.offset(where.end)
        return min(start, end), max(start, end)

    def by_line(self, start: int, end: int) -> Iterator[tuple[int, int, int]]:
        """The line, column and length of each line's part of a stretch, less space at a wrap."""
        line = bisect_right(self._starts, start) - 1
        if end <= self._end_of(line):
            parts = [(start, end)] if start < end else []
        else:
            parts = [part.span() for part in _CONTENT.finditer(self.text, start, end)]
        for first, last in parts:
            line, column = self.locate(first)
            yield line, column, self.locate(last)[1] - column

    def _end_of(self, line: int) -> int:
        if line + 1 == len(self._starts):
            return len(self.text)
        after = self._starts[line + 1]
        return after - (2 if self.text.endswith("\r\n", 0, after) else 1)

    def _steps(self, line: int) -> tuple[list[int], list[int]]:
        """The offset and column at a line's start, and after each character of several units."""
        if line not in self._wide:
            start, extra = self._starts[line], 0
            offsets, columns = self._wide[line] = [start], [0]
            if not self._narrow:
                utf8 = self._encoding == types.PositionEncodingKind.Utf8
                for wide in _WIDE[self._encoding].finditer(self.text, start, self._end_of(line)):
                    extra += len(wide[0].encode("utf-8", "surrogatepass")) - 1 if utf8 else 1
                    offsets.append(wide.end())
                    columns.append(wide.end() - start + extra)
        return self._wide[line]
