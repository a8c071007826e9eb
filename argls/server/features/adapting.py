"""`argls adapt` as commands of the server."""

import asyncio
from collections.abc import Mapping
from typing import Any

from lsprotocol import types

from argls.errors import ArglsError
from argls.server.jobs import run_job
from argls.server.session import Command, Session


def register(session: Session) -> None:
    running = asyncio.Lock()

    def command(job: str, title: str) -> Command:
        async def run(_: Mapping[str, Any]) -> object:
            if running.locked():
                raise ArglsError("the model is already being adapted; wait, or cancel that")
            async with running:
                outcome = await run_job(session, job, title, {})
            session.show(outcome["message"], types.MessageType.Info)
            session.refresh_all()
            return outcome

        return run

    session.commands["argls.adapt"] = command("adapt", "Adapting argls")
    session.commands["argls.rollBack"] = command("roll-back", "Rolling argls back")
