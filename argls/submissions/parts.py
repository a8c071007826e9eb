"""A word processor's paragraphs, and the plain text that stands for them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from argls.unread import Unread

ENCRYPTED = "it is encrypted: save a copy without the password"
_LONGEST_HEADING, _LONGEST_CELL = 25, 30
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


class Omission(Part):
    """Stands where something could not be read, and adds nothing to the text."""

    def __init__(self, unread: Unread) -> None:
        super().__init__("")
        self.unread = unread


def row_of(cells: Sequence[Sequence[Part]]) -> Iterator[Part]:
    """A table's row; but a cell that holds much prose is a box that an essay was typed into."""
    texts = [" ".join(" ".join(part.text for part in cell).split()) for cell in cells]
    if any(map(boxed, cells)):
        yield from (part for cell in cells for part in cell)
        return
    if any(texts):
        yield Part(" | ".join(texts), Role.ROW)
    yield from (part for cell in cells for part in cell if isinstance(part, Omission))


def boxed(parts: Sequence[Part]) -> Sequence[Part]:
    """What a text box holds, if that is much prose and no mere label."""
    return parts if sum(len(part.text.split()) for part in parts) > _LONGEST_CELL else ()


def lay_out(parts: Iterable[Part]) -> Iterator[tuple[Part | None, int, str]]:
    """The text in stretches: each with its part and its offset there, or None if it is added."""
    previous = None
    for part in parts:
        role = part.role
        if role is Role.HEADING and len(part.text.split()) > _LONGEST_HEADING:
            # Some writers set a whole essay in a heading's style.
            role = Role.TEXT
        for line in _LINE.finditer(part.text):
            if previous:
                yield None, 0, "\n" if previous is role is Role.ROW else "\n\n"
            yield None, 0, role.value[0]
            yield part, line.start(), _UNSHOWN.sub("\ufffd", line.group()).replace("\t", " ")
            yield None, 0, role.value[1]
            previous = role
    if previous:
        yield None, 0, "\n"


def text_of(parts: Iterable[Part]) -> str:
    return "".join(stretch for _, _, stretch in lay_out(parts))
