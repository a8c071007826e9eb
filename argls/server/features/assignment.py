"""`argls.writeAssignment` gives a folder the file that a teacher fills in."""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pygls.exceptions import JsonRpcInvalidParams
from pygls.uris import to_fs_path

from argls.assignment_file import start_assignment
from argls.server.session import Session


def register(session: Session) -> None:
    async def write(argument: Mapping[str, Any]) -> dict[str, str]:
        uri = argument.get("folder")
        if not (isinstance(uri, str) and (folder := to_fs_path(uri))):
            raise JsonRpcInvalidParams('"folder" must be a file: URI.')
        path = await asyncio.to_thread(start_assignment, Path(folder).absolute())
        return {"uri": path.as_uri()}

    session.commands["argls.writeAssignment"] = write
