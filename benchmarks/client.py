"""A bare LSP client over stdio, for the benchmarks and the tests."""

import json
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import IO, Any

Message = dict[str, Any]

EDITOR: Message = {
    "textDocument": {
        "semanticTokens": {
            "requests": {"full": True, "range": True},
            "tokenTypes": [],
            "tokenModifiers": [],
            "formats": ["relative"],
        },
        "hover": {"contentFormat": ["markdown"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    },
    "window": {"showDocument": {"support": True}},
    "workspace": {
        "semanticTokens": {"refreshSupport": True},
        "codeLens": {"refreshSupport": True},
        "inlayHint": {"refreshSupport": True},
    },
}
SERVER = (sys.executable, "-m", "argls", "serve")
_PATIENCE = 180


class Client:
    def __init__(
        self,
        capabilities: Mapping[str, Any] = EDITOR,
        arguments: Sequence[str] = (),
        editor_settings: object = None,
        program: Sequence[str] = SERVER,
        log: IO[bytes] | None = None,
        **initialize: object,
    ) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([*program, *arguments], stdin=pipe, stdout=pipe, stderr=log)
        self.inbox: list[Message] = []
        self.editor_settings = editor_settings
        self.choice: str | None = None
        """The button that it presses when the server asks."""
        self._arrival = threading.Condition()
        self._writing = threading.Lock()
        self._ids = count(1)
        self._versions: dict[str, int] = {}
        threading.Thread(target=self._listen, daemon=True).start()
        opening = {"processId": None, "rootUri": None, "capabilities": capabilities, **initialize}
        self.capabilities = self.request("initialize", opening)["capabilities"]
        self.notify("initialized", {})

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def send_bytes(self, body: bytes) -> None:
        assert self.process.stdin
        with self._writing:
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            self.process.stdin.flush()

    def notify(self, method: str, params: object) -> None:
        self._send({"method": method, "params": params})

    def ask(self, method: str, params: object) -> int:
        """Sends a request without waiting for its reply."""
        number = next(self._ids)
        self._send({"id": number, "method": method, "params": params})
        return number

    def reply(self, number: int) -> Message:
        return self.take(lambda message: message.get("id") == number and "method" not in message)

    def request(self, method: str, params: object) -> Any:
        reply = self.reply(self.ask(method, params))
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]

    def about(self, uri: str, method: str, **params: object) -> Any:
        return self.request(method, {"textDocument": {"uri": uri}, **params})

    def take(self, wanted: Callable[[Message], bool]) -> Message:
        """Waits for the first such message, and takes it out of the inbox."""
        with self._arrival:
            found = self._arrival.wait_for(
                lambda: next(filter(wanted, self.inbox), None), _PATIENCE
            )
            if found is None:
                raise TimeoutError("the server did not send what was expected")
            self.inbox.remove(found)
            return found

    def heard(self, method: str, wanted: Callable[[Any], bool] = lambda _: True) -> Any:
        """The params of the first such notification or request from the server."""
        return self.take(lambda m: m.get("method") == method and wanted(m.get("params"))).get(
            "params"
        )

    def command(self, name: str, /, **argument: object) -> Any:
        return self.request("workspace/executeCommand", {"command": name, "arguments": [argument]})

    def open(self, uri: str, text: str, language: str = "markdown") -> None:
        self._versions[uri] = 1
        item = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def change(self, uri: str, text: str) -> int:
        self._versions[uri] += 1
        document = {"uri": uri, "version": self._versions[uri]}
        self.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]}
        )
        return self._versions[uri]

    def settles(self, uri: str) -> None:
        """Waits until the newest version has been settled, without asking for that."""
        newest = {"uri": uri, "version": self._versions[uri]}
        self.heard("argls/didAnalyze", lambda news: newest.items() <= news.items())

    def close(self, uri: str) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def configure(self, **settings: object) -> None:
        self.notify("workspace/didChangeConfiguration", {"settings": {"argls": settings}})

    def _send(self, message: Message) -> None:
        self.send_bytes(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def _listen(self) -> None:
        assert self.process.stdout
        length = 0
        for line in self.process.stdout:
            if line.startswith(b"Content-Length:"):
                length = int(line.split(b":")[1])
            elif line == b"\r\n":
                message = json.loads(self.process.stdout.read(length))
                if "id" in message and "method" in message:
                    results = {
                        "workspace/configuration": [self.editor_settings],
                        "workspace/applyEdit": {"applied": True},
                        "window/showMessageRequest": self.choice and {"title": self.choice},
                    }
                    self._send({"id": message["id"], "result": results.get(message["method"])})
                with self._arrival:
                    self.inbox.append(message)
                    self._arrival.notify_all()
