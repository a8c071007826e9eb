"""Lays out a target's `server` folder: CPython, the locked libraries, and argls.

Nothing in it names the folder, and it holds no links, which a .vsix cannot carry. conda would write
the folder's path into the programs, and so break their signatures on macOS. So its packages are
only unpacked: Python finds its library from its own place.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from conda_package_streaming.extract import extract
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from distribution import downloads, licenses, native
from distribution.targets import LINUX, TARGETS, Target

_UNUSED_IN_STANDARD_LIBRARY = (
    *("__pycache__", "config-3.*", "curses", "idlelib", "lib2to3", "pydoc_data", "test", "tkinter"),
    *("turtle*", "*.orig", "*.pdb", "*.ico", "pythonw.exe", "_crypt.*", "_ctypes_test.*"),
    *("_curses*", "_dbm.*", "_msi.*", "_test*", "_tkinter.*", "_uuid.*", "_xx*", "nis.*"),
    *("readline.*", "xx*"),
)
# What the extras import stays, such as onnxruntime's quantiser.
_UNUSED_IN_LIBRARIES = (
    *("**/*.pyi", "**/*.pxd", "**/*.pyx", "**/*.h", "**/*.a", "**/*.lib", "numpy/**/tests"),
    *("onnxruntime/transformers/models", "onnxruntime/capi/libonnxruntime.*"),
    "onnxruntime/capi/onnxruntime.dll",
)


def build(target: Target, wheel: Path, server: Path) -> None:
    shutil.rmtree(server, ignore_errors=True)
    server.mkdir(parents=True)
    _add_python(target, server)
    _add_wheels(target, wheel, server)
    licenses.write_index(server, target)
    if faults := [*_unlocked(server / target.site_packages), *native.faults(server, target)]:
        raise SystemExit("\n".join([f"The server for {target.name} would not run:", *faults]))


def _add_python(target: Target, server: Path) -> None:
    with TemporaryDirectory(dir=server.parent) as scratch:
        prefix = Path(scratch)
        for package in downloads.conda_packages(target):
            extract(package, prefix)
            if (licences := prefix / "info/licenses").exists():
                name = package.name.rpartition("-")[0]
                shutil.copytree(licences, server / "licenses" / name)
            shutil.rmtree(prefix / "info")

        unused = shutil.ignore_patterns(*_UNUSED_IN_STANDARD_LIBRARY)
        for folder in ("Lib", "DLLs") if target.is_windows else (target.standard_library,):
            shutil.copytree(prefix / folder, server / folder, ignore=unused, copy_function=os.link)
        (server / target.interpreter).parent.mkdir(exist_ok=True)
        shutil.copy(prefix / target.interpreter, server / target.interpreter)
        if target.is_windows:
            # Python, and the Visual C++ runtime, which onnxruntime and torch need and do not bring.
            for library in prefix.glob("*.dll"):
                if not library.name.startswith(("api-ms-win-", "vcamp", "vccorlib")):
                    shutil.copy(library, server)
            _add_needed(server, prefix / "Library/bin", server)
        else:
            _add_needed(server, prefix / "lib", server / "lib")
    if target == LINUX:
        # Four fifths of these are for a debugger.
        paths = [binary.path for binary in native.binaries(server)]
        subprocess.run(["strip", "--strip-debug", *paths], check=True)


def _add_needed(server: Path, libraries: Path, destination: Path) -> None:
    """Copies each library that a native file asks for, under the name that it asks for."""
    offered = {path.name.lower(): path for path in libraries.iterdir()}
    waiting = list(native.binaries(server))
    while waiting:
        for name in waiting.pop().needs:
            library = offered.pop(name.removeprefix("@rpath/").lower(), None)
            if library and not library.name.startswith("api-ms-win-"):
                waiting.append(native.read(Path(shutil.copy(library, destination))))


def _add_wheels(target: Target, wheel: Path, server: Path) -> None:
    libraries = server / target.site_packages
    shutil.rmtree(libraries, ignore_errors=True)
    for archive in (*downloads.wheels(target), wheel):
        shutil.unpack_archive(archive, libraries, "zip")
    for path in [path for pattern in _UNUSED_IN_LIBRARIES for path in libraries.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    # argls reads this, and then prints no command that would install an extra in here.
    (next(libraries.glob("argls-*.dist-info")) / "INSTALLER").write_text("vsix\n")


def _unlocked(libraries: Path) -> list[str]:
    found = {canonicalize_name(d.name): d for d in distributions(path=[str(libraries)])}
    versions = {str(name): installed.version for name, installed in found.items()}
    unmet = unmet_requirements(found[canonicalize_name("argls")].requires or (), versions)
    return [f"{requirement} is not in the lock files: run `make lock`" for requirement in unmet]


def unmet_requirements(requirements: Iterable[str], versions: Mapping[str, str]) -> list[str]:
    return [
        str(requirement)
        for requirement in map(Requirement, requirements)
        if not requirement.marker
        and not (
            (version := versions.get(canonicalize_name(requirement.name)))
            and version in requirement.specifier
        )
    ]


if __name__ == "__main__":
    build(TARGETS[sys.argv[1]], Path(sys.argv[2]), Path(sys.argv[3]))
