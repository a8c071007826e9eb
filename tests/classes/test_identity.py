import json
import shutil
import sqlite3
import unicodedata

import pytest

from argls import Element, Settings
from argls.annotations import following
from argls.annotations.actions import Actions
from argls.annotations.paths import buffer_path
from argls.annotations.store import Draft, Store
from argls.argument.analysis import Quiet
from argls.argument.conventions import Convention
from argls.classes.unplaced import displacement_notes
from argls.prose import Syntax
from tests.classes.conftest import essay, hand_in, sentence
from tests.essays import ESSAY, EVIDENCE, ONE_SIDED, RECIPE, THESIS

CANVAS = {f"pupil{x}_10{n}_900{n}_Essay.txt": essay(x) for n, x in enumerate("abc")}
ONLY_A = {"pupila": ["See me."], "pupilb": [], "pupilc": []}


@pytest.mark.parametrize("as_class", [False, True])
@pytest.mark.parametrize("names", [("ann/essay.md", "bob/essay.md"), ("ann.md", "bob.md")])
def test_of_two_identical_essays_only_one_has_the_comment_after_a_rename(
    as_class, names, teacher, tmp_path
):
    folder = hand_in(tmp_path / "class", dict.fromkeys(names, ESSAY))
    within = "argls-class/essays" if as_class else "."
    if as_class:
        teacher.open(folder)
    teacher.comment(folder / within / names[0], "See me.")
    teacher.review(folder / within / names[0])
    moved = folder.rename(tmp_path / "moved")
    ann, bob = (moved / within / name for name in names)
    for _ in range(2):
        for path in (bob, ann):
            following.opened(teacher.store, teacher.draft(path))
        assert (teacher.comments(bob), teacher.read(bob).reviewed) == ([], False)
        assert (teacher.comments(ann), teacher.read(ann).reviewed) == (["See me."], True)
        assert teacher.all_comments(moved) == {"ann": ["See me."], "bob": []}


def test_students_who_share_a_long_passage_keep_their_own_comments(teacher, tmp_path):
    names = "ann", "bob", "cy"
    folder = hand_in(tmp_path / "class", {f"{n}.txt": ESSAY + sentence(n) for n in names})
    for name, path in teacher.open(folder).imports.items():
        teacher.comment(path, name)
    assert teacher.all_comments(folder.rename(tmp_path / "moved")) == {n: [n] for n in names}


def test_a_students_folder_opened_by_itself_is_no_other_students(teacher, tmp_path):
    folder = hand_in(tmp_path / "class", {"ann/essay.txt": ESSAY, "bob/essay.txt": ESSAY})
    teacher.comment(teacher.open(folder / "ann").imports["essay"], "See me.")
    assert teacher.all_comments(folder / "bob") == {"essay": []}
    assert teacher.all_comments(folder) == {"ann": ["See me."], "bob": []}


@pytest.mark.parametrize("again", ["submissions (1).zip", "submissions", "elsewhere/year 9"])
def test_a_class_that_is_downloaded_again_or_unpacked_keeps_all(again, teacher, tmp_path):
    path = teacher.open(hand_in(tmp_path / "submissions.zip", CANVAS)).imports["pupila"]
    teacher.comment(path, "See me.")
    teacher.tag(path, sentence("a 1 0"), Element.DATA)
    teacher.review(path)
    root = hand_in(tmp_path / again, CANVAS | {"pupild_LATE_109_9009_Essay.txt": essay("a")})
    assert teacher.all_comments(root) == ONLY_A | {"pupild": []}
    analysis = teacher.read(teacher.open(root).imports["pupila"])
    assert analysis.reviewed and any(span.corrected for span in analysis.spans)


