import re
from dataclasses import replace
from random import Random

import pytest

from argls import Analyzer, Settings
from argls.argument.analysis import Comment, Unplaced
from argls.prose import Syntax, read_prose
from argls.reports.pages import essay_page
from argls.reports.progress import Outcome, change_between
from argls.reports.revisions import differences
from argls.reports.view import View
from argls.unread import Unread
from tests.essays import BODY, EVIDENCE, OBJECTION, PAPER, PARAGRAPHS, REASON, THESIS

OTHER_SIDE = PARAGRAPHS[3]
ONE_SIDED = BODY.replace(f"{OTHER_SIDE}\n\n", "")
NEW = "Our librarian counted forty pupils dozing before assembly on Monday."


@pytest.fixture
def draft(scripted):
    analyzer = Analyzer()

    def make(text, comments=(), **fields):
        said = tuple(Comment(at := text.index(q), at + len(q), words) for q, words in comments)
        analysis = replace(analyzer.analyze(text), comments=said, **fields)
        return analysis, read_prose(text, Syntax.PLAIN)

    return make


def change(before, after):
    return change_between(before, after, Settings())


def test_a_new_paragraph_is_shown_and_only_its_sure_spans_are_gained(draft):
    grown, shrunk = change(draft(ONE_SIDED), draft(BODY)), change(draft(BODY), draft(ONE_SIDED))
    assert grown.added == shrunk.cut == [OTHER_SIDE] and grown.summary == "1 passage added"
    assert grown.gained == shrunk.lost == {"counter claim": 1, "rebuttal": 1}
    assert not (grown.lost or grown.cut or grown.rewritten or shrunk.gained or shrunk.added)


def test_labels_that_flicker_on_unchanged_words_are_no_change(draft):
    analysis, prose = draft(BODY)
    random, elements = Random(0), [span.element for span in analysis.spans]
    for _ in range(30):
        spans = [replace(s, element=random.choice(elements), thesis=False) for s in analysis.spans]
        found = change((analysis, prose), (replace(analysis, spans=tuple(spans)), prose))
        assert found.summary == "no sentence changed" and not (found.gained or found.lost)


@pytest.mark.parametrize(
    "script",
    [
        "[thesis: Nine is the earliest hour at which any pupil ought to face a teacher.]",
        "[conclusion: The governors meet on Friday, and they ought to vote for rest.]",
        "[lead: Picture thirty yawning faces under one flickering lamp.]",
    ],
)
def test_nobody_gains_or_loses_a_part_that_both_drafts_have(draft, scripted, script):
    added = scripted(script)
    longer = f"{BODY}\n\n{added}" if "conclusion" in script else f"{added} {BODY}"
    grown, shrunk = change(draft(BODY), draft(longer)), change(draft(longer), draft(BODY))
    assert grown.added == [added] and not (
        grown.gained or grown.lost or shrunk.gained or shrunk.lost
    )


@pytest.mark.parametrize(
    ("part", "name"), [(f" {THESIS}", "thesis"), (PARAGRAPHS[4], "conclusion")]
)
def test_a_part_that_the_earlier_draft_lacked_is_gained(draft, part, name):
    assert change(draft(BODY.replace(part, "")), draft(BODY)).gained == {name: 1}


def test_the_thesis_is_shown_before_and_after(draft, scripted):
    sharper = scripted(
        "[thesis: Nine is the earliest hour at which any pupil should face a class.]"
    )
    assert change(draft(BODY), draft(BODY.replace(THESIS, sharper))).thesis == (THESIS, sharper)
    assert change(draft(ONE_SIDED), draft(BODY)).thesis == (THESIS, THESIS)


def test_a_thesis_label_that_only_moved_is_no_new_thesis(draft):
    analysis, prose = draft(BODY)
    moved = tuple(replace(span, thesis=span.id == 2) for span in analysis.spans)
    assert change((analysis, prose), (replace(analysis, spans=moved), prose)).thesis is None


def test_one_who_adds_a_paragraph_loses_nothing_that_the_essay_still_has(draft):
    shorter = BODY.replace(f"{PARAGRAPHS[2]}\n\n", "")
    assert change(draft(BODY), draft(shorter)).lost == {"claim": 1, "data": 1}
    found = change(draft(BODY), draft(f"{shorter}\n\n{NEW}"))
    assert (found.added, found.cut) == ([NEW], [PARAGRAPHS[2]]) and not found.lost
    assert change(draft(BODY), draft(f"{NEW} {ONE_SIDED}")).lost == {"counter claim": 1}


def test_other_words_in_the_place_of_the_thesis_are_not_called_the_thesis(draft):
    assert change(draft(BODY), draft(BODY.replace(THESIS, NEW))).thesis is None


