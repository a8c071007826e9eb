"""From folders of submissions to the class report."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from argls.argument.analysis import Analysis
from argls.classes.enrolment import Class, Student, enrol
from argls.classes.essays import Choices, Essay, class_settings, gather_class, origin_of
from argls.classes.names import nfc
from argls.classes.outputs import fitted, is_own, write_own
from argls.classes.roster import ROSTER, named_students
from argls.classes.unplaced import absence_notes
from argls.classes.workers import in_workers
from argls.devices import Device
from argls.errors import InputError, StoreError, Warn
from argls.learning.profile import Profile
from argls.prose import Prose, read_prose
from argls.reports.classes import ClassReport, Row, UnreadFile, row_of, unread_row
from argls.reports.pages import GENERATOR, essay_page
from argls.reports.progress import change_between
from argls.reports.unplaced import unplaced_phrase
from argls.reports.view import View
from argls.submissions.extraction import Extract

INDEX, GRADEBOOK, PAGES = "index.html", "gradebook.csv", "essays"

Analysed = tuple[Analysis, Prose]


@dataclass(frozen=True)
class _Entry:
    """One student in one folder."""

    student: str
    draft: int
    essay: Essay
    previous: Essay | None
    """The draft before, if that is in this folder too."""
    page: str
    note: str


class _Page(NamedTuple):
    row: Row
    content: bytes
    origin: str
    warnings: list[str]


def write_report(
    folders: Sequence[Path],
    out: Path,
    roster: Path | None,
    choices: Choices,
    warn: Warn,
    on_progress: Callable[[int, int], None],
) -> tuple[ClassReport, list[UnreadFile]]:
    """Returns the report, and those of its unread files that were meant as essays."""
    _make_room(out, warn)
    drafts = names_of(folders)
    classes = [_class_in(folder, choices, warn, [out, *folders]) for folder in folders]
    report, failed = ClassReport(drafts, class_settings(folders[-1], choices, warn), ""), []
    students = named_students(
        [(d, c.students) for d, c in zip(drafts, classes, strict=True)], roster or out / ROSTER
    )
    by_student, pages = defaultdict[str, list[_Entry]](list), set[str]()
    for draft, entered in enumerate(classes):
        for skipped in (*entered.skipped, *(file for s in entered.students for file in s.unread)):
            report.unread.append(UnreadFile(draft, skipped.name, skipped.cause))
            failed += report.unread[-1:] if skipped.failed else []
        for name, student in students[draft].items():
            if not student.submissions:
                file = student.unread[0]
                report.rows.append(unread_row(name, draft, file.name, file.cause, _others(student)))
                continue
            # Drafts are compared, so they all take the settings of the last.
            *earlier, essay = (replace(e, settings=report.settings) for e in student.submissions[0])
            page = _free_page(out, f"{name} - {drafts[draft]}" if folders[1:] else name, pages)
            previous = earlier[-1] if earlier else None
            by_student[name].append(_Entry(name, draft, essay, previous, page, _others(student)))

    total, done = sum(map(len, by_student.values())), 0
    choices, groups, class_id = choices.for_count(total), list(by_student.values()), classes[-1].id
    results = in_workers(partial(_pages, choices), groups, alone=choices.device is Device.CUDA)
    for entries, result in zip(groups, results, strict=True):
        for index, entry in enumerate(entries):
            made = result if isinstance(result, InputError) else result[index]
            if isinstance(made, InputError):
                name = entry.essay.submission.name.as_posix()
                failed.append(UnreadFile(entry.draft, name, str(made)))
                report.unread.append(failed[-1])
                report.rows.append(
                    unread_row(entry.student, entry.draft, name, str(made), entry.note)
                )
                continue
            write_own(out / entry.page, made.content, class_id)
            report.rows.append(made.row)
            report.origin = made.origin
            for warning in made.warnings:
                warn(warning)
        on_progress(done := done + len(entries), total)
    _remove_stale_pages(out, {row.page for row in report.rows})
    report.origin = report.origin or origin_of(report.settings)
    write_own(out / INDEX, report.page().encode(), class_id)
    write_own(out / GRADEBOOK, report.gradebook(), class_id)
    return report, failed


def _class_in(folder: Path, choices: Choices, warn: Warn, apart: Sequence[Path]) -> Class:
    found = gather_class(folder, choices, warn, apart)
    if not found.essays:
        cause = next((f": {s.name}: {s.cause}" for s in found.skipped if s.failed), "")
        raise InputError(f"{folder}: holds no essay that argls can read{cause}")
    entered = enrol(folder, found)
    for note in absence_notes(entered, choices.profile):
        warn(note)
    return entered


def _others(student: Student) -> str:
    """The files that the student's row is not about."""
    names = [
        essay.submission.name.name for drafts in student.submissions for essay in reversed(drafts)
    ]
    names += (Path(file.name).name for file in student.unread)
    return f"also handed in: {', '.join(names[1:])}" if names[1:] else ""


