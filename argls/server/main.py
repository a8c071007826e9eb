"""The server's process: its pipes, and its end."""

import asyncio
import gc
import json
import logging
import os
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, BinaryIO, NoReturn

from argls.analyzer import Analyzer
from argls.parallel import core_count

if TYPE_CHECKING:
    from argls.server.session import Session

_SECONDS_BETWEEN_LOOKS = 1.0


def serve_stdio(client: int | None) -> NoReturn:
    # A stray print, ours or a library's, would break the framing. So the protocol gets its own
    # descriptor, and the original one points at stderr.
    outgoing = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # On Windows, importing a native library such as torch can hang while stdin itself is read.
    incoming = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    # pygls logs whole messages, and so whole essays.
    logging.getLogger("pygls").setLevel(logging.CRITICAL + 1)
    # So that a request does not wait long for its turn while the tagger's thread runs Python.
    sys.setswitchinterval(0.001)
    # The model loads on one core while the protocol's types, which are as slow, load on another.
    worker = ThreadPoolExecutor(1, "argls-tagger")
    loading = worker.submit(Analyzer, wait_for_learning=False, threads=min(core_count(), 2))
    from pygls.io_ import StdoutWriter

    from argls.server.build import build_session

    session = build_session(worker, loading)
    session.protocol.set_writer(StdoutWriter(outgoing))
    gc.freeze()
    gc.enable()
    with suppress(KeyboardInterrupt, BrokenPipeError):
        asyncio.run(_run(session, incoming, client))
    # Nothing is left to save, and a normal exit would wait for the threads.
    os._exit(0)


async def _run(session: "Session", incoming: BinaryIO, client: int | None) -> None:
    loop = asyncio.get_running_loop()
    inbox: asyncio.Queue[object] = asyncio.Queue()

    def read() -> None:
        try:
            for message in _messages(incoming):
                loop.call_soon_threadsafe(inbox.put_nowait, message)
        finally:
            loop.call_soon_threadsafe(inbox.put_nowait, EOFError)

    async def dispatch() -> None:
        while (message := await inbox.get()) is not EOFError:
            session.protocol.receive(message)
            # A handler starts before the next message, so it sees the version that it was sent for.
            await asyncio.sleep(0)

    threading.Thread(target=read, daemon=True).start()
    duties = (dispatch(), session.documents.work(), _outlive_no_editor(session, client))
    tasks = [asyncio.create_task(duty) for duty in duties]
    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    done.pop().result()


def _messages(stream: BinaryIO) -> Iterator[object]:
    """Read here and not by pygls, which drops a request with bad params without an answer."""
    length = None
    for line in stream:
        name, _, value = line.partition(b":")
        if name.strip().lower() == b"content-length" and value.strip().isdigit():
            length = int(value)
        elif not line.strip() and length is not None:
            body, length = stream.read(length), None
            try:
                yield json.loads(body.decode("utf-8", "replace"))
            except (ValueError, RecursionError):
                print("argls: passed over a message that is not JSON", file=sys.stderr)


async def _outlive_no_editor(session: "Session", client: int | None) -> None:
    """Returns once the editor is gone. A child of the editor may keep our stdin open after that."""
    while (editor := client or session.server.process_id) is None and not session.is_initialised:
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS / 2)
    ended = asyncio.Event()
    # Linux tells of a process's end, so there an idle server never wakes.
    with suppress(AttributeError, OSError, OverflowError):
        if editor is not None:
            asyncio.get_running_loop().add_reader(os.pidfd_open(editor), ended.set)
        await ended.wait()
        return
    import psutil

    def lives(pid: int) -> bool:
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.AccessDenied:
            return True
        except (psutil.Error, ValueError, OverflowError):
            return False

    while editor is None or lives(editor):
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
