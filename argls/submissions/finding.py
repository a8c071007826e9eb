"""Finds the essays in files, folders and a learning platform's archives. Nothing is unpacked."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePath
from zipfile import ZipFile, ZipInfo

from argls.errors import InputError
from argls.prose import SUFFIXES
from argls.prose.files import decode
from argls.submissions import WORKSPACE
from argls.submissions.extraction import (
    DOCUMENTS,
    LARGEST_FILE,
    TOO_LARGE,
    UNREADABLE,
    WEB_PAGES,
    Extract,
    extract,
)
from argls.submissions.receipts import is_receipt, read_receipt

MOST_ENTRIES, LARGEST_ARCHIVE = 10_000, 4_000_000_000
_KNOWN = frozenset({*SUFFIXES, *DOCUMENTS, *WEB_PAGES, *UNREADABLE})
# Hidden files, lock files, what tools leave about, and what argls itself wrote.
_PASSED_OVER = re.compile(
    r"\..*|~\$.*|__macosx|node_modules|thumbs\.db|desktop\.ini|argls\.toml|.*\.argls\.(?:txt|ann)"
    r"|.*\.(?:jsonl|argdown|xaif\.json)|gradebook(?: \(.*\))?\.csv|roster\.csv",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class Submission:
    path: Path
    """In an archive, the archive's path and then the name inside it."""
    name: PurePath
    """Relative to what was asked for, and never leading out of a folder."""
    archive: Path | None = None
    entry: int = 0

    @property
    def archive_steps(self) -> int:
        """How many first steps of its name stand for an archive that lies in a folder."""
        inside = self.path.relative_to(self.archive).parts if self.archive else self.name.parts
        return len(self.name.parts) - len(inside)

    def read(self) -> Extract:
        if is_receipt(self.path):
            typed = read_receipt(decode(self.read_bytes())).typed
            return extract(PurePath("typed.html"), typed.encode("utf-8-sig"))
        return extract(self.path, self.read_bytes())

    def read_bytes(self) -> bytes:
        try:
            if not self.archive:
                with self.path.open("rb") as file:
                    data = file.read(LARGEST_FILE + 1)
            else:
                archive = _opened(self.archive, self.archive.stat().st_mtime_ns)
                entry = archive.infolist()[self.entry]
                if entry.flag_bits & 1:
                    raise InputError("its archive is encrypted: unpack it with the password")
                with archive.open(entry) as member:
                    data = member.read(LARGEST_FILE + 1)
        except InputError:
            raise
        except OSError as error:
            raise InputError((error.strerror or str(error)).lower()) from error
        except Exception as error:  # Each kind of compression has its own errors.
            raise InputError("it is damaged in its archive: download that again") from error
        if len(data) > LARGEST_FILE:
            raise InputError(TOO_LARGE)
        return data


@dataclass(frozen=True)
class Skipped:
    name: str
    cause: str
    failed: bool = True
    """False for what was never meant to be an essay, such as a picture."""
    handed_in: bool = True
    """False for what is no student's, such as a platform's index."""
    archive_steps: int = 0


def find(root: Path, apart: Collection[Path] = ()) -> Iterator[Submission | Skipped]:
    """A file that is named outright is read whatever its name. It stays out of `apart`."""
    if not os.path.isdir(root):
        if root.suffix.lower() == ".zip":
            yield from _in_archive(root, PurePath())
        elif not root.name.startswith("~$"):
            yield Submission(root, PurePath(root.name))
        return
    unreadable: list[OSError] = []
    avoided = {os.path.realpath(folder) for folder in apart}
    for folder, folders, files in os.walk(root, onerror=unreadable.append):
        folders[:] = sorted(
            name
            for name in folders
            if not _PASSED_OVER.fullmatch(name) and name != WORKSPACE
            if os.path.realpath(Path(folder, name)) not in avoided
        )
        for path in sorted(Path(folder, n) for n in files if not _PASSED_OVER.fullmatch(n)):
            name = path.relative_to(root)
            if path.exists() and not path.is_file():
                # Opening a pipe would wait for ever.
                yield Skipped(str(name), "not a regular file", path.suffix.lower() in _KNOWN)
            elif path.suffix.lower() != ".zip":
                yield _sorted_out(Submission(path, name))
            else:
                inside = list(_in_archive(path, name.with_suffix("")))
                essays = [item for item in inside if isinstance(item, Submission)]
                if essays and all(_is_unpacked(essay, root) for essay in essays):
                    yield Skipped(str(name), "its files have been unpacked beside it", False, False)
                    yield from (
                        s
                        for s in inside
                        if isinstance(s, Skipped) and not os.path.exists(root / s.name)
                    )
                else:
                    yield from inside
        for link in filter(os.path.islink, (Path(folder, name) for name in folders)):
            cause = "it is a link to a folder: name that itself"
            yield Skipped(str(link.relative_to(root)), cause, handed_in=False)
    for error in unreadable:
        yield Skipped(os.path.relpath(error.filename, root), str(error.strerror).lower())


def _in_archive(path: Path, prefix: PurePath) -> Iterator[Submission | Skipped]:
    label = str(prefix.parent / path.name)
    try:
        with ZipFile(path) as archive:
            entries = archive.infolist()
    except OSError as error:
        yield Skipped(label, (error.strerror or str(error)).lower())
        return
    except Exception:  # Besides its own error, `zipfile` raises whatever a bad header causes.
        yield Skipped(label, "it is a damaged archive: download it again")
        return
    if len(entries) > MOST_ENTRIES or sum(e.file_size for e in entries) > LARGEST_ARCHIVE:
        yield Skipped(label, "too large: an archive may hold 10,000 files, and 4 GB when unpacked")
        return
    for index, entry in sorted(enumerate(entries), key=lambda pair: pair[1].filename):
        steps = [s for s in re.split(r"[/\\]", _name_of(entry)) if s not in ("", ".", "..")]
        if steps and not entry.is_dir() and not any(map(_PASSED_OVER.fullmatch, steps)):
            inside = PurePath(*(step.replace(":", "_") for step in steps))
            yield _sorted_out(Submission(path / inside, prefix / inside, path, index))


def _is_unpacked(essay: Submission, root: Path) -> bool:
    """A later download may have another file of the same name."""
    with suppress(InputError):
        return Submission(root / essay.name, essay.name).read_bytes() == essay.read_bytes()
    return False


def _name_of(entry: ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    with suppress(UnicodeError):
        return entry.filename.encode("cp437").decode()
    return entry.filename


def _sorted_out(submission: Submission) -> Submission | Skipped:
    if submission.name.suffix.lower() in _KNOWN:
        return submission
    cause, steps = "argls does not read this kind of file", submission.archive_steps
    return Skipped(str(submission.name), cause, failed=False, archive_steps=steps)


@lru_cache(maxsize=4)
def _opened(path: Path, modified: int) -> ZipFile:
    """Kept open, since opening reads the whole list of entries."""
    return ZipFile(path)
