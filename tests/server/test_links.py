from collections import Counter

from benchmarks.client import Client
from tests.essays import ESSAY, EVIDENCE, REASON, THESIS
from tests.server.views import position_of, selected


def lens_on(client, uri, words):
    line = position_of(ESSAY, words)["line"]
    return next(
        x for x in client.about(uri, "textDocument/codeLens") if x["range"]["start"]["line"] == line
    )["command"]


def run(client, command):
    return client.request(
        "workspace/executeCommand",
        {"command": command["command"], "arguments": command["arguments"]},
    )


def test_lenses_arrive_resolved_short_and_few(client, essay):
    lenses = client.about(essay, "textDocument/codeLens")
    assert all(len(lens["command"]["title"]) <= 70 for lens in lenses)
    assert max(Counter(lens["range"]["start"]["line"] for lens in lenses).values()) <= 3
    assert lens_on(client, essay, REASON)["title"] == "supports the thesis · 1 data"
    assert lens_on(client, essay, THESIS)["title"].startswith("thesis · 2 claims · ")


def test_running_a_lens_jumps_to_the_other_end(client, essay):
    command = lens_on(client, essay, REASON)
    assert command["command"] in client.capabilities["executeCommandProvider"]["commands"]
    run(client, command)
    shown = client.heard("window/showDocument")
    assert (shown["uri"], selected(ESSAY, shown["selection"])) == (essay, THESIS)


def test_a_client_that_cannot_jump_is_told_the_line(uri):
    with Client({}) as client:
        client.open(uri, ESSAY)
        run(client, lens_on(client, uri, REASON))
        assert 'line 3: "I believe' in client.heard("window/showMessage")["message"]


def test_definition_leads_up_and_references_lead_down(client, essay):
    (target,) = client.about(
        essay, "textDocument/definition", position=position_of(ESSAY, EVIDENCE)
    )
    assert REASON in selected(ESSAY, target["range"])
    context = {"includeDeclaration": False}
    (source,) = client.about(
        essay, "textDocument/references", position=position_of(ESSAY, REASON), context=context
    )
    assert EVIDENCE in selected(ESSAY, source["range"])
    assert (
        client.about(essay, "textDocument/definition", position=position_of(ESSAY, THESIS)) is None
    )


def test_replies_echo_the_uri_unchanged(client):
    uri = "file:///c%3A/My%20Essays/a.md"
    client.open(uri, ESSAY)
    (target,) = client.about(uri, "textDocument/definition", position=position_of(ESSAY, REASON))
    assert target["uri"] == uri
    assert (
        client.heard("textDocument/publishDiagnostics", lambda p: "Essays" in p["uri"])["uri"]
        == uri
    )
    client.close(uri)
