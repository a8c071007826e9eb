"""The two threads on which documents are read, so that a key never waits for a settled reading."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

Result = TypeVar("Result")
Work = Callable[[Callable[[], None]], Result]
"""It is given its `check_cancelled`."""


class _Cancelled(BaseException):
    """It is no failure, and must pass the handlers of those."""


class Threads:
    def __init__(self, slow: Executor) -> None:
        self._slow, self._quick = slow, ThreadPoolExecutor(1, "argls-provisional")
        self._no_quick_work = threading.Event()
        self._no_quick_work.set()

    async def quickly(self, work: Work[Result], gives_way: Callable[[], bool]) -> Result | None:
        """None means that the work gave way."""

        def run() -> Result | None:
            self._no_quick_work.clear()
            try:
                return _attempt(work, gives_way)
            finally:
                self._no_quick_work.set()

        return await asyncio.get_running_loop().run_in_executor(self._quick, run)

    async def slowly(self, work: Work[Result], gives_way: Callable[[], bool]) -> Result | None:
        """The same, for work that stands still whenever there is quick work."""

        def waits_or_gives_way() -> bool:
            self._no_quick_work.wait()
            return gives_way()

        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._slow, _attempt, work, waits_or_gives_way)


def _attempt(work: Work[Result], gives_way: Callable[[], bool]) -> Result | None:
    def check_cancelled() -> None:
        if gives_way():
            raise _Cancelled

    with suppress(_Cancelled):
        check_cancelled()
        return work(check_cancelled)
    return None
