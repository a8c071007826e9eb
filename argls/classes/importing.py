"""Writes each essay as a file that an editor opens, and never over one that was edited."""

import os
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from argls.annotations.paths import is_there, key_of
from argls.annotations.register import (
    KnownDraft,
    KnownFile,
    Register,
    reading_register,
    writing_register,
)
from argls.annotations.signatures import digest_of, fingerprint_of, resemblance, signature_of
from argls.classes.adoption import NEARLY_THE_SAME, adopt
from argls.classes.essays import Essay, safely
from argls.classes.outputs import fitted
from argls.classes.students import RELATED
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
    """Only an enrolled essay has a draft for its import to stand for."""
    folder = _Folder(out, essays)
    for essay, content in zip(essays, safely(_content_of, essays), strict=True):
        try:
            yield content if isinstance(content, InputError) else folder.place(essay, content)
        except InputError as error:
            yield error
        except OSError as error:
            yield InputError(f"{error.filename}: {str(error.strerror).lower()}")
    # Something may have been said about an import after it was moved here.
    adopt()


def _content_of(essay: Essay) -> str:
    text, syntax, _, unread, _, has_footnotes = essay.read()
    if not text.strip():
        raise InputError(f"it holds no text: {unread[0].cause}" if unread else "it holds no text")
    return as_markdown(text, unread, has_footnotes) if syntax is Syntax.PLAIN else text


class _Folder:
    def __init__(self, out: Path, essays: Sequence[Essay]) -> None:
        self._out = out
        self._originals = {key_of(essay.submission.path) for essay in essays}
        self._present = {essay.draft.number for essay in essays if essay.draft}

    def place(self, essay: Essay, text: str) -> Imported:
        if not (draft := essay.draft):
            raise InputError("it has just changed: try again")
        with reading_register() as register:
            target, outcome = self._choose(essay, draft, text, register)
        if key_of(target) == key_of(essay.submission.path):
            return Imported(target, outcome)
        if outcome is Outcome.WRITTEN:
            write_file(target, text.encode())
        name = target.relative_to(self._out).as_posix()
        now = fingerprint_of(read_text(target) if outcome is Outcome.KEPT else text)
        file = KnownFile(key_of(target), name, True, draft.number, digest_of(text.encode()), now)
        with writing_register() as register:
            register.add_file(file)
        return Imported(target, outcome)

    def _choose(
        self, essay: Essay, draft: KnownDraft, text: str, register: Register
    ) -> tuple[Path, Outcome]:
        imports = [file for file in register.files_of(draft.submission) if file.imported]
        own = (self._out / file.name for file in imports if file.draft == draft.number)
        for target in chain(filter(os.path.lexists, own), self._names(essay)):
            if (key := key_of(target)) == key_of(essay.submission.path):
                return target, Outcome.UNCHANGED
            if not os.path.lexists(target):
                break
            if key in self._originals or not target.is_file():
                continue
            there, known = target.read_bytes(), register.file_at(key)
            named = [file for file in imports if self._out / file.name == target]
            if there == text.encode() and (named or not known or known.draft not in self._present):
                return target, Outcome.UNCHANGED
            if not (origin := _origin_of(target, named, essay, draft, text, register)):
                continue
            number, as_written = origin[0], origin[1] == digest_of(there)
            if number == draft.number and not as_written:
                return target, Outcome.KEPT
            if as_written and (number == draft.number or number not in self._present):
                break
        return target, Outcome.WRITTEN

    def _names(self, essay: Essay) -> Iterator[Path]:
        """essay.md; then, if that is another's, essay.docx.md, essay.docx-2.md and so on."""
        source = essay.submission.name
        ending = ".tex" if syntax_of(source) is Syntax.LATEX else ".md"
        for stem in chain((source.stem, source.name), (f"{source.name}-{n}" for n in count(2))):
            yield fitted(self._out, source.with_name(stem + ending), ending, essay.student)


def _origin_of(
    target: Path,
    named: Sequence[KnownFile],
    essay: Essay,
    draft: KnownDraft,
    content: str,
    register: Register,
) -> tuple[int, bytes | None] | None:
    """If it is an import of this submission: of which draft, and the digest of what was written.

    `named` are the submission's imports of this name, in any folder. The folder may have moved.
    """
    key = key_of(target)
    if here := next((file for file in named if file.path == key), None):
        return here.draft, here.digest
    try:
        text = read_text(target)
    except InputError:
        return None
    fingerprint, signature = fingerprint_of(text), signature_of(read_prose(text, syntax_of(target)))
    known, old = register.file_at(key), register.old_import(key)
    for file in reversed(named):
        if file.fingerprint == fingerprint:
            return file.draft, file.digest
    for file in () if known else reversed(named):
        if resemblance(register.draft(file.draft).signature, signature) >= RELATED:
            return file.draft, file.digest
    # Format 1 did not know which draft an import stood for.
    linked = old and old[0] == key_of(essay.submission.path)
    if old and linked and old[1] == digest_of(target.read_bytes()):
        return draft.number, old[1]
    resubmitted = old and linked and old[1] not in (None, digest_of(content.encode()))
    least = RELATED if old and linked and old[1] else NEARLY_THE_SAME
    free = linked or not (known or (old and is_there(old[0])))
    if free and not resubmitted and resemblance(draft.signature, signature) >= least:
        return draft.number, None
    return None
