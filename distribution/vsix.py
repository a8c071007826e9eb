"""Adds the wheel, or a server, to the .vsix that vsce made of the client alone, and prints sizes.

vsce would search thousands of files for secrets, and compress the wheel a second time.
"""

import subprocess
import sys
from collections import Counter
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from distribution.targets import LINUX


def add_wheel(vsix: Path, wheel: Path) -> None:
    with ZipFile(vsix, "a") as archive:
        archive.write(wheel, f"extension/dist/wheel/{wheel.name}")


def add_server(vsix: Path, server: Path, linux_server: Path) -> None:
    """Bytecode is the same on every platform, so the Python for Linux compiles it for all."""
    python = linux_server / LINUX.interpreter
    # Unpacking loses the times by which Python would otherwise know the bytecode to be fresh.
    options = ("-fq", "--invalidation-mode=unchecked-hash", "-s", str(server))
    subprocess.run([python, "-IB", "-m", "compileall", *options, server], check=True)
    with ZipFile(vsix, "a", ZIP_DEFLATED) as archive:
        for path in sorted(filter(Path.is_file, server.rglob("*"))):
            archive.write(path, "extension/server" / path.relative_to(server))


def _part_of(name: str) -> str:
    if "/argls/models/" in name:
        return "models"
    if "/site-packages/" in name:
        return "argls" if "/site-packages/argls" in name else "libraries"
    if name.startswith("extension/server/"):
        return "Python"
    return "wheel" if name.endswith(".whl") else "client"


def sizes(vsix: Path) -> str:
    parts = Counter[str]()
    with ZipFile(vsix) as archive:
        for member in archive.infolist():
            parts[_part_of(member.filename)] += member.file_size
    shares = ", ".join(f"{part} {size / 1e6:.0f}" for part, size in parts.most_common())
    packed, unpacked = vsix.stat().st_size / 1e6, parts.total() / 1e6
    return f"{vsix.name}: {packed:.0f} MB, and {unpacked:.0f} MB installed ({shares})"


if __name__ == "__main__":
    match sys.argv[1], list(map(Path, sys.argv[2:])):
        case "add-wheel", [vsix, wheel]:
            add_wheel(vsix, wheel)
        case "add-server", [vsix, server, linux_server]:
            add_server(vsix, server, linux_server)
        case "sizes", [vsix]:
            print(sizes(vsix))
        case _:
            raise SystemExit("Run this through `make vsix`.")
