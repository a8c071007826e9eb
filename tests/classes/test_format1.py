"""What 6425a73 stored opens whole. format1/write.py says how it was made."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from argls.annotations.exchange import import_file
from argls.annotations.summaries import listing
from argls.learning.sharing import import_profile
from tests.classes.conftest import gradebook
from tests.essays import EVIDENCE, REASON

WRITTEN_IN = "/tmp/school"
PATHS = {
    "profiles/default/corrections.sqlite": ("documents", ["path"]),
    "imports/imports.sqlite": ("imports", ["copy", "original"]),
}


@pytest.fixture(autouse=True)
def school(tmp_path):
    """As if it had been written here."""
    shutil.unpack_archive(Path(__file__).parent / "format1/stored.zip", tmp_path)
    for file, (table, columns) in PATHS.items():
        with closing(sqlite3.connect(tmp_path / "home/data" / file)) as db, db:
            assert db.execute("PRAGMA user_version").fetchone() == (1,)
            for column in columns:
                moved = f"CAST(replace({column}, ?, ?) AS BLOB)"
                db.execute(f"UPDATE {table} SET {column} = {moved}", [WRITTEN_IN, str(tmp_path)])


def corrected(analysis):
    return [(analysis.text_of(s).rstrip("."), s.element) for s in analysis.spans if s.corrected]


def check_class(teacher, root):
    ann, bob = (teacher.read(path) for path in teacher.open(root).imports.values())
    assert [comment.text for comment in ann.comments] == ["For Ann alone"]
    assert ann.reviewed and corrected(ann) == [(REASON, "counter_claim")] and not ann.unplaced
    assert bob.corrections == 0
    return ann


def test_every_record_is_there_with_its_text_before_any_class_is_opened(teacher, tmp_path):
    rows = [json.loads(line) for line in (tmp_path / "corrections.jsonl").read_text().splitlines()]
    stored = [(s.text, [c.id for c in s.corrections]) for s in teacher.store.texts()]
    assert stored == [(row["text"], [c["id"] for c in row["corrections"]]) for row in rows[:-1]]
    # Adapted models name the essays that they learned from by these ids.
    assert teacher.store.text_ids() == {1: 1, 2: 2, 3: 3, 4: 4}
    assert [marker.phrase for marker in teacher.store.markers()] == ["naysayers grumble"]
    assert not any(row.stale for row in listing(teacher.store))
    assert corrected(teacher.read(tmp_path / "own.md")) == [(EVIDENCE, "rebuttal")]
    assert teacher.comments(tmp_path / "class/ann/essay.txt") == ["For Ann alone"]
    assert teacher.comments(tmp_path / "class/bob/essay.txt") == []


@pytest.mark.parametrize("name", ["class", "renamed"])
def test_a_class_keeps_its_annotations_and_its_mended_import(name, teacher, tmp_path):
    root = (tmp_path / "class").rename(tmp_path / name)
    for _ in range(2):
        assert "asleep upon" in check_class(teacher, root).text


@pytest.mark.parametrize("name", ["submissions.zip", "submissions (1).zip"])
def test_an_archive_keeps_its_annotations(name, teacher, tmp_path):
    (tmp_path / name).write_bytes((tmp_path / "submissions.zip").read_bytes())
    assert teacher.all_comments(tmp_path / name) == {"pupilc": ["From the archive"]}


def test_both_exports_open_on_another_machine(teacher, own_home, tmp_path):
    shutil.rmtree(own_home)
    assert import_file(teacher.store, tmp_path / "corrections.jsonl") == 8
    check_class(teacher, tmp_path / "class")
    assert corrected(teacher.read(tmp_path / "own.md")) == [(EVIDENCE, "rebuttal")]
    other = teacher.analyzer.profile("other")
    assert import_profile(other, tmp_path / "profile.json")[0] == 1
    assert other.store.markers() == teacher.store.markers()


def test_forget_finds_an_archive_that_was_unpacked(argls, teacher, tmp_path):
    shutil.unpack_archive(tmp_path / "submissions.zip", tmp_path / "unpacked")
    assert argls("corrections", "forget", "unpacked").stdout == "default: forgot 1 essays\n"
    assert b"From the archive" not in teacher.store.path.read_bytes()


def test_a_report_is_written_over_the_old_one_whose_gradebook_is_kept(argls, tmp_path):
    out = tmp_path / "class/argls-class/report"
    old = (out / "gradebook.csv").read_bytes()
    assert argls("report", "class", "--out", out).returncode == 0
    assert [(row["student"], row["comments"]) for row in gradebook(out)] == [
        ("ann", "1"),
        ("bob", "0"),
    ]
    assert (out / "gradebook (1).csv").read_bytes() == old
