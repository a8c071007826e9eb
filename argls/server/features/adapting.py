"""Runs `argls adapt` in a process of its own, with progress that can be cancelled."""

import asyncio
import json
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any
from uuid import uuid4

from lsprotocol import types

from argls.errors import ArglsError
from argls.server.session import Session


class _Adapting:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._running = asyncio.Lock()

    async def adapt(self, _: Mapping[str, Any]) -> dict[str, object]:
        if self._running.locked():
            raise ArglsError("the model is already being adapted")
        async with self._running:
            if not self._session.can("window.work_done_progress"):
                return await self._run(lambda share: None)
            progress, token = self._session.server.work_done_progress, uuid4().hex
            await progress.create_async(token)
            progress.begin(
                token, types.WorkDoneProgressBegin("Adapting argls", cancellable=True, percentage=0)
            )
            work = asyncio.create_task(
                self._run(
                    lambda share: progress.report(
                        token, types.WorkDoneProgressReport(percentage=round(100 * share))
                    )
                )
            )
            progress.tokens[token].add_done_callback(lambda _: work.cancel())
            try:
                return await work
            finally:
                progress.end(token, types.WorkDoneProgressEnd())
                progress.tokens.pop(token, None)

    async def roll_back(self, _: Mapping[str, Any]) -> dict[str, object]:
        if self._running.locked():
            raise ArglsError("the model is being adapted; cancel that first")
        return await self._run(lambda share: None, "--rollback")

    async def _run(self, tell: Callable[[float], None], *options: str) -> dict[str, object]:
        profile = f"--profile={self._session.editor_settings.profile}"
        # -P keeps the working folder, which may hold students' files, off the import path.
        command = [sys.executable, "-P", "-m", "argls", "adapt", "--for-editor", profile, *options]
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, stderr=pipe
        )
        assert process.stdout and process.stderr
        complaints = asyncio.create_task(process.stderr.read())
        try:
            outcome: dict[str, Any] = {}
            async for line in process.stdout:
                outcome = json.loads(line)
                if "progress" in outcome:
                    tell(outcome["progress"])
            if await process.wait():
                last = (await complaints).decode(errors="replace").strip().rpartition("\n")[2]
                raise ArglsError(last.removeprefix("argls: ") or "adapting was stopped")
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        self._session.show(outcome["message"], types.MessageType.Info)
        self._session.refresh_all()
        return outcome


def register(session: Session) -> None:
    adapting = _Adapting(session)
    session.commands |= {"argls.adapt": adapting.adapt, "argls.rollBack": adapting.roll_back}
