import random
from dataclasses import replace

import pytest

from argls import Element, FindingCode
from argls.annotations.sides import side_correction
from argls.argument.advice import Side
from argls.unread import Unread
from tests.advice.essays import (
    ANSWER,
    ENDING,
    FIRST,
    INTRODUCTION,
    OTHER,
    SECOND,
    SOUND,
    essay,
    without,
)

THESIS = "The town should close the square to cars."
TRADE, AIR = "Shopkeepers fear for their trade.", "The air would be cleaner."
BARE = "[claim: Rents would fall.]", "[claim: Birds would come back.]"
CATS = "[counter_claim+off_topic: Some prefer cats to dogs.]"
WHALE = "[off_topic: A whale has a large heart. It eats krill.]"
CIRCLE = "[claim+restates: Cars must leave it.] [data+restates: For they ought not to stay.]"
TURNED = "[turned: So the cars should stay where they are.]"
ONE_SIDED = {"other-side": "missing", "answer": "not-needed"}

FLAWED = {
    "sound": (SOUND, [], {}),
    "no thesis": (
        without(f" [thesis: {THESIS}]"),
        [("missing-thesis", "Our square is a car park.")],
        {"thesis": "missing"},
    ),
    "one bare claim": (
        SOUND.replace(SECOND, BARE[0]),
        [("unsupported-claim", "Rents would fall.")],
        {},
    ),
    "no evidence": (
        essay(INTRODUCTION, *BARE, OTHER, "[rebuttal: They are wrong.]", ENDING),
        [
            ("unsupported-claim", "Rents would fall."),
            ("unsupported-claim", "Birds would come back."),
        ],
        {"evidence": "missing"},
    ),
    "reasons announced": (SOUND.replace(INTRODUCTION, f"{INTRODUCTION} {' '.join(BARE)}"), [], {}),
    "no answer": (without(ANSWER), [("unanswered-counter-claim", TRADE)], {"answer": "missing"}),
    "one answer to two paragraphs": (
        essay(INTRODUCTION, OTHER, "[counter_claim: Buses are rare.]", ANSWER, FIRST, ENDING),
        [],
        {},
    ),
    "one side": (without(OTHER, ANSWER), [("no-counter-argument", THESIS)], ONE_SIDED),
    "the other side of something else": (
        essay(INTRODUCTION, FIRST, CATS, ENDING),
        [("no-counter-argument", THESIS), ("off-topic", "Some prefer cats to dogs.")],
        ONE_SIDED,
    ),
    "evidence for something else": (
        essay(
            INTRODUCTION, f"{BARE[0]} {WHALE}", OTHER, "[rebuttal+off_topic: Rome is old.]", ENDING
        ),
        [("off-topic", "A whale has a large heart."), ("off-topic", "Rome is old.")],
        {"evidence": "missing", "answer": "missing"},
    ),
    "a circle": (essay(INTRODUCTION, CIRCLE, OTHER, ANSWER, ENDING), [], {"reasons": "missing"}),
    "a change of side": (
        SOUND.replace(ENDING, TURNED),
        [("conclusion-changes-side", "So the cars should stay where they are.")],
        {"conclusion": "missing"},
    ),
    "a change of side that is not taken for a conclusion": (
        SOUND.replace(ENDING, TURNED.replace("[turned:", "[claim+turned:")),
        [("conclusion-changes-side", "So the cars should stay where they are.")],
        {"conclusion": "missing"},
    ),
    "a last concession": (SOUND.replace(ENDING, f"[turned: Drivers will lose.] {ENDING}"), [], {}),
    "it explains": (
        without(OTHER, ANSWER).replace("[thesis:", "[thesis+explains:"),
        [],
        {"other-side": "not-needed", "answer": "not-needed"},
    ),
}


@pytest.mark.parametrize(("script", "findings", "rows"), FLAWED.values(), ids=FLAWED)
def test_each_flaw_has_its_finding_and_its_row(writer, script, findings, rows):
    writer.write(script)
    assert (writer.findings, writer.unfound) == (findings, rows)
    codes = [check.code for check in writer.analysis.checks]
    assert codes == ["thesis", "reasons", "evidence", "other-side", "answer", "conclusion"]
    for check in writer.analysis.checks:
        assert check.message.endswith("?") == (check.state != "not-needed")
        assert check.state != "found" or (check.spans and check.place)
        assert check.state != "missing" or check.steps[0].question.endswith("?")


