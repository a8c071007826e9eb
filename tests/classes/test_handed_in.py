"""An original and its import get the same advice, and it is that for a finished essay."""

import io

import docx
import pytest
from docx.oxml import OxmlElement

from argls import Settings
from argls.argument.advice import CheckCode, CheckState
from argls.argument.analysis import FindingCode
from argls.argument.assignment import Assignment
from argls.classes.essays import Choices
from argls.classes.reporting import write_report
from tests.classes.conftest import gradebook, hand_in
from tests.classes.test_students import ignore, word
from tests.essays import ESSAY, ONE_SIDED

UNCONCLUDED = ONE_SIDED.strip().rpartition("\n\n")[0] + "\n"
FRENCH = (
    "Je pense que les lycées devraient commencer plus tard le matin, parce que les élèves ne "
    "dorment pas assez.\n\nCertains disent que le sport en souffrirait, mais la santé compte plus.\n"
)


def state(analysis, code):
    return next(check.state for check in analysis.checks if check.code is code)


def test_an_essay_that_was_handed_in_is_finished_without_a_conclusion(teacher, tmp_path):
    original = hand_in(tmp_path / "class", {"ann.txt": UNCONCLUDED}) / "ann.txt"
    assert state(teacher.read(original), CheckCode.OTHER_SIDE) is CheckState.LATER
    for path in (teacher.open(original.parent).imports["ann"], original):
        analysis = teacher.read(path)
        assert state(analysis, CheckCode.OTHER_SIDE) is CheckState.MISSING
        assert FindingCode.NO_COUNTER_ARGUMENT in [finding.code for finding in analysis.findings]
    original.write_text(UNCONCLUDED + "\nAnd there is more to say about that.\n")
    assert state(teacher.read(original), CheckCode.OTHER_SIDE) is CheckState.LATER


@pytest.mark.parametrize(
    ("mark", "expected"),
    [("w:footnoteReference", CheckState.UNSURE), ("w:tab", CheckState.MISSING)],
)
def test_sources_that_may_be_in_footnotes_are_not_missing(mark, expected, teacher, tmp_path):
    document, saved = docx.Document(io.BytesIO(word(ESSAY))), io.BytesIO()
    document.paragraphs[1].add_run().element.append(OxmlElement(mark))
    document.save(saved)
    folder = hand_in(tmp_path / "class", {"ann.docx": saved.getvalue()})
    for path in (folder / "ann.docx", teacher.open(folder).imports["ann"]):
        analysis = teacher.read(path, settings=Settings(assignment=Assignment(sources=2)))
        assert state(analysis, CheckCode.REQUIRED_SOURCES) is expected


def test_a_comment_and_a_review_leave_a_french_essay_without_labels(teacher, tmp_path):
    folder, out = hand_in(tmp_path / "class", {"ann.txt": FRENCH}), tmp_path / "out"
    path = teacher.open(folder).imports["ann"]
    teacher.comment(path, "In English, please.", "Je pense que les lycées")
    teacher.review(path)
    analysis = teacher.read(path)
    assert analysis.quiet and analysis.reviewed and not analysis.spans
    report, _ = write_report([folder], out, None, Choices(), print, ignore)
    assert "In English, please." in (out / report.rows[0].page).read_text("utf-8")
    assert gradebook(out)[0]["thesis"] == ""
