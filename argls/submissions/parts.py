"""A word processor's paragraphs, and the plain text that stands for them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import groupby

from argls.prose.statements import asserts, holds_prose, prose_cells
from argls.prose.words import ends_sentence
from argls.submissions.cover import cover_in
from argls.unread import Unread

ENCRYPTED = "it is encrypted: save a copy without the password"
_LONGEST_HEADING, _SHORTEST_STATEMENT = 25, 10
_PAGE_FILLING = 30
"""In square inches: half of what the margins leave of a page."""
_UNSHOWN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LINE = re.compile(r"\S(?:[^\n\r\v\f\u2028\u2029]*\S)?")


class Role(Enum):
    """Each has the marks around it by which the reader of plain text knows it."""

    TEXT = ("", "")
    HEADING = ("# ", "")
    ITEM = ("- ", "")
    ROW = ("| ", " |")


@dataclass(frozen=True)
class Part:
    text: str
    role: Role = Role.TEXT


@dataclass(frozen=True)
class Inserted(Part):
    """From another file, which the document holds within it."""


@dataclass(frozen=True, kw_only=True)
class Omission(Part):
    """Stands where something could not be read, and adds nothing to the text."""

    text: str = ""
    unread: Unread
    slight: bool = False
    """It is worth naming only in a document that has next to no text."""


@dataclass(frozen=True, kw_only=True)
class Footnote(Part):
    """Follows its paragraph, and adds nothing to the text."""

    text: str = ""
    note: str
    after: str | None = None
    """The words of the paragraph before its mark."""


@dataclass(frozen=True, kw_only=True)
class TableRow(Part):
    """Follows the parts that were made of these cells, and adds nothing to the text."""

    text: str = ""
    cells: Sequence[str]


def omitted(what: str, cause: str) -> Omission:
    return Omission(unread=Unread(what, cause))


def picture(square_inches: float = 0) -> Omission:
    """Most pictures are illustrations. One that fills a page may be a photo of that page."""
    cause = "argls cannot read words in pictures"
    if square_inches > _PAGE_FILLING:
        return omitted("a large picture", cause)
    return Omission(unread=Unread("a picture", cause), slight=True)


def row_of(cells: Sequence[Sequence[Part]]) -> Iterator[Part]:
    """A table's row; but a cell that holds prose is a box that it was typed into."""
    texts = [" ".join(" ".join(part.text for part in cell).split()) for cell in cells]
    verdicts = prose_cells(texts)
    if any(verdicts):
        for prose, run in groupby(range(len(cells)), verdicts.__getitem__):
            if prose:
                yield from (part for index in run for part in _as_prose(cells[index]))
            else:
                yield Part(" | ".join(texts[index] for index in run if texts[index]), Role.HEADING)
    elif any(texts):
        yield Part(" | ".join(texts), Role.ROW)
    if any(texts):
        yield TableRow(cells=texts)
    yield from (part for cell in cells for part in cell if isinstance(part, Omission | Footnote))


def boxed(parts: Sequence[Part]) -> Sequence[Part]:
    """What a text box holds, if that is prose and no mere label."""
    prose = holds_prose(" ".join(part.text for part in parts))
    return parts if prose else [part for part in parts if isinstance(part, Omission)]


def _as_prose(cell: Sequence[Part]) -> Sequence[Part]:
    """A few words with no full stop would pass for a heading, unless they are an item."""
    written = [part for part in cell if part.text.strip()]
    if len(written) == 1 and written[0].role is Role.TEXT:
        words = written[0].text.split()
        if len(words) < _SHORTEST_STATEMENT and not ends_sentence(words[-1]):
            return [replace(written[0], role=Role.ITEM)]
    return written


def lay_out(parts: Iterable[Part]) -> Iterator[tuple[Part | None, int, str]]:
    """The text in stretches: each with its part and its offset there, or None if it is added."""
    previous, parts = None, list(parts)
    del parts[cover_in([part.text for part in parts])]
    for part in parts:
        if not part.text:
            yield part, 0, ""
        role = part.role
        if role is Role.HEADING and _is_no_heading(part.text.split()):
            role = Role.TEXT
        for line in _LINE.finditer(part.text):
            if previous:
                yield None, 0, "\n" if previous is role is Role.ROW else "\n\n"
            yield None, 0, role.value[0]
            yield part, line.start(), shown(line.group())
            yield None, 0, role.value[1]
            previous = role
    if previous:
        yield None, 0, "\n"


def shown(text: str) -> str:
    return _UNSHOWN.sub("\ufffd", text).replace("\t", " ")


def _is_no_heading(words: Sequence[str]) -> bool:
    """Some writers set their thesis, or a whole essay, in a heading's style."""
    stated = len(words) >= _SHORTEST_STATEMENT and words[-1].endswith(".") and asserts(words)
    return stated or len(words) > _LONGEST_HEADING


def text_of(parts: Iterable[Part]) -> str:
    return "".join(stretch for _, _, stretch in lay_out(parts))
