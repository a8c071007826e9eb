"""A class in an editor: its imports with the model's doubts, and its copies to hand back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from argls.classes.enrolment import Class, Student, enrol
from argls.classes.essays import Choices, Essay, gather_class
from argls.classes.importing import import_essays
from argls.classes.outputs import remove_withdrawn
from argls.classes.reporting import INDEX, names_of, write_report
from argls.classes.results import tagged, written
from argls.classes.roster import ROSTER, named_students
from argls.classes.unplaced import absence_notes, displacement_notes, of_absent
from argls.classes.workers import in_workers
from argls.errors import InputError
from argls.reports.formats import Format
from argls.reports.records import standing_of
from argls.reports.unplaced import unplaced_record
from argls.submissions.finding import Submission

IMPORTS, REPORT, FEEDBACK = "essays", "report", "feedback"
_MOST_WARNINGS = 3


def open_class(
    folder: Path,
    workspace: Path,
    choices: Choices,
    warn: Callable[[str], None],
    on_progress: Callable[[float], None],
) -> dict[str, Any]:
    """Each student is one of `essays`, or else is named by one of `skipped`."""
    entered, students = _entered(folder, workspace, choices, warn)
    for note in displacement_notes(entered, choices.profile):
        warn(note)
    drafts = [e for student in students.values() for drafts in student.submissions for e in drafts]
    imports = dict(
        zip((e.submission for e in drafts), import_essays(drafts, workspace / IMPORTS), strict=True)
    )
    skipped: list[dict[str, str]] = [{"name": s.name, "cause": s.cause} for s in entered.skipped]
    copies, others = {}, {}
    for name, student in students.items():
        unread = [{"name": file.name, "cause": file.cause} for file in student.unread]
        files = []
        for essay in (essay for drafts in student.submissions for essay in reversed(drafts)):
            source = essay.submission
            if isinstance(result := imports[source], InputError):
                unread.append({"name": source.name.as_posix(), "cause": str(result)})
            else:
                files.append(replace(essay, submission=Submission(result.path, source.name)))
        if files:
            settings = choices.settings_in(files[0].submission.path.parent, warn)
            copies[name] = replace(files[0], settings=settings)
            others[name] = [_file_of(essay) for essay in files[1:]]
        else:
            unread[0]["student"] = name
        skipped += unread
    essays = []
    standings = in_workers(partial(_standing, choices.for_count(len(copies))), [*copies.values()])
    for done, ((name, essay), standing) in enumerate(
        zip(copies.items(), standings, strict=True), 1
    ):
        entry = {"student": name, **_file_of(essay)}
        if isinstance(standing, InputError):
            skipped.append({"student": name, "name": entry["name"], "cause": str(standing)})
        else:
            essays.append({**entry, "others": others[name], **standing})
        on_progress(done / len(copies))
    absent = of_absent(entered.absent, choices.profile)
    unplaced = [{"student": name, **unplaced_record(annotation)} for name, annotation in absent]
    return {"essays": essays, "skipped": skipped, "unplaced": unplaced}


def report_class(
    folders: list[Path],
    workspace: Path,
    choices: Choices,
    warn: Callable[[str], None],
    on_progress: Callable[[float], None],
) -> dict[str, object]:
    out = workspace / REPORT
    notes: list[str] = []
    report, failed = write_report(
        folders, out, None, choices, notes.append, lambda done, total: on_progress(done / total)
    )
    _warn_briefly(notes, warn)
    essays = sum(bool(row.page) for row in report.rows)
    return {"uri": (out / INDEX).as_uri(), "essays": essays, "failed": len(failed)}


def hand_back(
    folder: Path,
    workspace: Path,
    choices: Choices,
    warn: Callable[[str], None],
    on_progress: Callable[[float], None],
) -> dict[str, object]:
    """A copy of the newest draft of each submission, and of nothing else."""
    (entered, students), out = _entered(folder, workspace, choices, warn), workspace / FEEDBACK
    essays = [drafts[-1] for student in students.values() for drafts in student.submissions]
    unread = [
        file for s in students.values() for file in s.unread if file.failed or not s.submissions
    ]
    unread += (file for file in entered.skipped if file.failed)
    failures = [f"{file.name}: {file.cause}" for file in unread]
    copies, troubles = list[Path](), dict.fromkeys(absence_notes(entered, choices.profile))
    results = tagged(essays, choices, Format.DOCX, to_files=True)
    results = written(essays, results, Format.DOCX, out, copies.append)
    for done, (essay, result) in enumerate(zip(essays, results, strict=True), 1):
        if isinstance(result, InputError):
            failures.append(f"{essay.submission.name}: {result}")
        else:
            troubles |= {result[1]: None} if result[1] else {}
        on_progress(done / len(essays))
    for saved in remove_withdrawn(out, copies, None):
        warn(f"{saved} is out of date, but someone has edited it, so it is still there")
    for messages in (list(troubles), failures):
        _warn_briefly(messages, warn)
    return {"uri": out.as_uri(), "essays": len(copies), "failed": len(failures)}


def _entered(
    folder: Path, workspace: Path, choices: Choices, warn: Callable[[str], None]
) -> tuple[Class, dict[str, Student]]:
    """With its students under the names that the report gives them."""
    entered = enrol(folder, gather_class(folder, choices, warn, [workspace]))
    drafts = [(names_of([folder])[0], entered.students)]
    try:
        return entered, named_students(drafts, workspace / REPORT / ROSTER)[0]
    except InputError as error:
        warn(str(error))
        return entered, named_students(drafts, None)[0]


def _warn_briefly(messages: Sequence[str], warn: Callable[[str], None]) -> None:
    """An editor shows each warning in a box of its own, and the class's list has them all."""
    if messages := list(dict.fromkeys(messages)):
        more = len(messages) - _MOST_WARNINGS
        warn("; ".join(messages[:_MOST_WARNINGS]) + (f"; and {more} more" if more > 0 else ""))


def _file_of(essay: Essay) -> dict[str, str]:
    return {"name": essay.submission.name.as_posix(), "path": str(essay.submission.path)}


def _standing(choices: Choices, essay: Essay) -> dict[str, Any]:
    analysis = essay.tag(choices)[1]
    return {"text": analysis.text, **standing_of(analysis, essay.settings)}
