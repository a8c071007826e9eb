"""The open documents, and the one worker that analyses them."""

import asyncio
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from time import monotonic

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from argls.analyzer import Analyzer, Focus
from argls.annotations.store import buffer_path
from argls.argument.analysis import Analysis, Quiet
from argls.argument.graph import Parse
from argls.errors import ArglsError
from argls.prose import Syntax
from argls.server.keystrokes import moved_on
from argls.server.positions import LineIndex
from argls.server.snapshot import Snapshot
from argls.settings import Settings
from argls.tagger.cache import DocumentCache

_TURN = 0.2
"""Seconds after which a long analysis lets another document go first."""
_LULL = 1.0
"""Seconds without an open document to analyse, after which a closed one may have the worker."""
_WORTH_WAITING_FOR = 20_000
"""In characters. The first analysis of a longer text takes a second or more."""


@dataclass(frozen=True)
class Source:
    """All that an analysis depends on."""

    version: int
    text: str
    syntax: Syntax
    path: Path | None
    settings: Settings
    switch: bool | None = None
    """Whether the user has switched argls on or off for this document."""
    parse: Parse | None = None
    """The generator's graph of this very text, if one was asked for."""
    buffer: Path = field(default_factory=buffer_path)

    @property
    def name(self) -> Path:
        """What its corrections know it by."""
        return self.path or self.buffer


@dataclass(eq=False)
class Document:
    uri: str
    source: Source
    result: asyncio.Future[Snapshot | None]
    """The snapshot of the current source; None if the text changed or closed first."""
    latest: Snapshot | None = None
    cache: DocumentCache = field(default_factory=DocumentCache)
    interim: Snapshot | None = None
    """The latest, moved along to a newer version that is still being analysed."""

    @property
    def is_long(self) -> bool:
        return len(self.source.text) > _WORTH_WAITING_FOR

    def is_current(self, snapshot: Snapshot) -> bool:
        return self.result.done() and self.result.result() is snapshot


class _Interrupted(BaseException):
    """Like a cancellation, it is no failure, and must pass the handlers of those."""


