import json
from dataclasses import replace

from argls.training.corpora.flaws import Flaw, cases_of
from argls.training.corpora.sides import read_sided
from tests.advice.essays import SOUND
from tests.essays import marked

BEES = """\
[thesis: Every school should keep bees on its roof.]

[claim: Pupils would learn patience.] [data: A hive cannot be hurried, as my whole class found out last spring.]

[counter_claim: Some parents are afraid that a child with an allergy could be stung.] \
[rebuttal: But a roof can be locked.]

[conclusion: So bring on the bees.]"""


def write_corpus(path, *scripts):
    with path.open("w") as file:
        for name, script in enumerate(scripts):
            text, spans = marked(script)
            labels = [
                {"start": s.start, "end": s.end, "element": s.element, "thesis": s.thesis}
                for s in spans
            ]
            print(json.dumps({"id": str(name), "text": text, "spans": labels}), file=file)
    return path


def test_each_edit_keeps_the_labels_on_their_words(tmp_path):
    square, bees = read_sided(write_corpus(tmp_path / "a.jsonl", SOUND, BEES), {}, "test")
    square = replace(square, topic="cars", opposite="Cars should stay.")
    cases = next(cases for cases in cases_of([square, bees], 9) if cases[0].text is square)
    made = {
        case.flaw: {s.code: case.text.text[s.start : s.end] for s in case.text.spans}
        for case in cases
    }
    assert set(Flaw) - set(made) == {Flaw.OTHER_CAMP}
    assert (
        "".join(made[Flaw.NO_THESIS]) == "LCDKQRSZ" and "".join(made[Flaw.NO_ANSWER]) == "LTCDKQZ"
    )
    assert made[Flaw.FOREIGN_EVIDENCE]["D!"].startswith("A hive")
    assert list(made[Flaw.FOREIGN_COUNTER_CLAIM]) == ["L", "T", "C", "D", "K!", "Z"]
    assert made[Flaw.OPPOSITE_CONCLUSION]["Z~"] == "In conclusion, cars should stay."
    for case in cases:
        assert "\n\n\n" not in case.text.text and case.text.text.count("\n\n") >= 3
        assert all(
            words == words.strip() and words[-1] == "." for words in made[case.flaw].values()
        )


def test_a_conclusion_comes_from_the_other_camp_only(tmp_path):
    square, bees = read_sided(write_corpus(tmp_path / "a.jsonl", SOUND, BEES), {}, "test")
    restating = (*bees.spans[:-1], bees.spans[-1]._replace(code="Z*"))
    for camp, endings in ((-1, ["So bring on the bees."]), (1, [])):
        texts = [replace(square, camp=1), replace(bees, camp=camp, spans=restating)]
        cases = (case for own in cases_of(texts, 9) for case in own)
        turned = (case.text for case in cases if case.flaw is Flaw.OTHER_CAMP)
        assert [text.text[text.spans[-1].start :] for text in turned] == endings


def test_the_advice_is_scored_on_whole_and_flawed_essays(argls, scripted, tmp_path):
    def figures(*scripts):
        corpus = write_corpus(tmp_path / "a.jsonl", *scripts)
        return json.loads(argls("evaluate", "advice", corpus, "--edits", 9, "--json").stdout)

    scripted(SOUND), scripted(BEES)
    true = figures(SOUND, BEES)
    assert (true["essays"], true["sound essays with a false finding, of all six"]) == (2, 0)
    for code in ("missing-thesis", "unsupported-claim", "unanswered-counter-claim"):
        assert true[f"{code}: plain cases"] >= 2
        assert true[f"{code}: right when raised"] == true[f"{code}: plain cases caught"] == 1
    assert true["rows: found is right"] == true["rows: missing is right"] == 1

    # The tagger knows no answer here, but the labels do.
    false = figures(BEES.replace("But a roof can be locked.", "Yet nobody goes up there."))
    assert false["sound essays with a false finding, of all six"] == 1
    assert false["rows of whole essays: called missing"] == 1
    assert false["rows of whole essays: missing is right"] == 0
