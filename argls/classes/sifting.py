"""Tells what students handed in from what a platform adds, and from what argls itself wrote."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PurePath
from zipfile import BadZipFile, ZipFile

from argls.annotations.paths import is_there, is_under, key_of, shared_ending
from argls.annotations.register import KnownFile, Register, reading_register
from argls.annotations.signatures import digest_of
from argls.classes.outputs import COPY_ENDING
from argls.classes.platforms import is_unsubmitted, named_by_platform
from argls.errors import InputError
from argls.prose.files import decode
from argls.reports.formats import UNTOUCHED
from argls.submissions.extraction import WEB_PAGES
from argls.submissions.finding import Skipped, Submission
from argls.submissions.receipts import is_receipt, read_receipt

_OWN_PAGE = re.compile(rb'<meta name="generator" content="argls">')
_NUMBERED_COPY = re.compile(r"(?:-\d+)?\.argls$")


def sift(
    root: Path, found: Sequence[Submission | Skipped]
) -> tuple[list[Submission], list[Skipped], dict[PurePath, tuple[str, str]]]:
    """The essays, the other files, and the student that each of Blackboard's receipts names."""
    essays = [item for item in found if isinstance(item, Submission)]
    if [essay.path for essay in essays] == [root]:
        return essays, [], {}
    names = [PurePath(item.name) for item in found]
    platform = dict(zip(names, named_by_platform(names, {}), strict=True))
    attempts = {(n.id, n.attempt) for name, n in platform.items() if n and not is_receipt(name)}
    originals = {e.name.stem for e in essays if not e.name.name.endswith(COPY_ENDING)}
    kept, skipped, receipts = [], [], dict[PurePath, tuple[str, str]]()
    with reading_register() as register:
        for item, name in zip(found, names, strict=True):
            named, cause = platform[name], None
            if is_unsubmitted(name):
                cause = "it has not been handed in"
            elif isinstance(item, Skipped):
                skipped.append(item)
                continue
            elif is_receipt(name) and named:
                with suppress(InputError):
                    receipt = read_receipt(decode(item.read_bytes()))
                    receipts |= {name: receipt.student} if receipt.student else {}
                    if not receipt.typed and (named.id, named.attempt) in attempts:
                        cause = "it is the platform's receipt for another file"
            elif name.name == "index.html" and not named and attempts:
                cause = "it is the platform's list of submissions"
            elif _is_page(item) or _is_import(item, root, register):
                continue
            elif name.name.endswith(COPY_ENDING) and _is_copy(
                item, bool(named), originals, register
            ):
                cause = "it is a copy that argls wrote to hand back"
            if cause:
                skipped.append(Skipped(str(name), cause, failed=False, handed_in=False))
            elif isinstance(item, Submission):
                kept.append(item)
    return kept, skipped, receipts


def _is_page(file: Submission) -> bool:
    with suppress(InputError):
        return file.name.suffix in WEB_PAGES and bool(_OWN_PAGE.search(file.read_bytes(), 0, 300))
    return False


def _is_import(file: Submission, root: Path, register: Register) -> bool:
    """Of an essay under the same root. A folder that holds only imports is read as their class."""
    key = key_of(file.path)
    if old := register.old_import(key):
        return is_under(old[0], key_of(root)) and is_there(old[0])
    if known := register.file_at(key):
        return known.imported and _has_original_under(key_of(root), known, register)
    with suppress(InputError):
        # The class may have been moved, with its imports.
        moved = file.name.suffix in (".md", ".tex") and digest_of(file.read_bytes())
        for known in register.files_with(digest=moved) if moved else ():
            path, steps = Path(os.fsdecode(known.path)), len(file.name.parts)
            if known.imported and shared_ending(path, file.name) == steps < len(path.parts):
                return _has_original_under(key_of(path.parents[steps - 1]), known, register)
    return False


def _has_original_under(root: bytes, copy: KnownFile, register: Register) -> bool:
    files = register.files_of(register.draft(copy.draft).submission)
    return any(is_under(file.path, root) for file in files if not file.imported)


def _is_copy(file: Submission, named: bool, originals: set[str], register: Register) -> bool:
    """One that a student has written in and handed in again is that student's next draft."""
    stem = file.name.stem
    original = _NUMBERED_COPY.sub("", stem) in originals or stem.removesuffix(".argls") in originals
    written_here = register.has_written(key_of(file.path))
    with suppress(InputError, BadZipFile), ZipFile(BytesIO(file.read_bytes())) as package:
        if package.comment == UNTOUCHED:
            loose = not (named or file.name.parent.name)
            return bool(originals) and (original or written_here or loose)
    beside = file.path.with_name(file.name.name.removesuffix(COPY_ENDING) + ".docx")
    return written_here and bool(originals) and not beside.exists()
