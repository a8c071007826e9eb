import os
import subprocess
import sys

import pytest

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# The editors' tests have the other core.
os.environ.setdefault("OMP_NUM_THREADS", "1")

from argls import Analyzer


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
