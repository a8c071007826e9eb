"""`argls adapt` as commands of the server."""

import asyncio
from collections.abc import Callable
from functools import partial

from argls.errors import ArglsError
from argls.server.jobs import run_job
from argls.server.session import Session
from argls.workspace import adapting
from argls.workspace.jobs import Job, JobKind, OnNote, OnProgress

ADAPT, ROLL_BACK = "argls.adapt", "argls.rollBack"


def register(session: Session) -> None:
    running = asyncio.Lock()

    async def run(title: str, work: Callable[[OnNote, OnProgress], adapting.Outcome]) -> object:
        if running.locked():
            raise ArglsError("the model is already being adapted; wait, or cancel that")
        async with running:
            outcome = await run_job(session, Job(JobKind.ADAPT, title, work))
        session.inform(outcome.message)
        session.refresh_all()
        return {"message": outcome.message, "live": outcome.live}

    async def adapt(_: object) -> object:
        name, device = session.editor_settings.profile or "", session.editor_settings.device
        return await run("Adapting", partial(adapting.adapt, name, adapting.EPOCHS, device))

    async def roll_back(_: object) -> object:
        name = session.editor_settings.profile or ""
        return await run("Rolling back", partial(adapting.roll_back, name))

    session.commands |= {ADAPT: adapt, ROLL_BACK: roll_back}
