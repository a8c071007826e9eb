import pytest

from argls import Analyzer
from argls.annotations.actions import Actions
from argls.annotations.store import Draft
from argls.prose import Syntax


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ARGLS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


class Teacher:
    """Corrects files in a folder, through the real store."""

    def __init__(self, folder):
        self.folder, self.analyzer = folder, Analyzer()
        self.profile = self.analyzer.profile("default")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)

    def read(self, name, **options):
        return self.analyzer.analyze_file(self.folder / name, **options)

    def draft(self, name):
        text = (self.folder / name).read_text()
        return Draft(self.folder / name, Syntax.PLAIN, text)

    def correct(self, name, make):
        analysis, draft = self.read(name), self.draft(name)
        made = make(Actions(analysis, draft.prose), analysis)
        self.profile.store.add([(draft, made if isinstance(made, list) else [made])])

    def tag(self, name, words, element, thesis=False):
        self.correct(
            name,
            lambda actions, seen: actions.tag(
                seen.text.index(words), seen.text.index(words) + len(words), element, thesis
            ),
        )

    def corrected(self, name):
        analysis = self.read(name)
        return [(analysis.text_of(span), span.element) for span in analysis.spans if span.corrected]


@pytest.fixture
def teacher(tmp_path, own_home):
    return Teacher(tmp_path)
