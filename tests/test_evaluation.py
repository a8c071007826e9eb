import json

import pytest

from argls.errors import InputError
from argls.tagger.decoding import WordSpan
from argls.tagger.labels import Label
from argls.training.corpora.edits import draft_of, without_thesis
from argls.training.corpora.persuade import read_essays
from argls.training.corpora.sources import read_lines
from argls.training.corpora.trees import read_trees
from argls.training.evaluation.measures import calibration_error, matched
from tests.corpus import essay_rows, write_corpus


@pytest.mark.parametrize(
    ("given", "verdicts"),
    [
        ([(0, 5, Label.CLAIM)], [True]),
        ([(0, 4, Label.CLAIM)], [False]),
        ([(0, 20, Label.CLAIM)], [True]),
        ([(0, 21, Label.CLAIM)], [False]),
        ([(0, 10, Label.EVIDENCE)], [False]),
        ([(0, 5, Label.CLAIM), (5, 10, Label.CLAIM)], [True, False]),
    ],
)
def test_a_span_is_right_if_it_shares_half_of_each_and_only_once(given, verdicts):
    assert matched([WordSpan(*span) for span in given], [WordSpan(0, 10, Label.CLAIM)]) == verdicts


def test_calibration_error_is_the_mean_gap_of_the_bins():
    assert calibration_error([(0.75, True)] * 3 + [(0.75, False)]) == 0
    assert calibration_error([(0.9, False), (0.2, True)]) == pytest.approx(0.85)


def test_kaggles_layout_reads_like_json_lines(tmp_path):
    (row,) = essay_rows(1)
    (tmp_path / "train").mkdir()
    (tmp_path / "train" / f"{row['id']}.txt").write_text(row["text"])
    lines = [f"{row['id']},{s['start']}.0,{s['end']}.0,{s['label']}" for s in row["spans"]]
    header = "\ufeffid,discourse_start,discourse_end,discourse_type"
    (tmp_path / "train.csv").write_text("\r\n".join([header, *lines]), encoding="utf-8")
    (ours,), (theirs,) = read_essays(write_corpus(tmp_path / "a.jsonl", 1)), read_essays(tmp_path)
    assert (ours.text, ours.spans) == (theirs.text, theirs.spans)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no essays"),
        ("{", "line 1 is not JSON"),
        ('{"text": "a"}', "'spans'"),
        ('{"text": "a", "spans": [{"start": 0, "end": 1, "label": "Warrant"}]}', "'Warrant'"),
        (
            '{"text": "a", "spans": [{"start": 0, "end": 9, "label": "Claim"}]}',
            "ends after its text",
        ),
    ],
)
def test_a_bad_corpus_is_named_with_its_cause(tmp_path, content, cause):
    (tmp_path / "bad.jsonl").write_text(content)
    with pytest.raises(InputError, match=f"bad.jsonl: .*{cause}"):
        read_essays(tmp_path / "bad.jsonl")


def test_edits_keep_labels_on_their_words(tmp_path):
    for essay in read_essays(write_corpus(tmp_path / "a.jsonl", 6)):
        words = [(essay.text[s.start : s.end], s.label) for s in essay.spans]
        headless, draft = without_thesis(essay), draft_of(essay)
        kept = [pair for pair in words if pair[1] not in (Label.THESIS, Label.CONCLUSION)]
        assert [(headless.text[s.start : s.end], s.label) for s in headless.spans] == kept
        assert essay.text.startswith(draft.text) and draft.text.endswith(".")
        assert draft.spans[-1].label is not Label.CONCLUSION


def test_evaluate_scores_the_shipped_model_and_notices_wrong_labels(argls, tmp_path):
    corpus = write_corpus(tmp_path / "a.jsonl", 6)
    figures = json.loads(argls("evaluate", "tagger", corpus, "--drafts", "--json").stdout)
    assert figures["essays"] == 6 and figures["span F1, Position"] == 1
    assert 0 < figures["drafts: word accuracy in the last paragraph"] <= 1
    corpus.write_text(corpus.read_text().replace("Position", "Lead"))
    assert (
        json.loads(argls("evaluate", "tagger", corpus, "--json").stdout)["span F1, Position"] == 0
    )


MICROTEXT = """<arggraph>
<edu id="e1">Some say that dogs are loud.</edu><edu id="e2">They do bark at night.</edu>
<edu id="e3">But they can be trained.</edu><edu id="e4">Mine was.</edu>
<edu id="e5">So we should allow dogs.</edu>
{segments}
<edge id="c1" src="a1" trg="a5" type="reb"/><edge id="c2" src="a2" trg="a1" type="sup"/>
<edge id="c3" src="a3" trg="c1" type="und"/><edge id="c4" src="a4" trg="a3" type="exa"/>
</arggraph>"""


def test_a_human_graph_gives_the_six_elements_and_scores_the_links(argls, tmp_path):
    segments = "".join(
        f'<edge id="s{n}" src="e{n}" trg="a{n}" type="seg"/><adu id="a{n}" type="pro"/>'
        for n in range(1, 6)
    )
    for name in "ab":
        (tmp_path / f"{name}.xml").write_text(MICROTEXT.format(segments=segments))
    graph = read_trees(tmp_path, "test")[0]
    assert [span.element for span in graph.spans] == [
        "counter_claim",
        "counter_data",
        "rebuttal",
        "rebuttal_data",
        "claim",
    ]
    figures = json.loads(argls("evaluate", "graphs", tmp_path, "--json").stdout)
    assert figures["links right, argls"] == 1
    assert figures["links right, nearest fitting span before"] == 0.75


def test_a_source_may_have_a_byte_order_mark_and_blank_lines(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(b'\xef\xbb\xbf{"id": "a", "text": "Yes."}\r\n\r\n')
    assert list(read_lines(tmp_path / "a.jsonl")) == [("a", "Yes.")]
