"""A class in an editor: its imports with the model's doubts, and its copies to hand back."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from argls.classes.essays import Choices, Essay, gather_class
from argls.classes.importing import import_essays
from argls.classes.results import tagged, written
from argls.classes.workers import in_workers
from argls.errors import InputError
from argls.reports.formats import Format
from argls.reports.records import standing_of
from argls.submissions.finding import Submission


def open_class(
    folder: Path,
    workspace: Path,
    choices: Choices,
    warn: Callable[[str], None],
    tell: Callable[[float], None],
) -> dict[str, Any]:
    found = gather_class(folder, choices, warn, [workspace])
    skipped = [{"name": item.name, "cause": item.cause} for item in found.skipped]
    copies = []
    for essay, result in zip(found.essays, import_essays(found.essays, workspace), strict=True):
        name = essay.submission.name
        if isinstance(result, InputError):
            skipped.append({"name": name.as_posix(), "cause": str(result)})
        else:
            settings = choices.settings_in(result.path.parent, warn)
            copies.append(
                replace(essay, submission=Submission(result.path, name), settings=settings)
            )
    essays = []
    standings = in_workers(partial(_standing, choices.for_count(len(copies))), copies)
    for done, (essay, standing) in enumerate(zip(copies, standings, strict=True), 1):
        name, path = essay.submission.name, essay.submission.path
        if isinstance(standing, InputError):
            skipped.append({"name": name.as_posix(), "cause": str(standing)})
        else:
            essays.append({"name": name.as_posix(), "path": str(path), **standing})
        tell(done / len(copies))
    return {"essays": essays, "skipped": skipped}


def report_class(
    folders: list[Path],
    out: Path,
    choices: Choices,
    warn: Callable[[str], None],
    on_progress: Callable[[float], None],
) -> dict[str, object]:
    from argls.classes.reporting import INDEX, write_report

    report, failed = write_report(
        folders, out, None, choices, warn, lambda done, total: on_progress(done / total)
    )
    return {"uri": (out / INDEX).as_uri(), "essays": len(report.rows), "failed": len(failed)}


def hand_back(
    folder: Path,
    out: Path,
    choices: Choices,
    warn: Callable[[str], None],
    tell: Callable[[float], None],
) -> tuple[int, int]:
    """How many copies were written, and how many essays got none."""
    found = gather_class(folder, choices, warn, [out])
    failures = [f"{item.name}: {item.cause}" for item in found.skipped if item.failed]
    copies, troubles = 0, dict[str, None]()
    results = tagged(found.essays, choices, Format.DOCX, to_files=True)
    results = written(found.essays, results, Format.DOCX, out)
    for done, (essay, result) in enumerate(zip(found.essays, results, strict=True), 1):
        if isinstance(result, InputError):
            failures.append(f"{essay.submission.name}: {result}")
        else:
            troubles |= {result[1]: None} if result[1] else {}
            copies += 1
        tell(done / len(found.essays))
    for message in filter(None, ("; ".join(troubles), "; ".join(failures))):
        warn(message)
    return copies, len(failures)


def _standing(choices: Choices, essay: Essay) -> dict[str, Any]:
    analysis = essay.tag(choices)[1]
    return {"text": analysis.text, **standing_of(analysis, essay.settings)}
