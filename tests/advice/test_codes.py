"""Each place that a new finding or row must reach, and that mypy cannot see."""

import json
from pathlib import Path

import pytest

from argls.argument.advice import CheckCode
from argls.argument.analysis import FindingCode
from argls.argument.findings import WORDING
from argls.argument.thresholds import THRESHOLDS
from argls.reports.needs import NEEDS

ROOT = Path(__file__).parents[2]


def text_of(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize("code", FindingCode)
def test_a_finding_has_words_a_threshold_a_need_a_switch_and_a_line_in_the_manual(code):
    assert code in WORDING
    assert code in THRESHOLDS
    assert code in NEEDS
    manifest = json.loads(text_of("editor-clients/vscode/package.json"))
    settings = manifest["contributes"]["configuration"]["properties"]
    assert code in settings["argls.findings"]["properties"]
    assert f"| `{code}` |" in text_of("docs/writing.md")


@pytest.mark.parametrize("code", CheckCode)
def test_a_row_has_a_need_and_a_line_in_the_manual(code):
    assert code in NEEDS
    assert f"`{code}`" in text_of("docs/commands.md") + text_of("docs/settings.md")
