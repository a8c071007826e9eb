"""Names the students of one or more folders of drafts: by their files, and then by a table."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from argls.classes.enrolment import Student
from argls.classes.names import folded, nfc, telling_words
from argls.errors import InputError
from argls.prose.files import read_text, write_file
from argls.reports.phrases import one_line
from argls.reports.spreadsheet import as_csv, from_csv

ROSTER = "roster.csv"
_HEADS = ["student", "draft", "file"]
_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "ascii")


def named_students(
    drafts: Sequence[tuple[str, Sequence[Student]]], roster: Path | None
) -> list[dict[str, Student]]:
    """For each folder, its students by name. One name is one person, in all of them."""
    heads, rows = _read(roster)
    labels = {one_line(nfc(label)) for label, _ in drafts}
    by_file = defaultdict(list)
    for row in rows:
        by_file[row[2]].append(row)
    named, new, spellings = [], [], dict[str, str]()
    for (label, students), guesses in zip(drafts, _guesses(drafts), strict=True):
        label, given = one_line(nfc(label)), dict[str, str]()
        for student, guess in zip(students, guesses, strict=True):
            for file in _files_of(student):
                # Excel rewrites a draft's name if it looks like a date or a number.
                fitting = [r for form in _as_saved(file) for r in by_file[form] if r[0]]
                for row in [r for r in fitting if r[1] == label] or [
                    r for r in fitting if r[1] not in labels
                ]:
                    given.setdefault(file, guess if _is_damaged(row[0], guess) else row[0])
        taken, found = set(map(folded, given.values())), dict[str, Student]()
        for student, guess in zip(students, guesses, strict=True):
            files = _files_of(student)
            usual = next((given[file] for file in files if file in given), None)
            usual = usual or (files[0] if folded(guess) in taken else guess)
            new += [[usual, label, file] for file in files if file not in given]
            for part in _parts_of(student):
                name = given.get(_files_of(part)[0], usual)
                whole = found.setdefault(
                    spellings.setdefault(folded(name), name), Student(student.author)
                )
                whole.submissions += part.submissions
                whole.unread += part.unread
        named.append(dict(sorted(found.items(), key=lambda item: item[0].casefold())))
    if roster and new and len(drafts) > 1:
        kept = [row for row in rows if row[0] or any(row[3:])]
        write_file(roster, as_csv([heads, *sorted(kept + new, key=lambda row: folded(row[0]))]))
    return named


def _parts_of(student: Student) -> list[Student]:
    """The roster may give each to someone else."""
    parts = [Student(student.author, [drafts]) for drafts in student.submissions]
    return parts + [Student(student.author, [], [file]) for file in student.unread]


def _files_of(student: Student) -> list[str]:
    read = [drafts[-1].submission.name.as_posix() for drafts in student.submissions]
    return [
        one_line(nfc(name)) for name in (*read, *(Path(f.name).as_posix() for f in student.unread))
    ]


def _guesses(drafts: Sequence[tuple[str, Sequence[Student]]]) -> list[list[str]]:
    """A name for each student, which is the same in two folders only if it is surely one person."""
    keys, people = [], dict[str, str]()
    ids = defaultdict[str, set[str]](set)
    for _, students in drafts:
        for author in (student.author for student in students):
            name = people.setdefault(author.person, author.name) if author.person else author.name
            ids[folded(name)] |= {author.person} if author.person else set()
    alone = all(len(students) == 1 for _, students in drafts)
    for label, students in drafts:
        authors = [
            replace(s.author, name=people.get(s.author.person, s.author.name)) for s in students
        ]
        words = [telling_words(author.name) or folded(author.name) for author in authors]
        counts, names = Counter(words), Counter(folded(author.name) for author in authors)
        row = []
        for student, author, key in zip(students, authors, words, strict=True):
            name = one_line(author.name)
            if author.person and len(ids[folded(name)]) > 1:
                key = name = f"{name} ({author.person})"
            elif names[folded(name)] > 1:
                key, platform_id = _files_of(student)[0], author.certain and author.key[-1] != "/"
                if platform_id:
                    key = name = f"{name} ({author.key.rpartition(':')[2]})"
                elif "/" in key:
                    name = key
            elif counts[key] > 1:
                key = folded(name)
            if author.anonymous and not (alone and "untitled" not in key):
                key = f"{label}/{author.key}"
            row.append((key, name, label))
        keys.append(row)
    chosen: dict[str, str] = {}
    taken: set[str] = set()
    for key, name, label in (entry for row in keys for entry in row):
        if key not in chosen:
            others = (f"{name} ({number})" for number in count(2))
            choices = chain([name], [f"{name} ({label})"] if drafts[1:] else [], others)
            chosen[key] = next(choice for choice in choices if folded(choice) not in taken)
            taken.add(folded(chosen[key]))
    return [[chosen[key] for key, _, _ in row] for row in keys]


def _as_saved(name: str) -> list[str]:
    """Excel's plain CSV has only the letters of one code page, and `?` for the others."""
    forms = [name]
    for page in _CODE_PAGES:
        with suppress(UnicodeError):
            forms.append(name.encode(page, "replace").decode("cp1252"))
    return list(dict.fromkeys(forms))


def _is_damaged(saved: str, name: str) -> bool:
    """Whether this is what Excel makes of the name, and so no choice of the teacher's."""
    if name.isdecimal():
        return saved == name.lstrip("0") or bool(re.fullmatch(r"\d[.,]?\d*E\+\d+", saved))
    return saved in _as_saved(name)


def _read(roster: Path | None) -> tuple[list[str], list[list[str]]]:
    """Its heads and rows, with our columns first and the teacher's own after them."""
    if not roster or not roster.exists():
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
        [one_line(nfc(row[column])) if column < len(row) else "" for column in order]
        for row in (heads, *filter(any, rows))
    )
    return heads, rows
