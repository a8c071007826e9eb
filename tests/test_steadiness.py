"""The quick part of `make steady`, inputs made to hurt, and the promise of no network."""

import json
import re
import shutil
import subprocess
import sys
from random import Random

import pytest

from benchmarks import fuzz
from benchmarks.soak import soak
from tests.essays import ESSAY, THESIS
from tests.submissions.conftest import FILES

MEGABYTE = 1_000_000


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_fuzzing_finds_no_fault(target):
    fuzz.fuzz(target, 60)


@pytest.fixture
def offline(tmp_path):
    """Starts argls in a network namespace with no way out. Afterwards, it must have tried none."""
    wrapper = ["unshare", "--map-root-user", "--net"]
    if not shutil.which("unshare") or subprocess.run([*wrapper, "true"]).returncode:
        pytest.skip("this system makes no network namespace")
    # Every Python process of the run reads this, workers and jobs too.
    (tmp_path / "watch").mkdir()
    (tmp_path / "watch/sitecustomize.py").write_text(
        "import sys\n"
        "def note(event, arguments):\n"
        "    if event in ('socket.connect', 'socket.getaddrinfo', 'socket.sendto'):\n"
        f"        open({str(tmp_path / 'tried')!r}, 'a').write(event)\n"
        "sys.addaudithook(note)\n"
    )
    variables = [f"PYTHONPATH={tmp_path / 'watch'}", f"ARGLS_HOME={tmp_path / 'home'}"]
    yield (*wrapper, "env", *variables, sys.executable, "-m", "argls")
    assert not (tmp_path / "tried").exists()


def test_a_short_day_has_no_fault_and_needs_no_network(offline, tmp_path):
    day = soak(300, 8, tmp_path, (*offline, "serve"))
    assert day.faults == [] and day.answered == 300


def test_no_command_of_a_writer_or_teacher_needs_the_network_or_logs_an_essay(offline, tmp_path):
    shutil.copytree(FILES, tmp_path / "class", ignore=shutil.ignore_patterns("*.doc", "locked*"))
    (tmp_path / "short.txt").write_text(THESIS)
    from argls.generator.base import base_folder

    base_folder("google/flan-t5-base", print)
    for command in (
        "doctor",
        "report class --out report",
        "import class --out md",
        "analyze class --format docx --out back",
        "markers add granted counter_claim",
        "corrections export --out corrections.jsonl",
        "profile export --out profile.json",
        "profile import profile.json --profile other",
        "parse short.txt --scheme microtexts --out graph",
    ):
        done = subprocess.run(
            [*offline, *command.split()], cwd=tmp_path, capture_output=True, text=True
        )
        assert (command, done.returncode, done.stderr) == (command, 0, "")


CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (90, 90))
from argls.cli import main
if __name__ == "__main__":
    main()
"""


def test_inputs_made_to_hurt_are_analysed_or_refused_under_a_cap(tmp_path):
    deep = 10_000
    texts = {
        "run-on.txt": ("so we should all sleep and " * MEGABYTE)[:MEGABYTE],
        "one-word.md": "a" * MEGABYTE,
        "quotes.md": "> " * deep + THESIS,
        "brackets.md": "[" * deep + '"' * deep + THESIS + "](" * deep,
        "braces.tex": "\\a{" * deep + THESIS + "}" * deep,
        "unclosed.tex": "\\footnote{$\\[\\(\\begin{figure}\\verb|" * deep,
        "groups.rtf": "{\\rtf1" + "{" * deep + THESIS + "}" * (deep + 1),
        "refused.txt": ESSAY * 1500,
        "refused.rtf": "{\\rtf1 " + "word " * 5 * MEGABYTE + "}",
    }
    (tmp_path / "hard").mkdir()
    for name, text in texts.items():
        (tmp_path / "hard" / name).write_text(text)
    command = [sys.executable, "-c", CAPPED, "analyze", "hard", "--format", "jsonl", "--force"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert re.findall(r"hard/(\S+): too large", done.stderr) == ["refused.rtf", "refused.txt"]
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(records) == len(texts) - 2 and done.stderr.count("\n") == 3
    assert "only the quick reading" in done.stderr
    assert all(0 <= s["start"] < s["end"] <= len(r["text"]) for r in records for s in r["spans"])


def test_free_output_that_splits_a_word_gives_no_overlap():
    fuzz.generator_output(Random(1737))
