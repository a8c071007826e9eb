"""The files that argls writes for a class. It knows its own by their hashes."""

import os
import re
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path, PurePath
from zipfile import BadZipFile, ZipFile

from argls.annotations.paths import key_of
from argls.annotations.register import reading_register, writing_register
from argls.annotations.signatures import digest_of
from argls.prose.files import write_file
from argls.reports.formats import UNTOUCHED

COPY_ENDING = ".argls.docx"
LONGEST_PATH = 259
"""Windows and Word open no longer one."""
_LONGEST_NAME_BYTES, _SHORTEST_NAME = 255, 12
# An archive may hold such a name, as a Mac allows it.
_NO_NAME_ON_WINDOWS = re.compile(
    r'[<>:"|?*\x00-\x1f]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)', re.IGNORECASE
)


def write_own(path: Path, content: bytes, class_id: str) -> None:
    # The hash goes first, so that there is no moment at which the file seems to be someone's.
    with writing_register() as register:
        register.add_output(digest_of(content), class_id, key_of(path))
    write_file(path, content)


def is_own(path: Path, looks_own: Callable[[Path], bool]) -> bool:
    """Whether it may be replaced. `looks_own` judges what another installation may have written."""
    if not os.path.lexists(path):
        return True
    with suppress(OSError), reading_register() as register:
        if not (content := path.read_bytes()) or register.writers_of(digest_of(content)):
            return True
        return not register.has_written(key_of(path)) and looks_own(path)
    return False


def is_untouched_copy(path: Path) -> bool:
    with suppress(OSError, BadZipFile), ZipFile(path) as package:
        return package.comment == UNTOUCHED
    return False


def remove_withdrawn(out: Path, current: Collection[Path], class_id: str | None) -> list[Path]:
    """Removes the other copies of this class, or of any. Returns those that someone has saved."""
    kept, saved = set(map(key_of, current)), []
    for path in [path for path in out.rglob(f"*{COPY_ENDING}") if key_of(path) not in kept]:
        with suppress(OSError):
            with reading_register() as register:
                writers = register.writers_of(digest_of(path.read_bytes()))
            if class_id in writers or (class_id is None and is_own(path, is_untouched_copy)):
                path.unlink()
                for folder in path.relative_to(out).parents[:-1]:
                    (out / folder).rmdir()
            elif class_id is None:
                saved.append(path)
    return saved


def fitted(out: Path, name: PurePath, ending: str, student: str) -> Path:
    """`out / name`; or, if that cannot be a path, a short name that starts with the student's."""
    room = LONGEST_PATH - len(os.path.abspath(out)) - 1
    too_long = len(str(name)) > room or len(os.fsencode(name.name)) > _LONGEST_NAME_BYTES
    forbidden = sys.platform == "win32" and any(map(_NO_NAME_ON_WINDOWS.search, name.parts))
    if not (too_long or forbidden):
        return out / name
    ending = f"~{digest_of(os.fsencode(name)).hex()[:6]}{ending}"
    start = "".join(c for c in student or name.name if c.isalnum() or c in " -_")
    return out / (start[: min(max(room - len(ending), _SHORTEST_NAME), 50)] + ending)