@pytest.mark.parametrize("again", ["submissions.zip", "submissions (1).zip", "other/essays.zip"])
def test_another_assignment_of_the_same_students_shares_nothing(again, teacher, tmp_path):
    teacher.comment(
        teacher.open(hand_in(tmp_path / "submissions.zip", CANVAS)).imports["pupila"], "See me."
    )
    # One student hands in the old essay again.
    second = {name: essay(name) if "pupilc" not in name else text for name, text in CANVAS.items()}
    opened = teacher.open(hand_in(tmp_path / again, second))
    told = list(displacement_notes(opened.entered, "default"))
    assert len(told) == again.startswith("submissions")
    assert not opened.absent and not any(map(teacher.comments, opened.imports.values()))
    assert teacher.all_comments(hand_in(tmp_path / "found again.zip", CANVAS)) == ONLY_A


def test_a_late_download_that_was_opened_alone_joins_the_whole_class(teacher, tmp_path):
    late = {"pupild_LATE_109_9009_Essay.txt": essay("d")}
    teacher.comment(teacher.open(hand_in(tmp_path / "a.zip", CANVAS)).imports["pupila"], "See me.")
    teacher.comment(teacher.open(hand_in(tmp_path / "b.zip", late)).imports["pupild"], "Late.")
    assert teacher.all_comments(hand_in(tmp_path / "c.zip", CANVAS | late)) == ONLY_A | {
        "pupild": ["Late."]
    }


def test_a_name_is_the_same_however_its_accent_is_spelled(teacher, tmp_path):
    files = {"Zoë/essay.txt": essay(1), "Éa/essay.txt": essay(2)}
    teacher.comment(teacher.open(hand_in(tmp_path / "a.zip", files)).imports["Zoë"], "Yes.")
    decomposed = {unicodedata.normalize("NFD", name): text for name, text in files.items()}
    assert teacher.all_comments(hand_in(tmp_path / "b", decomposed)) == {"Zoë": ["Yes."], "Éa": []}


def test_a_resubmission_after_a_mended_typo_is_shown_and_is_not_reviewed(teacher, tmp_path):
    folder = hand_in(tmp_path / "class", {"ann.txt": ESSAY, "bob.txt": essay("b")})
    first = teacher.open(folder).imports["ann"]
    first.write_text(mended := ESSAY.replace("asleep against", "asleep upon"))
    teacher.review(first)
    assert (
        teacher.open(folder).imports["ann"] == first and teacher.read(folder / "ann.txt").reviewed
    )
    hand_in(folder, {"ann.txt": (revised := ESSAY.replace("is silent", "is quiet"))})
    second = teacher.open(folder).imports["ann"]
    assert (first.read_text(), second.read_text()) == (mended, revised)
    for path in (second, folder / "ann.txt"):
        analysis = teacher.read(path)
        assert not analysis.reviewed and [item.kind for item in analysis.unplaced] == ["review"]
    assert teacher.open(folder).imports["ann"] == second


@pytest.mark.parametrize("name", ["Essay.txt", "Essay (1).txt", "Second try.txt"])
def test_a_resubmission_is_the_next_draft_with_each_earlier_comment_once(name, teacher, tmp_path):
    folder = hand_in(tmp_path / "class", {"ann/Essay.txt": essay(1), "bob/Essay.txt": essay(2)})
    first = teacher.open(folder).imports["ann"]
    teacher.comment(first, "Stays.")
    teacher.comment(first, "Cut this.", sentence("1 0 0"))
    hand_in(folder, {f"ann/{name}": essay(1, range(1, 7))})
    second = teacher.open(folder).imports["ann"]
    analysis = teacher.read(second)
    assert analysis.text == essay(1, range(1, 7))
    assert [(c.text, c.earlier) for c in analysis.comments] == [("Stays.", True)]
    assert [(c.text, c.quote, c.earlier) for c in analysis.unplaced] == [
        ("Cut this.", sentence("1 0 0"), True)
    ]
    teacher.comment(second, "Still true.")
    assert teacher.comments(second) == ["Cut this.", "Still true."]


