"""Says whose each file is: by its name at first, and then by a table that the teacher can edit."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePath

from argls.errors import InputError
from argls.prose.files import read_text
from argls.reports.phrases import one_line
from argls.reports.spreadsheet import as_csv, from_csv

_HEADS = ["student", "draft", "file"]
# How Moodle, Canvas and Blackboard put a student's name into a download.
_PLATFORMS = re.compile(
    r"(?:^|/)([^/]+)_\d+_assignsubmission_"
    r"|(?:^|/)([a-z][a-z-]+)_(?:late_|LATE_)?\d{3,}_\d{4,}_[^/]*$"
    r"|_([^_/]+)_attempt_\d{4}-[^/]*$"
)
_VERSION = re.compile(
    r"(?:^|[\s_.(-]+)(?:(?:first|second|third|rough|final)[\s_-]*)?"
    r"(?:(?:draft|version|rev)[\s_-]*\d?|v\d|final|revised|revision|copy|argls)\)?(?=[\s_.(-]|$)"
    r"|\s*\(\d\)$",
    re.IGNORECASE,
)


def students_of(drafts: Sequence[tuple[str, Sequence[PurePath]]], roster: Path) -> list[list[str]]:
    """The student of each file of each draft. No student has two files in one draft."""
    rows = _read(roster)
    known = {(draft, file): student for student, draft, file in rows if student}
    spellings = {_key(student): student for student in reversed(known.values())}
    students, new = [], []
    for draft, files in drafts:
        places = [(one_line(draft), one_line(file.as_posix())) for file in files]
        folders = Counter(file.parent for file in files)
        names = [
            known.get(place) or _guess(file, alone=folders[file.parent] == 1)
            for place, file in zip(places, files, strict=True)
        ]
        guessed = Counter(map(_key, names))
        for index, (place, name) in enumerate(zip(places, list(names), strict=True)):
            if guessed[_key(name)] > 1 and place not in known:
                name = place[1]
            names[index] = spellings.setdefault(_key(name), name)
            new += [[names[index], *place]] * (place not in known)
        if twice := [name for name, times in Counter(names).items() if times > 1]:
            raise InputError(f"{roster}: {twice[0]} has two files in {draft}; rename one there")
        students.append(names)
    if new and len(drafts) > 1:
        roster.parent.mkdir(parents=True, exist_ok=True)
        unfinished = roster.with_name(f".{roster.name}.part")
        kept = [row for row in rows if row[0]]
        unfinished.write_bytes(as_csv([_HEADS, *sorted(kept + new, key=lambda r: _key(r[0]))]))
        unfinished.replace(roster)
    return students


def _read(roster: Path) -> list[list[str]]:
    if not roster.exists():
        return []
    try:
        heads, *rows = from_csv(read_text(roster)) or [[]]
    except (InputError, csv.Error) as error:
        raise InputError(f"{roster}: {error}") from error
    if [head.strip().lower() for head in heads if head] != _HEADS:
        raise InputError(f"{roster}: its columns must be {', '.join(_HEADS)}")
    return [[one_line(cell) for cell in [*row, "", ""][:3]] for row in rows if any(row)]


def _guess(file: PurePath, *, alone: bool) -> str:
    """`alone` says that it is the only essay in its folder, which is then the student's own."""
    if found := _PLATFORMS.search(file.as_posix()):
        return one_line(next(filter(None, found.groups())))
    name = file.parent.name if alone and file.parent.name else file.stem
    return one_line(_VERSION.sub("", name).strip(" _.-") or name)


def _key(name: str) -> str:
    return " ".join(re.split(r"[\s_]+", name.casefold()))
