"""Reads native files of any of the targets, and follows each loader's search for their libraries.

No Mac is needed for it, so a build that could not start on one is refused on Linux.
"""

import hashlib
import os
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import lief

from distribution.targets import LINUX, MACOS, OLDEST_GLIBC, OLDEST_MACOS, WINDOWS, Target

_MAGIC = (b"\x7fELF", b"MZ\x90\x00", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
# What every system of the kind has. For Linux, it is what a manylinux wheel may count on.
_SYSTEM_LIBRARIES = {
    LINUX: (
        *("ld-linux-x86-64.so", "libc.so", "libdl.so", "libgcc_s.so", "libm.so"),
        *("libpthread.so", "librt.so", "libstdc++.so", "libutil.so"),
    ),
    MACOS: ("/usr/lib/", "/System/Library/"),
    WINDOWS: (
        *("api-ms-win-", "advapi32.", "bcrypt.", "bcryptprimitives.", "crypt32.", "dbghelp."),
        *(
            "dxgi.",
            "gdi32.",
            "iphlpapi.",
            "kernel32.",
            "msvcrt.",
            "ntdll.",
            "ole32.",
            "oleaut32.",
            "pdh.",
        ),
        *("powrprof.", "propsys.", "psapi.", "rpcrt4.", "setupapi.", "shell32.", "shlwapi."),
        *("user32.", "userenv.", "version.", "winmm.", "ws2_32."),
    ),
}
_OLDEST = {LINUX: OLDEST_GLIBC, MACOS: OLDEST_MACOS, WINDOWS: ()}


@dataclass(frozen=True)
class Binary:
    path: Path
    target: Target | None
    """The one whose system and processor it is for."""
    needs: tuple[str, ...]
    search_path: tuple[str, ...] = ()
    system_version: tuple[int, ...] = ()
    """The oldest macOS or glibc that it runs on."""
    badly_signed: bool = False


def binaries(folder: Path) -> Iterator[Binary]:
    for path in sorted(folder.rglob("*")):
        if path.is_file() and path.suffix not in (".py", ".pyc"):
            with path.open("rb") as file:
                is_native = file.read(4) in _MAGIC
            if is_native:
                yield read(path)


def read(path: Path) -> Binary:
    lief.logging.disable()
    if lief.is_macho(str(path)):
        return _read_macho(path)
    if lief.is_pe(str(path)):
        pe = lief.PE.parse(str(path))
        assert pe, path
        fits = pe.header.machine == lief.PE.Header.MACHINE_TYPES.AMD64
        return Binary(path, WINDOWS if fits else None, tuple(str(n).lower() for n in pe.libraries))
    elf = lief.ELF.parse(str(path))
    assert elf, path
    lists = (lief.ELF.DynamicEntryRpath, lief.ELF.DynamicEntryRunPath)
    glibc = (
        tuple(map(int, str(version.name).removeprefix("GLIBC_").split(".")))
        for library in elf.symbols_version_requirement
        for version in library.get_auxiliary_symbols()
        if str(version.name).startswith("GLIBC_2")
    )
    return Binary(
        path,
        LINUX if elf.header.machine_type == lief.ELF.ARCH.X86_64 else None,
        tuple(map(str, elf.libraries)),
        tuple(p for entry in elf.dynamic_entries if isinstance(entry, lists) for p in entry.paths),
        max(glibc, default=()),
    )


def _read_macho(path: Path) -> Binary:
    slices = lief.MachO.parse(str(path), lief.MachO.ParserConfig.quick)
    assert slices, path
    arm = next((s for s in slices if s.header.cpu_type == lief.MachO.Header.CPU_TYPE.ARM64), None)
    if arm is None:
        return Binary(path, None, ())
    assert arm.build_version, path
    own_name = lief.MachO.LoadCommand.TYPE.ID_DYLIB
    image = path.read_bytes()[arm.fat_offset :]
    return Binary(
        path,
        MACOS,
        tuple(library.name for library in arm.libraries if library.command != own_name),
        tuple(entry.path for entry in arm.rpaths),
        tuple(arm.build_version.minos[:2]),
        not (arm.code_signature and _is_signed(image, arm.code_signature.data_offset)),
    )


def _is_signed(image: bytes, signature: int) -> bool:
    """On arm64, macOS kills a program if a page lacks the hash that its code directory has."""
    (count,) = struct.unpack_from(">I", image, signature + 8)
    slots = dict(struct.iter_unpack(">II", image[signature + 12 : signature + 12 + 8 * count]))
    directory = signature + slots[0]
    hashes, _, _, pages, end, size, kind, _, shift = struct.unpack_from(
        ">5I4B", image, directory + 16
    )
    algorithm, step = "sha1" if kind == 1 else "sha256", 1 << shift
    found = b"".join(
        hashlib.new(algorithm, image[start : min(start + step, end)]).digest()[:size]
        for start in range(0, end, step)
    )
    return found == image[directory + hashes : directory + hashes + pages * size]


def faults(server: Path, target: Target) -> list[str]:
    """Why a native file under `server` would not load on the oldest system of the target."""
    interpreter = read(server / target.interpreter)
    return [
        f"{binary.path.relative_to(server)} {fault}"
        for binary in binaries(server)
        for fault in _faults_of(binary, interpreter, server, target)
    ]


def _faults_of(binary: Binary, interpreter: Binary, server: Path, target: Target) -> Iterator[str]:
    if binary.target != target:
        yield f"is not for {target.name}"
        return
    if binary.system_version > _OLDEST[target]:
        yield f"needs version {'.'.join(map(str, binary.system_version))} of the system"
    if binary.badly_signed:
        yield "has no valid signature"
    for name in binary.needs:
        places = (Path(os.path.abspath(place)) for place in _places(name, binary, interpreter))
        if not name.startswith(_SYSTEM_LIBRARIES[target]) and not any(
            place.is_relative_to(os.path.abspath(server)) and place.is_file() for place in places
        ):
            yield f"does not find {name}"


def _places(name: str, binary: Binary, interpreter: Binary) -> list[Path]:
    if binary.target == WINDOWS:
        # A wheel's own `.libs` folder is added to the search when its package is imported.
        own = [f"{p}.libs" for p in binary.path.parents if p.parent.name == "site-packages"]
        folders = [binary.path.parent, interpreter.path.parent, *map(Path, own)]
        return [p for folder in folders for p in folder.glob("*") if p.name.lower() == name]
    if binary.target == MACOS and not name.startswith("@rpath/"):
        return [_expanded(name, binary)]
    return [
        _expanded(folder, owner) / name.removeprefix("@rpath/")
        for owner in (binary, interpreter)
        for folder in owner.search_path
    ]


def _expanded(path: str, binary: Binary) -> Path:
    here = str(binary.path.parent)
    return Path(path.replace("$ORIGIN", here).replace("@loader_path", here))
