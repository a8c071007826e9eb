"""Random terms in the life of a teacher who sets the same students two assignments."""

import os
import random
import shutil
import sys
from itertools import count

import pytest

from tests.classes.conftest import essay, hand_in

LAYOUTS = {
    "canvas": "{name}_{id}_{upload}_Essay{copy}.txt",
    "moodle": "{name}_{id}_assignsubmission_file/Essay{copy}.txt",
    "blackboard": "Essay_{name}_attempt_2026-03-02-10-00-{attempt:02}_Essay{copy}.txt",
    "brightspace": "{id}-77 - {name} - Sep 24, 2026 9{attempt:02} PM/Essay{copy}.txt",
    "teams": "Submitted files/{name}/Essay/Version {attempt}/Essay{copy}.txt",
    "folders": "{name}/Essay{copy}.txt",
    "flat": "{name}{copy}.txt",
}
NAMES = [f"{letter}pupil" for letter in "abcdefghijklmnopqrstuvwxyz"]
WRITES = {"execute", "write", "fsync", "replace"}


def killed(work, after):
    """Runs the work in a process that dies at one of its reads or writes."""
    if not (child := os.fork()):
        calls = count()

        def watch(_, event, function):
            if event == "c_call" and function.__name__ in WRITES and next(calls) == after:
                os._exit(9)

        try:
            sys.setprofile(watch)
            work()
        finally:
            os._exit(0)
    os.waitpid(child, 0)


class Assignment:
    def __init__(self, term, title):
        self.term, self.title, self.chance = term, title, term.chance
        self.files, self.drafts, self.comments, self.maybe = {}, {}, {}, set()
        self.seeds, self.place = {}, None
        for _ in range(5):
            self.hand_in_late()
        self.download()

    def hand_in_late(self):
        name = NAMES[len(self.drafts)]
        copied = self.seeds and self.chance.random() < 0.4
        self.seeds[name] = (
            self.chance.choice([*self.seeds.values()]) if copied else self.title + name
        )
        self.drafts[name], self.comments[name], self.files[name] = 0, [], {}
        self.submit(name)

    def submit(self, name, copy=""):
        draft = self.drafts[name] = self.drafts[name] + 1
        fields = {"id": 100 + NAMES.index(name), "upload": next(self.term.uploads)}
        path = self.term.layout.format(name=name, attempt=draft, copy=copy, **fields)
        self.files[name][path] = essay(self.seeds[name], range(draft, draft + 8))

    def resubmit(self):
        name = self.chance.choice([*self.files])
        if self.chance.random() < 0.5:
            self.files[name].clear()
            self.submit(name)
        else:
            self.submit(name, f" ({self.drafts[name]})")

    def withdraw(self):
        if len(self.files) > 4:
            del self.files[self.chance.choice([*self.files])]

    def download(self):
        """Both assignments get the same names, in one folder."""
        name = f"submissions ({next(self.term.downloads)})" + self.chance.choice([".zip", ""])
        if self.place and self.chance.random() < 0.3:
            self.place.unlink() if self.place.is_file() else shutil.rmtree(self.place)
        self.place = self.term.folder / name
        self.write()

    def write(self):
        for old in list(self.place.rglob("*.txt")):
            old.unlink()
        hand_in(self.place, {n: t for files in self.files.values() for n, t in files.items()})

    def move(self):
        folder = self.term.folder / self.chance.choice([".", "term 1", "kept"])
        folder.mkdir(exist_ok=True)
        name = f"class {next(self.term.downloads)}{self.place.suffix}"
        self.place = self.place.rename(folder / name)

    def comment(self, imports):
        name, text = self.chance.choice([*imports]), f"comment {next(self.term.numbers)}"
        # The first paragraph is gone from the next draft.
        words = self.chance.choice(imports[name].read_text().strip().split("\n\n")[1:4])
        words = " ".join(words.split()[len(self.comments[name]) :][:9])
        self.comments[name].append(text)
        if self.chance.random() < 0.2:
            self.maybe.add(text)
            killed(
                lambda: self.term.teacher.comment(imports[name], text, words),
                self.chance.randrange(80),
            )
        else:
            self.term.teacher.comment(imports[name], text, words)

    def step(self):
        teacher = self.term.teacher
        if self.chance.random() < 0.2:
            killed(lambda: teacher.open(self.place), self.chance.randrange(250))
        opened = teacher.open(self.place)
        assert sorted(opened.imports) == sorted(self.files)
        found = {name: teacher.comments(path) for name, path in opened.imports.items()}
        for name, annotation in opened.absent:
            found.setdefault(name, []).append(annotation.text)
        for name, written in self.comments.items():
            shown = found.get(name, [])
            assert sorted(shown) == sorted(c for c in written if c in shown or c not in self.maybe)
        for name, path in opened.imports.items():
            assert path.read_text() == [*self.files[name].values()][-1]
        for _ in range(2):
            self.comment(opened.imports)
        self.chance.choice([self.hand_in_late, self.resubmit, self.resubmit, self.withdraw])()
        self.chance.choice([self.download, self.write])()
        if self.chance.random() < 0.4:
            self.move()


class Term:
    def __init__(self, teacher, folder, layout, seed):
        self.teacher, self.folder, self.layout = teacher, folder, LAYOUTS[layout]
        self.chance = random.Random(f"{layout} {seed}")
        self.uploads, self.downloads, self.numbers = count(9000), count(1), count()


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("seed", range(int(os.environ.get("ARGLS_TEST_SEEDS", 1))))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_comment_reaches_another_student_and_none_is_lost(layout, seed, teacher, tmp_path):
    term = Term(teacher, tmp_path / "Downloads", layout, seed)
    assignments = [Assignment(term, title) for title in ("uniforms", "phones")]
    for _ in range(10):
        term.chance.choice(assignments).step()