@pytest.mark.parametrize("name", FLAWED)
def test_nothing_is_missing_while_a_part_is_unread(writer, name):
    writer.write(FLAWED[name][0], [Unread("page 2", "it is a picture")], assignment={"sources": 2})
    assert "missing" not in writer.unfound.values()
    assert [code for code, _ in writer.findings] == [
        code for code, _ in FLAWED[name][1] if code in ("off-topic", "conclusion-changes-side")
    ]
    assert "no evidence found" not in [line.note for line in writer.analysis.paragraphs]


@pytest.mark.parametrize("name", FLAWED)
def test_a_reviewed_essay_keeps_its_advice_whatever_the_tagger_says(writer, name, monkeypatch):
    before = writer.write(FLAWED[name][0]).findings, writer.unfound
    writer.correct(lambda actions: actions.review(True))
    tagger = type(writer._analyzer.tagger)
    tag = tagger.tag

    def changed(self, request):
        tagging = tag(self, request)
        clauses = tuple(replace(c, off_topic=1, turns=1) for c in tagging.clauses)
        return replace(tagging, spans=(), clauses=clauses, has_thesis=0, explains=0.6)

    monkeypatch.setattr(tagger, "tag", changed)
    assert (writer.again().findings, writer.unfound) == before


def test_a_correction_after_the_review_settles_a_finding(writer):
    writer.write(without(ANSWER).replace(ENDING, essay("No shop has closed in Bath.", ENDING)))
    writer.correct(lambda actions: actions.review(True))
    assert writer.unfound == {"answer": "missing"}
    writer.correct(lambda a: a.tag(*writer.place("No shop has closed in Bath."), Element.REBUTTAL))
    assert (writer.findings, writer.unfound) == ([], {})


@pytest.mark.parametrize("count", range(1, 6))
def test_a_draft_is_not_told_that_it_lacks_what_comes_later(writer, count):
    writer.write(essay(*SOUND.split("\n\n")[:count]))
    assert not writer.findings and set(writer.unfound.values()) == {"later"}
    assert len(writer.unfound) == [5, 3, 3, 2, 1][count - 1]


def test_a_draft_is_told_of_a_claim_that_it_has_left_behind(writer):
    assert not writer.write(essay(INTRODUCTION, BARE[0], FIRST)).findings
    writer.write(essay(INTRODUCTION, BARE[0], FIRST, SECOND))
    assert writer.findings == [("unsupported-claim", "Rents would fall.")]
    assert "not for every reason" in writer.row("evidence").message


def test_words_that_do_not_count_are_named_as_such(writer):
    assert "only repeats your thesis" in writer.write(FLAWED["a circle"][0]).row("reasons").message
    cats = writer.write(FLAWED["the other side of something else"][0])
    assert "about something else" in cats.row("other-side").message


def test_a_dismissal_holds_and_the_rows_follow_it(writer):
    writer.write(essay(INTRODUCTION, f"{BARE[0]} {WHALE}", ENDING))
    assert writer.unfound == {"evidence": "missing", **ONE_SIDED}
    for finding in writer.analysis.findings:
        writer.correct(lambda actions, f=finding: actions.dismiss(f.start, f.end, f.code))
    assert not writer.findings
    assert writer.unfound == {"other-side": "not-needed", "answer": "not-needed"}


def test_a_dismissal_on_any_point_of_a_run_counts(writer):
    writer.write(without(ANSWER).replace(OTHER, f"{OTHER} [counter_claim: Buses are rare.]"))
    assert writer.findings == [("unanswered-counter-claim", TRADE)]
    code = FindingCode.UNANSWERED_COUNTER_CLAIM
    assert not writer.correct(lambda a: a.dismiss(*writer.place("Buses are rare."), code)).findings


def test_a_correction_outranks_the_chances(writer):
    writer.write(essay(INTRODUCTION, CIRCLE, FIRST.replace("claim", "lead"), CATS, ANSWER, ENDING))
    assert writer.unfound.keys() >= {"reasons", "other-side"}
    writer.correct(lambda a: a.tag(*writer.place("Cars must leave it."), Element.CLAIM))
    writer.correct(
        lambda a: a.tag(*writer.place("Some prefer cats to dogs."), Element.COUNTER_CLAIM)
    )
    assert (writer.findings, writer.unfound) == ([], {})
    writer.correct(lambda a: a.tag(*writer.place("Cars must leave it."), None))
    assert writer.unfound == {"reasons": "missing"}


