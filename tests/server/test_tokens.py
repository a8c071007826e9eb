import random
import textwrap

import pytest
from lsprotocol import types

from argls.server.positions import LineIndex
from benchmarks.client import EDITOR, Client
from tests.essays import ESSAY, OBJECTION, PARAGRAPHS, THESIS
from tests.server.views import CODECS, analysis, offset, selected, tokens


def test_the_legend_has_the_public_names(client):
    assert client.capabilities["semanticTokensProvider"]["legend"] == {
        "tokenTypes": [
            "claim",
            "data",
            "counterClaim",
            "counterData",
            "rebuttal",
            "rebuttalData",
            "lead",
            "conclusion",
        ],
        "tokenModifiers": ["thesis", "uncertain", "corrected", "marker"],
    }


def test_tokens_name_the_element_and_set_markers_off(client, essay):
    client.configure(threshold=0.5)
    found = tokens(client, essay, ESSAY)
    assert "".join(text for text, _, modifiers in found if "thesis" in modifiers) == THESIS
    assert ("I believe", "claim", {"thesis", "marker"}) in found
    assert [kind for text, kind, _ in found if OBJECTION in text] == ["counterClaim"]


def test_a_span_over_several_lines_gets_a_token_a_line(client, uri):
    text = "\r\n\r\n".join(textwrap.fill(p, 40).replace("\n", "\r\n") for p in PARAGRAPHS)
    client.open(uri, text)
    parts = [words for words, _, modifiers in tokens(client, uri, text) if "thesis" in modifiers]
    assert len(parts) >= 3 and " ".join(parts).split() == THESIS.split()


def test_a_range_gets_only_its_own_tokens(client, essay):
    where = {"start": {"line": 6, "character": 0}, "end": {"line": 7, "character": 0}}
    data = client.about(essay, "textDocument/semanticTokens/range", range=where)["data"]
    assert data[0] == 6 and not any(data[5::5])


@pytest.mark.parametrize("encoding", CODECS)
def test_ranges_select_the_same_words_in_every_encoding(encoding, uri):
    odd = "👩‍👩‍👧 “é” \u2028 \x85 \x0c \x0b \ud800 algebra"
    text = "---\r\ntitle: é\r\n---\r\n" + ESSAY.replace("algebra", odd)
    with Client(EDITOR | {"general": {"positionEncodings": [encoding, "utf-16"]}}) as client:
        assert client.capabilities["positionEncoding"] == encoding
        client.open(uri, text)
        spans = analysis(client, uri)["spans"]
        assert [selected(text, s["range"], encoding) for s in spans] == [
            text[s["start"] : s["end"]] for s in spans
        ]
        assert spans[0]["start"] == text.index("At seven")
        assert (
            "".join(t for t, _, m in tokens(client, uri, text, encoding) if "thesis" in m) == THESIS
        )

        (thesis,) = [span for span in spans if span["thesis"]]
        change = {"range": thesis["range"], "text": THESIS.replace("earlier", "sooner")}
        client.notify(
            "textDocument/didChange",
            {"textDocument": {"uri": uri, "version": 2}, "contentChanges": [change]},
        )
        assert [s["excerpt"] for s in analysis(client, uri)["spans"] if s["thesis"]] == [
            change["text"]
        ]


@pytest.mark.parametrize("encoding", CODECS)
def test_positions_and_offsets_agree_on_any_text(encoding):
    chance = random.Random(3)
    for _ in range(200):
        text = "".join(
            chance.choices(
                ["a", " ", "é", "€", "😀", "\n", "\r\n", "\r", "\u2028", "\x0c", "\ud800"], k=20
            )
        )
        lines = LineIndex(text, encoding)
        for at in range(len(text) + 1):
            if text[max(at - 1, 0) : at + 1] != "\r\n":
                position = lines.position(at)
                assert (
                    offset(text, {"line": position.line, "character": position.character}, encoding)
                    == at
                )
                assert lines.offset(position) == at
        assert lines.offset(types.Position(0, 999)) == len(text.replace("\r", "\n").split("\n")[0])
        assert lines.offset(types.Position(999, 0)) == len(text)
