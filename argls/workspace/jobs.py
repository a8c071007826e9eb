"""Long work, done in a process of its own at low priority, so that it can be ended at any time.

The job goes to that process, and its news come back, as pickles. The process ends when its stdin
closes, however its parent ends.
"""

import asyncio
import os
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar, cast

from argls.errors import ArglsError

Result = TypeVar("Result")
OnNote = Callable[[str], None]
OnProgress = Callable[[float], None]
"""Hears the share that is done, from 0 to 1."""

_LOW_PRIORITY = 15
_HEADER = 8


class JobKind(StrEnum):
    ADAPT = "adapt"
    CLASS = "class"
    PARSE = "parse"


@dataclass(frozen=True)
class Job(Generic[Result]):
    kind: JobKind
    title: str
    work: Callable[[OnNote, OnProgress], Result]
    """A function of some module, or a `partial` of one, since it is pickled."""
    clean_up: Callable[[], None] | None = None
    """Removes what the work leaves behind if it is ended halfway."""

    async def run(self, on_note: OnNote, on_progress: OnProgress) -> Result:
        # Both keep the working folder, which may hold students' files, off the import path. With
        # -I, the job passes over the user's own packages, as the server then does.
        isolation = "-I" if sys.flags.isolated else "-P"
        program = [sys.executable, isolation, "-c", f"from {__name__} import main; main()"]
        pipe, nowhere = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
        # Its stderr is dropped, since a traceback might quote an essay.
        process = await asyncio.create_subprocess_exec(
            *program, stdin=pipe, stdout=pipe, stderr=nowhere
        )
        assert process.stdin and process.stdout
        try:
            process.stdin.write(pickle.dumps(self))
            while True:
                size = int.from_bytes(await process.stdout.readexactly(_HEADER))
                match pickle.loads(await process.stdout.readexactly(size)):
                    case "result", result:
                        return cast(Result, result)
                    case "error", error:
                        raise error
                    case "progress", share:
                        on_progress(share)
                    case "note", note:
                        on_note(note)
        except asyncio.IncompleteReadError:
            raise ArglsError("the work ended unexpectedly") from None
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            process.stdin.close()
            if self.clean_up:
                await process.wait()
                await asyncio.to_thread(self.clean_up)


def main() -> None:
    lifeline, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Native libraries can hang on Windows if they are imported while stdin is being read.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # What a library prints must not get among the news.
    os.dup2(2, 1)
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_LOW_PRIORITY)
    job: Job[object] = pickle.load(lifeline)

    def send(*news: object) -> None:
        body = pickle.dumps(news)
        outgoing.write(len(body).to_bytes(_HEADER) + body)
        outgoing.flush()

    def end_with_parent() -> None:
        try:
            os.read(lifeline.fileno(), 1)
            if job.clean_up:
                job.clean_up()
        finally:
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    try:
        send("result", job.work(lambda n: send("note", n), lambda s: send("progress", s)))
    except ArglsError as error:
        send("error", error)
    except OSError as error:
        send("error", ArglsError(str(error)))
