import pytest

from argls import Element, Settings
from argls.annotations import following
from argls.argument.conventions import Convention
from tests.essays import (
    BODY,
    EVIDENCE,
    OBJECTION,
    ONE_SIDED,
    PARAGRAPHS,
    REASON,
    RECIPE,
    TEXTS,
    THESIS,
)
from tests.test_analyzer import span_of

pytestmark = pytest.mark.usefixtures("scripted")


def test_a_correction_snaps_to_words_and_carves_itself_out(teacher):
    teacher.write("a.txt", BODY)
    before = span_of(teacher.read("a.txt"), EVIDENCE)
    teacher.tag("a.txt", "oy in my ye", Element.REBUTTAL)
    analysis = teacher.read("a.txt")
    (corrected,) = [span for span in analysis.spans if span.corrected]
    assert (analysis.text_of(corrected), corrected.confidence) == ("boy in my year", 1)
    assert (analysis.spans[corrected.id - 1].start, analysis.spans[corrected.id + 1].end) == (
        before.start,
        before.end,
    )


def test_a_later_correction_wins_and_nothing_means_no_span(teacher):
    teacher.write("a.txt", BODY)
    teacher.tag("a.txt", EVIDENCE, Element.REBUTTAL)
    teacher.tag("a.txt", "my year", None)
    assert teacher.corrected("a.txt") == [
        ("a boy in", "rebuttal"),
        ("was knocked off his bicycle", "rebuttal"),
    ]
    assert span_of(teacher.read("a.txt"), "my year") is None


def test_evidence_follows_a_statement_that_changes_sides(teacher):
    teacher.write("a.txt", BODY)
    teacher.correct(
        "a.txt",
        lambda actions, _: actions.tag(
            BODY.index(REASON), BODY.index(REASON), Element.COUNTER_CLAIM
        ),
    )
    assert span_of(teacher.read("a.txt"), EVIDENCE).element is Element.COUNTER_DATA


def test_a_new_thesis_takes_the_old_ones_place_and_links(teacher):
    teacher.write("a.txt", BODY)
    teacher.tag("a.txt", "It is time to let us sleep.", Element.CLAIM, thesis=True)
    analysis = teacher.read("a.txt")
    assert [analysis.text_of(span) for span in analysis.spans if span.thesis] == [
        "It is time to let us sleep."
    ]
    assert span_of(analysis, THESIS).element is Element.CLAIM
    assert analysis.link_from(span_of(analysis, OBJECTION)).target == analysis.thesis.id


def test_a_correction_follows_a_rename_but_no_copy_and_no_other_essay(teacher, tmp_path):
    teacher.write("a.txt", BODY)
    teacher.tag("a.txt", EVIDENCE, Element.REBUTTAL)
    teacher.write("copy.txt", BODY)
    assert teacher.corrected("copy.txt") == []
    (tmp_path / "a.txt").rename(tmp_path / "b.txt")
    assert teacher.corrected("copy.txt") == teacher.corrected("b.txt") == []
    (tmp_path / "copy.txt").unlink()
    following.opened(teacher.profile.store, teacher.draft("b.txt"))
    teacher.write("b.txt", BODY + " We would be grateful.")
    assert teacher.corrected("b.txt") == [(EVIDENCE, "rebuttal")]
    teacher.write(
        "other.txt", f"I think cycle lanes should be lit. As a friend wrote, {EVIDENCE} last year."
    )
    assert teacher.corrected("other.txt") == []


def test_profiles_keep_apart_and_the_strict_convention_keeps_corrections(teacher):
    teacher.write("a.txt", ONE_SIDED)
    teacher.tag("a.txt", EVIDENCE, Element.REBUTTAL)
    assert not any(
        s.corrected for s in teacher.read("a.txt", settings=Settings(profile="history")).spans
    )
    assert span_of(
        teacher.read("a.txt", settings=Settings(convention=Convention.STRICT)), EVIDENCE
    ).corrected


def test_a_corrected_text_is_no_longer_kept_quiet(teacher):
    teacher.write("a.txt", RECIPE)
    teacher.tag("a.txt", "Heat the oven", Element.CLAIM)
    assert teacher.corrected("a.txt") == [("Heat the oven", "claim")]


def test_a_name_that_is_used_again_is_another_document(teacher, tmp_path):
    teacher.write("essay.txt", BODY)
    teacher.tag("essay.txt", EVIDENCE, Element.REBUTTAL)
    teacher.write(
        "essay.txt", (TEXTS / "thesis-last.txt").read_text() + f" I read that {EVIDENCE}."
    )
    assert teacher.corrected("essay.txt") == []
    teacher.tag("essay.txt", "Some people say", Element.DATA)
    teacher.write("first.txt", BODY)
    assert teacher.corrected("first.txt") == [(EVIDENCE, "rebuttal")]


def test_a_lost_draft_that_was_mostly_a_quotation_shares_nothing(teacher, tmp_path):
    teacher.write("a.txt", PARAGRAPHS[2])
    teacher.tag("a.txt", EVIDENCE, Element.REBUTTAL)
    (tmp_path / "a.txt").unlink()
    teacher.write("b.txt", BODY)
    assert teacher.corrected("b.txt") == []
