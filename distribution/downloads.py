"""Fetches what a target's lock files name, once, and refuses a file with another hash."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

from distribution.targets import ROOT, Target

LOCKS = Path(__file__).with_name("locks")
CACHE = Path(os.environ.get("ARGLS_TOOLS", ROOT / ".tools")) / "downloads"
_CONDA_FORGE = "https://conda.anaconda.org/conda-forge"


def conda_lock(target: Target) -> Path:
    return LOCKS / f"{target.name}.conda.txt"


def wheel_lock(target: Target) -> Path:
    return LOCKS / f"{target.name}.wheels.txt"


def entries(lock: Path) -> list[str]:
    lines = lock.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def pip(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


def conda_packages(target: Target) -> list[Path]:
    packages = []
    for name, expected in map(str.split, entries(conda_lock(target))):
        package = CACHE / name
        if not package.exists() or sha256(package) != expected:
            package.parent.mkdir(parents=True, exist_ok=True)
            with urlopen(f"{_CONDA_FORGE}/{name}", timeout=180) as reply, package.open("wb") as out:
                shutil.copyfileobj(reply, out)
            if sha256(package) != expected:
                raise SystemExit(f"{name} does not have the hash that {conda_lock(target)} names.")
        packages.append(package)
    return packages


def wheels(target: Target) -> list[Path]:
    folder, lock = CACHE / target.name, wheel_lock(target)
    wanted = [line.rpartition(":")[2] for line in entries(lock)]
    if not set(wanted) <= set(cached := _by_hash(folder)):
        pip("download", *target.pip_options, "--require-hashes", "-r", lock, "--dest", folder)
        cached = _by_hash(folder)
    return [cached[digest] for digest in wanted]


def _by_hash(folder: Path) -> dict[str, Path]:
    return {sha256(wheel): wheel for wheel in folder.glob("*.whl")}
