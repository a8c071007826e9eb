import os
import subprocess
import sys
from pathlib import Path

import pytest

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The editors' tests have the other core.
os.environ.setdefault("OMP_NUM_THREADS", "1")

from argls import Analyzer
from tests.scripted import ScriptedTagger, unmarked

# An extension's own Python runs those.
collect_ignore = ["bundle"]


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    os.environ["ARGLS_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def analyzer():
    return Analyzer()


@pytest.fixture
def argls(tmp_path):
    """Runs the real command in an empty folder."""

    def run(*arguments, stdin=None, **environment):
        return subprocess.run(
            [sys.executable, "-m", "argls", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | environment,
        )

    return run


@pytest.fixture(scope="session")
def scripts(tmp_path_factory):
    """One folder for all tests, since a server may outlive the test that started it."""
    return tmp_path_factory.mktemp("scripts")


def use_scripts(monkeypatch, folder):
    monkeypatch.setenv("ARGLS_TEST_SCRIPTS", str(folder))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "site"), prepend=os.pathsep)


@pytest.fixture
def scripted(scripts, monkeypatch):
    """Puts the scripted tagger into this process and those that it starts from here on.

    Call it with a marked-up text, to script that too. It returns the text without its marks.
    """
    use_scripts(monkeypatch, scripts)
    monkeypatch.setattr("argls.analyzer.load_tagger", lambda *_, **__: ScriptedTagger())
    added = []

    def add(script):
        added.append(scripts / f"{len(added)}.txt")
        added[-1].write_text(script, encoding="utf-8")
        return unmarked(script)

    yield add
    for path in added:
        path.unlink()
