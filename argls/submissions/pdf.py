"""Reads the text of a PDF, and finds its paragraphs again from where the lines stand."""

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

from argls.errors import InputError
from argls.prose.words import ends_sentence
from argls.submissions.parts import ENCRYPTED, Part, Role

MOST_PAGES = 1000
# PDFium puts this in place of a hyphen and the line end after it.
_HYPHEN = "\ufffe"
_LINE = re.compile(rf"[^\s{_HYPHEN}][^\r\n{_HYPHEN}]*{_HYPHEN}?")
_NOTE_MARK = re.compile(r"(?<=[^\d])\d{1,3}(?!\w)")
_PAGE_NUMBER = re.compile(r"(?:\S+ ){0,2}\d{1,3}(?: ?(?:of|/) ?\d{1,3}| ?[-|].{0,8})?")
_BULLET = re.compile(r"[\u2022\u25e6\u25aa\uf0b7]\s*")
_FIRST_PARTS = ("well", "self", "non", "long", "short", "high", "low", "full", "half")
_EDGE = 54
"""In points. Word's headers and footers stand this near the edge, and its body does not."""


@dataclass(frozen=True)
class _Line:
    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    first_word: float
    """The width of its first word."""
    at_edge: bool


def read_pdf(data: bytes) -> Iterator[Part]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(ENCRYPTED) from error
        raise
    with closing(document):
        if len(document) > MOST_PAGES:
            raise InputError(f"too large: argls reads at most {MOST_PAGES} pages")
        pages = [_lines(document, number) for number in range(len(document))]
        # A scanning app may add a line of its own, and a student a typed name.
        little = sum(len(line.text) for lines in pages for line in lines) < 100 + 40 * len(pages)
        scanned = little and any(_has_picture(document, number) for number in range(len(pages)))
        hyphenates = "tex" in document.get_metadata_value("Producer").lower().replace("text", "")
    if scanned:
        raise InputError("it is a scanned PDF, with pictures and no text: ask for the typed file")
    return _paragraphs(list(_body(pages)), hyphenates)


def _has_picture(document: pypdfium2.PdfDocument, number: int) -> bool:
    with closing(document[number]) as page:
        return any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


def _lines(document: pypdfium2.PdfDocument, number: int) -> list[_Line]:
    lines: list[_Line] = []
    with closing(document[number]) as page, closing(page.get_textpage()) as words:
        characters = _Characters(words, number, page.get_height())
        for line in map(characters.line, _LINE.finditer(characters.text)):
            lines.append(
                _joined(lines.pop(), line) if lines and _goes_on(lines[-1], line) else line
            )
    return lines


class _Characters:
    """The text of one page, and where each of its characters stands."""

    def __init__(self, words: pypdfium2.PdfTextPage, page: int, height: float) -> None:
        self.text: str = words.get_text_range(errors="replace")
        self._words, self._page, self._height = words, page, height
        self._wide = [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", self.text)]

    def line(self, found: re.Match[str]) -> _Line:
        start, written = found.start(), found.group().rstrip()
        letter = re.search(r"[^\W\d]", written)
        baseline, size = self._type(start + (letter.start() if letter else 0))
        left = self._edges(start)[0]
        return _Line(
            _NOTE_MARK.sub(
                lambda m: m[0] * (self._type(start + m.start())[1] > 0.8 * size), written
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


def _goes_on(line: _Line, following: _Line) -> bool:
    """A raised or lowered character ends a line for PDFium."""
    level = abs(line.baseline - following.baseline) < 0.7 * max(line.size, following.size)
    return level and following.left > line.right - 2


def _joined(line: _Line, rest: _Line) -> _Line:
    mark = rest.text.isdigit() and rest.size < 0.8 * line.size
    text = line.text if mark else line.text + " " * (rest.left - line.right > 1) + rest.text
    larger = max(line, rest, key=lambda part: part.size)
    return replace(line, text=text, right=rest.right, size=larger.size, baseline=larger.baseline)


def _body(pages: Sequence[Sequence[_Line]]) -> Iterator[_Line]:
    """Without headers, footers and footnotes."""

    def pattern(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.baseline / 4)

    size = _usual_size([line for lines in pages for line in lines])
    repeats = Counter(pattern(line) for lines in pages for line in lines)
    for lines in pages:
        ranked = sorted(lines, key=lambda line: line.baseline)
        dropped = set()
        for outer, inner in (ranked[:2], ranked[:-3:-1]) if len(ranked) > 1 else ():
            apart = abs(outer.baseline - inner.baseline) > 1.5 * outer.size
            repeated = repeats[pattern(outer)] > 1 and (apart or outer.at_edge)
            short = len(outer.text) < 70 and not ends_sentence(outer.text)
            if repeated or (
                apart and short and (outer.at_edge or _PAGE_NUMBER.fullmatch(outer.text))
            ):
                dropped.add(outer)
        small = []
        for line in (line for line in ranked if line not in dropped):
            if line.size > 0.93 * size:
                break
            small.append(line)
        notes = max((i for i, line in enumerate(small, 1) if line.text[0].isdigit()), default=0)
        yield from (line for line in lines if line not in dropped and line not in small[:notes])


def _usual_size(lines: Sequence[_Line]) -> float:
    sizes = Counter[float]()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def _paragraphs(lines: Sequence[_Line], hyphenates: bool) -> Iterator[Part]:
    size = _usual_size(lines)
    drops = Counter(
        round(a.baseline - b.baseline)
        for a, b in pairwise(lines)
        if a.page == b.page and b.text[0].islower()
    )
    pitch = max(drops, key=drops.__getitem__, default=1.2 * size)
    margins: dict[int, float] = {}
    for line in lines:
        margins[round(line.left)] = max(margins.get(round(line.left), 0), line.right)

    def parted(line: _Line, following: _Line) -> bool:
        drop = line.baseline - following.baseline if line.page == following.page else 0
        if drop > 1.15 * pitch + 1 or abs(line.size - following.size) > 0.12 * size:
            return True
        if line.text.endswith(_HYPHEN) or following.text[0].islower():
            return False
        indented = following.left > line.left + 0.7 * size and ends_sentence(line.text)
        margin = max(margins[round(line.left)], margins[round(following.left)])
        had_room = line.right + following.first_word + 0.6 * size < margin
        return indented or had_room or bool(_BULLET.match(following.text))

    whole = {word.lower() for line in lines for word in re.findall(r"\w+(?:-\w+)*", line.text)}
    text = ""
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        text += line.text
        if following and not parted(line, following):
            text = _rejoined(text, following.text, whole, hyphenates)
        elif bullet := _BULLET.match(text):
            yield Part(text[bullet.end() :].replace(_HYPHEN, "-"), Role.ITEM)
            text = ""
        else:
            large = line.size > 1.12 * size and not text.endswith(".")
            yield Part(text.replace(_HYPHEN, "-"), Role.HEADING if large else Role.TEXT)
            text = ""


def _rejoined(text: str, following: str, words: set[str], hyphenates: bool) -> str:
    """The rest of the text tells whether a hyphen at a line's end is the word's own.

    Where it does not, the program does: TeX breaks words, and word processors seldom do.
    """
    if not text.endswith((_HYPHEN, "-")):
        return text + " "
    head, tail = re.split(r"\W", text[-40:-1])[-1].lower(), re.split(r"\W", following)[0]
    own = f"{head}-{tail}".lower() in words or not tail.islower() or head in _FIRST_PARTS
    broken = head and (head + tail in words or (hyphenates and not own))
    return text[:-1] + "-" * (not broken) + " " * (not head)