class Documents:
    def __init__(
        self, encoding: Callable[[], str], worker: Executor, loading: Future[Analyzer]
    ) -> None:
        """`worker` has one thread, on which the analyzer is being loaded."""
        self.open: dict[str, Document] = {}
        self.on_analysed: list[Callable[[Snapshot], None]] = []
        self.on_edited: list[Callable[[str], None]] = []
        self.on_settled: list[Callable[[Source], None]] = []
        """Hears of a file that was opened or saved, and of an unsaved buffer that was closed."""
        self.on_saved: list[Callable[[str], None]] = []
        self.on_closed: list[Callable[[str], object]] = []
        self._encoding = encoding
        self._waiting: dict[Document, None] = {}
        self._wake = asyncio.Event()
        self._last_wanted = monotonic()
        self._glimpses: set[object] = set()
        self._thread, self._loading = worker, loading

    @property
    def analyzer(self) -> Analyzer:
        """Waits until the model is loaded, so it is not for the event loop's thread."""
        return self._loading.result()

    def revise_all(self) -> None:
        """For when corrections, or what was learned from them, have changed."""
        for document in self.open.values():
            self.revise(document, replace(document.source))

    def add(self, uri: str, source: Source) -> None:
        self.close(uri)
        self.open[uri] = Document(uri, source, asyncio.get_running_loop().create_future())
        self._enqueue(self.open[uri])
        if source.path:
            self._tell_settled(source)

    def save(self, uri: str) -> None:
        if document := self.open.get(uri):
            self._tell_settled(document.source)
            for listener in self.on_saved:
                listener(uri)

    def edit(self, document: Document, version: int, text: str) -> None:
        _settle(document.result, None)
        self.revise(document, replace(document.source, version=version, text=text, parse=None))
        for listener in self.on_edited:
            listener(document.uri)

    def revise(self, document: Document, source: Source) -> None:
        """Requests that wait for this version of the text go on waiting, for the new source."""
        document.source = source
        if document.result.done():
            document.result = asyncio.get_running_loop().create_future()
        self._enqueue(document)

    def close(self, uri: str) -> None:
        if document := self.open.pop(uri, None):
            self._waiting.pop(document, None)
            if not document.source.path:
                self._tell_settled(document.source)
            document.source = replace(document.source, text="")
            _settle(document.result, None)
            for listener in self.on_closed:
                listener(uri)

    async def current(self, uri: str) -> Snapshot | None:
        """The snapshot of the version that is current now, or `ContentModified`."""
        if not (document := self.open.get(uri)):
            return None
        if not (snapshot := await asyncio.shield(document.result)):
            raise JsonRpcContentModified("The document has changed.")
        return snapshot

    async def prompt(self, uri: str) -> Snapshot | None:
        """Like `current`, but it waits neither for a keystroke's analysis nor for a long one."""
        document = self.open.get(uri)
        if not document or document.result.done():
            return await self.current(uri)
        source, latest = document.source, document.latest
        if document.interim and document.interim.version == source.version:
            return document.interim
        typed = latest and latest.version != source.version and latest.analysis.spans
        if latest and typed and (analysis := moved_on(latest.analysis, source.text)):
            lines = LineIndex(source.text, self._encoding())
            document.interim = Snapshot(uri, source.version, analysis, source.settings, lines)
            return document.interim
        return None if document.is_long and not latest else await self.current(uri)

    async def glimpse(self, uri: str, where: types.Range) -> Snapshot | None:
        """Like `current`, but of a long text that has just been opened it tags this part first."""
        document = self.open.get(uri)
        if not document or document.latest or not document.is_long:
            return await self.current(uri)
        source, ticket = document.source, object()

        def check_cancelled() -> None:
            if document.source.text is not source.text:
                raise _Interrupted

        def look() -> Snapshot | None:
            self._glimpses.discard(ticket)
            lines = LineIndex(source.text, self._encoding())
            focus = lines.offset(where.start), lines.offset(where.end)
            with suppress(_Interrupted):
                return self.snapshot_of(uri, source, document.cache, check_cancelled, focus)
            return None

        self._glimpses.add(ticket)
        try:
            snapshot = await asyncio.get_running_loop().run_in_executor(self._thread, look)
        finally:
            self._glimpses.discard(ticket)
        if not snapshot:
            raise JsonRpcContentModified("The document has changed.")
        return snapshot

    async def newest(self, uri: str) -> Snapshot | None:
        """The snapshot of the newest version, however many come while waiting."""
        while document := self.open.get(uri):
            if snapshot := await asyncio.shield(document.result):
                return snapshot
        return None

    async def lull(self) -> None:
        while (wait := self._last_wanted + _LULL - monotonic()) > 0:
            await asyncio.sleep(wait)

    async def in_a_lull(self, uri: str, source: Source, cache: DocumentCache) -> Snapshot:
        """Analyses a text that is not open, and gives way to any that is."""

        def check_cancelled() -> None:
            if monotonic() < self._last_wanted + _LULL:
                raise _Interrupted

        def analyse() -> Snapshot | None:
            with suppress(_Interrupted):
                return self.snapshot_of(uri, source, cache, check_cancelled)
            return None

        while True:
            await self.lull()
            if found := await asyncio.get_running_loop().run_in_executor(self._thread, analyse):
                return found

    async def work(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await self._wake.wait()
            if not self._waiting:
                self._wake.clear()
                continue
            document = next(iter(self._waiting))
            del self._waiting[document]
            source = document.source
            snapshot = await loop.run_in_executor(self._thread, self._analyse, document, source)
            if document.source is not source:
                continue
            if snapshot is None:
                self._enqueue(document)
                continue
            document.latest, document.interim = snapshot, None
            _settle(document.result, snapshot)
            for listener in self.on_analysed:
                # After the answers that were waiting, and so that a fault in one ends no other.
                loop.call_soon(listener, snapshot)

    def _tell_settled(self, source: Source) -> None:
        for listener in self.on_settled:
            listener(source)

    def _enqueue(self, document: Document) -> None:
        self._waiting[document] = None
        self._last_wanted = monotonic()
        self._wake.set()

    def _analyse(self, document: Document, source: Source) -> Snapshot | None:
        """Runs on the worker's thread. None means that it gave way, and its work so far is kept."""
        turn_ends: list[float] = []

        def check_cancelled() -> None:
            # A turn starts at the first costly step, so that every turn gets something done.
            turn_ends[:] = turn_ends or [monotonic() + _TURN]
            gives_way = self._glimpses or (self._waiting and monotonic() > turn_ends[0])
            if document.source is not source or gives_way:
                raise _Interrupted

        try:
            return self.snapshot_of(document.uri, source, document.cache, check_cancelled)
        except _Interrupted:
            return None

    def snapshot_of(
        self,
        uri: str,
        source: Source,
        cache: DocumentCache,
        check_cancelled: Callable[[], None],
        focus: Focus = None,
    ) -> Snapshot:
        """Takes long, so it is not for the event loop's thread."""
        failure = None
        try:
            analysis = self._analysis(source, cache, check_cancelled, focus)
        except ArglsError as error:
            analysis, failure = Analysis(""), f"This document was not analysed: {error}."
        except Exception as error:
            # Only the frames are logged: the error's message might quote the essay.
            traceback.print_tb(error.__traceback__, file=sys.stderr)
            analysis, failure = (
                Analysis(""),
                f"argls failed on this document ({type(error).__name__}).",
            )
        lines = LineIndex(analysis.text, self._encoding())
        parse = source.parse if analysis.text == source.text else None
        return Snapshot(
            uri, source.version, analysis, source.settings, lines, failure, parse, source.syntax
        )

    def _analysis(
        self,
        source: Source,
        cache: DocumentCache,
        check_cancelled: Callable[[], None],
        focus: Focus,
    ) -> Analysis:
        if source.switch is False:
            return Analysis("", quiet=Quiet.SWITCHED_OFF)
        return self.analyzer.analyze(
            source.text,
            source.syntax,
            settings=source.settings,
            path=source.name,
            force=bool(source.switch),
            cache=cache,
            check_cancelled=check_cancelled,
            focus=focus,
        )


def _settle(future: "asyncio.Future[Snapshot | None]", snapshot: Snapshot | None) -> None:
    if not future.done():
        future.set_result(snapshot)
