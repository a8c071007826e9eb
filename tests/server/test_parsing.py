"""A parse in depth, with a stand-in for the generator and another for the hub."""

import json
import os
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

import pytest

from benchmarks.client import EDITOR, Client
from tests.essays import ESSAY, EVIDENCE, REASON, ROOT, THESIS
from tests.server.views import analysis, position_of, range_of, selected

GENERATOR = f"""
import runpy, sys, types
runpy.run_path({str(ROOT / "tests/site/sitecustomize.py")!r})
from argls.argument.graph import Parse, Relation, Span

class Parser:
    load = staticmethod(lambda *_: Parser())

    def parse(self, text, prose, scheme, *_):
        found = [({THESIS!r}, "policy"), ({EVIDENCE!r}, "testimony")]
        found += [(words, "fact") for words in ("never saw", "In daylight", "that accident", "not have happened")]
        spans = [Span(n, text.index(w), text.index(w) + len(w), t) for n, (w, t) in enumerate(found)]
        links = (Relation(1, 0, "reason"),)
        return Parse(text, tuple(spans), links, scheme=scheme.name, types=scheme.types)

sys.modules["argls.generator.parser"] = types.SimpleNamespace(Parser=Parser)
"""
COMMIT = "a" * 40


def test_all_features_read_a_parse_until_a_correction_is_made(uri, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(GENERATOR)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("ARGLS_BASE_MODEL", str(tmp_path))
    at = position_of(ESSAY, EVIDENCE)
    with Client(initializationOptions={"profile": uuid4().hex}) as client:
        client.open(uri, ESSAY)
        client.command("argls.parse", uri=uri, scheme="cdcp")
        hover = client.about(uri, "textDocument/hover", position=at)["contents"]["value"]
        assert hover.startswith("**Testimony**") and "is a reason for the policy" in hover
        (target,) = client.about(uri, "textDocument/definition", position=at)
        assert selected(ESSAY, target["range"]) == THESIS
        lenses = client.about(uri, "textDocument/codeLens")
        titles = [lens["command"]["title"] for lens in lenses]
        assert titles == ["1 policy", "2 testimony is a reason for 1", "3 fact", "and 3 more"]
        root, *_ = client.about(uri, "textDocument/documentSymbol")
        assert root["children"][0]["name"].startswith("2 testimony is a reason for 1")

        client.command("argls.comment", uri=uri, range=range_of(ESSAY, REASON), text="Why?")
        assert analysis(client, uri)["parse"]
        client.command("argls.correct", uri=uri, range=range_of(ESSAY, REASON), element="data")
        assert analysis(client, uri)["parse"] is None


class Hub(BaseHTTPRequestHandler):
    """It has one file, which never finishes arriving."""

    def do_HEAD(self):
        self.send_response(200)
        for name, value in {"X-Repo-Commit": COMMIT, "ETag": "b", "Content-Length": 10**6}.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        if "/resolve/" in self.path:
            self.do_HEAD()
            self.server.sending.set()
            with suppress(OSError):
                while self.wfile.write(b"0"):
                    time.sleep(0.02)
            self.server.hung_up.set()
            return
        name = "model.safetensors"
        tree = [{"type": "file", "path": name, "size": 10**6, "oid": "b"}]
        model = {"id": "google/flan-t5-base", "sha": COMMIT, "siblings": [{"rfilename": name}]}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(tree if "/tree/" in self.path else model).encode())


@pytest.fixture
def hub(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.sending, server.hung_up = threading.Event(), threading.Event()
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    for name in ("HF_HUB_OFFLINE", "ARGLS_BASE_MODEL"):
        monkeypatch.delenv(name, raising=False)
    yield server
    server.shutdown()


@pytest.mark.parametrize("how", ["request", "progress", "the server ends"])
def test_a_cancelled_parse_stops_its_download_and_leaves_no_partial_file(hub, uri, tmp_path, how):
    with Client(EDITOR | {"window": {"workDoneProgress": True}}) as client:
        client.open(uri, ESSAY)
        command = {"command": "argls.parse", "arguments": [{"uri": uri, "scheme": "cdcp"}]}
        request = client.ask("workspace/executeCommand", command)
        token = client.heard("$/progress")["token"]
        assert token.startswith("parse:") and hub.sending.wait(60)
        assert list(tmp_path.rglob("*.incomplete"))
        if how == "request":
            client.notify("$/cancelRequest", {"id": request})
        elif how == "progress":
            client.notify("window/workDoneProgress/cancel", {"token": token})
        else:
            client.process.kill()
        assert hub.hung_up.wait(20)
        if how != "the server ends":
            assert client.reply(request)["error"]["code"] == -32800
            client.heard("$/progress", lambda news: news["value"]["kind"] == "end")
        assert not list(tmp_path.rglob("*.incomplete"))
