"""The files for which the user has switched argls on or off.

Each has a small file of its own, named by a hash of its path, so that two editors never contend.
"""

import json
from contextlib import suppress
from itertools import islice
from pathlib import Path

from argls.annotations.paths import key_of
from argls.annotations.signatures import digest_of
from argls.folders import data_folder
from argls.prose.files import write_file

FORMAT = 1
_MOST_MOVED = 2000


def switch_of(path: Path | None) -> bool | None:
    with suppress(OSError, ValueError):
        match path and json.loads(_file_for(path).read_bytes()):
            case {"format": format, "enabled": bool(enabled)} if format == FORMAT:
                return enabled
    return None


def remember_switch(path: Path, enabled: bool | None) -> None:
    if enabled is None:
        _file_for(path).unlink(missing_ok=True)
    else:
        write_file(_file_for(path), json.dumps({"format": FORMAT, "enabled": enabled}).encode())


def move_switches(old: Path, new: Path) -> None:
    """After a file or a folder was renamed."""
    for path in (new, *islice(new.rglob("*"), _MOST_MOVED)):
        if (enabled := switch_of(before := old / path.relative_to(new))) is not None:
            remember_switch(before, None)
            remember_switch(path, enabled)


def _file_for(path: Path) -> Path:
    return data_folder() / "switches" / f"{digest_of(key_of(path)).hex()[:32]}.json"