def test_a_paragraph_changes_side_and_back_and_its_answer_follows(writer):
    def elements(index):
        return [s.element for s in writer.analysis.spans if index in s.paragraphs]

    writer.write(without(OTHER, ANSWER))
    start = writer.text.index("Children")
    writer.correct(lambda actions: side_correction(actions, start, start, other=True))
    assert elements(1) == ["counter_claim", "counter_data"]
    # The tagger saw no other side, so it cannot have seen an answer either.
    assert (writer.findings, writer.unfound) == ([], {"answer": "unsure"})
    assert writer.row("answer").place == writer.place(AIR)
    writer.correct(lambda actions: actions.tag(*writer.place(AIR), Element.REBUTTAL))
    assert elements(2) == ["rebuttal", "rebuttal_data"]
    writer.correct(lambda actions: side_correction(actions, start, start, other=False))
    assert elements(1) == elements(2) == ["claim", "data"]
    assert writer.unfound == ONE_SIDED


def test_a_paragraph_with_no_label_gets_a_point_and_its_evidence(writer):
    writer.write(without(OTHER, ANSWER).replace(FIRST, "Parking pays. It brings in a million."))
    start = writer.text.index("a million")
    writer.correct(lambda actions: side_correction(actions, start, start, other=True))
    assert [
        (writer.analysis.text_of(s), s.element) for s in writer.analysis.spans if s.corrected
    ] == [
        ("Parking pays.", "counter_claim"),
        ("It brings in a million.", "counter_data"),
    ]


def test_the_outline_has_a_line_for_each_paragraph(writer):
    writer.write(
        essay(
            INTRODUCTION,
            FIRST,
            BARE[0],
            BARE[1],
            "[data: Ghent has swifts.]",
            "Hm, well.",
            OTHER,
            ANSWER,
            TURNED,
        )
    )
    assert [
        (writer.text[slice(*line.point)], line.role, line.side, line.note)
        for line in writer.analysis.paragraphs
    ] == [
        (THESIS, "thesis", "own", "3 reasons"),
        ("Children could play there again.", "claim", "own", "has evidence"),
        ("Rents would fall.", "claim", "own", "no evidence found"),
        ("Birds would come back.", "claim", "own", "evidence in paragraph 5"),
        ("Ghent has swifts.", "data", "own", "backs paragraph 4"),
        ("Hm, well.", "", "neither", ""),
        (TRADE, "counter_claim", "other", "has evidence, answered"),
        ("But walkers spend more.", "rebuttal", "own", "has evidence"),
        ("So the cars should stay where they are.", "conclusion", "other", "changes side"),
    ]


def test_the_strict_convention_keeps_the_rows_on_their_words(writer):
    def words():
        spans = writer.analysis.spans
        rows = [
            [writer.analysis.text_of(spans[id]) for id in c.spans] for c in writer.analysis.checks
        ]
        return rows[:5], [[spans[id].start for id in p.backing] for p in writer.analysis.paragraphs]

    writer.write(SOUND)
    before = words()
    assert not writer.write(SOUND, convention="strict").unfound and words() == before


def test_any_labelling_gets_advice_that_agrees_with_itself(writer):
    chance, names = random.Random(5), [*Element, "thesis", "turned", "off_topic", "claim+restates"]
    rows = {"missing-thesis": "thesis", "no-counter-argument": "other-side"}
    for round in range(60):
        marks = (
            f"[{chance.choice(names)}{chance.choice(['', '', '?'])}: Word{round}x{n} is said here.]"
            + chance.choice([" ", "\n\n", " Nothing more is. "])
            for n in range(chance.randint(0, 9))
        )
        script = "It starts so. " + "".join(marks)
        analysis = writer.write(script, assignment={"reasons": 2, "prompt": "Why?"}).analysis
        for code, row in rows.items():
            assert (code in dict(writer.findings)) == (writer.row(row).state == "missing")
        steps = [step for item in (*analysis.checks, *analysis.paragraphs) for step in item.steps]
        assert all(0 <= step.start < step.end <= len(writer.text) for step in steps)
        assert all(check.spans for check in analysis.checks[:6] if check.state == "found")


def test_no_paragraph_is_on_the_side_of_a_writer_who_takes_none(writer):
    writer.write(SOUND)
    assert Side.OWN in [line.side for line in writer.analysis.paragraphs]
    writer.write(FLAWED["no thesis"][0])
    assert Side.OWN not in [line.side for line in writer.analysis.paragraphs]
