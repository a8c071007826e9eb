"""pygls's protocol, less what argls does itself and with its traps closed."""

import os
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Any

import attrs
from cattrs import BaseValidationError
from lsprotocol import types
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import JsonRPCRequestMessage, LanguageServerProtocol, lsp_method

from argls.argument.colours import INKS
from argls.workspace.parsing import SCHEME_MEANINGS

# pygls's own handlers keep a copy of each text, and never drop the futures of notifications.
_OURS = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_EXECUTE_COMMAND,
)
ANALYSIS, DID_ANALYZE, COMMENT_AT = "argls/analysis", "argls/didAnalyze", "argls/commentAt"


@attrs.define
class AnalysisParams:
    text_document: types.TextDocumentIdentifier
    provisional: bool = False
    range: types.Range | None = None


@attrs.define
class RangeParams:
    text_document: types.TextDocumentIdentifier
    range: types.Range


_OWN_PARAMS: dict[str, type[object]] = {ANALYSIS: AnalysisParams, COMMENT_AT: RangeParams}


class Protocol(LanguageServerProtocol):
    def _get_handler(self, feature_name: str) -> Callable[[Any], Any]:
        if feature_name in _OURS:
            handler: Callable[[Any], Any] = self.fm.features[feature_name]
            return handler
        return super()._get_handler(feature_name)

    def receive(self, data: object) -> None:
        """Handles one decoded message. Unlike pygls, it answers a request that it cannot read."""
        if not isinstance(data, dict) or "jsonrpc" not in data:
            return
        method, is_request = data.get("method"), "id" in data and "method" in data
        if is_request and self._shutdown:
            self._refuse(data["id"], JsonRpcInvalidRequest("The server has been shut down."))
        elif self._workspace is None and method not in (types.INITIALIZE, types.EXIT):
            if is_request:
                self._refuse(data["id"], JsonRpcServerNotInitialized())
        elif message := self._read(data):
            self.handle_message(message)
        elif is_request:
            self._refuse(data["id"], JsonRpcInvalidParams(f"Invalid params for {method}."))

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(
        self, params: types.InitializeParams
    ) -> Generator[Any, Any, types.InitializeResult]:
        result = yield from super().lsp_initialize(params)
        colours = {e: {"light": f"#{i.light}", "dark": f"#{i.dark}"} for e, i in INKS.items()}
        schemes = [{"name": s, "meaning": meaning} for s, meaning in SCHEME_MEANINGS.items()]
        result.capabilities.experimental = {"argls": {"colours": colours, "schemes": schemes}}
        return result

    def _read(self, data: dict[str, Any]) -> Any:
        with suppress(JsonRpcException, BaseValidationError, LookupError, TypeError):
            method = data.get("method")
            if method in _OWN_PARAMS:
                params = self._converter.structure(data["params"], _OWN_PARAMS[method])
                return JsonRPCRequestMessage(data["id"], method, data["jsonrpc"], params)
            if method == types.TEXT_DOCUMENT_CODE_ACTION:
                # No action depends on them, and one from another extension may be malformed.
                data["params"]["context"]["diagnostics"] = []
            return self.structure_message(data)
        return None

    def _handle_notification(self, method_name: str, params: Any) -> None:
        if method_name == types.EXIT:
            # pygls raises SystemExit from inside a future's callback, and waits for threads.
            os._exit(0 if self._shutdown else 1)
        super()._handle_notification(method_name, params)

    def _send_response(
        self, msg_id: int | str, result: Any = None, error: types.ResponseError | None = None
    ) -> None:
        """pygls would first copy each value of the result, which takes longer than sending it."""
        outcome = {"error": error} if error else {"result": result}
        self._send_data({"jsonrpc": "2.0", "id": msg_id, **outcome})

    def _refuse(self, request: int | str, error: JsonRpcException) -> None:
        self._send_response(request, None, error.to_response_error())
