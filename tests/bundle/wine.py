"""Wine, with what version 8 lacks for this Python. None of it goes into the extension."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

PREFIX = (
    Path(os.environ.get("ARGLS_TOOLS", Path(__file__).parents[2] / ".tools")).resolve() / "wine"
)
LINKER = "x86_64-w64-mingw32-ld"
VARIABLES = os.environ | {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # numpy needs Microsoft's C library. No debugger, .NET, browser or menu entry is wanted, and
    # the desktop would keep the pipes of the program that started it open.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;explorer.exe,winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d",
    "LC_ALL": "C.UTF-8",
    "DISPLAY": "",
    # Wine takes the folder dosdevices/unc/school/share for it.
    "ARGLS_TEST_SHARE": r"\\school\share",
}


def run(*command):
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run(command, env=VARIABLES, cwd=PREFIX, check=True, **quiet)


def make_prefix():
    PREFIX.mkdir(parents=True, exist_ok=True)
    run("wine", "winecfg", "-v", "win10")
    (PREFIX / "dosdevices/unc/school/share").mkdir(parents=True, exist_ok=True)
    # Libraries written in Rust take their random numbers from this.
    (PREFIX / "random.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    library = "drive_c/windows/system32/bcryptprimitives.dll"
    run(LINKER, "--shared", "--entry=0", "random.def", "-o", library)
    (PREFIX / "ready").touch()


@contextmanager
def wine(server):
    """Gives what to put before a command, and its environment."""
    # platform's query of WMI crashes this Wine.
    (server / "DLLs/_wmi.pyd").unlink()
    try:
        if not (PREFIX / "ready").exists():
            make_prefix()
        yield ["wine"], VARIABLES
    finally:
        # Ends the processes of this prefix alone.
        subprocess.run(["wineserver", "--kill"], env=VARIABLES)
        shutil.rmtree(PREFIX / "dosdevices/unc/school/share/argls", ignore_errors=True)
