import time

from benchmarks.client import Client
from tests.essays import BODY, ESSAY, ONE_SIDED, THESIS
from tests.server.views import analysis, codes, published, selected

FINDING = ["no-counter-argument"]
MANUAL, AFTER_DELAY, FOCUS_OUT = 1, 2, 3


def nothing_appears(client, uri):
    """Waits well past the pause. The analysis has the finding, so it is being held back."""
    assert [finding["code"] for finding in analysis(client, uri)["findings"]] == FINDING
    time.sleep(1.3)
    analysis(client, uri)
    sent = [
        m["params"] for m in client.inbox if m.get("method") == "textDocument/publishDiagnostics"
    ]
    return not any(codes(params) for params in sent if params["uri"] == uri)


def test_a_finding_is_a_diagnostic_and_goes_once_it_is_mended(client, uri):
    client.open(uri, ONE_SIDED)
    (diagnostic,) = published(client, uri)["diagnostics"]
    assert (diagnostic["source"], [diagnostic["code"]]) == ("argls", FINDING)
    assert selected(ONE_SIDED, diagnostic["range"]) == THESIS
    version = client.change(uri, BODY)
    assert codes(published(client, uri, lambda params: params["version"] == version)) == []


def test_no_new_finding_appears_in_a_half_typed_sentence(client, uri):
    client.open(uri, BODY)
    published(client, uri)
    client.change(uri, ONE_SIDED + " And then we")
    assert nothing_appears(client, uri)
    version = client.change(uri, ONE_SIDED + " And then we will learn.")
    assert published(client, uri, codes)["version"] == version


def test_findings_can_wait_for_a_save_and_an_auto_save_is_none(client, uri):
    def save(reason):
        client.notify("textDocument/willSave", {"textDocument": {"uri": uri}, "reason": reason})
        client.notify("textDocument/didSave", {"textDocument": {"uri": uri}})

    client.configure(timing="save")
    client.open(uri, BODY)
    published(client, uri)
    client.change(uri, ONE_SIDED)
    save(AFTER_DELAY)
    save(FOCUS_OUT)
    assert nothing_appears(client, uri)
    save(MANUAL)
    assert codes(published(client, uri, codes)) == FINDING


def test_a_client_that_can_tell_why_it_saves_is_asked_to():
    with Client({"textDocument": {"synchronization": {"willSave": True}}}) as client:
        assert client.capabilities["textDocumentSync"]["willSave"]


def test_findings_clear_on_close_and_come_back_and_no_old_version_publishes(client, uri):
    client.open(uri, ONE_SIDED)
    assert codes(published(client, uri)) == FINDING
    client.change(uri, ONE_SIDED.replace("e", "e ", 200))
    client.close(uri)
    published(client, uri, lambda params: "version" not in params and not codes(params))
    client.inbox.clear()
    client.open(uri, ONE_SIDED)
    again = published(client, uri)
    assert (again["version"], codes(again)) == (1, FINDING)


def test_a_client_without_tokens_gets_each_span_as_a_hint(uri):
    with Client({}) as client:
        client.open(uri, ESSAY)
        hints = published(client, uri)["diagnostics"]
        assert [(h["code"], h["range"], h["severity"]) for h in hints] == [
            (span["element"], span["range"], 4) for span in analysis(client, uri)["spans"]
        ]


def test_a_document_over_the_limit_is_visibly_refused_and_recovers(client, uri):
    client.open(uri, "word " * 400_001)
    assert "2 MB" in client.heard("window/showMessage")["message"]
    assert codes(published(client, uri)) == ["not-analysed"]
    assert analysis(client, uri)["status"]["state"] == "failed"
    client.change(uri, ESSAY)
    assert analysis(client, uri)["spans"]
    assert codes(published(client, uri)) == []
