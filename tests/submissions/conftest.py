import shutil
from pathlib import Path

import pytest

FILES = Path(__file__).parent / "files"
"""LibreOffice made these from the example essay: `python -m benchmarks.office`."""


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ARGLS_HOME", str(tmp_path / "home"))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "class").mkdir()
    return tmp_path / "class"


@pytest.fixture
def handed_in(folder):
    def copy(source, name=None):
        (folder / (name or source)).parent.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(FILES / source, folder / (name or source)))

    return copy


def labels(analysis):
    return [
        (s.element, s.thesis, s.confidence, len(analysis.text_of(s).split()))
        for s in analysis.spans
    ]
