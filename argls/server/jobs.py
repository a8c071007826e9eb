"""Runs long work as `argls job`, with progress that can be cancelled."""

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

_LONGEST_LINE = 1 << 30


async def run_job(session: Session, name: str, title: str, argument: Mapping[str, object]) -> Any:
    """The job gets the editor's settings too."""
    settings = session.editor_settings
    given = {
        "profile": settings.profile or "",
        "learning": settings.learning,
        "device": settings.device,
        "settings": session.editor_tables,
        **argument,
    }
    if not session.can("window.work_done_progress"):
        return await _run(session, name, given, lambda share: None)
    progress, token = session.server.work_done_progress, uuid4().hex
    await progress.create_async(token)
    progress.begin(token, types.WorkDoneProgressBegin(title, cancellable=True, percentage=0))

    def tell(share: float) -> None:
        progress.report(token, types.WorkDoneProgressReport(percentage=round(100 * share)))

    work = asyncio.create_task(_run(session, name, given, tell))
    progress.tokens[token].add_done_callback(lambda _: work.cancel())
    try:
        return await work
    finally:
        progress.end(token, types.WorkDoneProgressEnd())


async def _run(
    session: Session, name: str, argument: Mapping[str, object], tell: Callable[[float], None]
) -> Any:
    # -P keeps the working folder, which may hold students' files, off the import path.
    command, pipe = [sys.executable, "-P", "-m", "argls", "job", name], asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *command, stdin=pipe, stdout=pipe, stderr=pipe, limit=_LONGEST_LINE
    )
    assert process.stdin and process.stdout and process.stderr
    complaints = asyncio.create_task(process.stderr.read())
    try:
        process.stdin.write(json.dumps(argument).encode() + b"\n")
        async for line in process.stdout:
            match json.loads(line) if line.startswith(b'{"') else None:
                case {"result": result}:
                    return result
                case {"progress": share}:
                    tell(share)
                case {"note": note}:
                    session.show(note, types.MessageType.Info)
        last = (await complaints).decode(errors="replace").strip().rpartition("\n")[2]
        # Anything but our own message might quote an essay.
        raise ArglsError(last[7:] if last.startswith("argls: ") else "the work ended unexpectedly")
    finally:
        process.stdin.close()
        with suppress(ProcessLookupError):
            process.kill()
