import subprocess
import sys
import time

import psutil
import pytest

from benchmarks.client import Client
from benchmarks.texts import essay_of
from tests.essays import ESSAY, THESIS
from tests.server.views import TOKENS, WHOLE, analysis

CONTENT_MODIFIED, CANCELLED, INVALID_PARAMS, NO_SUCH_METHOD = -32801, -32800, -32602, -32601
LONG = "\n\n".join(essay_of(40_000))


def about(uri):
    return {"textDocument": {"uri": uri}}


def test_in_a_burst_only_the_newest_text_is_analysed_and_then_the_server_rests(client, essay):
    analysis(client, essay)
    server = psutil.Process(client.process.pid)
    threads = server.num_threads()
    for count in range(200):
        version = client.change(essay, ESSAY + f"\nIt is {count} times true.")
    assert analysis(client, essay)["version"] == version
    assert sum(message.get("method") == "argls/didAnalyze" for message in client.inbox) < 50
    assert server.num_threads() <= threads
    time.sleep(1)
    assert server.cpu_percent(1) <= 2


def test_a_request_is_answered_for_its_own_version_or_told_that_it_changed(client, uri, held):
    with held():
        client.open(uri, ESSAY * 20)
        superseded, cancelled = client.ask(TOKENS, about(uri)), client.ask(TOKENS, about(uri))
        client.notify("$/cancelRequest", {"id": cancelled})
        assert client.reply(cancelled)["error"]["code"] == CANCELLED
        client.change(uri, ESSAY)
        assert client.reply(superseded)["error"]["code"] == CONTENT_MODIFIED
    assert client.about(uri, TOKENS)["data"]


def test_a_long_analysis_blocks_neither_the_protocol_nor_another_document(client, uri, held):
    with held():
        client.open(uri, LONG)
        slow = client.ask(TOKENS, about(uri))
        assert client.about(uri, "textDocument/codeAction", range=WHOLE, context={}) == []
        client.open("untitled:other", ESSAY)
        assert client.about("untitled:other", TOKENS)["data"]
        assert not any(message.get("id") == slow for message in client.inbox)
    client.close("untitled:other")


def test_a_short_document_is_settled_before_a_long_one_that_came_first(weights):
    with Client() as client:
        client.open("untitled:long", LONG)
        client.open("untitled:short", ESSAY)
        assert client.heard("argls/didAnalyze")["uri"] == "untitled:short"


def test_an_untitled_buffer_is_analysed_and_a_diff_view_or_closed_file_is_not(client, tmp_path):
    (tmp_path / "a.md").write_text(ESSAY)
    for uri, tagged in (("untitled:Untitled-1", True), ("git:/essays/a.md?ref=HEAD", False)):
        client.open(uri, ESSAY, "plaintext")
        assert bool(client.about(uri, TOKENS)) == tagged
        client.close(uri)
    assert client.about((tmp_path / "a.md").as_uri(), TOKENS) is None


def test_every_bad_request_gets_an_error_and_the_server_goes_on(client, essay):
    client.send_bytes(b"not json")
    client.send_bytes(b"[1]")
    client.notify("textDocument/didChange", {"textDocument": 5})
    command = "workspace/executeCommand"
    for method, params, code in [
        ("textDocument/hover", about(essay), INVALID_PARAMS),
        ("argls/analysis", {"textDocument": None}, INVALID_PARAMS),
        ("argls/nothing", {}, NO_SUCH_METHOD),
        (command, {"command": "argls.nothing", "arguments": [{}]}, INVALID_PARAMS),
        (command, {"command": "argls.jump"}, INVALID_PARAMS),
        (
            command,
            {"command": "argls.jump", "arguments": [{"uri": essay, "range": 1}]},
            INVALID_PARAMS,
        ),
        (
            command,
            {"command": "argls.toggle", "arguments": [{"uri": "file:///shut.md"}]},
            INVALID_PARAMS,
        ),
    ]:
        assert client.reply(client.ask(method, params))["error"]["code"] == code
    assert analysis(client, essay)["spans"]


def test_memory_is_flat_over_10000_edits_and_150_documents():
    def work(client, documents):
        for number in documents:
            uri = f"untitled:{number}"
            client.open(uri, THESIS)
            for edit in range(67):
                client.change(
                    uri, f"{THESIS} It is {number} and {edit}.\n\n<!-- {'filler ' * 600} -->"
                )
            assert client.about(uri, TOKENS)["data"]
            client.close(uri)
            client.inbox.clear()
        return psutil.Process(client.process.pid).memory_info().rss

    with Client() as client:
        warm = work(client, range(20))
        assert work(client, range(20, 170)) < warm + 6e6


@pytest.mark.parametrize("end", ["exit", "stdin closes", "process id", "argument"])
def test_the_server_ends_with_its_editor_even_in_mid_analysis(end, uri):
    editor = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    arguments = ["--stdio", f"--clientProcessId={editor.pid}"] if end == "argument" else []
    with Client(
        arguments=arguments, processId=editor.pid if end == "process id" else None
    ) as client:
        client.open(uri, LONG)
        if end == "exit":
            client.request("shutdown", None)
            client.notify("exit", None)
        elif end == "stdin closes":
            client.process.stdin.close()
        editor.kill()
        assert client.process.wait(2) == 0
    editor.wait()


def test_native_libraries_are_loaded_before_stdin_is_read_and_torch_never():
    script = "import sys, argls.server.main; print({'onnxruntime', 'numpy', 'tokenizers', 'torch'} - set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "{'torch'}"


def test_no_essay_text_reaches_the_log(capfd, uri):
    with Client() as client:
        client.open(uri, ESSAY)
        client.notify("textDocument/didOpen", {"textDocument": {"text": ESSAY}})
        assert analysis(client, uri)["spans"]
    assert "algebra" not in capfd.readouterr().err