def _pages(choices: Choices, entries: Sequence[_Entry]) -> list[_Page | InputError]:
    """Of one student, in each folder."""
    pages: list[_Page | InputError] = []
    before: Analysed | None = None
    for entry in entries:
        settings = entry.essay.settings
        try:
            analysis, prose = now = _analysed(entry.essay, choices)
            before = before or _draft_before(entry, choices)
        except InputError as error:
            pages.append(error)
            continue
        change, before = before and change_between(before, now, settings), now
        origin, unplaced = origin_of(settings), unplaced_phrase(analysis.unplaced)
        content = essay_page(
            View(entry.student, analysis, settings).to_hand_back(), origin, change
        ).encode()
        place = entry.student, entry.draft, entry.essay.submission.name.as_posix(), entry.page
        row = replace(
            row_of(place, analysis, prose.word_count, settings), change=change, others=entry.note
        )
        warnings = [analysis.warning, unplaced and f"{entry.student}: {unplaced}"]
        pages.append(_Page(row, content, origin, [warning for warning in warnings if warning]))
    return pages


def _analysed(essay: Essay, choices: Choices, read: Extract | None = None) -> Analysed:
    read, analysis = essay.tag(choices, read)
    return analysis, read_prose(read.text, read.syntax)


def _draft_before(entry: _Entry, choices: Choices) -> Analysed | None:
    """In the same folder; or else the last that was annotated, whose text the store has."""
    if entry.previous:
        return _analysed(entry.previous, choices)
    if not (entry.essay.draft and choices.profile):
        return None
    with suppress(StoreError):
        if stored := Profile(choices.profile).store.text_before(entry.essay.draft):
            return _analysed(entry.essay, choices, Extract(stored.text, stored.syntax))
    return None


def names_of(folders: Sequence[Path]) -> list[str]:
    """As few of their last steps as tell the folders apart."""
    paths = [Path(os.path.abspath(folder)).parts for folder in folders]
    for steps in range(1, max(map(len, paths)) + 1):
        if len(set(names := ["/".join(parts[-steps:]) for parts in paths])) == len(paths):
            return names
    raise InputError("the same folder is given twice")


def _free_page(out: Path, title: str, taken: set[str]) -> str:
    stem = re.sub(r"[^\w ()-]+", "_", title)[:50].strip(" -") or "essay"
    name, copy = stem, 1
    while name.casefold() in taken:
        copy += 1
        name = f"{stem}-{copy}"
    taken.add(name.casefold())
    return f"{PAGES}/{fitted(out / PAGES, Path(f'{name}.html'), '.html', name).name}"


def _looks_like_a_page(page: Path) -> bool:
    with page.open("rb") as file:
        return GENERATOR.encode() in file.read(300)


def _looks_like_a_gradebook(book: Path) -> bool:
    with book.open("rb") as file:
        return file.readline(2000).endswith(b',"note","made by"\r\n')


def _make_room(out: Path, warn: Warn) -> None:
    """Refuses to write over anything that someone has changed."""
    book = out / GRADEBOOK
    pages = out / INDEX, *(out / PAGES).glob("*.html")
    foreign = [page for page in pages if not is_own(page, _looks_like_a_page)]
    if foreign := foreign + ([] if is_own(book, _looks_like_a_gradebook) else [book]):
        raise InputError(
            f"{foreign[0]} is not as argls wrote it; move it, or choose another folder"
        )
    if not is_own(book, lambda _: False):
        names = (book.with_stem(f"{book.stem} ({number})") for number in count(1))
        try:
            aside = book.rename(next(name for name in names if not os.path.lexists(name)))
        except OSError as error:
            raise InputError(f"{book} cannot be moved: {str(error.strerror).lower()}") from error
        warn(f"the gradebook that was there may hold your changes, and is now {aside}")


def _remove_stale_pages(out: Path, current: set[str]) -> None:
    """Those of essays that have gone, which might otherwise be handed back."""
    names = {nfc(page).casefold() for page in current}
    for page in (out / PAGES).glob("*.html"):
        if nfc(f"{PAGES}/{page.name}").casefold() not in names:
            page.unlink()
