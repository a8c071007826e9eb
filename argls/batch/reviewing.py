"""Opens a class for review: imports it, and finds where the model is unsure in each essay."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from argls.batch.essays import Choices, Essay, gather
from argls.batch.importing import import_essays
from argls.batch.workers import in_workers
from argls.errors import InputError
from argls.reports.records import standing_of
from argls.submissions.finding import Submission


def open_class(
    folder: Path,
    workspace: Path,
    choices: Choices,
    warn: Callable[[str], None],
    tell: Callable[[float], None],
) -> dict[str, Any]:
    if not os.path.exists(folder):
        raise InputError(f"{folder}: no such file or directory")
    found = gather(folder, choices, warn, [workspace])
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


def _standing(choices: Choices, essay: Essay) -> dict[str, Any]:
    analysis = essay.tag(choices)[1]
    return {"text": analysis.text, **standing_of(analysis, essay.settings)}
