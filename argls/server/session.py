"""What the features share: the connection, the documents, and what the client can do."""

from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Executor, Future
from pathlib import Path
from typing import Any, TypeVar, cast

from lsprotocol import types
from pygls.capabilities import get_capability
from pygls.lsp.server import LanguageServer

from argls import __version__
from argls.analyzer import Analyzer
from argls.reports.phrases import one_line
from argls.server.documents import Documents
from argls.server.protocol import Protocol
from argls.server.snapshot import Snapshot
from argls.settings import Settings

Params = TypeVar("Params")
Command = Callable[[Mapping[str, Any]], Awaitable[object]]


class Session:
    def __init__(self, worker: Executor, loading: Future[Analyzer]) -> None:
        self.server = LanguageServer(
            "argls", __version__, types.TextDocumentSyncKind.Full, protocol_cls=Protocol
        )
        self.protocol = cast(Protocol, self.server.protocol)
        self.documents = Documents(lambda: self.encoding, worker, loading)
        self.editor_settings = Settings()
        """Without any folder's file, which cannot choose a profile."""
        self.editor_tables: list[object] = []
        """Those settings as the editor sent them."""
        self.settings_for: Callable[[Path | None], Settings] = lambda path: Settings()
        """Those of a file, open or not."""
        self.on_revised: list[Callable[[], None]] = []
        """Hears that the settings, the corrections or what was learned may have changed."""
        self.commands: dict[str, Command] = {}

    @property
    def encoding(self) -> str:
        return self.server.workspace.position_encoding or types.PositionEncodingKind.Utf16

    @property
    def is_initialised(self) -> bool:
        return self.protocol._workspace is not None

    def can(self, capability: str) -> Any:
        """A client capability by its dotted path, such as `window.show_document.support`."""
        return get_capability(self.server.client_capabilities, capability)

    def on(self, method: str, handler: Callable[[Any], object], options: object = None) -> None:
        """Registers a handler that does not wait."""
        self.server.feature(method, options)(lambda params: handler(params))

    def answer(
        self,
        method: str,
        feature: Callable[[Snapshot, Params], object],
        options: object = None,
        *,
        prompt: bool = False,
    ) -> None:
        """Answers a request from the version of its document that was current when it came.

        A `prompt` answer may have the labels of a few keystrokes before.
        """

        async def handler(params: Any) -> object:
            source = self.documents.prompt if prompt else self.documents.current
            snapshot = await source(params.text_document.uri)
            return feature(snapshot, params) if snapshot else None

        self.server.feature(method, options)(handler)

    def show(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        # VS Code turns [text](target) in a message into a link, and the text may be a student's.
        inert = one_line(message).replace("](", "] (")
        self.server.window_show_message(types.ShowMessageParams(kind, f"argls: {inert}"))

    def refresh_all(self) -> None:
        self.documents.revise_all()
        self.refresh_views()
        self.tell_revised()

    def tell_revised(self) -> None:
        for listener in self.on_revised:
            listener()

    def refresh_views(self) -> None:
        """For a change with no new version of the text, which a client cannot know of."""
        for method, capability in (
            (types.WORKSPACE_SEMANTIC_TOKENS_REFRESH, "semantic_tokens"),
            (types.WORKSPACE_CODE_LENS_REFRESH, "code_lens"),
            (types.WORKSPACE_INLAY_HINT_REFRESH, "inlay_hint"),
        ):
            if self.can(f"workspace.{capability}.refresh_support"):
                self.protocol.send_request(method)
