import csv
import json
import re
import shutil
import subprocess

import pytest

from tests.essays import BODY, ESSAY, ONE_SIDED, PAPER, RECIPE, ROOT

pytestmark = pytest.mark.usefixtures("scripted")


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
    assert re.search("model scripted and the profile year 9", rows["Zoë #2"]["made by"])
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
        == sorted(int(row["words"] or 0) for row in rows.values())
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
