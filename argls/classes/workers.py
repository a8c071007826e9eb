"""Work in processes of its own, so that a file that crashes or hangs its reader ends only that."""

import faulthandler
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from argls.errors import ArglsError, InputError
from argls.parallel import Item, Result, core_count

SECONDS_TO_READ = 60
_MOST_WORKERS = 8


def in_workers(
    work: Callable[[Item], Result], items: Sequence[Item], *, alone: bool = False
) -> Generator[Result | InputError, None, None]:
    """Results in order. It works only a little ahead, so memory does not grow with the items.

    With `alone`, there is one worker.
    """
    waiting, count = deque(items), min(core_count(), len(items), 1 if alone else _MOST_WORKERS)
    while waiting:
        ahead: deque[tuple[Item, Future[Result]]] = deque()
        try:
            with _pool(count) as pool:
                while waiting or ahead:
                    while waiting and len(ahead) < 4 * count:
                        ahead.append((waiting[0], pool.submit(work, waiting[0])))
                        waiting.popleft()
                    yield _outcome(ahead[0][1])
                    ahead.popleft()
        except BrokenProcessPool:
            # Any of them may be the cause, so each is tried alone.
            yield from (_alone(work, item) for item, _ in ahead)


@contextmanager
def time_limit() -> Iterator[None]:
    """Ends a worker that overruns it, even inside native code."""
    if not multiprocessing.parent_process():
        yield
        return
    with open(os.devnull, "w") as nowhere:
        faulthandler.dump_traceback_later(SECONDS_TO_READ, file=nowhere, exit=True)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


def _outcome(future: Future[Result]) -> Result | InputError:
    try:
        return future.result()
    except InputError as error:
        return error
    except (ArglsError, ImportError, BrokenProcessPool):
        raise
    except Exception as error:
        # One odd file must not end the run. The error's own message might quote the essay.
        return InputError(f"argls failed on it ({type(error).__name__})")


def _alone(work: Callable[[Item], Result], item: Item) -> Result | InputError:
    try:
        with _pool(1) as pool:
            return _outcome(pool.submit(work, item))
    except BrokenProcessPool:
        return InputError("it is damaged: reading it crashed, or took over a minute")


@contextmanager
def _pool(count: int) -> Iterator[ProcessPoolExecutor]:
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """An interrupt is the parent's to handle, and a worker never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
