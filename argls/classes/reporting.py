"""From folders of submissions to the class report."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from argls.annotations.identity import is_stranger, sketch_of
from argls.argument.analysis import Analysis
from argls.classes.essays import Choices, Essay, class_settings, gather_class, origin_of
from argls.classes.roster import students_of
from argls.classes.workers import in_workers
from argls.devices import Device
from argls.errors import InputError
from argls.prose import Prose, read_prose
from argls.prose.files import write_file
from argls.reports.classes import ClassReport, Row, Unread, row_of
from argls.reports.pages import GENERATOR, essay_page
from argls.reports.progress import Change, change_between
from argls.reports.view import View

INDEX, GRADEBOOK, ROSTER, PAGES = "index.html", "gradebook.csv", "roster.csv", "essays"


@dataclass(frozen=True)
class _Entry:
    student: str
    draft: int
    essay: Essay
    page: str

    def unread(self, error: InputError) -> Unread:
        return Unread(self.draft, self.essay.submission.name.as_posix(), str(error), self.student)


def write_report(
    folders: Sequence[Path],
    out: Path,
    roster: Path | None,
    choices: Choices,
    warn: Callable[[str], None],
    tell: Callable[[int, int], None],
) -> tuple[ClassReport, list[Unread]]:
    """Returns the report, and those of its unread files that were meant as essays."""
    _check_is_ours(out)
    drafts = _names_of(folders)
    gathered = [gather_class(folder, choices, warn, [out, *folders]) for folder in folders]
    for folder, found in zip(folders, gathered, strict=True):
        if not found.essays:
            cause = next((f": {s.name}: {s.cause}" for s in found.skipped if s.failed), "")
            raise InputError(f"{folder}: holds no essay that argls can read{cause}")
    report, failed = ClassReport(drafts, class_settings(folders[-1], choices, warn), ""), []
    files = [[essay.submission.name for essay in found.essays] for found in gathered]
    students = students_of(list(zip(drafts, files, strict=True)), roster or out / ROSTER)
    by_student, pages = defaultdict[str, list[_Entry]](list), set[str]()
    for draft, found in enumerate(gathered):
        for skipped in found.skipped:
            report.unread.append(Unread(draft, skipped.name, skipped.cause))
            failed += report.unread[-1:] * skipped.failed
        for student, essay in zip(students[draft], found.essays, strict=True):
            # Drafts are compared, so they all take the settings of the last.
            essay = replace(essay, settings=report.settings)
            page = _free_page(f"{student} - {drafts[draft]}" if folders[1:] else student, pages)
            by_student[student].append(_Entry(student, draft, essay, page))

    total, done = sum(map(len, files)), 0
    choices = choices.for_count(total)
    (out / PAGES).mkdir(parents=True, exist_ok=True)
    work, groups = partial(_student, choices, out), list(by_student.values())
    results = in_workers(work, groups, *[1] * (choices.device is Device.CUDA))
    for entries, result in zip(groups, results, strict=True):
        for item in (
            [e.unread(result) for e in entries] if isinstance(result, InputError) else result
        ):
            if isinstance(item, Unread):
                report.unread.append(item)
                failed.append(item)
            else:
                row, report.origin, warning = item
                report.rows.append(row)
                if warning:
                    warn(warning)
        tell(done := done + len(entries), total)
    _remove_stale_pages(out, {row.page for row in report.rows})
    report.origin = report.origin or origin_of(report.settings)
    write_file(out / INDEX, report.page().encode())
    write_file(out / GRADEBOOK, report.gradebook())
    return report, failed


def _student(
    choices: Choices, out: Path, entries: Sequence[_Entry]
) -> list[tuple[Row, str, str | None] | Unread]:
    """Writes the page of each of one student's drafts."""
    results: list[tuple[Row, str, str | None] | Unread] = []
    before: tuple[Analysis, Prose] | None = None
    for entry in entries:
        settings, name = entry.essay.settings, entry.essay.submission.name
        try:
            read, analysis = entry.essay.tag(choices)
        except InputError as error:
            results.append(entry.unread(error))
            continue
        prose, change = read_prose(read.text, read.syntax), None
        if analysis.argumentative:
            if before and is_stranger(sketch_of(before[1]), prose):
                change = Change(Counter(), Counter(), unrelated=True)
            elif before:
                change = change_between(before, (analysis, prose), settings)
            before = analysis, prose
        origin = origin_of(settings)
        page = essay_page(View(entry.student, analysis, settings).to_hand_back(), origin, change)
        write_file(out / entry.page, page.encode())
        place = entry.student, entry.draft, name.as_posix(), entry.page
        row = row_of(place, analysis, prose.word_count, settings)
        results.append((replace(row, change=change), origin, analysis.warning))
    return results


def _names_of(folders: Sequence[Path]) -> list[str]:
    """As few of their last steps as tell the folders apart."""
    paths = [Path(os.path.abspath(folder)).parts for folder in folders]
    for steps in range(1, max(map(len, paths)) + 1):
        if len(set(names := ["/".join(parts[-steps:]) for parts in paths])) == len(paths):
            return names
    raise InputError("the same folder is given twice")


def _free_page(title: str, taken: set[str]) -> str:
    stem = re.sub(r"[^\w ()-]+", "_", title)[:50].strip(" -") or "essay"
    name, copy = stem, 1
    while name.casefold() in taken:
        copy += 1
        name = f"{stem}-{copy}"
    taken.add(name.casefold())
    return f"{PAGES}/{name}.html"


def _is_ours(page: Path) -> bool:
    with page.open("rb") as file:
        return GENERATOR.encode() in file.read(300)


def _check_is_ours(out: Path) -> None:
    index, book = out / INDEX, out / GRADEBOOK
    foreign = [p for p in (index, *(out / PAGES).glob("*.html")) if p.exists() and not _is_ours(p)]
    if book.exists():
        with book.open("rb") as file:
            heads = file.readline(2000)
        # Excel writes the line anew, so a gradebook that the teacher has saved is not ours.
        foreign += [book] * (not heads.endswith(b',"note","made by"\r\n'))
    if foreign:
        raise InputError(
            f"{foreign[0]} is not as argls wrote it; move it, or choose another folder"
        )


def _remove_stale_pages(out: Path, current: set[str]) -> None:
    """Those of essays that have gone, which might otherwise be handed back."""
    names = {page.casefold() for page in current}
    for page in (out / PAGES).glob("*.html"):
        if f"{PAGES}/{page.name}".casefold() not in names:
            page.unlink()
