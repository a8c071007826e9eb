"""pygls's protocol, less what argls does itself and with its traps closed."""

import os
from collections.abc import Callable
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest
from pygls.protocol import LanguageServerProtocol

# pygls's own handlers keep a copy of each text, and never drop the futures of notifications.
_OURS = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_EXECUTE_COMMAND,
)
ANALYSIS, DID_ANALYZE = "argls/analysis", "argls/didAnalyze"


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
        is_request = "id" in data and "method" in data
        if is_request and (
            self._shutdown or not (self._workspace or data["method"] == types.INITIALIZE)
        ):
            self._refuse(data["id"], JsonRpcInvalidRequest("The server is not running."))
            return
        method = data.get("method")
        try:
            if method == ANALYSIS:
                # It has the same params, and is checked as well as a standard request that way.
                data["method"] = types.TEXT_DOCUMENT_DOCUMENT_SYMBOL
            message = self.structure_message(data)
            if method == ANALYSIS:
                message.method = ANALYSIS
        except JsonRpcException:
            if is_request:
                self._refuse(data["id"], JsonRpcInvalidParams(f"Invalid params for {method}."))
            return
        self.handle_message(message)

    def _handle_notification(self, method_name: str, params: Any) -> None:
        if method_name == types.EXIT:
            # pygls raises SystemExit from inside a future's callback, and waits for threads.
            os._exit(0 if self._shutdown else 1)
        super()._handle_notification(method_name, params)

    def _refuse(self, request: int | str, error: JsonRpcException) -> None:
        self._send_response(request, None, error.to_response_error())
