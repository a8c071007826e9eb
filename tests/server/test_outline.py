from tests.essays import ESSAY, EVIDENCE, REASON, THESIS
from tests.server.views import WHOLE, analysis, offset, position_of, selected


def test_hints_name_each_span(client, essay):
    hints = client.about(essay, "textDocument/inlayHint", range=WHOLE)
    assert [hint["position"] for hint in hints] == [
        s["range"]["start"] for s in analysis(client, essay)["spans"]
    ]
    (thesis,) = [hint for hint in hints if hint["label"].startswith("thesis")]
    assert thesis["position"] == position_of(ESSAY, THESIS)


def test_symbols_put_each_span_under_its_target(client, essay):
    roots = client.about(essay, "textDocument/documentSymbol")
    thesis = next(symbol for symbol in roots if symbol["name"].startswith("thesis"))
    reason = next(
        symbol
        for symbol in thesis["children"]
        if REASON in selected(ESSAY, symbol["selectionRange"])
    )
    (evidence,) = reason["children"]
    assert EVIDENCE in selected(ESSAY, evidence["range"])
    ends = [offset(ESSAY, symbol["range"]["end"]) for symbol in (evidence, reason, thesis)]
    assert ends == sorted(ends)


def test_the_analysis_request_has_ranges_and_no_text(client, essay):
    version = client.change(essay, ESSAY + "\n")
    found = analysis(client, essay)
    assert found["version"] == version and "text" not in found
    assert all("range" in item for key in ("spans", "relations", "markers") for item in found[key])
    news = client.heard("argls/didAnalyze", lambda p: p["uri"] == essay and p["version"] == version)
    assert news["status"]["state"] == "ready" and "claims" in news["status"]["text"]
