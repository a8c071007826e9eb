"""CSV that Excel opens with the right characters, and in which no cell is a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO

from argls.reports.phrases import one_line

# Excel also takes the full-width forms of these signs.
_FORMULA = re.compile(r"'*[=+\-@\uff1d\uff0b\uff0d\uff20]")


def as_csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    text = StringIO()
    # Every text is quoted, so that no other separator can start a cell within it.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([cell if isinstance(cell, int) else _inert(cell) for cell in r] for r in rows)
    return text.getvalue().encode("utf-8-sig")


def from_csv(text: str) -> list[list[str]]:
    """As Excel saves it again, which in some countries is with semicolons."""
    separator = max(",;\t", key=text.partition("\n")[0].count)
    rows = csv.reader(StringIO(text, newline=""), delimiter=separator)
    return [
        [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    ]


def _inert(text: str) -> str:
    text = one_line(text)
    return f"'{text}" if _FORMULA.match(text) else text
