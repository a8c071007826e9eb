from pathlib import PurePath

import pytest

from argls.classes.outputs import fitted


@pytest.mark.parametrize("name", ["Why?.md", "Bo: late.md", "aux.md", "Lee Jr./a.md", 'a "b".md'])
def test_a_name_that_windows_forbids_is_replaced_there_alone(name, tmp_path, monkeypatch):
    assert fitted(tmp_path, PurePath(name), ".md", "Bo") == tmp_path / name
    with monkeypatch.context() as windows:
        windows.setattr("sys.platform", "win32")
        assert fitted(tmp_path, PurePath(name), ".md", "Bo").relative_to(tmp_path).match("Bo~*.md")
        assert fitted(tmp_path, PurePath("Connor.md"), ".md", "") == tmp_path / "Connor.md"
