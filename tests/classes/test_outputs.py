"""What argls writes for a class, the second time too."""

import os
import resource

import docx
import pytest

from argls.classes.essays import Choices
from argls.classes.outputs import LONGEST_PATH, is_own, write_own
from argls.classes.reporting import write_report
from argls.classes.reviewing import ClassFolder
from argls.errors import InputError
from tests.classes.conftest import essay, gradebook, hand_in, sentence
from tests.classes.test_students import ignore, students_in, word


def copies(out):
    return sorted(path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file())


def test_a_gradebook_that_was_edited_as_text_is_not_overwritten(tmp_path):
    folder, out = hand_in(tmp_path / "class", {"ann.txt": essay(1)}), tmp_path / "out"
    write_report([folder], out, None, Choices(), print, ignore)
    book = out / "gradebook.csv"
    book.write_bytes(edited := book.read_bytes().replace(b'"no"', b'"B+"'))
    with pytest.raises(InputError, match=r"gradebook\.csv is not as argls wrote it"):
        write_report([folder], out, None, Choices(), print, ignore)
    assert book.read_bytes() == edited


def test_a_failed_write_leaves_the_file_as_it_was_and_still_ours(tmp_path):
    write_own(path := tmp_path / "out/gradebook.csv", b"first", "class")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, limits[1]))
    try:
        with pytest.raises(InputError, match="cannot be written"):
            write_own(path, bytes(600_000), "class")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert os.listdir(path.parent) == [path.name] and path.read_bytes() == b"first"
    assert is_own(path, lambda _: False)


def test_our_output_is_no_submission_and_a_withdrawn_essay_has_no_copy(argls, tmp_path):
    folder = hand_in(
        tmp_path / "class", {f"{name}.txt": essay(name) for name in ("ann", "bob", "cy")}
    )
    argls("import", folder, "--out", folder / "md")
    write_report([folder], folder / "report", None, Choices(), print, ignore)
    argls("analyze", folder, "--format", "docx", "--out", folder / "back")
    (folder / "bob.txt").unlink()
    assert [student.author.name for student in students_in(folder)] == ["ann", "cy"]
    moved = folder.rename(tmp_path / "moved")
    assert [student.author.name for student in students_in(moved)] == ["ann", "cy"]
    assert argls("analyze", moved, "--format", "docx", "--out", moved / "back").returncode == 0
    assert copies(moved / "back") == ["ann.argls.docx", "cy.argls.docx"]


def test_a_draft_written_in_the_copy_goes_back_with_each_comment_once(teacher, tmp_path):
    folder = hand_in(
        tmp_path / "class", {"ann/Essay.docx": word(essay(1)), "bob/Essay.txt": essay(2)}
    )
    first, workspace = teacher.open(folder).imports["ann"], folder / "argls-class"
    teacher.comment(first, "Stays.")
    teacher.comment(first, "Cut this.", sentence("1 0 0"))
    ClassFolder(folder, workspace, Choices()).hand_back(print, ignore)
    copy = docx.Document(workspace / "feedback/ann/Essay.argls.docx")
    for run in copy.paragraphs[1].runs:
        run.text = ""
    copy.save(folder / "ann/Essay.argls.docx")
    (folder / "bob/Essay.txt").unlink()

    notes = []
    assert ClassFolder(folder, workspace, Choices()).hand_back(notes.append, ignore)["essays"] == 1
    assert copies(workspace / "feedback") == ["ann/Essay.argls.docx"] and "Cut this." in notes[0]
    again = docx.Document(workspace / "feedback/ann/Essay.argls.docx")
    assert [c.text for c in again.comments if c.author == "Teacher"] == ["Stays."]
    words = "\n".join([*(comment.text for comment in again.comments), again.element.xml])
    write_report([folder], workspace / "report", None, Choices(), print, ignore)
    page = (workspace / "report/essays/ann.html").read_text("utf-8")
    assert [text.count(c) for text in (words, page) for c in ("Stays.", "Cut this.")] == [1] * 4
    assert [row["file"] for row in gradebook(workspace / "report")] == ["ann/Essay.argls.docx"]


def test_no_long_name_stops_a_hand_back(teacher, tmp_path):
    files = {f"pupil{x}_10{n}_900{n}_{'é' * 150}.txt": essay(x) for n, x in enumerate("ab")}
    archive, workspace = hand_in(tmp_path / "all.zip", files | {"cy.txt": essay(3)}), tmp_path / "w"
    assert len(teacher.open(archive).imports) == 3
    assert ClassFolder(archive, workspace, Choices()).hand_back(print, ignore)["essays"] == 3
    written = sorted((workspace / "feedback").iterdir())
    assert [path.name.partition("~")[0] for path in written] == [
        "cy.argls.docx",
        "pupila",
        "pupilb",
    ]
    assert all(len(str(path)) <= LONGEST_PATH for path in written)
