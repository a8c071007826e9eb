"""One result a document, in any format."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import cast
from zipfile import BadZipFile, ZipFile

from argls.argument.elements import Element
from argls.classes.essays import Choices, Essay, origin_of
from argls.classes.workers import in_workers
from argls.devices import Device
from argls.errors import InputError
from argls.prose import SUFFIXES
from argls.prose.files import write_file
from argls.reports.formats import UNTOUCHED, Format, Result
from argls.reports.phrases import stale_phrase
from argls.reports.records import record_of
from argls.reports.view import View

Output = View | list[bytes]
"""A view for the terminal to draw, or the contents of a format's files."""
Tagged = tuple[Output, str | None] | InputError
"""An essay's output, with any warning; or why there is none."""


def tagged(
    essays: Sequence[Essay], choices: Choices, format: Format, to_files: bool
) -> Iterator[Tagged]:
    choices = choices.for_count(len(essays))
    work = partial(_tag, choices, format, to_files, len(essays) > 1)
    if len(essays) > 1 or any(e.submission.name.suffix.lower() not in SUFFIXES for e in essays):
        # Each process would need its own copy of CUDA.
        yield from in_workers(work, essays, *[1] * (choices.device is Device.CUDA))
        return
    for essay in essays:
        try:
            yield work(essay)
        except InputError as error:
            yield error


def output_of(result: Result, format: Format, to_files: bool) -> Output:
    return result.view if format is Format.TEXT and not to_files else result.files(format)


def written(
    essays: Sequence[Essay], results: Iterable[Tagged], format: Format, out: Path
) -> Iterator[Tagged]:
    """Passes each result on once its files are written, or else says why they are not."""
    taken = {_key(essay.submission.path) for essay in essays}
    for essay, result in zip(essays, results, strict=True):
        try:
            if not isinstance(result, InputError):
                paths = _free_paths(essay, format, out, taken)
                for path, content in zip(paths, cast(list[bytes], result[0]), strict=True):
                    write_file(path, content)
        except InputError as error:
            result = error
        yield result


def _free_paths(essay: Essay, format: Format, out: Path, taken: set[str]) -> list[Path]:
    """Neither an input nor an earlier result of this run, nor a Word file that someone saved."""
    for copy in count(1):
        paths = [out / name for name in format.names(essay.submission.name, copy)]
        if taken.isdisjoint(map(_key, paths)) and not _is_someones(paths[0]):
            break
    taken.update(map(_key, paths))
    return paths


def _is_someones(path: Path) -> bool:
    if path.suffix != ".docx" or not path.exists():
        return False
    with suppress(OSError, BadZipFile), ZipFile(path) as package:
        return package.comment != UNTOUCHED
    return True


def _key(path: Path) -> str:
    """Many disks ignore case."""
    return os.path.realpath(path).casefold()


def _tag(
    choices: Choices, format: Format, to_files: bool, disk_cache: bool, essay: Essay
) -> tuple[Output, str | None]:
    read, analysis = essay.tag(choices, disk_cache=disk_cache)
    settings = essay.settings
    if not format.for_people:
        settings = replace(settings, elements=frozenset(Element))
    # A page that is handed on should not tell how the teacher's folders are named.
    name = str(essay) if format is Format.TEXT else essay.submission.name.name
    result = Result(
        View(name, analysis, settings),
        {"schema": None, "path": str(essay), "text": analysis.text} | record_of(analysis),
        origin_of(settings, disk_cache=disk_cache) if format is Format.HTML else "",
        read,
    )
    lost = format is Format.DOCX and stale_phrase(analysis) and f"{essay}: {stale_phrase(analysis)}"
    return output_of(result, format, to_files), analysis.warning or lost or None
