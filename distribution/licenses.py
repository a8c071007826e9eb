"""The list of all that a server holds, each with the place of its licence."""

import re
from importlib.metadata import Distribution, distributions
from pathlib import Path

from distribution.targets import Target

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_OPENING = """\
This folder's parent holds CPython and its libraries from conda-forge, and wheels from PyPI.
Each is listed with the files that have its licence. SQLite is in the public domain.
"""


def write_index(server: Path, target: Target) -> None:
    folder = server / "licenses"
    parts = {package.name: sorted(package.iterdir()) for package in sorted(folder.iterdir())}
    for wheel in distributions(path=[str(server / target.site_packages)]):
        parts[f"{wheel.name}-{wheel.version}"] = _texts_of(wheel, folder)
    entries = (
        "\n  ".join([name, *(text.relative_to(server).as_posix() for text in texts)])
        for name, texts in sorted(parts.items())
    )
    (folder / "README.txt").write_text("\n".join([_OPENING, *entries, ""]), encoding="utf-8")


def _texts_of(wheel: Distribution, folder: Path) -> list[Path]:
    files = (Path(str(f.locate())) for f in wheel.files or () if _LICENCE_FILE.search(str(f)))
    if texts := [file for file in files if file.exists() and file.suffix != ".py"]:
        return texts
    # tokenizers names its licence and leaves the text out. OpenSSL's file is that same text.
    if any("Apache" in line for line in wheel.metadata.get_all("Classifier") or ()):
        return list(folder.glob("openssl-*/LICENSE.txt"))
    raise SystemExit(f"{wheel.name} comes without its licence.")
