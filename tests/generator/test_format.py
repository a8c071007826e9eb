import json
from dataclasses import replace

import pytest

from argls.argument.graph import Graph, Relation, Span
from argls.errors import InputError
from argls.generator.alignment import align
from argls.generator.base import base_folder, vocabulary_of
from argls.generator.grammar import Grammar
from argls.generator.scheme import Form, Scheme
from argls.generator.windows import windows_of
from argls.generator.writing import write
from argls.prose import Syntax, read_prose
from argls.training.corpora.splits import read_corpus
from argls.training.generator.scores import GraphScores
from tests.essays import BODY

LINKS = (("premise", "support", "claim"), ("premise", "partial_attack", "claim"))
SCHEME = Scheme("test", ("claim", "premise"), LINKS, 2, 512)
TEXT = "So we should ban cars. They are loud all day and all night long. Buses are bad."
FORMS = [
    replace(SCHEME, form=form, repeated=again, abridged=again)
    for form in Form
    for again in (False, True)
]


@pytest.fixture(scope="module")
def marks():
    return vocabulary_of(base_folder("google/flan-t5-small", print))


def graph_of(text, parts, links=()):
    components, at = [], 0
    for words, type in parts:
        at = text.index(words, at) + len(words)
        components.append(Span(len(components), at - len(words), at, type))
    return Graph("", tuple(components), tuple(Relation(*link) for link in links))


GRAPH = graph_of(
    TEXT,
    [
        ("we should ban cars", "claim"),
        ("They are loud all day and all night long.", "premise"),
        ("Buses are bad.", "claim"),
    ],
    [(1, 0, "support"), (1, 2, "partial_attack")],
)


def window_of(text, marks):
    (window,) = windows_of(read_prose(text, Syntax.PLAIN), marks, SCHEME)
    return window


@pytest.mark.parametrize(
    ("scheme", "written"),
    [
        (FORMS[0], "So [ we should ban cars | claim ]. [ They are loud all day and all night long. | premise | support = we should ban cars | partial attack = Buses are bad. ] [ Buses are bad. | claim ]"),
        (FORMS[3], "[ we should ban cars | claim ] [ They are loud all day and all night long. | premise | support = we should ban cars ] [ They are loud all day and all night long. | premise | partial attack = Buses are bad. ] [ Buses are bad. | claim ]"),
        (FORMS[5], "[ So | none ] [ we should ban cars | claim ] [ They are loud all day » | premise ] [ Buses are bad. | claim ] [ They are loud all day | support = we should ban cars | partial attack = Buses are bad ]"),
    ],
)  # fmt: skip
def test_a_graph_is_written_in_each_form(scheme, written, marks):
    window = window_of(TEXT, marks)
    assert marks.text(write(window.in_tokens(GRAPH), window, scheme, marks)) == written


@pytest.mark.parametrize("scheme", FORMS)
@pytest.mark.parametrize(
    "premise",
    ["They are loud.", "They [sic] are | loud ] = » now.", "They are 吵 ≥ 😀 </s> loud.", "They’re  “very”\r\nloud…", "Cars are bad."],
)  # fmt: skip
def test_a_graph_survives_the_round_trip_and_the_grammar_accepts_it(scheme, premise, marks):
    text = f"Cars are bad. {premise} Well, buses are good. {premise}"
    parts = [
        ("Cars are bad.", "claim"),
        (premise, "premise"),
        ("buses are good", "claim"),
        (premise, "premise"),
    ]
    # Where a claim has a twin, nothing tells them apart as the target of a link.
    graph = graph_of(text, parts, [(1, 0, "support"), (1, 2, "partial_attack"), (3, 2, "support")])
    window = window_of(text, marks)
    tokens = write(window.in_tokens(graph), window, scheme, marks)
    read = align(tokens, window, scheme, marks)
    assert (window.in_source(read.graph), read.malformed) == (graph, False)
    walk = Grammar(window, scheme, marks).walk()
    choice = next(walk)
    with pytest.raises(StopIteration) as over:
        for token in tokens:
            assert token in choice.allowed
            choice = walk.send(token)
    assert window.in_source(over.value.value) == graph


