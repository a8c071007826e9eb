import json
import re
import subprocess
from dataclasses import replace
from io import BytesIO

import docx
import pypdfium2
import pytest
from rich.console import Console

from argls import Analyzer, FindingCode, Settings
from argls.argument.analysis import Comment
from argls.prose import Syntax
from argls.reports.classes import ClassReport, UnreadFile, row_of
from argls.reports.feedback import outline_rows, questions
from argls.reports.pages import essay_page
from argls.reports.terminal import render
from argls.reports.view import View
from argls.reports.word import as_word
from argls.submissions.extraction import Extract
from argls.unread import Unread
from tests.essays import BODY, PARAGRAPHS, REASON, ROOT, THESIS

ONE_SIDED = BODY.replace(f"{PARAGRAPHS[3]}\n\n", "")
NO_THESIS = BODY.replace(f" {THESIS}", "")
FLAWED = f"""{PARAGRAPHS[0]}

[claim: First of all, mornings are far too cold for walking to the bus stop in winter.]

[claim: Secondly, breakfast matters more to a growing child than any first lesson does.]

[claim: Thirdly, teachers would welcome one more hour in bed as much as we would.]

[off_topic: The blue whale is the largest animal that has ever lived, and it eats only krill.]

[turned: In conclusion, early starts are best for everyone, and schools should keep them.]"""


@pytest.fixture
def view(scripted):
    analyzer, settings = Analyzer(), Settings(findings=frozenset(FindingCode))

    def make(text, unread=(), **fields):
        analysis = analyzer.analyze(scripted(text), settings=settings, unread=unread)
        return View("essay", replace(analysis, **fields), Settings())

    return make


def in_order(text, *phrases):
    places = [text.index(phrase) for phrase in phrases]
    return places == sorted(places)


def test_a_copy_opens_with_the_checklist_the_comments_and_three_questions(view):
    flawed = view(FLAWED, comments=(Comment(0, 8, "A vivid start."),))
    assert len(flawed.analysis.findings) > 3
    copy = docx.Document(BytesIO(as_word(flawed, Extract(flawed.text, Syntax.PLAIN))))
    text = "\n".join(paragraph.text for paragraph in copy.element.xpath("//w:p"))
    cover = text.partition("Your essay follows.")[0]
    assert in_order(cover, "Thesis: found", "Other side: missing", "A vivid start.", "Questions")
    asked = re.findall(r"[A-Z][^.\n]*\?", cover)
    assert len(asked) == len(set(asked)) == 3 and asked[0] == "Which of the two do you believe?"
    assert [comment.author for comment in copy.comments] == ["Teacher", *["argls"] * 3]


def test_a_finding_and_its_row_are_one_question(view):
    first, *others = questions(view(ONE_SIDED))
    assert first.text.endswith("disagrees with you say?") and first.place is None
    assert [question.text.partition(":")[0] for question in others] == ["Evidence", "Conclusion"]


def test_a_sound_essay_gets_questions_too_and_one_with_no_thesis_is_asked_for_that(view):
    assert [bool(question.place) for question in questions(view(BODY))] == [True] * 3
    (question,) = questions(view(NO_THESIS))
    assert question.text.endswith("your reader to agree with?")


def test_a_doubt_about_the_thesis_leaves_room_for_other_questions(view):
    first, *others = questions(view(BODY.replace(THESIS, "[thesis?: Let us all sleep longer.]")))
    assert "Which sentence is your thesis?" in first.text and len(others) == 2


def test_the_terminal_and_the_page_have_the_checklist_and_the_outline(view):
    shown = view(ONE_SIDED)
    with (console := Console(width=300)).capture() as printed:
        console.print(render(shown))
    for text in (printed.get(), essay_page(shown.to_hand_back(), "")):
        assert "Other side: missing." in text and "What would someone who disagrees" in text
        outline = text.partition("Outline by paragraph")[2]
        assert in_order(outline, THESIS[:30], "2 reasons", REASON, "conclusion")
        assert outline.count("claim \u00b7 your side \u00b7 has evidence") == 2


def test_a_page_to_hand_back_has_no_guess_until_it_is_reviewed(view):
    unsure = view(BODY + "\n\n[claim?: Parents would like it too, as mine often tell me.]")
    assert outline_rows(unsure)[-1].description.startswith("claim?")
    assert outline_rows(unsure.to_hand_back())[-1].description == ""
    assert "counter data" not in essay_page(unsure.to_hand_back(), "")
    reviewed = essay_page(view(BODY, reviewed=True).to_hand_back(), "")
    assert "counter data</span>" in reviewed and "guess" not in reviewed
    assert "Questions for your next draft" in reviewed


def test_an_essay_that_was_handed_in_is_not_told_that_it_has_not_got_there(view):
    unfinished = view("\n\n".join(PARAGRAPHS[:3]))
    assert "not got there" in essay_page(unfinished, "")
    page = essay_page(unfinished.to_hand_back(), "")
    assert "not got there" not in page and "Conclusion: unsure." in page
    assert "What should your reader think or do now?" in page


def report_of(drafts):
    """Each is the views of one folder, by student."""
    rows = [
        row_of((student, draft, f"{student}.txt", f"{student}.html"), view.graph, 250, Settings())
        for draft, views in enumerate(drafts)
        for student, view in views.items()
    ]
    return ClassReport([f"draft {n}" for n in range(len(drafts))], Settings(), "argls", rows)


def test_the_class_is_grouped_by_what_its_newest_drafts_need(view):
    scanned = view(ONE_SIDED, unread=[Unread("page 2", "it is a picture")])
    first = {"a": view(NO_THESIS), "b": view(ONE_SIDED)}
    second = {"a": view(BODY), "c": view(ONE_SIDED), "d": view(NO_THESIS), "e": scanned}
    report = report_of([first, second])
    page = report.page().replace("&nbsp;", " ")
    groups = {
        title: re.findall(r">(\w)</a>", names)
        for title, names in re.findall(r'<h3>([^<]*)</h3>\s*<p class="needing">(.*?)</p>', page)
    }
    assert groups == {
        "Bringing in the other side: 2 of 5": ["b", "c"],
        "Stating a thesis: 1 of 5": ["d"],
    }
    assert re.search(r"not sure, so look at: <a[^>]*>e</a>", page)
    theses = page.partition('id="theses"')[2]
    assert theses.count("I believe that high schools") == 4 and "argls found none" in theses
    assert all("did not read page 2" in text for text in (page, report.gradebook().decode()))


def test_the_class_page_fits_a_phone_and_keeps_its_heads_in_print(view, tmp_path):
    views = dict.fromkeys((f"Pupil{number}-{'Longname' * 3}" for number in range(70)), view(BODY))
    report = report_of([views, views])
    report.unread.append(UnreadFile(0, "a_name_with_no_spaces_" * 5, "it is a picture"))
    (tmp_path / "index.html").write_text(report.page(), "utf-8")
    command = ["node", ROOT / "tests/readers/phone_and_print.mjs", "index.html", "index.pdf"]
    assert json.loads(subprocess.check_output(command, cwd=tmp_path)) == {"overflow": 0}
    pages = [
        p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(tmp_path / "index.pdf")
    ]
    pages = ["".join(text.split()) for text in pages]
    with_rows = [text for text in pages if "Longname2501" in text]
    assert len(with_rows) > 2 and all("reviewed" in text for text in with_rows)
