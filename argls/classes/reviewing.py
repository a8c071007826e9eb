"""A class in an editor: its imports with the model's doubts, and its copies to hand back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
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
from argls.errors import InputError, Warn
from argls.reports.formats import Format
from argls.reports.phrases import one_line
from argls.reports.records import standing_of
from argls.reports.unplaced import unplaced_record
from argls.submissions.finding import Submission

IMPORTS, REPORT, FEEDBACK = "essays", "report", "feedback"
_MOST_WARNINGS = 3

OnProgress = Callable[[float], None]


@dataclass(frozen=True)
class ClassFolder:
    """Its public methods are the work of jobs."""

    folder: Path
    workspace: Path
    """Where all that is written for it goes."""
    choices: Choices

    def open(self, warn: Warn, on_progress: OnProgress) -> dict[str, Any]:
        """Each student is one of `essays`, or else is named by one of `skipped`."""
        (entered, students), choices = self._entered(warn), self.choices
        for note in displacement_notes(entered, choices.profile):
            warn(note)
        drafts = [
            essay for student in students.values() for own in student.submissions for essay in own
        ]
        results = import_essays(drafts, self.workspace / IMPORTS)
        imports = dict(zip((essay.submission for essay in drafts), results, strict=True))
        skipped = [_skipped(file.name, file.cause) for file in entered.skipped]
        copies, others = {}, {}
        for name, student in students.items():
            unread, files = [_skipped(file.name, file.cause) for file in student.unread], []
            for essay in (essay for drafts in student.submissions for essay in reversed(drafts)):
                source = essay.submission
                if isinstance(result := imports[source], InputError):
                    unread.append(_skipped(source.name.as_posix(), str(result)))
                else:
                    files.append(replace(essay, submission=Submission(result.path, source.name)))
            if files:
                settings = choices.settings_in(files[0].submission.path.parent, warn)
                copies[name] = replace(files[0], settings=settings)
                others[name] = [_file_of(essay) for essay in files[1:]]
            else:
                unread[0]["student"] = one_line(name)
            skipped += unread
        essays, work = [], partial(_standing, choices.for_count(len(copies)))
        standings = zip(copies, in_workers(work, [*copies.values()]), strict=True)
        for done, (name, standing) in enumerate(standings, 1):
            file = _file_of(copies[name])
            if isinstance(standing, InputError):
                skipped.append({"student": one_line(name), **_skipped(file["name"], str(standing))})
            else:
                essays.append({**file, "student": name, "others": others[name], **standing})
            on_progress(done / len(copies))
        absent = of_absent(entered.absent, choices.profile)
        unplaced = [{"student": one_line(name), **unplaced_record(item)} for name, item in absent]
        return {"essays": essays, "skipped": skipped, "unplaced": unplaced}

    def report(
        self, earlier: Sequence[Path], warn: Warn, on_progress: OnProgress
    ) -> dict[str, object]:
        folders, out, notes = [*earlier, self.folder], self.workspace / REPORT, list[str]()
        report, failed = write_report(
            folders, out, None, self.choices, notes.append, lambda n, total: on_progress(n / total)
        )
        _warn_briefly(notes, warn)
        essays = sum(bool(row.page) for row in report.rows)
        return {"uri": (out / INDEX).as_uri(), "essays": essays, "failed": len(failed)}

    def hand_back(self, warn: Warn, on_progress: OnProgress) -> dict[str, object]:
        """A copy of the newest draft of each submission, and of nothing else."""
        (entered, students), out = self._entered(warn), self.workspace / FEEDBACK
        essays = [drafts[-1] for student in students.values() for drafts in student.submissions]
        unread = [f for s in students.values() for f in s.unread if f.failed or not s.submissions]
        unread += (file for file in entered.skipped if file.failed)
        failures = [f"{file.name}: {file.cause}" for file in unread]
        copies, troubles = list[Path](), list(absence_notes(entered, self.choices.profile))
        results = tagged(essays, self.choices, Format.DOCX, to_files=True)
        results = written(essays, results, Format.DOCX, out, copies.append)
        for done, (essay, result) in enumerate(zip(essays, results, strict=True), 1):
            if isinstance(result, InputError):
                failures.append(f"{essay.submission.name}: {result}")
            elif warning := result[1]:
                troubles.append(warning)
            on_progress(done / len(essays))
        for saved in remove_withdrawn(out, copies, None):
            warn(f"{saved} is out of date, but someone has edited it, so it is still there")
        _warn_briefly(troubles, warn)
        _warn_briefly(failures, warn)
        return {"uri": out.as_uri(), "essays": len(copies), "failed": len(failures)}

    def _entered(self, warn: Warn) -> tuple[Class, dict[str, Student]]:
        """With its students under the names that the report gives them."""
        found = gather_class(self.folder, self.choices, warn, [self.workspace])
        entered = enrol(self.folder, found)
        drafts = [(names_of([self.folder])[0], entered.students)]
        try:
            return entered, named_students(drafts, self.workspace / REPORT / ROSTER)[0]
        except InputError as error:
            warn(str(error))
            return entered, named_students(drafts, None)[0]


def _warn_briefly(messages: Sequence[str], warn: Warn) -> None:
    """An editor shows each warning in a box of its own, and the class's list has them all."""
    if messages := list(dict.fromkeys(messages)):
        more = len(messages) - _MOST_WARNINGS
        warn("; ".join(messages[:_MOST_WARNINGS]) + (f"; and {more} more" if more > 0 else ""))


def _skipped(name: str, cause: str) -> dict[str, str]:
    return {"name": one_line(name), "cause": one_line(cause)}


def _file_of(essay: Essay) -> dict[str, str]:
    source = essay.submission
    return {"uri": source.path.as_uri(), "name": one_line(source.name.as_posix())}


def _standing(choices: Choices, essay: Essay) -> dict[str, Any]:
    """With the path and the text, which the server needs and does not pass on."""
    analysis, path = essay.tag(choices)[1], essay.submission.path
    return {"path": path, "text": analysis.text, **standing_of(analysis, essay.settings)}
