"""The files for which the user has switched argls on or off.

Each has a small file of its own, named by a hash of its path, so that two editors never contend.
"""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from argls.folders import data_folder
from argls.prose.files import write_file

FORMAT = 1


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


def _file_for(path: Path) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(path)))).hexdigest()
    return data_folder() / "switches" / f"{name[:32]}.json"
