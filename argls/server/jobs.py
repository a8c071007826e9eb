"""Runs a job with progress that the client can cancel."""

import asyncio
from uuid import uuid4

from lsprotocol import types

from argls.server.session import Session
from argls.workspace.jobs import Job, Result


async def run_job(session: Session, job: Job[Result]) -> Result:
    if not session.can("window.work_done_progress"):
        return await job.run(session.inform, lambda share: None)
    # Progress has no field for what it is about, so its token tells the client.
    progress, token = session.server.work_done_progress, f"{job.kind}:{uuid4().hex}"
    await progress.create_async(token)
    progress.begin(token, types.WorkDoneProgressBegin(job.title, cancellable=True, percentage=0))

    def on_progress(share: float) -> None:
        progress.report(token, types.WorkDoneProgressReport(percentage=round(100 * share)))

    work = asyncio.create_task(job.run(session.inform, on_progress))
    progress.tokens[token].add_done_callback(lambda _: work.cancel())
    try:
        return await work
    finally:
        progress.end(token, types.WorkDoneProgressEnd())
