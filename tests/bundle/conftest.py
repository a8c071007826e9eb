import os
import subprocess
import sys
from urllib.parse import quote

import pytest

from benchmarks.client import Client

# As the extension starts it.
ARGLS = (sys.executable, "-I", "-m", "argls")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "Zoë’s essays").mkdir()
    monkeypatch.setenv("ARGLS_HOME", str(folder / "home"))
    monkeypatch.setenv("PATH", os.path.join(os.environ.get("SYSTEMROOT", "/"), "System32"))
    return folder


@pytest.fixture
def client(folder):
    with serve() as client:
        yield client


def serve(python=sys.executable, **initialize):
    return Client(program=(python, *ARGLS[1:], "serve"), **initialize)


def argls(*arguments, status=0):
    """Its stdout or, if it is to fail, its stderr. Both must be UTF-8."""
    done = subprocess.run([*ARGLS, *map(str, arguments)], input=b"", capture_output=True)
    output, errors = done.stdout.decode("utf-8"), done.stderr.decode("utf-8")
    assert done.returncode == status, output + errors
    return errors if status else output


def address(path):
    """As VS Code writes it: `file:///c%3A/...`."""
    drive = f"/{path.drive.lower()}" if path.drive else ""
    return "file://" + quote(drive + path.as_posix()[len(path.drive) :])
