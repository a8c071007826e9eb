"""The optional parts of an install."""

import platform
import re
import shlex
import sys
from importlib.util import find_spec
from typing import Literal

from argls.errors import ArglsError, MissingExtraError

Extra = Literal["train", "generator", "gpu"]

_OLDEST_MACOS_FOR_TORCH = 14


def lacking(extra: Extra) -> list[str]:
    """The requirements of an extra that are not installed."""
    from importlib.metadata import requires

    requirements = (line.partition(";") for line in requires("argls") or ())
    wanted = [package.strip() for package, _, marker in requirements if extra in marker]
    return [package for package in wanted if not find_spec(re.split(r"\W", package)[0])]


def require_extra(extra: Extra) -> None:
    if not (missing := lacking(extra)):
        return
    need = f"this needs the {'training' if extra == 'train' else extra} extra"
    if not find_spec("torch") and (system := _system_without_torch()):
        raise ArglsError(f"{need}, and PyTorch, which is part of that, has no build for {system}")
    error = MissingExtraError(f"{need}; {_how_to_install(missing)}")
    error.extra = extra
    raise error


def _system_without_torch() -> str | None:
    """By the wheels that PyPI has of the versions that argls takes."""
    import sysconfig

    system, build = platform.system(), sysconfig.get_platform()
    if system == "Darwin":
        if platform.machine() != "arm64":
            return "a Mac with an Intel processor, or a Python made for one"
        version = platform.mac_ver()[0]
        return f"macOS {version}" if int(version.split(".")[0]) < _OLDEST_MACOS_FOR_TORCH else None
    if system == "Linux" and platform.libc_ver()[0] != "glibc":
        return "a Linux without glibc"
    return None if build in ("linux-x86_64", "linux-aarch64", "win-amd64") else build


def _how_to_install(packages: list[str]) -> str:
    """Names the packages themselves, because the name argls is not ours on PyPI."""
    from importlib.metadata import distribution

    if distribution("argls").read_text("INSTALLER") == "vsix\n" and sys.prefix == sys.base_prefix:
        return "the VS Code extension offers to fetch it when you adapt or parse there"
    if platform.system() != "Windows":
        command = shlex.join([sys.executable, "-m", "pip", "install", *packages])
        return f"install it with: {command}"
    python, *wanted = map(_quoted_for_powershell, (sys.executable, *packages))
    return f"install it in PowerShell with: & {python} -m pip install {' '.join(wanted)}"


def _quoted_for_powershell(text: str) -> str:
    """It takes curly quotes for straight ones, and a doubled one for itself."""
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", text) + "'"
