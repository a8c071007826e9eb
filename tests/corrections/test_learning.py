import json

import pytest

from argls import Element, Settings
from argls.annotations.actions import marker_correction
from tests.corpus import essay_rows
from tests.essays import BODY, EVIDENCE, OBJECTION, PARAGRAPHS, REASON, THESIS
from tests.test_analyzer import labels, span_of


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


def test_a_habit_reaches_unseen_essays_and_changes_nothing_else(taught):
    analysis = taught.read("unseen.txt")
    assert [
        span_of(analysis, words).element for words in (THESIS, REASON, EVIDENCE, OBJECTION)
    ] == ["claim", "data", "data", "counter_claim"]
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
    assert len(cached) == 11
    for index, path in enumerate(cached):
        path.write_bytes(path.read_bytes()[: 100 * index])
    record = json.loads(argls("analyze", "unseen.txt", "--format", "jsonl").stdout)
    assert [span["element"] for span in record["spans"]] == wanted


def test_a_personal_marker_is_shown_and_is_evidence(teacher):
    teacher.write("a.txt", BODY)
    plain = teacher.read("a.txt")
    teacher.profile.store.add([(None, [marker_correction("They Point", Element.REBUTTAL)])])
    marked = teacher.read("a.txt")
    assert ("They point", Element.REBUTTAL) in [
        (marked.text_of(m), m.element) for m in marked.markers
    ]
    assert labels(marked) != labels(plain) and span_of(marked, THESIS).thesis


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
    assert span_of(analysis, REASON).element is Element.DATA
    assert (
        "colleague: 0 corrections in 0 essays, 1 markers\n  habit: claim -> evidence"
        in argls("profile", "list").stdout
    )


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
    for name, documents in (("first", [7]), ("second", [7, 8])):
        (made := teacher.profile.adapted.folder / name).mkdir(parents=True)
        teacher.profile.adapted.add(made, "base", documents)
    assert teacher.profile.adapted.forget({8}) == 1
    assert teacher.profile.adapted.live("base").name == "1"
    assert teacher.profile.adapted.live("another base") is None


def test_a_reason_that_has_become_data_stays_on_the_writers_side(taught):
    lead, first, second, objection, closing = PARAGRAPHS
    taught.write("late.txt", "\n\n".join([lead, first, objection, second, closing]))
    analysis = taught.read("late.txt")
    assert [span_of(analysis, words).element for words in (REASON, EVIDENCE)] == ["data", "data"]
