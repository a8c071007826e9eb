import shlex

import pytest

from argls import extras
from argls.errors import ArglsError, MissingExtraError


@pytest.fixture
def refusal(monkeypatch):
    """What argls says on such a system, where no extra is installed."""

    def on(system, build, machine="x86_64", macos="", libc="glibc", python="/python"):
        monkeypatch.setattr(extras, "find_spec", lambda name: None)
        monkeypatch.setattr("sys.executable", python)
        monkeypatch.setattr("sysconfig.get_platform", lambda: build)
        answers = {"system": system, "machine": machine, "mac_ver": [macos], "libc_ver": [libc]}
        for name, answer in answers.items():
            monkeypatch.setattr(f"platform.{name}", lambda answer=answer: answer)
        with pytest.raises(ArglsError) as caught:
            extras.require_extra("gpu")
        return caught.value

    return on


@pytest.mark.parametrize(
    ("system", "named"),
    [
        (("Darwin", "macosx-11.0-universal2", "x86_64", "15.1"), "Intel"),
        (("Darwin", "macosx-11.0-arm64", "arm64", "13.6"), "macOS 13.6"),
        (("Windows", "win-arm64", "ARM64"), "win-arm64"),
        (("Linux", "linux-x86_64", "x86_64", "", ""), "without glibc"),
    ],
)
def test_where_torch_has_no_build_no_download_is_offered(refusal, system, named):
    error = refusal(*system)
    assert not isinstance(error, MissingExtraError)
    assert "has no build" in str(error) and named in str(error) and "pip" not in str(error)


def test_the_command_is_quoted_for_a_posix_shell(refusal):
    error = refusal("Darwin", "macosx-11.0-arm64", "arm64", "14.0", python="/Jo's $x/python")
    python, *words = shlex.split(str(error).partition("with: ")[2])
    assert [python, *words] == ["/Jo's $x/python", "-m", "pip", "install", *extras.lacking("gpu")]


def test_the_command_is_quoted_for_powershell(refusal):
    error = refusal("Windows", "win-amd64", python=r"C:\O’Neil's $x\python.exe")
    assert r"PowerShell with: & 'C:\O’’Neil''s $x\python.exe' -m pip install 'onnx>=" in str(error)
