from argls import Element
from argls.reports.phrases import counted
from argls.settings import Settings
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


def titles(client, uri):
    return [lens["command"]["title"] for lens in client.about(uri, "textDocument/codeLens")]


def test_lenses_tell_of_links_that_leave_their_paragraph(client, essay):
    assert titles(client, essay) == [
        f"thesis: 2 claims · {counted(1, Element.COUNTER_CLAIM, Settings())}",
        "supports the thesis (1 of 2)",
        "supports the thesis (2 of 2)",
        "opposes the thesis",
    ]
    client.configure(elements={"counter_claim": False})
    assert titles(client, essay)[::2] == ["thesis: 2 claims", "supports the thesis (2 of 2)"]


def test_no_lens_shares_a_line_or_repeats_the_one_before(client, uri, scripted):
    text = scripted(
        "[thesis: Towns should ban cars.]\n\n"
        "[claim: Cars foul the air of every street that they are driven through.]\n\n"
        "[data: Our teacher measured the soot.]\n\n[data: The river is grey.]\n\n"
        "[claim: Cars are loud.] [claim: Cars take up room.]"
    )
    client.open(uri, text)
    assert titles(client, uri) == [
        "thesis: 3 claims",
        "supports the thesis (1 of 3)",
        "supports “Cars foul the air of every street that they…”",
        "supports the thesis (2 of 3)",
    ]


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
