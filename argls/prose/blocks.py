"""Groups lines into blocks, at blank lines, at bullets typed by hand, at headings and tables."""

import re
from collections.abc import Iterable, Iterator
from itertools import compress

from argls.prose.body import KEYWORDS
from argls.prose.layout import Block, Kind, Line, is_unfinished
from argls.prose.references import TITLE
from argls.prose.statements import prose_cells
from argls.prose.words import HIDDEN

_BULLET = re.compile(r"\s*(?:[-*\u2022\u25e6\u25aa\uf0b7]|\d{1,2}[.)])(?=\s+\S)")
_HEADING = re.compile(r"#{1,6}\s")
_COLUMNS = re.compile(r"\S\t+\S[^\t]{0,40}\t+\S")
_BARRED = re.compile(r"[ \t]*+\|.*\|[ \t]*+")
_CELL = re.compile(r"[^|\t]+")
_SHORT = 40


def split_blocks(lines: Iterable[Line], kind: Kind = Kind.TEXT) -> Iterator[Block]:
    """`kind` is that of the first block, if a reader knows it already."""
    held: list[Line] = []
    for line in lines:
        table_row = _is_table_row(line)
        above = held[-1] if held else None
        # A wrap can put a dash or a number first on a line, but not after a line that has ended.
        settled = not above or _has_ended(above)
        bullet = _BULLET.match(line.text) if settled or kind is not Kind.TEXT else None
        heading = _HEADING.match(line.text)
        if above and (
            line.blank
            or table_row
            or bullet
            or heading
            or kind is Kind.HEADING
            or (kind is Kind.ITEM and _leaves_item(above, line))
            or (above.finished and _names_references(line))
            or (above.finished and _names_keywords(line))
            or (len(held) == 1 and _names_references(above))
        ):
            yield Block(held, kind)
            held, kind = [], Kind.TEXT
        if table_row:
            yield from cell_blocks(line)
        if line.blank or table_row:
            continue
        if mark := bullet or heading:
            kind = Kind.ITEM if bullet else Kind.HEADING
            line = Line(line.start + mark.end(), line.text[mark.end() :])
        if not line.blank:
            held.append(line)
    if held:
        yield Block(held, kind)


def cell_blocks(row: Line) -> Iterator[Block]:
    """Those cells of a table's row that hold prose."""
    cells = [Line(row.start + cell.start(), cell[0]) for cell in _CELL.finditer(row.text)]
    cells = [cell for cell in cells if not cell.blank]
    for cell in compress(cells, prose_cells([cell.text for cell in cells])):
        yield Block([cell], Kind.CELL)


def _is_table_row(line: Line) -> bool:
    tabbed = line.width < 200 and _COLUMNS.search(line.text) and not line.finished
    return bool(tabbed or _BARRED.fullmatch(line.text))


def _has_ended(line: Line) -> bool:
    short = line.width < _SHORT and not is_unfinished(line)
    return line.finished or short or line.text.rstrip().endswith(":")


def _leaves_item(above: Line, line: Line) -> bool:
    return not line.indent and not line.starts_lower and (_has_ended(above) or line.width > 160)


def _names_keywords(line: Line) -> bool:
    return bool(KEYWORDS.match(line.text[:_SHORT].replace(HIDDEN, "").strip()))


def _names_references(line: Line) -> bool:
    return line.width < _SHORT and bool(TITLE.fullmatch(line.text.replace(HIDDEN, "").strip()))
