"""How Moodle, Canvas and Blackboard name the files of a download."""

import re
import unicodedata
from pathlib import Path, PurePath
from typing import NamedTuple

_ATTEMPT = r"_attempt_\d{4}"
_STUDENT = re.compile(
    r"(?:^|/)(?P<moodle>[^/]+)_\d+_assignsubmission_"
    r"|(?:^|/)(?P<canvas>[^\W\d_][^\s\d_/]+)_(?:late_|LATE_)?\d{3,}_\d{4,}_[^/]*$"
    rf"|_(?P<blackboard>[^_/]+){_ATTEMPT}-[^/]*$"
)
_FILED = re.compile(_ATTEMPT + r"(?:-\d\d){5}(?=_)")


class Named(NamedTuple):
    student: str
    own_folder: bool
    """The name is that of a folder, which holds all the files of this student."""


def student_in(file: PurePath) -> Named | None:
    found = _STUDENT.search(unicodedata.normalize("NFC", file.as_posix()))
    return Named(next(filter(None, found.groups())), bool(found["moodle"])) if found else None


def receipt_for(file: Path) -> Path | None:
    """Blackboard adds one to each attempt, named as its files are up to the time."""
    found = _FILED.search(file.stem)
    return file.with_name(f"{file.stem[: found.end()]}.txt") if found else None
