import csv
import random
import zipfile
from collections import namedtuple

import pytest

from argls import Analyzer
from argls.annotations.actions import Actions
from argls.annotations.store import Draft
from argls.classes.enrolment import enrol
from argls.classes.essays import Choices, gather_class
from argls.classes.importing import import_essays
from argls.classes.unplaced import of_absent
from argls.prose import syntax_of
from tests.essays import BODY, THESIS

WORDS = sorted({word for word in BODY.lower().split() if word.isalpha()})
Opened = namedtuple("Opened", "imports absent entered")


def sentence(seed):
    return " ".join(random.Random(seed).choices(WORDS, k=12)).capitalize() + "."


def essay(seed, paragraphs=range(6)):
    """It has a thesis that the scripted tagger knows, and otherwise words of its own."""
    body = (" ".join(sentence(f"{seed} {n} {i}") for i in range(2)) for n in paragraphs)
    return "\n\n".join([THESIS, *body]) + "\n"


def hand_in(place, files):
    """Writes a folder, or an archive if the name says so."""
    place.parent.mkdir(parents=True, exist_ok=True)
    if place.suffix == ".zip":
        with zipfile.ZipFile(place, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return place
    for name, content in files.items():
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        (place / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return place


def gradebook(out):
    return list(csv.DictReader((out / "gradebook.csv").read_text("utf-8-sig").splitlines()))


class Teacher:
    """Does what an editor does, in this process, with the real store and register."""

    def __init__(self):
        self.analyzer = Analyzer()
        self.store = self.analyzer.profile("default").store

    def open(self, root):
        out = root / "argls-class" if root.is_dir() else root.parent / "argls-class" / root.stem
        entered = enrol(root, gather_class(root, Choices(), print, []))
        students = [student for student in entered.students if student.submissions]
        newest = [student.submissions[0][-1] for student in students]
        paths = [imported.path for imported in import_essays(newest, out / "essays")]
        imports = dict(zip((s.author.name for s in students), paths, strict=True))
        return Opened(imports, list(of_absent(entered.absent, "default")), entered)

    def read(self, path, **options):
        return self.analyzer.analyze_file(path, **options)

    def draft(self, path):
        text = path.read_text("utf-8")
        return Draft(path, syntax_of(path), text)

    def do(self, path, make, **options):
        draft = self.draft(path)
        self.store.add([(draft, [make(Actions(self.read(path, **options), draft.prose))])])

    def comment(self, path, text, words=THESIS):
        start = path.read_text("utf-8").index(words)
        self.do(path, lambda actions: actions.comment(start, start + len(words), text))

    def tag(self, path, words, element):
        start = path.read_text("utf-8").index(words)
        self.do(path, lambda actions: actions.tag(start, start + len(words), element))

    def review(self, path, **options):
        self.do(path, lambda actions: actions.review(True), **options)

    def comments(self, path):
        """Placed or not."""
        analysis = self.read(path)
        unplaced = [item for item in analysis.unplaced if item.kind == "comment"]
        return sorted(comment.text for comment in (*analysis.comments, *unplaced))

    def all_comments(self, root):
        return {name: self.comments(path) for name, path in self.open(root).imports.items()}


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch, scripted):
    monkeypatch.setenv("ARGLS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def teacher(own_home):
    return Teacher()
