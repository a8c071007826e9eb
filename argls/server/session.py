"""What the features share: the connection, the documents, and what the client can do."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from lsprotocol import types
from pygls.capabilities import get_capability
from pygls.exceptions import JsonRpcContentModified
from pygls.lsp.server import LanguageServer

from argls import __version__
from argls.analyzer import Analyzer
from argls.reports.phrases import one_line
from argls.server.arguments import Arguments, invalid
from argls.server.positions import LineIndex
from argls.server.protocol import Protocol
from argls.server.snapshot import Snapshot
from argls.settings import Settings, layered_settings
from argls.workspace.documents import Document, Documents, SupersededError
from argls.workspace.sources import Analysed

Params = TypeVar("Params")
Command = Callable[[Arguments], Awaitable[object]]

_MOST_WARNINGS = 20
_REFRESH = {
    "semantic_tokens": types.WORKSPACE_SEMANTIC_TOKENS_REFRESH,
    "code_lens": types.WORKSPACE_CODE_LENS_REFRESH,
    "inlay_hint": types.WORKSPACE_INLAY_HINT_REFRESH,
}


class Session:
    def __init__(self, worker: Executor, loading: Future[Analyzer]) -> None:
        self.server = LanguageServer(
            "argls", __version__, types.TextDocumentSyncKind.Full, protocol_cls=Protocol
        )
        self.protocol = cast(Protocol, self.server.protocol)
        self.documents = Documents(worker, loading, self._notify_analysed)
        self.on_analysed: list[Callable[[Snapshot], None]] = []
        """Hears of each settled analysis of an open document."""
        self.on_corrected: list[Callable[[str], None]] = []
        """Hears of a document whose labels or links the user has just changed."""
        self.editor_settings = Settings()
        """Without any folder's file, which cannot choose a profile."""
        self.editor_tables: tuple[object, object] = None, None
        """Those settings as the editor sent them: at its start, and last."""
        self.on_revised: list[Callable[[], None]] = []
        """Hears that the settings, the corrections or what was learned may have changed."""
        self.commands: dict[str, Command] = {}
        self._snapshots = WeakKeyDictionary[Analysed, Snapshot]()
        self._warned: set[str] = set()
        self._owed: dict[str, set[str]] = {}
        self._lines = LineIndex("", "")
        self.documents.on_closed.append(lambda uri: self._owed.pop(uri, None))

    @property
    def encoding(self) -> str:
        return self.server.workspace.position_encoding or types.PositionEncodingKind.Utf16

    @property
    def is_initialised(self) -> bool:
        return self.protocol._workspace is not None

    def can(self, capability: str) -> Any:
        """A client capability by its dotted path, such as `window.show_document.support`."""
        return get_capability(self.server.client_capabilities, capability)

    def settings_for(self, path: Path | None) -> Settings:
        """Those of a file, open or not."""
        return layered_settings(path.parent if path else None, self.editor_tables, self._warn_once)

    def reload_settings(self) -> None:
        """Reads the folders' files again, and revises the documents whose settings differ."""
        revised = False
        for document in self.documents.open.values():
            if (settings := self.settings_for(document.source.path)) != document.source.settings:
                self.documents.revise(document, replace(document.source, settings=settings))
                revised = True
        if revised:
            self.refresh_views()
        self._notify_revised()

    def on(self, method: str, handler: Callable[[Any], object], options: object = None) -> None:
        """Registers a handler that does not wait."""
        self.server.feature(method, options)(lambda params: handler(params))

    def answer(
        self,
        method: str,
        feature: Callable[[Snapshot, Params], object],
        options: object = None,
        *,
        hurry: bool = True,
    ) -> None:
        """Answers a request from the settled analysis of the version that it came for."""

        async def handler(params: Any) -> object:
            snapshot = await self.settled(params.text_document.uri, hurry=hurry)
            return feature(snapshot, params) if snapshot else None

        self.server.feature(method, options)(handler)

    async def settled(self, uri: str, *, hurry: bool = True) -> Snapshot | None:
        """Of the version that is current now. Without `hurry`, it waits until typing pauses."""
        if not (document := self.documents.open.get(uri)):
            return None
        return await self._awaited(self.documents.settled(document, hurry=hurry))

    async def newest(self, uri: str) -> Snapshot | None:
        """The same, of whichever version is settled first."""
        hurry = True
        while uri in self.documents.open:
            with suppress(JsonRpcContentModified):
                return await self.settled(uri, hurry=hurry)
            hurry = False
        return None

    async def provisional(
        self, uri: str, where: types.Range | None, *, to_paint: bool = False
    ) -> Snapshot | None:
        """What the writer sees in this range, or in all of the text, without a wait."""
        if not (document := self.documents.open.get(uri)):
            return None
        lines = self.lines_of(document.source.text)
        start, end = lines.offsets(where) if where else (0, len(lines.text))
        wanted = self.documents.provisional(document, start, end, to_paint=to_paint)
        return await self._awaited(wanted)

    def document_for(self, arguments: Arguments) -> Document:
        uri = arguments.get("uri")
        if not (isinstance(uri, str) and (document := self.documents.open.get(uri))):
            raise invalid("uri", "name an open document")
        return document

    async def snapshot_for(self, arguments: Arguments) -> Snapshot:
        if not (snapshot := await self.newest(self.document_for(arguments).uri)):
            raise invalid("uri", "name an open document")
        return snapshot

    def snapshot_of(self, analysed: Analysed) -> Snapshot:
        if analysed not in self._snapshots:
            source, analysis = analysed.source, analysed.analysis
            self._snapshots[analysed] = Snapshot(
                analysed.uri,
                source.version,
                analysis,
                source.settings,
                self.lines_of(analysis.text),
                analysed.failure,
                source.parse if analysis.text == source.text else None,
                source.syntax,
                analysed.provisional,
            )
        return self._snapshots[analysed]

    def lines_of(self, text: str) -> LineIndex:
        lines = self._lines if self._lines.text is text else LineIndex(text, self.encoding)
        self._lines = lines
        return lines

    def refreshes(self, view: str) -> bool:
        """Whether the client can be told to ask again for its "code_lens", say."""
        return bool(self.can(f"workspace.{view}.refresh_support"))

    def refresh_once_settled(self, uri: str, view: str) -> None:
        if document := self.documents.open.get(uri):
            self._owed.setdefault(uri, set()).add(view)
            if document.result.done():
                self._refresh_owed(uri)

    def inform(self, message: str) -> None:
        self.show(message, types.MessageType.Info)

    def show(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        # VS Code turns [text](target) in a message into a link, and the text may be a student's.
        inert = one_line(message).replace("](", "] (")
        self.server.window_show_message(types.ShowMessageParams(kind, f"argls: {inert}"))

    def refresh_all(self) -> None:
        self.documents.revise_all()
        self.refresh_views()
        self._notify_revised()

    def notify_corrected(self, uri: str) -> None:
        for listener in self.on_corrected:
            listener(uri)

    def _notify_revised(self) -> None:
        for listener in self.on_revised:
            listener()

    def refresh_views(self) -> None:
        """For a change with no new version of the text, which a client cannot know of."""
        for view in filter(self.refreshes, _REFRESH):
            self.protocol.send_request(_REFRESH[view])

    async def _awaited(self, coming: Awaitable[Analysed | None]) -> Snapshot | None:
        try:
            analysed = await coming
        except SupersededError:
            raise JsonRpcContentModified("The document has changed.") from None
        return self.snapshot_of(analysed) if analysed else None

    def _notify_analysed(self, analysed: Analysed) -> None:
        for listener in self.on_analysed:
            # Each by itself, so that a fault in one ends no other.
            asyncio.get_running_loop().call_soon(listener, self.snapshot_of(analysed))
        self._refresh_owed(analysed.uri)

    def _warn_once(self, message: str) -> None:
        if message not in self._warned and len(self._warned) < _MOST_WARNINGS:
            self._warned.add(message)
            self.show(message)

    def _refresh_owed(self, uri: str) -> None:
        for view in self._owed.pop(uri, ()):
            self.protocol.send_request(_REFRESH[view])