def test_a_reason_that_is_no_longer_announced_is_not_lost(draft, scripted):
    announced = BODY.replace(
        THESIS, f"{THESIS} {scripted('[claim: Darkness endangers cyclists.]')}"
    )
    found = change(draft(announced), draft(BODY))
    assert found.cut == ["Darkness endangers cyclists."] and not found.lost


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Some people may say that a later start would leave", "A later start, it is true, leaves"),
        ("However, this problem can be solved with a better timetable.", "A better timetable solves this problem."),
        ("late, so most of us", "late. That is because most of us"),
        ("harder. They only", "harder, for they only"),
        ("Another reason is that a later start would keep students safer.", "Secondly, beginning after sunrise protects children from harm."),
        ("In conclusion, high schools", "High schools"),
        ("In daylight, that", "In daylight that"),
    ],
)  # fmt: skip
def test_other_words_for_the_same_thing_are_one_rewritten_passage(draft, old, new):
    found = change(draft(BODY), draft(BODY.replace(old, new)))
    ((before, after),) = found.rewritten
    assert old in before and new in after and before.replace(old, new) == after
    assert not (found.added or found.cut or found.gained or found.lost)


def test_a_paragraph_that_moved_is_neither_added_nor_cut(draft):
    moved = "\n\n".join(PARAGRAPHS[index] for index in (0, 3, 2, 1, 4))
    assert change(draft(BODY), draft(moved)).summary == "no sentence changed"


def test_a_page_that_could_not_be_read_was_not_cut(draft):
    scanned = draft(ONE_SIDED, unread=(Unread("page 2", "it is a picture"),))
    found, back = change(draft(BODY, [(OBJECTION, "Who?")]), scanned), change(scanned, draft(BODY))
    assert found.partial and not (found.cut or found.lost or found.follow_ups)
    assert not (back.added or back.gained)


def test_another_essay_is_not_quoted_on_this_students_page(draft):
    other, own = draft(PAPER), draft(BODY)
    page = essay_page(View("a", own[0], Settings()), "", found := change(other, own))
    assert found.unrelated and not found.cut and "are not compared" in page


def test_each_comment_is_followed_to_what_became_of_its_words(draft):
    said = [
        ("Later", "Title?"),
        ("the bus to my school", "Vivid."),
        ("students learn more when", "Who says so?"),
        (REASON, "Sharpen this."),
        (OBJECTION, "Who?"),
    ]
    revised = (
        ONE_SIDED.replace("is silent", "is hushed")
        .replace("Nobody had", f"{NEW} Nobody had")
        .replace("keep students safer", "save students' lives")
    )
    before = draft(f"# Later\n\n{BODY}", said)
    gone = tuple(Unplaced("comment", *said[index], "gone", earlier=True) for index in (3, 4))
    analysis, prose = draft(f"# Later\n\n{revised}", said[:3], unplaced=gone)
    analysis = replace(analysis, comments=[replace(c, earlier=True) for c in analysis.comments])
    found = change(before, (analysis, prose))
    assert [(item.outcome, item.now) for item in found.follow_ups] == [
        (Outcome.UNCHANGED, ""),
        (Outcome.UNCHANGED, ""),
        (Outcome.ADDED_TO, NEW),
        (Outcome.REWRITTEN, "Another reason is that a later start would save students' lives."),
        (Outcome.CUT, ""),
    ]
    page = essay_page(View("a", analysis, Settings()), "", found)
    assert found.acted_on == 3 and [page.count(text) for _, text in said] == [1] * 5


@pytest.mark.parametrize("words", [REASON, "high schools should start at nine"])
def test_a_new_paragraph_beside_a_comment_acts_on_it(draft, words):
    (item,) = change(draft(ONE_SIDED, [(words, "And the other side?")]), draft(BODY)).follow_ups
    assert (item.outcome, item.now) == (Outcome.ADDED_TO, OTHER_SIDE)


def test_what_a_student_added_stays_text_on_the_page(draft):
    after = draft(BODY.replace(EVIDENCE, "<b>a boy</b> fell") + "\n\nThen <script>x</script> ran.")
    page = essay_page(View("a", after[0], Settings()), "", change(draft(BODY), after))
    assert "<ins>Then &lt;script&gt;" in page and not re.search("<script|<b>a boy", page)


def test_the_differences_of_two_passages_spell_both():
    random = Random(0)
    for _ in range(200):
        old, new = (random.choices("abcd", k=random.randrange(12)) for _ in range(2))
        parts = list(differences(" ".join(old), " ".join(new)))
        assert " ".join(f"{gone} {same}" for gone, _, same in parts).split() == old
        assert " ".join(f"{come} {same}" for _, come, same in parts).split() == new
