from uuid import uuid4

import pytest

from argls import Analyzer, FindingCode, Settings
from argls.annotations.actions import Actions
from argls.annotations.placing import Anchored
from argls.prose import read_prose

SIX = frozenset(FindingCode) - {FindingCode.UNSUPPORTED_REBUTTAL}


class Writer:
    """Has one text, and the corrections that were made on it."""

    def __init__(self, scripted, monkeypatch):
        self._scripted, self._corrections = scripted, []
        self._analyzer = Analyzer()
        monkeypatch.setattr(
            "argls.analyzer.Anchored",
            lambda prose, _, *more: Anchored(prose, self._corrections, *more),
        )

    def write(self, script, unread=(), syntax="markdown", **settings):
        self.text, self._unread, self._syntax = self._scripted(script), unread, syntax
        self._settings = Settings(findings=SIX, profile=uuid4().hex).updated(settings, pytest.fail)
        return self.again()

    def again(self):
        self.analysis = self._analyzer.analyze(
            self.text, self._syntax, settings=self._settings, unread=self._unread, force=True
        )
        return self

    def correct(self, make):
        self._corrections.append(make(Actions(self.analysis, read_prose(self.text, self._syntax))))
        return self.again()

    def place(self, words):
        return self.text.index(words), self.text.index(words) + len(words)

    def row(self, code):
        return next(check for check in self.analysis.checks if check.code == code)

    @property
    def unfound(self):
        return {c.code: c.state for c in self.analysis.checks if c.state != "found"}

    @property
    def findings(self):
        return [(f.code, self.analysis.text_of(f)) for f in self.analysis.findings]


@pytest.fixture
def writer(scripted, monkeypatch):
    return Writer(scripted, monkeypatch)
