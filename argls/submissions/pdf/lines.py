"""The lines of a PDF's page, each with where it stands."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from ctypes import c_double
from dataclasses import dataclass, replace
from itertools import pairwise
from math import hypot

import pypdfium2
from pypdfium2 import raw

# PDFium puts this in place of a hyphen and the line end after it.
HYPHEN = "\ufffe"
_LINE = re.compile(rf"[^\s{HYPHEN}][^\r\n{HYPHEN}]*{HYPHEN}?")
_NOTE_MARK = re.compile(r"(?<=[^\d])\d{1,3}(?!\w)")
_NUMBER_AT_AN_END = re.compile(r"^\d{1,4}(?= +(\S))|(?<=\S )\d{1,4}$")
_FEWEST_LINE_NUMBERS = 2
_EDGE = 54
"""In points. Word's headers and footers stand this near the edge, and its body does not."""


@dataclass(frozen=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    first_word: float
    """The width of its first word."""
    at_edge: bool


def lines_of(page: pypdfium2.PdfPage, number: int) -> list[Line]:
    with closing(page.get_textpage()) as words:
        characters = _Characters(words, number, page.get_height())
        pieces = [
            piece for found in _LINE.finditer(characters.text) for piece in characters.pieces(found)
        ]
    lines: list[Line] = []
    for line in _without_line_numbers(pieces):
        lines.append(_joined(lines.pop(), line) if lines and _goes_on(lines[-1], line) else line)
    return lines


def usual_size(lines: Sequence[Line]) -> float:
    sizes = Counter[float]()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


class _Characters:
    """The text of one page, and where each of its characters stands."""

    def __init__(self, words: pypdfium2.PdfTextPage, page: int, height: float) -> None:
        self.text: str = words.get_text_range(errors="replace")
        self._words, self._page, self._height = words, page, height
        self._wide = [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", self.text)]

    def pieces(self, found: re.Match[str]) -> Iterator[Line]:
        """The line; and apart from it, a number that stands off at either end."""
        start, written = found.start(), found.group().rstrip()
        cuts = [0, len(written)]
        for number in _NUMBER_AT_AN_END.finditer(written):
            last, first = (
                (number.end() - 1, number.start(1))
                if number[1]
                else (number.start() - 2, number.start())
            )
            gap = self._edges(start + first)[0] - self._edges(start + last)[1]
            if abs(gap) > 0.7 * self._type(start + first)[1]:
                cuts.append(first)
        for first, last in pairwise(sorted(set(cuts))):
            yield self._line(start + first, written[first:last].rstrip())

    def _line(self, start: int, written: str) -> Line:
        letters = [letter.start() for letter in re.finditer(r"[^\W\d]", written)] or [0]
        samples = (self._type(start + letters[len(letters) * n // 6]) for n in (1, 3, 5))
        baseline, size = sorted(samples, key=lambda sample: sample[1])[1]
        left = self._edges(start)[0]
        return Line(
            _NOTE_MARK.sub(
                lambda m: m[0] if self._type(start + m.start())[1] > 0.8 * size else "", written
            ),
            self._page,
            left,
            self._edges(start + len(written) - 1)[1],
            baseline,
            size,
            self._edges(start + len(written.split()[0]) - 1)[1] - left,
            not _EDGE < baseline < self._height - _EDGE,
        )

    def _index(self, at: int) -> int:
        """PDFium counts its text in UTF-16, and its characters in yet another way."""
        units = at + bisect_left(self._wide, at)
        return max(int(raw.FPDFText_GetCharIndexFromTextIndex(self._words, units)), 0)

    def _edges(self, at: int) -> tuple[float, float]:
        left, _, right, _ = self._words.get_charbox(self._index(at), loose=True)
        return left, right

    def _type(self, at: int) -> tuple[float, float]:
        """Its baseline and size. Some programs set all type in size 1, and scale it."""
        index, x, y, matrix = self._index(at), c_double(), c_double(), raw.FS_MATRIX()
        raw.FPDFText_GetCharOrigin(self._words, index, x, y)
        raw.FPDFText_GetMatrix(self._words, index, matrix)
        return y.value, raw.FPDFText_GetFontSize(self._words, index) * hypot(matrix.a, matrix.b)


def _without_line_numbers(pieces: list[Line]) -> list[Line]:
    """They stand in a margin, beside all of the text."""
    worded = [piece for piece in pieces if len(piece.text) > 20]
    if not worded:
        return pieces
    left, right = min(p.left for p in worded), max(p.right for p in worded)
    numbers = {p for p in pieces if p.text.isdigit() and (p.right < left - 3 or p.left > right + 3)}
    return (
        [p for p in pieces if p not in numbers] if len(numbers) >= _FEWEST_LINE_NUMBERS else pieces
    )


def _goes_on(line: Line, following: Line) -> bool:
    """A raised or lowered character ends a line for PDFium, and so does each half of a fraction."""
    size, step = max(line.size, following.size), abs(line.baseline - following.baseline)
    if step < 0.7 * size and following.left > line.right - 2:
        return True
    near_its_end = following.left > max(line.right - 2 * size, line.left + 3 * size)
    return step < 1.1 * size and near_its_end


def _joined(line: Line, rest: Line) -> Line:
    mark = rest.text.isdigit() and rest.size < 0.8 * line.size
    space = " " if rest.left - line.right > 1 else ""
    text = line.text if mark else line.text + space + rest.text
    main = max(line, rest, key=lambda part: (len(part.text), part.size))
    return replace(line, text=text, right=rest.right, size=main.size, baseline=main.baseline)
