"""One result a document, in any format."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import cast

from argls.argument.analysis import Analysis
from argls.argument.elements import Element
from argls.argument.graph import Parse
from argls.classes.essays import Choices, Essay, origin_of, safely
from argls.classes.names import nfc
from argls.classes.outputs import COPY_ENDING, fitted, is_own, is_untouched_copy, write_own
from argls.classes.workers import in_workers
from argls.devices import Device
from argls.errors import InputError
from argls.prose.files import write_file
from argls.reports.formats import Format, Result
from argls.reports.records import record_of, record_of_parse
from argls.reports.unplaced import unplaced_phrase
from argls.reports.view import View
from argls.submissions.extraction import Extract

Output = View | list[bytes]
"""A view for the terminal to draw, or the contents of a format's files."""
Tagged = tuple[Output, str | None] | InputError
"""An essay's output, with any warning; or why there is none."""


def tagged(
    essays: Sequence[Essay], choices: Choices, format: Format, to_files: bool
) -> Iterator[Tagged]:
    choices = choices.for_count(len(essays))
    work = partial(_tag, choices, format, to_files, len(essays) > 1)
    if len(essays) == 1:
        return safely(work, essays)
    # Each process would need its own copy of CUDA.
    return in_workers(work, essays, alone=choices.device is Device.CUDA)


def output_of(
    essay: Essay,
    read: Extract,
    graph: Analysis | Parse,
    origin: str,
    format: Format,
    to_files: bool,
) -> Output:
    settings = essay.settings
    if not format.for_people:
        settings = replace(settings, elements=frozenset(Element))
    # A page that is handed on should not tell how the teacher's folders are named.
    view = View(
        str(essay) if format is Format.TEXT else essay.submission.name.name, graph, settings
    )
    if format is Format.TEXT and not to_files:
        return view
    record = {"schema": None, "path": str(essay), "text": graph.text}
    record |= record_of_parse(graph) if isinstance(graph, Parse) else record_of(graph)
    return Result(view, record, origin, read).files(format)


def written(
    essays: Sequence[Essay],
    results: Iterable[Tagged],
    format: Format,
    out: Path,
    on_written: Callable[[Path], None],
) -> Iterator[Tagged]:
    """Passes each result on once its files are written, or else says why they are not."""
    taken = {_key(essay.submission.path) for essay in essays}
    for essay, result in zip(essays, results, strict=True):
        try:
            if not isinstance(result, InputError):
                paths = _free_paths(essay, format, out, taken)
                for path, content in zip(paths, cast(list[bytes], result[0]), strict=True):
                    if format is Format.DOCX:
                        write_own(path, content, essay.class_id)
                    else:
                        write_file(path, content)
                    on_written(path)
        except InputError as error:
            result = error
        yield result


def _free_paths(essay: Essay, format: Format, out: Path, taken: set[str]) -> list[Path]:
    """Neither an input nor an earlier result of this run, nor a Word file that someone saved."""
    for copy in count(1):
        names = format.names(essay.submission.name, copy)
        word = format is Format.DOCX
        paths = [fitted(out, n, COPY_ENDING, essay.student) if word else out / n for n in names]
        if taken.isdisjoint(map(_key, paths)) and (not word or is_own(paths[0], is_untouched_copy)):
            break
    taken.update(map(_key, paths))
    return paths


def _key(path: Path) -> str:
    """Many disks ignore case."""
    return nfc(os.path.realpath(path)).casefold()


def _tag(
    choices: Choices, format: Format, to_files: bool, disk_cache: bool, essay: Essay
) -> tuple[Output, str | None]:
    read, analysis = essay.tag(choices, disk_cache=disk_cache)
    origin = origin_of(essay.settings, disk_cache=disk_cache) if format is Format.HTML else ""
    told = format.for_people and analysis.unplaced
    lost = told and f"{essay.student or essay}: {unplaced_phrase(analysis.unplaced)}"
    return output_of(
        essay, read, analysis, origin, format, to_files
    ), analysis.warning or lost or None
