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


@pytest.fixture
def scripted(tmp_path_factory, monkeypatch):
    """Puts the scripted tagger into this process and those that it starts from here on.

    Call it with a marked-up text, to script that too. It returns the text without its marks.
    """
    folder = tmp_path_factory.mktemp("scripts")
    monkeypatch.setenv("ARGLS_TEST_SCRIPTS", str(folder))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "site"), prepend=os.pathsep)
    monkeypatch.setattr("argls.analyzer.load_tagger", lambda *_, **__: ScriptedTagger())

    def add(script):
        (folder / f"{len(list(folder.iterdir()))}.txt").write_text(script, encoding="utf-8")
        return unmarked(script)

    return add