def test_a_renamed_file_in_a_class_is_listed_until_it_is_given_its_comments(
    teacher, argls, tmp_path
):
    files = {"Untitled document.txt": essay(1), "bob.txt": essay(2), "cy.txt": essay(3)}
    folder = hand_in(tmp_path / "class", files)
    old = teacher.open(folder).imports["Untitled document"]
    teacher.comment(old, "Whose is this?")
    (folder / "Untitled document.txt").rename(folder / "ann.txt")
    opened = teacher.open(folder)
    assert [(name, item.text) for name, item in opened.absent] == [
        ("Untitled document", "Whose is this?")
    ]
    assert "Whose is this?" in argls("analyze", folder).stderr
    assert argls("corrections", "move", old, folder / "ann.txt").returncode == 0
    assert (
        teacher.all_comments(folder)["ann"] == ["Whose is this?"]
        and not teacher.open(folder).absent
    )


def test_a_final_draft_does_not_take_the_corrections_of_a_renamed_first_one(teacher, tmp_path):
    hand_in(tmp_path / "own", {"first.md": ONE_SIDED, "final.md": ESSAY})
    teacher.tag(tmp_path / "own/first.md", EVIDENCE, Element.REBUTTAL)
    renamed = (tmp_path / "own/first.md").rename(tmp_path / "own/old.md")
    following.opened(teacher.store, teacher.draft(tmp_path / "own/final.md"))
    assert [teacher.read(p).corrections for p in (tmp_path / "own/final.md", renamed)] == [0, 1]


def test_opening_a_copy_while_the_file_is_away_moves_nothing(teacher, tmp_path):
    hand_in(tmp_path, {"stick/essay.md": ESSAY, "home folder/copy.md": ESSAY})
    teacher.comment(tmp_path / "stick/essay.md", "Mine.")
    (tmp_path / "stick").rename(tmp_path / "away")
    following.opened(teacher.store, teacher.draft(tmp_path / "home folder/copy.md"))
    (tmp_path / "away").rename(tmp_path / "stick")
    assert teacher.comments(tmp_path / "stick/essay.md") == ["Mine."]
    assert teacher.comments(tmp_path / "home folder/copy.md") == []


def test_an_open_untitled_essay_keeps_its_corrections_from_a_file_of_that_text(teacher, tmp_path):
    buffer = Draft(buffer_path(), Syntax.MARKDOWN, ESSAY)
    made = Actions(teacher.analyzer.analyze(ESSAY), buffer.prose).tag(200, 220, Element.DATA)
    teacher.store.add([(buffer, [made])])
    path = hand_in(tmp_path / "own", {"a.md": ESSAY}) / "a.md"
    following.opened(teacher.store, teacher.draft(path))
    assert teacher.read(path).corrections == 0 and teacher.store.corrections_of(buffer) == (made,)


def test_a_comment_on_a_revised_draft_leaves_the_text_that_was_corrected(teacher, argls, tmp_path):
    path = hand_in(tmp_path / "own", {"a.md": ESSAY}) / "a.md"
    teacher.tag(path, EVIDENCE, Element.REBUTTAL)
    taught = teacher.store.histories(labelled=True)
    path.write_text(ESSAY.replace(EVIDENCE, "there was a crash"))
    teacher.comment(path, "Better.")
    assert teacher.store.histories(labelled=True) == taught
    assert teacher.store.stored(*taught).text == ESSAY
    first, second = map(json.loads, argls("corrections", "export").stdout.splitlines())
    assert [first["text"][s["start"] : s["end"]] for s in first["spans"]] == [EVIDENCE]
    assert second["text"] == path.read_text()


def test_a_review_under_the_strict_convention_stores_no_display(teacher, tmp_path):
    path = hand_in(tmp_path / "own", {"a.md": ONE_SIDED}) / "a.md"
    before, strict = teacher.read(path), Settings(convention=Convention.STRICT)
    teacher.review(path, settings=strict)
    after = teacher.read(path)
    assert after.reviewed and (after.spans, after.findings) == (before.spans, before.findings)
    assert {Element.LEAD, Element.CONCLUSION} <= {span.element for span in after.spans}


