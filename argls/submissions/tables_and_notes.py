"""Where a document's tables and footnotes stand in its plain text, for a copy that keeps them."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from argls.submissions.parts import Footnote, Part, TableRow, lay_out, shown

Cells = tuple[tuple[int, int], ...]
"""The offsets of each cell of a row."""
_FARTHEST = 20_000


class TablesAndNotes(NamedTuple):
    rows: tuple[Cells, ...] = ()
    footnotes: tuple[tuple[int | None, str], ...] = ()
    """Each with the offset of its mark, if that is known."""


def tables_and_notes_of(parts: Iterable[Part], text: str) -> TablesAndNotes:
    stretches = list(lay_out(parts))
    ends = accumulate(len(stretch) for _, _, stretch in stretches)
    rows, footnotes = [], []
    for (part, _, _), end in zip(stretches, ends, strict=True):
        if isinstance(part, TableRow):
            rows.append(_cells(part, text, end))
        elif isinstance(part, Footnote) and part.note:
            footnotes.append((_mark(part, text, end), shown(part.note)))
    return TablesAndNotes(tuple(rows), tuple(footnotes))


def _cells(row: TableRow, text: str, at: int) -> Cells:
    """Its words are the last in the text so far, with nothing but marks between them."""
    cells = []
    for cell in reversed(row.cells):
        end = None
        for word in map(shown, reversed(cell.split())):
            at = text.rindex(word, 0, at)
            end = end or at + len(word)
        cells.append((at, end or at))
    return tuple(reversed(cells))


def _mark(footnote: Footnote, text: str, end: int) -> int | None:
    if footnote.after is None:
        return None
    words = footnote.after.split()
    for tail in (" ".join(words[-8:]), *words[-1:]):
        if (at := text.rfind(tail, max(end - _FARTHEST, 0), end)) >= 0:
            return at + len(tail)
    return end
