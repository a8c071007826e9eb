"""Paths as they are stored and compared, and whether a file can be another one, moved."""

import filecmp
import os
import re
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path, PurePath
from uuid import uuid4

_BUFFER = re.compile(r"<unsaved>(?:(\d+)-)?")
_closed_buffers: set[str] = set()


def buffer_path() -> Path:
    """Stands in for the path of an unsaved buffer while it is open."""
    return Path(f"<unsaved>{os.getpid()}-{uuid4().hex}")


def close_buffer(path: Path) -> None:
    """Holds at once in this process. Others learn of it from the store."""
    _closed_buffers.add(str(path))


def key_of(path: PurePath) -> bytes:
    if _BUFFER.match(str(path)):
        return os.fsencode(path)
    return respelled(os.fsencode(os.path.normcase(os.path.realpath(path))))


def respelled(key: bytes) -> bytes:
    """macOS alone takes the two spellings of an accent for one file."""
    if sys.platform == "darwin":
        return os.fsencode(unicodedata.normalize("NFC", os.fsdecode(key)))
    return key


def path_of(key: bytes | None) -> Path | None:
    """None for a buffer that was never saved."""
    return Path(name) if key and not _BUFFER.match(name := os.fsdecode(key)) else None


def is_there(key: bytes) -> bool:
    """An essay in an archive is there while the archive is, and a buffer while its server runs."""
    if buffer := _BUFFER.match(name := os.fsdecode(key)):
        import psutil

        return name not in _closed_buffers and bool(buffer[1]) and psutil.pid_exists(int(buffer[1]))
    return os.path.exists(name) or is_in_archive(key)


def is_in_archive(key: bytes) -> bool:
    return any(map(os.path.isfile, Path(os.fsdecode(key)).parents))


def is_under(key: bytes, root: bytes) -> bool:
    return Path(os.fsdecode(key)).is_relative_to(os.fsdecode(root))


def is_same_file(one: bytes, other: bytes) -> bool:
    """On a disk that ignores case, a file's old name still exists after a change of case."""
    with suppress(OSError):
        return one.lower() == other.lower() and os.path.samefile(one, other)
    return False


def shared_ending(one: PurePath, other: PurePath) -> int:
    """How many last steps two paths have in common."""
    pairs = zip(reversed(one.parts), reversed(other.parts), strict=False)
    same = [_folded(a) == _folded(b) for a, b in pairs]
    return [*same, False].index(False)


def has_no_rival(old: Path, new: Path) -> bool:
    """Whether `new` is the only file around it that `old` may have become.

    After `class` is renamed, `class/ann/essay.md` is not `moved/bob/essay.md` whatever they hold,
    since there is a `moved/ann/essay.md`.
    """
    for steps in range(shared_ending(old, new) + 1, min(len(old.parts), len(new.parts))):
        rival = new.parents[steps - 1].joinpath(*old.parts[-steps:])
        if os.path.exists(rival) and not is_same_file(os.fsencode(rival), os.fsencode(new)):
            return False
    with suppress(OSError):
        if old.name != new.name:
            beside = (f for f in new.parent.iterdir() if f.suffix == new.suffix and f != new)
            return not any(filecmp.cmp(other, new, shallow=False) for other in beside)
    return True


def _folded(step: str) -> str:
    return unicodedata.normalize("NFC", step).casefold()
