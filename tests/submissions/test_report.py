import csv
import json
import re
import shutil
import subprocess
from pathlib import PurePath

import pytest

from argls.classes.roster import students_of
from argls.errors import InputError
from tests.essays import BODY, ESSAY, ONE_SIDED, PAPER, RECIPE, ROOT


def gradebook(out):
    data = (out / "gradebook.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


def test_a_class_with_broken_files_becomes_pages_that_work_in_a_browser(
    argls, folder, handed_in, tmp_path
):
    for source, name in (
        ("essay.docx", "=1+1.docx"),
        ("essay.pdf", "Zoë #2.pdf"),
        ("essay.doc", None),
        ("locked.pdf", None),
    ):
        handed_in(source, name)
    (folder / "<img src=x onerror=alert(1)>.txt").write_text(
        ONE_SIDED.replace("Nobody", "<script>alert(2)</script>")
    )
    (folder / "long.md").write_text(PAPER, "utf-8")
    (folder / "dinner.txt").write_text(RECIPE)
    (folder / "photo.jpg").touch()
    result = argls("report", folder, "--out", "out", "--profile", "year 9")
    assert result.returncode == 1 and result.stdout == "out/index.html\n"
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == [
        f"{folder}/essay.doc",
        f"{folder}/locked.pdf",
    ]

    out = tmp_path / "out"
    rows = {row["student"]: row for row in gradebook(out)}
    assert rows["'=1+1"]["file"] == "'=1+1.docx" and rows["'=1+1"]["thesis"] == "1"
    assert (
        rows["locked"]["note"].startswith("not read: it is encrypted") and rows["locked"]["made by"]
    )
    assert rows["dinner"]["thesis"] == "" and "not look like an argument" in rows["dinner"]["note"]
    assert re.search("model [0-9a-f]{12} and the profile year 9", rows["Zoë #2"]["made by"])
    index = (out / "index.html").read_text("utf-8")
    assert all(
        words in index for words in ("old .doc", "encrypted", "photo.jpg", "no counter argument")
    )
    page = (out / "essays" / "Zoë _2.html").read_text("utf-8")
    assert not any(other in page for other in ("1+1", "dinner", "index.html", str(tmp_path)))

    seen = json.loads(
        subprocess.check_output(
            ["node", ROOT / "tests/readers/browser.mjs", out / "index.html", "onerror"]
        )
    )
    assert seen["faults"] == seen["requests"] == [] and seen["overflow"] == [0, 0]
    assert (
        "<img src=x onerror=alert(1)>" in seen["students"]
        and "<script>alert(2)</script>" in seen["essay"]
    )
    assert (
        seen["ascending"]
        == sorted(int(row["words"]) for row in rows.values() if row["words"])
        == seen["descending"][::-1]
    )
    assert len(set(seen["washes"])) >= 3


def test_a_second_run_drops_pages_of_essays_that_are_gone_and_spares_other_files(
    argls, folder, tmp_path
):
    for name in "ab":
        (folder / f"{name}.md").write_text(ESSAY)
    argls("report", folder, "--out", folder / "report")
    first = gradebook(folder / "report")
    (folder / "b.md").unlink()
    assert argls("report", folder, "--out", folder / "report").returncode == 0
    assert gradebook(folder / "report") == first[:1]
    assert [p.name for p in (folder / "report/essays").iterdir()] == ["a.html"]
    (folder / "report/gradebook.csv").write_text("student,grade\na,A\n")
    assert (
        "gradebook.csv is not as argls wrote it"
        in argls("report", folder, "--out", folder / "report").stderr
    )
    assert (folder / "report/gradebook.csv").read_text() == "student,grade\na,A\n"


def test_drafts_are_paired_by_name_and_then_by_the_roster(argls, tmp_path, scripted):
    files = {
        "one/a draft 1.txt": ONE_SIDED,
        "two/A_final.md": ESSAY,
        "one/b.txt": BODY,
        "two/sleep.txt": ONE_SIDED,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert argls("report", "one", "two", "--out", "out").returncode == 0
    rows = {(row["student"], row["draft"]): row for row in gradebook(tmp_path / "out")}
    assert "counter claim" in rows["a", "two"]["gained"] and not rows["a", "two"]["lost"]
    assert not rows["sleep", "two"]["lost"]

    roster = tmp_path / "out/roster.csv"
    edited = (
        roster.read_text("utf-8-sig").replace('"sleep"', "b").replace('"', "").replace(",", ";")
    )
    roster.write_text(edited, "cp1252")
    argls("report", "one", "two", "--out", "out")
    rows = {(row["student"], row["draft"]): row for row in gradebook(tmp_path / "out")}
    assert "rebuttal" in rows["b", "two"]["lost"] and roster.read_text("cp1252") == edited
    assert "Since your last draft" in (tmp_path / "out/essays/b - two.html").read_text("utf-8")
    shutil.rmtree(tmp_path / "one")
    assert "one: no such file" in argls("report", "one", "two", "--out", "out").stderr


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["pupil a_101_assignsubmission_file_/x.docx", "pupil b_102_assignsubmission_file_/x.docx"], ["pupil a", "pupil b"]),
        (["pupila_1234_567890_Essay.docx", "pupilb_LATE_1235_567891_Essay.docx"], ["pupila", "pupilb"]),
        (["Essay_pa12_attempt_2026-01-01-10-00-00_x.docx"], ["pa12"]),
        (["s01 (1).docx", "s02-v2.docx", "Finality.docx", "draft.docx"], ["s01", "s02", "Finality", "draft"]),
        (["a.docx", "b.docx", "late/c.docx"], ["a", "b", "c"]),
        (["Pupil A - Essay draft.docx", "Pupil B - Final essay.docx"], ["Pupil A", "Pupil B"]),
        (["é_1_assignsubmission_file_/x.docx", "é_1_assignsubmission_file_/x.pdf"], ["é", "é_1_assignsubmission_file_/x.pdf"]),
        (["a/essay.docx", "b/essay.docx"], ["a", "b"]),
        (["p1/a.docx", "p1/b.docx", "p2/a.docx", "p2/c.docx"], ["p1/a.docx", "b", "p2/a.docx", "c"]),
    ],
)  # fmt: skip
def test_a_student_is_known_by_how_platforms_name_files(files, students, tmp_path):
    assert students_of([("one", list(map(PurePath, files)))], tmp_path / "roster.csv") == [students]


def test_a_roster_that_gives_a_student_two_files_is_refused(tmp_path):
    (tmp_path / "roster.csv").write_text("student,draft,file\nx,one,a.txt\nx,one,b.txt\n")
    with pytest.raises(InputError, match="x has two files"):
        students_of([("one", [PurePath("a.txt"), PurePath("b.txt")])], tmp_path / "roster.csv")


def test_a_roster_keeps_the_teachers_own_columns(tmp_path):
    (roster := tmp_path / "roster.csv").write_text("File,Note,Student,Draft\na.txt,late,x,one\n")
    assert students_of([("one", [PurePath("a.txt")]), ("two", [PurePath("x.txt")])], roster) == [
        ["x"],
        ["x"],
    ]
    assert roster.read_text("utf-8-sig").splitlines()[1:] == [
        '"x","one","a.txt","late"',
        '"x","two","x.txt"',
    ]
