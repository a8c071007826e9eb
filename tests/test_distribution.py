import shutil
import tomllib

import pytest

from distribution import native
from distribution.downloads import entries, wheel_lock
from distribution.server import unmet_requirements
from distribution.targets import LINUX, MACOS, TARGETS
from tests.essays import ROOT

BUILT = ROOT / "build" / MACOS.name / "server"
ZLIB = "lib/python3.12/lib-dynload/zlib.cpython-312-darwin.so"


@pytest.mark.parametrize("target", TARGETS)
def test_the_locks_have_what_argls_needs(target):
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    locked = dict(line.split()[0].split("==") for line in entries(wheel_lock(TARGETS[target])))
    assert unmet_requirements(needed, locked) == [], "run `make lock`"
    assert unmet_requirements(["Rich>=999", "absent"], locked) == ["Rich>=999", "absent"]


@pytest.fixture
def server(tmp_path):
    """Three native files of the server for macOS."""
    if not BUILT.exists():
        pytest.skip("`make test-python` lays out the server for macOS")
    for name in ("bin/python3", "lib/libz.1.dylib", ZLIB):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(BUILT / name, tmp_path / name)
    assert native.faults(tmp_path, MACOS) == []
    return tmp_path


def test_a_library_that_is_not_where_the_loader_looks_is_missed(server):
    (server / "lib/libz.1.dylib").rename(server / "libz.1.dylib")
    assert f"{ZLIB} does not find @rpath/libz.1.dylib" in native.faults(server, MACOS)


def test_a_changed_byte_breaks_the_signature(server):
    program = server / "bin/python3"
    program.write_bytes(program.read_bytes().replace(b"placehold", b"PLACEHOLD", 1))
    assert native.faults(server, MACOS) == ["bin/python3 has no valid signature"]


def test_a_file_for_another_processor_or_system_is_refused(server):
    assert "bin/python3 is not for linux-x64" in native.faults(server, LINUX)
    arm, intel = bytes.fromhex("cffaedfe0c000001"), bytes.fromhex("cffaedfe07000001")
    (server / ZLIB).write_bytes((server / ZLIB).read_bytes().replace(arm, intel, 1))
    assert native.faults(server, MACOS) == [f"{ZLIB} is not for darwin-arm64"]
