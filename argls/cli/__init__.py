"""The command line: argument parsing and progress bars."""

import gc
import io
import os
import re
import sys

_EDITORS_OPTIONS = r"(?: --stdio| --clientProcessId[ =]([0-9]+))*"


def main() -> None:
    # onnxruntime reads this when it is first imported, which its quantiser may cause.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    # The matrices outside the model are tiny, and idle BLAS threads only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # torch's threads spin too, which makes it many times slower beside any other program.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

    _write_utf8()
    if sys.argv[1:2] == ["serve"]:
        # Imports make many objects and no garbage. The server turns collection on again.
        gc.disable()
        # A writer waits for this, and the parser of all other commands takes a tenth of a second.
        if plain := re.fullmatch(_EDITORS_OPTIONS, " ".join(["", *sys.argv[2:]])):
            from argls.server.main import serve_stdio

            serve_stdio(int(plain[1]) if plain[1] else None)

    from argls.cli.app import build_app
    from argls.cli.console import complain
    from argls.errors import ArglsError

    try:
        build_app()(prog_name="argls")
    except (ArglsError, OSError) as error:
        complain(str(error))
        sys.exit(1)


def _write_utf8() -> None:
    """Windows would give a pipe or a file its ANSI code page, and write `?` for `✓` and `→`."""
    for stream in (sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if not stream.isatty():
            stream.reconfigure(encoding="utf-8", newline="\n")
        # A terminal that lacks a character of some essay should not end the run.
        stream.reconfigure(errors="backslashreplace" if stream is sys.stderr else "replace")
