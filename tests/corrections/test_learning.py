import json
from pathlib import Path

import pytest

from argls import Element, Settings
from argls.annotations.actions import marker_correction
from argls.learning.sharing import import_profile
from argls.tagger.model import Model
from tests.corpus import essay_rows
from tests.essays import ANSWER, BODY, EVIDENCE, PARAGRAPHS, RECIPE, THESIS
from tests.test_analyzer import span_of


def reasons_are_data(actions, analysis):
    reasons = [span for span in analysis.spans if span.element is Element.CLAIM and not span.thesis]
    return [actions.tag(span.start, span.end, Element.DATA) for span in reasons]


@pytest.fixture
def taught(teacher):
    """A teacher who has called the reasons of ten essays data, and an essay that they never saw."""
    teacher.write("unseen.txt", BODY)
    teacher.plain = teacher.read("unseen.txt")
    for row in essay_rows(10):
        teacher.write(f"class/{row['id']}.txt", row["text"].replace("my aunt", "aunt Zanzibar"))
        analysis = teacher.read(f"class/{row['id']}.txt", settings=Settings(profile=None))
        teacher.correct(
            f"class/{row['id']}.txt",
            lambda actions, _, seen=analysis: reasons_are_data(actions, seen),
        )
    return teacher


def elements(analysis, like):
    """The element in the middle of each span of another analysis of the same text."""
    return [analysis.span_at((span.start + span.end) // 2).element for span in like.spans]


def assert_reasons_became_data(analysis, plain):
    reasons = [span.element is Element.CLAIM and not span.thesis for span in plain.spans]
    assert any(reasons)
    assert elements(analysis, plain) == [
        Element.DATA if reason else span.element
        for span, reason in zip(plain.spans, reasons, strict=True)
    ]


def test_a_habit_reaches_unseen_essays_and_changes_nothing_else(taught):
    analysis = taught.read("unseen.txt")
    assert_reasons_became_data(analysis, taught.plain)
    assert not any(span.corrected for span in analysis.spans)
    assert taught.read("unseen.txt", settings=Settings(learning=False)) == taught.plain


def test_undoing_every_correction_undoes_the_habit(taught, tmp_path):
    for path in (tmp_path / "class").iterdir():
        while taught.profile.store.undo(taught.draft(path)):
            pass
    assert taught.read("unseen.txt") == taught.plain


def test_one_odd_correction_does_not_tip_the_model(teacher):
    for name in ("a.txt", "b.txt"):
        teacher.write(name, BODY)
    plain = teacher.read("b.txt")
    teacher.tag("a.txt", THESIS, Element.REBUTTAL_DATA)
    assert teacher.read("b.txt") == plain


def test_a_damaged_cache_is_a_miss(taught, own_home, argls):
    wanted = [span.element for span in taught.read("unseen.txt").spans]
    cached = [path for path in (own_home / "cache").rglob("*") if path.is_file()]
    assert {path.suffix for path in cached} == {".npz", ".json"}
    for index, path in enumerate(cached):
        path.write_bytes(path.read_bytes()[: 100 * index])
    record = json.loads(argls("analyze", "unseen.txt", "--format", "jsonl").stdout)
    assert [span["element"] for span in record["spans"]] == wanted


def test_a_personal_marker_labels_its_own_sentence_and_leaves_the_rest(teacher):
    teacher.write("a.txt", BODY)
    plain = teacher.read("a.txt")
    teacher.profile.store.add([(None, [marker_correction("They Point", Element.LEAD)])])
    marked = teacher.read("a.txt")
    span = span_of(marked, "They point")
    assert span.element is Element.LEAD and marked.text_of(span).endswith("in the evening.")
    assert span_of(marked, ANSWER).element is span_of(plain, ANSWER).element


def test_a_forgotten_folder_leaves_no_word_and_no_habit(taught, own_home, argls, tmp_path):
    def traces():
        return [
            path
            for path in own_home.rglob("*")
            if path.is_file() and b"zanzibar" in path.read_bytes().lower()
        ]

    taught.read("unseen.txt")
    assert traces()
    (tmp_path / "class" / "essay0.txt").unlink()
    assert "forgot 10 essays" in argls("corrections", "forget", "class").stdout
    assert traces() == [] and list(own_home.rglob("*.npz")) == []
    assert taught.read("unseen.txt") == taught.plain


def test_a_shared_profile_carries_the_habit_and_no_text(taught, argls, tmp_path):
    argls("markers", "add", "critics insist", "counter_claim")
    assert argls("profile", "export", "--out", "shared.json").returncode == 0
    shared = (tmp_path / "shared.json").read_text()
    assert not any(word in shared.lower() for word in ("zanzibar", "uniforms", "essay0", "class"))
    assert (
        "1 markers and 1 habits"
        in argls("profile", "import", "shared.json", "--profile", "Colleague").stdout
    )
    analysis = taught.read("unseen.txt", settings=Settings(profile="colleague"))
    assert analysis == taught.read("unseen.txt")
    assert_reasons_became_data(analysis, taught.plain)
    assert (
        "colleague: 0 corrections in 0 essays, 1 markers\n  habit: claim -> evidence (imported)"
        in argls("profile", "list").stdout
    )
    (tmp_path / "other.json").write_text(shared.replace(Model.read_lineage(), "other weights"))
    import_profile(taught.analyzer.profile("other"), tmp_path / "other.json")
    analysis = taught.read("unseen.txt", settings=Settings(profile="other"))
    assert_reasons_became_data(analysis, taught.plain)


@pytest.mark.parametrize("same_weights", [True, False])
@pytest.mark.parametrize("imported_by", ["this version", "6425a73"])
def test_a_profile_of_format_1_keeps_its_habits(teacher, tmp_path, same_weights, imported_by):
    shared = json.loads((Path(__file__).parent / "format1/profile.json").read_text())
    shared["model"] = shared["model"] if same_weights else "other weights"
    teacher.write("a.txt", BODY)
    plain = teacher.read("a.txt")
    if imported_by == "6425a73":
        fact = json.dumps({shared["model"]: shared["habits"]})
        teacher.profile.store.set_fact("inherited habits", fact)
    else:
        teacher.write("shared.json", json.dumps(shared))
        import_profile(teacher.profile, tmp_path / "shared.json")
        assert [marker.phrase for marker in teacher.profile.store.markers()] == [
            "naysayers grumble"
        ]
    assert_reasons_became_data(teacher.read("a.txt"), plain)
    (habit,) = teacher.profile.last_state(teacher.analyzer.tagger).habits
    assert habit.is_fitted_to(Model.read_lineage()) is same_weights


def test_a_habit_without_weights_goes_by_the_place_in_the_paragraph(teacher, tmp_path):
    shares = {"first_sentence": 0, "middle": 0.2, "last_sentence": 0.9}
    habit = {"from": "evidence", "to": "claim", "corrections": 9, "shares": shares}
    teacher.write("shared.json", json.dumps({"format": 2, "markers": {}, "habits": [habit]}))
    teacher.write("a.txt", BODY)
    words = EVIDENCE, "that accident would"
    assert {span_of(teacher.read("a.txt"), w).element for w in words} == {Element.DATA}
    import_profile(teacher.profile, tmp_path / "shared.json")
    assert [span_of(teacher.read("a.txt"), w).element for w in words] == ["data", "claim"]


def test_adapting_goes_live_only_if_it_is_better_and_can_be_rolled_back(teacher, argls, own_home):
    """Four corrections are too few for a habit, so any gain is the fine-tuning's."""
    assert "5 essays" in argls("adapt").stderr
    for row in essay_rows(5):
        teacher.write(f"{row['id']}.txt", row["text"])
        evidence = row["spans"][2]
        teacher.tag(
            f"{row['id']}.txt", row["text"][evidence["start"] : evidence["end"]], Element.REBUTTAL
        )
    result = argls("adapt", "--epochs", "6")
    assert "0% before, 100% after" in result.stdout and "now in use" in result.stdout, result
    teacher.write("new.txt", list(essay_rows(7))[-1]["text"])
    assert span_of(teacher.read("new.txt"), "She told me so.").element is Element.REBUTTAL
    assert teacher.analyzer.model_for(Settings())[1]

    again = argls("adapt", "--epochs", "1")
    assert "100% before" in again.stdout and "nothing has changed" in again.stdout
    assert len(teacher.profile.adapted.all()) == 1
    assert argls("adapt", "--rollback").returncode == 0
    assert not teacher.analyzer.model_for(Settings())[1]
    assert argls("adapt", "--rollback").returncode == 1


def test_forgetting_an_essay_removes_the_models_that_learned_from_it(teacher, tmp_path):
    for name, text in (("a.txt", BODY), ("b.txt", RECIPE)):
        teacher.write(name, text)
        teacher.tag(name, text[:20], Element.CLAIM)
        (made := teacher.profile.adapted.folder / name).mkdir(parents=True)
        teacher.profile.adapted.add(made, "base", teacher.profile.store.text_ids())
    assert teacher.profile.forget(teacher.profile.documents_at([tmp_path / "b.txt"])) == 1
    assert teacher.profile.adapted.live("base").name == "1"
    assert teacher.profile.adapted.live("another base") is None


def test_a_reason_that_has_become_data_stays_on_the_writers_side(taught):
    lead, first, second, objection, closing = PARAGRAPHS
    taught.write("late.txt", "\n\n".join([lead, first, objection, second, closing]))
    plain = taught.read("late.txt", settings=Settings(learning=False))
    assert_reasons_became_data(taught.read("late.txt"), plain)
