"""The .txt that Blackboard adds to each attempt. It names the student, and holds a typed essay."""

import re
from pathlib import PurePath
from typing import NamedTuple

_NAME = re.compile(r".+_attempt_\d{4}(?:-\d\d){5}\.txt")
_STUDENT = re.compile(r"^Name: *(.*\S) *\(([^()\r\n]+)\)\s*$", re.MULTILINE)
_FIELD, _AFTER = "Submission Field:", re.compile(r"^Comments:", re.MULTILINE)
_NOTHING = "There is no student submission text data"


class Receipt(NamedTuple):
    student: tuple[str, str] | None
    """The name and the user name."""
    typed: str
    """As HTML."""


def is_receipt(path: PurePath) -> bool:
    return bool(_NAME.fullmatch(path.name))


def read_receipt(text: str) -> Receipt:
    head, _, rest = text.partition(_FIELD)
    student, ends = _STUDENT.search(head), [found.start() for found in _AFTER.finditer(rest)]
    typed = rest[: ends[-1] if ends else None].strip()
    return Receipt(
        student and (student[1], student[2]), "" if typed.startswith(_NOTHING) else typed
    )