@pytest.mark.parametrize(
    ("output", "kept"),
    [
        ("[ we should ban cars | claim [ Buses are bad. | claim", ["we should ban cars", "Buses are bad."]),
        ("[ They are loud all week and all night long. | premise ]", ["They are loud all day and all night long."]),
        ("[ Penguins fly south | claim ] [ Buses are bad. | claim ]", ["Buses are bad."]),
        ("[ we should ban cars | opinion ] ] | [ Buses are bad. | claim | support = nothing like it ]", ["Buses are bad."]),
        ("[ [ | ] =", []),
    ],
)  # fmt: skip
def test_malformed_output_is_noticed_and_what_can_be_placed_is_kept(output, kept, marks):
    window = window_of(TEXT, marks)
    read = align(marks.tokenizer.encode(output).ids, window, FORMS[2], marks)
    assert read.malformed and not read.graph.relations
    assert [TEXT[s.start : s.end] for s in window.in_source(read.graph).spans] == kept


@pytest.mark.parametrize("text", [BODY, "and so on " * 400])
def test_windows_are_bounded_and_leave_nothing_out(text, marks):
    windows = windows_of(read_prose(text, Syntax.PLAIN), marks, replace(SCHEME, window=100))
    assert len(windows) > 3 and max(map(len, windows)) <= 100
    assert (
        " ".join(text[w.tokens[0].start : w.tokens[-1].end] for w in windows).split()
        == text.split()
    )


def test_the_two_scorers_count_as_their_authors_do():
    text = "Ban cars. Cars smell. Mine does. Ban them."
    parts = [
        ("Ban cars", "major_claim"),
        ("Cars smell", "claim_for"),
        ("Mine does", "premise"),
        ("Ban them", "major_claim"),
    ]
    gold = graph_of(text, parts, [(2, 1, "supports")])
    scores = GraphScores()
    scores.add(
        text,
        gold,
        graph_of(
            text, [*parts[:1], ("Cars smell", "claim_against"), *parts[2:]], [(2, 1, "supports")]
        ),
    )
    assert scores.figures() == {
        "Component-F1, Morio": 75,
        "Relation-F1, Morio": 100,
        "Component-F1, Eger": 100,
        "Relation-F1, Eger": 75,
    }


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_brat_is_read_with_its_stances_however_it_was_saved(line_end, tmp_path):
    (tmp_path / "a.txt").write_text("Title\n\nBan cars. They smell.", newline=line_end)
    rows = "T2\tPremise 17 21;22 27\tThey smell\nT1\tMajorClaim 7 16\tBan cars \nA1\tStance T1 For\nR1\tPartial-Attack Arg1:T2 Arg2:T1\t\n"
    (tmp_path / "a.ann").write_text(
        rows.replace("7 16\tBan cars ", "6 15\t Ban cars"), "utf-8-sig", newline=line_end
    )
    (text,) = read_corpus(tmp_path)["train"]
    assert Graph("", text.spans, text.relations) == graph_of(
        text.text,
        [("Ban cars", "major_claim_for"), ("They smell", "premise")],
        [(1, 0, "partial_attack")],
    )
    assert [part.text for part in text.paragraphs()] == ["Ban cars. They smell."]
    (tmp_path / "a.txt").write_text("Another text, which was edited after it was labelled.")
    with pytest.raises(InputError, match=r"a\.ann: T2 does not quote the text"):
        read_corpus(tmp_path)


def test_cdcp_merges_sources_and_closes_its_links(tmp_path):
    (tmp_path / "test").mkdir()
    (tmp_path / "test/1.txt").write_text("A a. B b. C c. D d.")
    record = {
        "prop_offsets": [[0, 4], [4, 9], [9, 14], [14, 19]],
        "prop_labels": ["fact", "value", "value", "policy"],
        "reasons": [[[0, 1], 2], [[2, 2], 3]],
        "evidences": None,
    }
    (tmp_path / "test/1.ann.json").write_text(json.dumps(record))
    (text,) = read_corpus(tmp_path)["test"]
    parts = [("A a. B b.", "value"), ("C c.", "value"), ("D d.", "policy")]
    assert Graph("", text.spans, text.relations) == graph_of(
        text.text, parts, [(0, 1, "reason"), (0, 2, "reason"), (1, 2, "reason")]
    )


def test_no_component_ends_inside_a_word(marks):
    text = "We think it is good… But “so”… it is not, they say."
    window = window_of(text, marks)
    ends = [window.tokens[at - 1].end for at in range(1, len(window)) if window.seam(at)]
    assert text.index(",") in ends and not any(text[end - 1 : end + 1].isalpha() for end in ends)


def test_the_folder_of_one_split_is_that_split(tmp_path):
    (folder := tmp_path / "neoplasm_test").mkdir()
    for number in range(12):
        (folder / f"{number}.txt").write_text("Ban cars.")
        (folder / f"{number}.ann").write_text("T1\tClaim 0 9\tBan cars.")
    assert [len(texts) for texts in read_corpus(folder).values()] == [0, 0, 12]
