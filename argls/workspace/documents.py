"""The open documents, and when each is read.

There are two ways to a document's analysis. `settled` waits for the full reading, which starts by
itself once typing has paused. `provisional` gives what to show until then.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from time import monotonic

from argls.analyzer import Analyzer
from argls.argument.advice import Place
from argls.errors import ArglsError
from argls.tagger.cache import DocumentCache
from argls.workspace.edits import Changes
from argls.workspace.provisional import Provisional
from argls.workspace.sources import ENOUGH_TO_JUDGE, Analysed, Source, analyse
from argls.workspace.threads import Threads

PAUSE = 0.5
"""Seconds without a key, after which a document is settled."""
_MOST_TYPED = 200
"""Characters. A larger edit is no typing, and is settled at once."""
_TURN = 0.2
"""Seconds after which a long reading lets another document go first."""
_LULL = 1.0
"""Seconds without a key or an open document to read, after which a closed one may be read."""
_LONG = 20_000
"""Characters. Of a longer text that has just been opened, only the part in view is tagged first."""
_JUST_BEGUN = 240


class SupersededError(Exception):
    """The text changed, or was closed, before its analysis was ready."""


@dataclass(eq=False)
class Document:
    uri: str
    source: Source
    result: asyncio.Future[Analysed | None]
    """The settled analysis of the current source; None if the text changed or closed first."""
    latest: Analysed | None = None
    """The last settled analysis."""
    provisional: Provisional | None = None
    typed: bool = False
    """All that has happened to it since `latest` is typing."""
    cursor: int = 0
    """Where the last edit ended."""
    began_short: bool = False
    glimpsed: Place = (0, 0)
    """Before it is first settled, the part that has been tagged provisionally."""
    debounce: asyncio.TimerHandle | None = None
    cache: DocumentCache = field(default_factory=DocumentCache)
    quick_cache: DocumentCache = field(default_factory=DocumentCache)

    @property
    def is_long(self) -> bool:
        return len(self.source.text) > _LONG

    @property
    def is_too_new_to_judge(self) -> bool:
        return self.began_short and len(self.source.text) < 2 * ENOUGH_TO_JUDGE

    @property
    def grown_from(self) -> Analysed | None:
        """The last settled analysis, if it had labels and most of its text is still there."""
        latest, now = self.latest, self.provisional
        if not (latest and now and latest.analysis.argumentative):
            return None
        if not now.changes.edits:
            return latest if latest.kept else None
        gone = sum(edit.old_end - edit.old_start for edit in now.changes.edits)
        return latest if 2 * gone < len(latest.source.text) else None


class Documents:
    def __init__(
        self, worker: Executor, loading: Future[Analyzer], on_analysed: Callable[[Analysed], None]
    ) -> None:
        """`worker` has one thread, on which the analyzer is being loaded."""
        self.open: dict[str, Document] = {}
        self._on_analysed = on_analysed
        """Hears of each settled analysis."""
        self.on_edited: list[Callable[[str], None]] = []
        self.on_file_event: list[Callable[[Source], None]] = []
        """Hears of a file that was opened or saved, and of an unsaved buffer that was closed."""
        self.on_saved: list[Callable[[str], None]] = []
        self.on_closed: list[Callable[[str], object]] = []
        self._waiting: dict[Document, None] = {}
        self._opening: dict[Document, asyncio.Task[None]] = {}
        self._wake = asyncio.Event()
        self._last_wanted = monotonic()
        self._threads, self._loading = Threads(worker), loading

    @property
    def analyzer(self) -> Analyzer:
        """Waits until the model is loaded, so it is not for the event loop's thread."""
        return self._loading.result()

    def add(self, uri: str, source: Source) -> None:
        self.close(uri)
        result = asyncio.get_running_loop().create_future()
        document = self.open[uri] = Document(uri, source, result)
        document.began_short = len(source.text) < _JUST_BEGUN
        if document.is_long:
            self._enqueue(document)
        else:
            self._opening[document] = asyncio.create_task(self._first_colours(document))
        if source.path:
            self._notify_file_event(source)

    def save(self, uri: str) -> None:
        if document := self.open.get(uri):
            self._notify_file_event(document.source)
            for listener in self.on_saved:
                listener(uri)

    def edit(self, document: Document, version: int, text: str) -> None:
        changes = Changes.between(document.source.text, text)
        document.cursor = changes.edits[-1].end
        document.provisional = document.provisional and document.provisional.after(changes, text)
        small = sum(edit.size for edit in changes.edits) <= _MOST_TYPED
        document.typed = small and document.provisional is not None
        document.began_short = small and (document.began_short or len(text) < _JUST_BEGUN)
        self._last_wanted = monotonic()
        _resolve(document.result, None)
        self._withdraw(document)
        if document.typed:
            document.debounce = asyncio.get_running_loop().call_later(
                PAUSE, self._enqueue, document
            )
        self.revise(document, replace(document.source, version=version, text=text, parse=None))
        for listener in self.on_edited:
            listener(document.uri)

    def revise(self, document: Document, source: Source) -> None:
        """Requests that wait for this version of the text go on waiting, for the new source."""
        document.source = source
        if document.result.done():
            document.result = asyncio.get_running_loop().create_future()
        if not document.debounce:
            self._enqueue(document)

    def revise_all(self) -> None:
        """For when corrections, or what was learned from them, have changed."""
        for document in self.open.values():
            self.revise(document, replace(document.source))

    def close(self, uri: str) -> None:
        if document := self.open.pop(uri, None):
            self._withdraw(document)
            if not document.source.path:
                self._notify_file_event(document.source)
            document.source = replace(document.source, text="")
            _resolve(document.result, None)
            for listener in self.on_closed:
                listener(uri)

    async def settled(self, document: Document, *, hurry: bool = True) -> Analysed:
        """Of the version that is current now. With `hurry`, it does not wait for a pause."""
        if hurry and document.debounce:
            self._enqueue(document)
        if not (analysed := await asyncio.shield(document.result)):
            raise SupersededError
        return analysed

    async def provisional(
        self, document: Document, start: int, end: int, *, to_paint: bool
    ) -> Analysed | None:
        """What to show between these offsets now, which is the settled analysis if there is one.

        `to_paint` has new words tagged first, and leaves out links and the other spans. Without it
        there is nothing to give for a long text that has just been opened.
        """
        source, result = document.source, document.result
        if to_paint and not (result.done() or document.latest):
            if opening := self._opening.get(document):
                await asyncio.shield(opening)
            await self._glimpse(document, source, start, end)
            if document.source.text is not source.text:
                raise SupersededError
        now = document.provisional
        if not (result.done() or document.latest or now) and document.is_long and not to_paint:
            return None
        will_do = document.typed or (not document.latest and (to_paint or document.is_long))
        if result.done() or not (now and will_do):
            return await self.settled(document)
        if to_paint and now.cursor is not None and now.base.argumentative:
            now = await self._read_typed(document, source, now)
        analysis = now.analysis(start, end, linked=not to_paint)
        return Analysed(document.uri, source, analysis, provisional=True)

    async def lull(self) -> None:
        while (wait := self._last_wanted + _LULL - monotonic()) > 0:
            await asyncio.sleep(wait)

    async def in_a_lull(self, uri: str, source: Source, cache: DocumentCache) -> Analysed:
        """Analyses a text that is not open, and gives way to any that is."""
        work = partial(analyse, self._loading.result, uri, source, cache)
        while True:
            await self.lull()
            if found := await self._threads.slowly(
                work, lambda: monotonic() < self._last_wanted + _LULL
            ):
                return found

    async def work(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            while self._waiting:
                document = next(iter(self._waiting))
                del self._waiting[document]
                await self._settle(document)

    async def _settle(self, document: Document) -> None:
        source, checks = document.source, list[float]()

        def gives_way() -> bool:
            # A turn starts at the first costly step, so that every turn gets something done.
            if len(checks) < 2:
                checks.append(monotonic())
            turn_is_over = bool(self._waiting) and monotonic() > checks[-1] + _TURN
            return document.source is not source or turn_is_over

        work = partial(analyse, self._loading.result, document.uri, source, document.cache)
        analysed = await self._threads.slowly(
            partial(work, grown_from=document.grown_from), gives_way
        )
        if document.source is not source:
            return
        if not analysed:
            self._enqueue(document)
            return
        document.latest, document.typed = analysed, False
        document.provisional, document.quick_cache = _start_from(analysed), document.cache.fork()
        _resolve(document.result, analysed)
        # After the answers that were waiting.
        asyncio.get_running_loop().call_soon(self._on_analysed, analysed)

    async def _first_colours(self, document: Document) -> None:
        """The settled reading starts only then, and finds the text encoded."""
        try:
            await self._glimpse(document, document.source, 0, len(document.source.text))
            document.cache = document.quick_cache.fork()
        finally:
            del self._opening[document]
            if self.open.get(document.uri) is document:
                self.revise(document, document.source)

    async def _glimpse(self, document: Document, source: Source, start: int, end: int) -> None:
        """Tags a part of a document that has never been settled, unless that has been done."""
        now, (first, last) = document.provisional, document.glimpsed
        if now and now.changes.end_of(first) <= start and end <= now.changes.start_of(last):
            return
        work = partial(analyse, self._loading.result, document.uri, source, document.quick_cache)
        glimpse = await self._threads.quickly(
            partial(work, focus=(start, end)), lambda: document.source.text is not source.text
        )
        if glimpse and document.source.text is source.text and not document.latest:
            document.provisional = _start_from(glimpse)
            edges = [start, end, *(at for s in glimpse.analysis.spans for at in (s.start, s.end))]
            document.glimpsed = min(edges), max(edges)

    async def _read_typed(
        self, document: Document, source: Source, now: Provisional
    ) -> Provisional:
        cache = document.quick_cache

        def read(_: object) -> Provisional:
            # The settled reading meets the same fault, and tells of it.
            with suppress(ArglsError):
                tagger = self.analyzer.tagger_for(source.settings)
                return now.read(source.syntax, source.settings, tagger, cache)
            return now

        read_now = await self._threads.quickly(read, lambda: document.source.text is not now.text)
        if not read_now:
            raise SupersededError
        if document.provisional is now:
            document.provisional = read_now
        return read_now

    def _notify_file_event(self, source: Source) -> None:
        for listener in self.on_file_event:
            listener(source)

    def _enqueue(self, document: Document) -> None:
        if document.debounce:
            self._withdraw(document)
        if document not in self._opening:
            self._waiting[document] = None
            self._last_wanted = monotonic()
            self._wake.set()

    def _withdraw(self, document: Document) -> None:
        self._waiting.pop(document, None)
        if document.debounce:
            document.debounce.cancel()
        document.debounce = None


def _start_from(analysed: Analysed) -> Provisional | None:
    """None if the document was refused or is switched off, which takes no time to find again."""
    analysis, text = analysed.analysis, analysed.source.text
    return Provisional(analysis, text) if analysis.text == text and not analysed.failure else None


def _resolve(future: "asyncio.Future[Analysed | None]", analysed: Analysed | None) -> None:
    if not future.done():
        future.set_result(analysed)
