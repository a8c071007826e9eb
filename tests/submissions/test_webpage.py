import json
from pathlib import PurePath

import pytest

from argls.errors import InputError
from argls.submissions.extraction import extract
from tests.essays import BODY, PARAGRAPHS


def text_of(markup):
    return extract(PurePath("typed.html"), markup.encode()).text


def test_a_typed_essay_gives_its_paragraphs():
    typed = "".join(f'<p dir="ltr"><span>{p}</span></p>\n<p>&nbsp;</p>' for p in PARAGRAPHS)
    page = f"<!DOCTYPE html><html><head><meta charset='utf-8'><title>Essay: A. B.</title><style>p {{}}</style></head><body><h1>Essay: A. B.</h1><div>{typed}</div></body></html>"
    assert text_of(page) == f"# Essay: A. B.\n\n{BODY.strip()}\n"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("a <b>b</b>c\n  d &amp; caf&eacute; &lt;e&gt;", "a bc d & café <e>\n"),
        ("<p>a<p>b<br><br>c<div>d</div>e", "a\n\nb\n\nc\n\nd\n\ne\n"),
        ("<ul><li>a<li><p>b</p></ul>c", "- a\n\n- b\n\nc\n"),
        ("<table><tr><th>a<th>b<tr><td>1<td>2</table>", "| a | b |\n| 1 | 2 |\n"),
        ("a<script>b</script><!-- c --><del>d</del><span style='display: none'>e</span>", "a\n"),
        ("19<sup>th</sup> a<sup><a href='#n'>1</a></sup></i></p>", "19th a\n"),
        ("<pre>a\nb</pre>", "a\n\nb\n"),
        pytest.param("<span>" * 5000 + "a", "a\n", id="deep"),
    ],
)
def test_markup_as_editors_write_it(markup, text):
    assert text_of(markup) == text


def test_a_link_in_place_of_an_essay_is_named():
    with pytest.raises(InputError, match="only a link"):
        text_of('<meta http-equiv="Refresh" content="0; url=https://example.org/essay">')


def test_what_was_not_read_is_named_and_nothing_is_said_to_be_missing(scripted, argls, tmp_path):
    essay = scripted(
        "<p>[thesis: The town should plant more trees.]</p><p>[data: Shade cools the whole street.]</p>"
        "<p>[conclusion: So let us plant them now.]</p>"
    )
    (tmp_path / "whole.html").write_text(essay)
    (tmp_path / "part.html").write_text(essay + "<iframe src='rest'></iframe>")
    lines = argls("analyze", "whole.html", "part.html", "--format", "jsonl").stdout.splitlines()
    whole, part = map(json.loads, lines)
    assert [f["code"] for f in whole["findings"]] == ["no-counter-argument"]
    assert whole["unread"] == part["findings"] == []
    assert part["unread"] == [{"what": "an embedded page", "cause": "its text is not in this file"}]
    assert "did not read an embedded page" in argls("analyze", "part.html").stdout
