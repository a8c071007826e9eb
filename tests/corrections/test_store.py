import json
import os
import random
import resource
import sqlite3
import subprocess
import sys
import time

import pytest

from argls import Element
from argls.annotations.actions import marker_correction
from argls.annotations.store import Store
from argls.errors import StoreError
from tests.essays import BODY, EVIDENCE

pytestmark = pytest.mark.usefixtures("scripted")

# Forks a writer for each line of its input, so that a hundred of them start in no time.
WRITERS = """
import itertools, os, sys
from pathlib import Path
from argls import Analysis, Element
from argls.annotations.actions import Actions
from argls.annotations.store import Draft, Store
from argls.prose import Syntax, read_prose
text = "We need more sleep. " * 200
prose = read_prose(text, Syntax.PLAIN)
actions = Actions(Analysis(text), prose)
for line in sys.stdin:
    if not (writer := os.fork()):
        os.write(1, f"{os.getpid()}\\n".encode())
        for count in itertools.count():
            correction = actions.tag(0, 7, Element.CLAIM)
            Store(Path(sys.argv[1])).add([(Draft(Path(sys.argv[1] + str(count % 3)), Syntax.PLAIN, text), [correction])])
            os.write(1, f"{correction.id}\\n".encode())
    os.waitpid(writer, 0)
    os.write(1, b"dead\\n")
"""


def test_100_kills_at_random_moments_of_two_writers_lose_no_answered_correction(tmp_path):
    path, chance, answered = tmp_path / "store.sqlite", random.Random(6), set()
    command = [sys.executable, "-c", WRITERS, path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as two:
        for round in range(50):
            writers = []
            for parent in (one, two):
                parent.stdin.write("go\n")
                writers.append((parent, int(parent.stdout.readline())))
                if round % 2 and parent is one:
                    # However slow the machine, some corrections are answered.
                    answered.add(parent.stdout.readline().strip())
            for parent, writer in writers:
                time.sleep(chance.random() * 0.06)
                os.kill(writer, 9)
                answered.update(
                    iter(lambda parent=parent: parent.stdout.readline().strip(), "dead")
                )
    kept = {correction.id for stored in Store(path).texts() for correction in stored.corrections}
    assert len(answered) >= 25 and answered <= kept
    assert sqlite3.connect(path).execute("PRAGMA integrity_check").fetchone() == ("ok",)


def damage(path):
    path.write_bytes(b"garbage!" * 500 + path.read_bytes()[4000:])


def renew(path):
    sqlite3.connect(path).execute("PRAGMA user_version = 3")


def replace_by_another(path):
    path.unlink()
    sqlite3.connect(path).execute("CREATE TABLE marks (pupil)")


def lock(path):
    script = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute('BEGIN EXCLUSIVE'); print(flush=True); input()"
    holder = subprocess.Popen(
        [sys.executable, "-c", script, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    holder.stdout.readline()
    return holder


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (damage, "damaged"),
        (renew, "newer argls"),
        (replace_by_another, "other program"),
        (lock, "locked"),
    ],
)
def test_a_store_that_cannot_be_used_is_named_and_left_alone_and_tagging_goes_on(
    teacher, harm, cause
):
    teacher.write("a.txt", BODY)
    teacher.tag("a.txt", EVIDENCE, Element.REBUTTAL)
    path = teacher.profile.store.path
    holder = harm(path)
    harmed = path.read_bytes()
    analysis = teacher.read("a.txt")
    assert analysis.spans and cause in analysis.warning and str(path) in analysis.warning
    with pytest.raises(StoreError, match=cause):
        teacher.tag("a.txt", EVIDENCE, Element.DATA)
    assert path.read_bytes() == harmed
    if holder:
        holder.communicate(b"\n")
        assert teacher.corrected("a.txt") == [(EVIDENCE, "rebuttal")]


def test_a_full_disk_is_named_and_loses_nothing(teacher):
    teacher.write("a.txt", BODY)
    teacher.tag("a.txt", EVIDENCE, Element.REBUTTAL)
    store, limits = teacher.profile.store, resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (store.path.stat().st_size, limits[1]))
    try:
        with pytest.raises(StoreError, match="disk is full"):
            store.add(
                [(None, [marker_correction(f"phrase {n}", Element.DATA) for n in range(500)])]
            )
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert teacher.corrected("a.txt") == [(EVIDENCE, "rebuttal")] and store.markers() == []


def test_reading_creates_nothing_and_writing_is_private(teacher, own_home):
    teacher.write("a.txt", BODY)
    teacher.read("a.txt")
    assert not own_home.exists()
    teacher.tag("a.txt", EVIDENCE, Element.REBUTTAL)
    assert teacher.profile.folder.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("separators", [(", ", ": "), (",", ":")])
def test_only_corrections_of_labels_count_as_labelled(teacher, separators):
    teacher.write("a.txt", BODY)
    teacher.write("b.txt", BODY)
    teacher.correct("a.txt", lambda actions, _: actions.comment(0, 20, '"kind": "tag"'))
    teacher.tag("b.txt", EVIDENCE, Element.REBUTTAL)
    teacher.correct("b.txt", lambda actions, _: actions.review(True))
    store = teacher.profile.store
    with sqlite3.connect(store.path) as db:
        db.create_function(
            "respaced", 1, lambda r: json.dumps(json.loads(r), separators=separators)
        )
        db.execute("UPDATE corrections SET record = respaced(record)")
    assert store.histories() == {1: (1, 1), 2: (2, 3)}
    assert store.histories(labelled=True) == {2: (1, 2)}
