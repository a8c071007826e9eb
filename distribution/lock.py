"""`make lock` chooses the newest Python build and wheels for each target. It needs micromamba."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.utils import parse_wheel_filename

from distribution.downloads import conda_lock, pip, sha256, wheel_lock
from distribution.targets import OLDEST_GLIBC, OLDEST_MACOS, PYTHON, ROOT, TARGETS, Target

_HEADER = "# Written by `make lock`."
_MACOS, _GLIBC = (".".join(map(str, version)) for version in (OLDEST_MACOS, OLDEST_GLIBC))
_OLDEST_SYSTEMS = {
    "CONDA_OVERRIDE_GLIBC": _GLIBC,
    "CONDA_OVERRIDE_OSX": _MACOS,
    "MACOSX_DEPLOYMENT_TARGET": _MACOS,
}
# Python, and the libraries of the standard modules that stay. Its compilers' tools, Tk and
# readline do not.
_CONDA_PACKAGES = {
    *("python", "bzip2", "libexpat", "libffi", "liblzma", "libsqlite", "libzlib", "openssl"),
    *("ucrt", "vc14_runtime", "vcomp14"),
}
# tokenizers needs it only to download a tokenizer. The extras bring it, with all that it needs.
_NEVER_IMPORTED = "huggingface-hub"


def _output(*command: str | Path) -> str:
    environment = os.environ | _OLDEST_SYSTEMS
    return subprocess.check_output(command, env=environment, text=True)


def _conda_entries(target: Target, scratch: Path) -> list[str]:
    plan = _output(
        *("micromamba", "create", "--yes", "--dry-run", "--json", "--prefix", scratch / "python"),
        *("--override-channels", "--channel=conda-forge", f"--platform={target.conda_platform}"),
        f"python={PYTHON}",
    )
    return [
        f"{package['subdir']}/{package['fn']} {package['sha256']}"
        for package in json.loads(plan)["actions"]["LINK"]
        if package["name"] in _CONDA_PACKAGES
    ]


def _wheel_entries(target: Target, scratch: Path) -> list[str]:
    (excluded := scratch / "excluded.txt").write_text(_NEVER_IMPORTED)
    pins = _output(
        *(sys.executable, "-m", "uv", "pip", "compile", "--quiet", ROOT / "pyproject.toml"),
        *(f"--python-version={PYTHON}", f"--python-platform={target.uv_platform}"),
        *("--only-binary=:all:", "--no-header", "--no-annotate", "--excludes", excluded),
    )
    pip("download", *target.pip_options, "--dest", scratch, *pins.split())
    files = {wheel: parse_wheel_filename(wheel.name) for wheel in scratch.glob("*.whl")}
    return [
        f"{name}=={version} --hash=sha256:{sha256(wheel)}"
        for wheel, (name, version, *_) in files.items()
    ]


def main() -> None:
    for target in TARGETS.values():
        for lock, choose in ((conda_lock, _conda_entries), (wheel_lock, _wheel_entries)):
            with TemporaryDirectory() as scratch:
                lines = [_HEADER, *sorted(choose(target, Path(scratch)))]
            lock(target).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
