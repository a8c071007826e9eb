"""`argls.writeAssignment` gives a folder the file that a teacher fills in."""

import asyncio

from argls.assignment_file import start_assignment
from argls.server.arguments import Arguments, folder_of
from argls.server.session import Session


def register(session: Session) -> None:
    async def write(arguments: Arguments) -> dict[str, str]:
        folder = folder_of(arguments.get("folder"), "folder")
        path = await asyncio.to_thread(start_assignment, folder)
        return {"uri": path.as_uri()}

    session.commands["argls.writeAssignment"] = write
