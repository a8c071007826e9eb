from random import Random

from argls.argument.analysis import Relation
from argls.argument.outline import outline, walk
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


def rows(branches, spans, depth=0):
    for branch in branches:
        yield depth, branch["verb"], spans[branch["span"]]["element"]
        yield from rows(branch["branches"], spans, depth + 1)


def depths(symbols, depth=0):
    return [d for symbol in symbols for d in (depth, *depths(symbol["children"], depth + 1))]


def test_a_rebuttal_whose_counter_claim_is_hidden_stands_alone_in_both_outlines(client, essay):
    for hidden, row in ((False, (2, "answers", "rebuttal")), (True, (0, "", "rebuttal"))):
        client.configure(elements={"counter_claim": not hidden})
        found = analysis(client, essay)
        sent = list(rows(found["outline"], found["spans"]))
        assert row in sent and len(sent) == sum(span["shown"] for span in found["spans"])
        symbols = client.about(essay, "textDocument/documentSymbol")
        assert depths(symbols) == [depth for depth, _, _ in sent]


def test_any_graph_gives_an_outline_with_each_span_once():
    random = Random(0)
    for _ in range(200):
        spans = sorted(random.sample(range(8), 6))
        links = [Relation(*random.choices(range(8), k=2), "support") for _ in range(9)]
        branches = [branch for _, branch in walk(outline(spans, links))]
        assert sorted(branch.span for branch in branches) == spans
        for above in branches:
            assert all(
                (b.link.source, b.link.target) == (b.span, above.span) for b in above.branches
            )
