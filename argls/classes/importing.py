"""Writes each essay as a file that an editor opens, and never over one that was edited."""

import os
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import NamedTuple

from argls.annotations import imports
from argls.annotations.identity import Sketches, is_stranger, sketch_of
from argls.classes.essays import Essay
from argls.classes.workers import in_workers
from argls.errors import InputError
from argls.prose import Syntax, read_prose, syntax_of
from argls.prose.files import read_text, write_file
from argls.submissions.markdown import as_markdown


class Outcome(StrEnum):
    WRITTEN = "written"
    UNCHANGED = "unchanged"
    KEPT = "kept, since it was edited"


class Imported(NamedTuple):
    path: Path
    outcome: Outcome


def import_essays(essays: Sequence[Essay], out: Path) -> Iterator[Imported | InputError]:
    originals = {imports.key_of(essay.submission.path) for essay in essays}
    for essay, content in zip(essays, in_workers(_content_of, essays), strict=True):
        try:
            yield (
                content
                if isinstance(content, InputError)
                else _place(essay, content, out, originals)
            )
        except InputError as error:
            yield error
        except OSError as error:
            yield InputError(f"{error.filename}: {str(error.strerror).lower()}")


def _content_of(essay: Essay) -> str:
    text, syntax, _, unread, _ = essay.read()
    if not text.strip():
        raise InputError(f"it holds no text: {unread[0].cause}" if unread else "it holds no text")
    return as_markdown(text, unread) if syntax is Syntax.PLAIN else text


def _place(essay: Essay, text: str, out: Path, originals: set[bytes]) -> Imported:
    source, content = essay.submission, text.encode()
    ending = ".tex" if syntax_of(source.name) is Syntax.LATEX else ".md"
    for copy in count():
        # essay.md; then, if that is another's, essay.docx.md, essay.docx-2.md and so on.
        name = source.name.name + f"-{copy}" * (copy > 1) if copy else source.name.stem
        target = out / source.name.with_name(name + ending)
        if imports.key_of(target) == imports.key_of(source.path):
            return Imported(target, Outcome.UNCHANGED)
        if not os.path.lexists(target):
            break
        if imports.key_of(target) not in originals and _is_its_import(target, source.path, text):
            there = target.read_bytes()
            if there == content:
                imports.record(target, source.path, content)
                return Imported(target, Outcome.UNCHANGED)
            if not imports.is_as_written(target, there):
                if not _is_like(target, text):
                    # The student has since handed in another essay under the same name.
                    continue
                imports.record(target, source.path, None)
                return Imported(target, Outcome.KEPT)
            break
    write_file(target, content)
    imports.record(target, source.path, content)
    return Imported(target, Outcome.WRITTEN)


def _is_its_import(target: Path, original: Path, text: str) -> bool:
    """By the record or, once the folders have been moved, by its content."""
    known = imports.original_of(target)
    if known == imports.key_of(original):
        return True
    return not (known and imports.is_there(known)) and _is_like(target, text, closely=True)


def _is_like(target: Path, text: str, *, closely: bool = False) -> bool:
    try:
        there = read_prose(read_text(target), syntax_of(target))
    except InputError:
        return False
    prose = read_prose(text, syntax_of(target))
    if closely:
        return bool(Sketches([(0, sketch_of(there))]).like(prose))
    return not is_stranger(sketch_of(there), prose)
