"""Installs argls outside the checkout, as a writer would, and runs it with no network."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.essays import ESSAY, ROOT

OFFLINE = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        raise SystemExit(f"tried the network: {arguments}")
sys.addaudithook(refuse)
from argls.cli import main
main()
"""


def run(*command, **options):
    return subprocess.run(
        list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, **options
    ).stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    return folder


def from_wheel(scratch):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", scratch, ROOT)
    return next(scratch.glob("*.whl"))


def from_git(scratch):
    """A repository of the working tree as it stands, so that changes are tested before a commit."""
    repository = scratch / "repository"
    for name in ("argls", "models"):
        shutil.copytree(ROOT / name, repository / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, repository)
    git = [
        "git",
        "-C",
        repository,
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "core.compression=0",
    ]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        run(*git, *command)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_an_installed_argls_tags_offline_and_leaves_no_file(source, environment, tmp_path):
    python, home = environment / "bin" / "python", tmp_path / "home"
    pip = [sys.executable, "-m", "pip", "--quiet", "--python", python]
    run(*pip, "uninstall", "--yes", "argls")
    run(*pip, "install", "--no-compile", source(tmp_path))
    assert not list(environment.glob("lib/*/site-packages/torch"))

    home.mkdir()
    # Where the system allows it, native code is cut off from the network too.
    unshare = ["unshare", "--map-root-user", "--net"]
    isolated = shutil.which("unshare") and not subprocess.run([*unshare, "true"]).returncode
    variables = {"HOME": str(home), "TMPDIR": str(home), "PATH": os.environ["PATH"]}
    command = [
        *(unshare if isolated else ()),
        python,
        "-c",
        OFFLINE,
        "analyze",
        "-",
        "--format",
        "jsonl",
    ]
    record = json.loads(run(*command, input=ESSAY, cwd=home, env=variables))
    assert {"claim", "data", "counter_claim", "rebuttal"} <= {
        span["element"] for span in record["spans"]
    }
    assert list(home.rglob("*")) == []

    lacking = subprocess.run(
        [environment / "bin" / "argls", "markers", "mine", "a", "--out", "b"],
        capture_output=True,
        text=True,
    )
    assert lacking.returncode == 1 and "training extra" in lacking.stderr
