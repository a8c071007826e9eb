"""Says whose each file is: by its name at first, and then by a table that the teacher can edit."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePath

from argls.classes.platforms import student_in
from argls.errors import InputError
from argls.prose.files import read_text
from argls.reports.phrases import one_line
from argls.reports.spreadsheet import as_csv, from_csv

_HEADS = ["student", "draft", "file"]
_VERSION = re.compile(
    r"(?:^|[\s_.(-]+)(?:(?:first|second|third|rough|final)[\s_-]*)?"
    r"(?:(?:draft|version|rev)[\s_-]*\d?|v\d|final|revised|revision|copy|argls)\)?(?=[\s_.(-]|$)"
    r"|\s*\(\d\)$",
    re.IGNORECASE,
)


def students_of(drafts: Sequence[tuple[str, Sequence[PurePath]]], roster: Path) -> list[list[str]]:
    """The student of each file of each draft. No student has two files in one draft."""
    heads, rows = _read(roster)
    known = {(draft, file): student for student, draft, file, *_ in rows if student}
    # Excel rewrites a draft's name if it looks like a date or a number.
    current = {one_line(draft) for draft, _ in drafts}
    loose = {file: student for (draft, file), student in known.items() if draft not in current}
    spellings = {_key(student): student for student in reversed(known.values())}
    students, new = [], []
    for draft, files in drafts:
        places = [(one_line(draft), one_line(file.as_posix())) for file in files]
        names, named = [], {_key(known[place]) for place in places if place in known}
        for place, guess in zip(places, _guesses(files), strict=True):
            name = known.get(place) or loose.get(place[1]) or guess
            if place not in known and _key(name) in named:
                name = place[1]
            names.append(spellings.setdefault(_key(name), name))
            new += [[names[-1], *place]] * (place not in known and place[1] not in loose)
        if twice := [name for name, times in Counter(names).items() if times > 1]:
            raise InputError(f"{roster}: {twice[0]} has two files in {draft}; rename one there")
        students.append(names)
    if new and len(drafts) > 1:
        roster.parent.mkdir(parents=True, exist_ok=True)
        unfinished = roster.with_name(f".{roster.name}.part")
        kept = [row for row in rows if row[0] or any(row[3:])]
        unfinished.write_bytes(as_csv([heads, *sorted(kept + new, key=lambda r: _key(r[0]))]))
        unfinished.replace(roster)
    return students


def _read(roster: Path) -> tuple[list[str], list[list[str]]]:
    """Its heads and rows, with our columns first and the teacher's own after them."""
    if not roster.exists():
        return _HEADS, []
    try:
        heads, *rows = from_csv(read_text(roster)) or [[]]
    except (InputError, csv.Error) as error:
        raise InputError(f"{roster}: {error}") from error
    names = [head.strip().lower() for head in heads]
    if not set(_HEADS) <= set(names):
        raise InputError(f"{roster}: its first row must name the columns {', '.join(_HEADS)}")
    ours, width = [names.index(head) for head in _HEADS], max(map(len, (heads, *rows)))
    order = ours + [column for column in range(width) if column not in ours]
    heads, *rows = (
        [one_line(row[column]) if column < len(row) else "" for column in order]
        for row in (heads, *filter(any, rows))
    )
    return heads, rows


def _guesses(files: Sequence[PurePath]) -> list[str]:
    """No two are the same. Where the names leave a doubt, the file's whole name stands."""
    folders = Counter(file.parent for file in files)
    own_folders = 2 * sum(size == 1 for size in folders.values()) > len(files)
    # Google Classroom writes "Name - Title".
    openings = Counter(file.stem.partition(" - ")[0] for file in files if " - " in file.stem)
    titled = 2 * len(openings) > len(files)
    guesses, sure, leading = [], [], dict[PurePath, PurePath]()
    for file in files:
        name = file.stem.partition(" - ")[0] if titled else file.stem
        name = file.parent.name if own_folders and file.parent.name else name
        found = student_in(file)
        plain = _VERSION.sub("", name).strip(" _.-") or name
        guesses.append(one_line(found.student if found else plain))
        # Two files in one folder of Moodle's are one student's, and the first keeps the name.
        sure.append(
            bool(found and found.own_folder) and leading.setdefault(file.parent, file) == file
        )
    counts = Counter(map(_key, guesses))
    firsts = Counter(_key(guess) for guess, first in zip(guesses, sure, strict=True) if first)
    return [
        guess
        if 1 in (counts[_key(guess)], first * firsts[_key(guess)])
        else one_line(file.as_posix())
        for guess, first, file in zip(guesses, sure, files, strict=True)
    ]


def _key(name: str) -> str:
    return " ".join(re.split(r"[\s_]+", unicodedata.normalize("NFC", name).casefold()))
