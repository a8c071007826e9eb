"""The command line: argument parsing and progress bars."""

import io
import os
import sys


def main() -> None:
    # onnxruntime reads this when it is first imported, which its quantiser may cause.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    # The matrices outside the model are tiny, and idle BLAS threads only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from argls.cli.app import build_app
    from argls.cli.console import complain
    from argls.errors import ArglsError

    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that lacks a character of some essay should not end the run.
        sys.stdout.reconfigure(errors="replace")
    try:
        build_app()(prog_name="argls")
    except (ArglsError, OSError) as error:
        complain(str(error))
        sys.exit(1)