@pytest.mark.parametrize("words", ["My Own Title", "Lee, A. (2020). Sleep."])
def test_a_title_or_a_reference_takes_a_comment(words, teacher, tmp_path):
    text = f"# My Own Title\n\n{essay(1)}\n# References\n\nLee, A. (2020). Sleep.\n"
    folder = hand_in(tmp_path / "class", {"ann.txt": text})
    path = teacher.open(folder).imports["ann"]
    for comment in ("First try", "Check this."):
        teacher.comment(path, comment, words)
    analysis = teacher.read(folder / "ann.txt")
    assert [(analysis.text_of(c), c.text) for c in analysis.comments] == [(words, "Check this.")]


def test_a_comment_and_a_review_leave_a_story_without_labels(teacher, tmp_path):
    path = hand_in(tmp_path / "own", {"a.md": RECIPE}) / "a.md"
    teacher.comment(path, "Is this the right file?", "Heat the oven")
    teacher.review(path)
    analysis = teacher.read(path)
    assert analysis.quiet is Quiet.NOT_AN_ARGUMENT and analysis.reviewed and analysis.comments


def test_a_removed_comment_does_not_come_back_once_its_words_are_gone(teacher, tmp_path):
    path = hand_in(tmp_path / "own", {"a.md": ESSAY}) / "a.md"
    teacher.comment(path, "Wrong.", EVIDENCE)
    path.write_text(ESSAY.replace("my year was", "my class was"))
    teacher.comment(path, "", EVIDENCE.replace("year", "class"))
    path.write_text(ESSAY.replace(EVIDENCE, "it rained"))
    assert teacher.comments(path) == []


def test_forget_finds_a_class_that_was_unpacked_and_leaves_no_name(
    teacher, argls, own_home, tmp_path
):
    archive = hand_in(tmp_path / "submissions.zip", CANVAS)
    teacher.comment(teacher.open(archive).imports["pupila"], "See me.")
    other = hand_in(tmp_path / "other", {"zed.txt": essay("a")})
    teacher.comment(teacher.open(other).imports["zed"], "Keep this.")
    shutil.unpack_archive(archive, tmp_path / "unpacked")
    assert argls("corrections", "forget", "unpacked").stdout == "default: forgot 1 essays\n"
    kept = b"".join(path.read_bytes() for path in own_home.rglob("*.sqlite"))
    assert b"See me" not in kept and b"pupil" not in kept and b"Keep this" in kept


def test_forgetting_a_download_of_one_student_leaves_the_others(teacher, argls, tmp_path):
    archive = hand_in(tmp_path / "submissions.zip", CANVAS)
    for name, path in teacher.open(archive).imports.items():
        teacher.comment(path, "See me." if name == "pupila" else "Gone.")
    hand_in(tmp_path / "two", {name: CANVAS[name] for name in list(CANVAS)[1:2]})
    assert argls("corrections", "forget", "two").returncode == 0
    assert teacher.all_comments(archive) == ONLY_A | {"pupilc": ["Gone."]}


def test_a_file_called_license_is_an_essay_in_a_class_and_in_word(teacher, tmp_path):
    folder = hand_in(tmp_path / "class", {"License.txt": ESSAY})
    assert teacher.read(folder / "License.txt").quiet is Quiet.EXCLUDED
    assert teacher.analyzer.analyze(ESSAY, path=tmp_path / "License.docx").spans
    assert teacher.read(teacher.open(folder).imports["License"]).spans


def test_a_store_is_opened_by_its_name_as_a_network_share_needs(tmp_path, monkeypatch):
    """SQLite refuses `file://server/share`, which is the URI of `\\\\server\\share`."""
    opened, connect = [], sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda name, *a, **k: opened.append(name) or connect(name, *a, **k)
    )
    store = Store(tmp_path / "50% #1?" / "store.sqlite")
    store.set_fact("name", THESIS)
    assert store.fact("name") == THESIS and set(opened) == {store.path}
