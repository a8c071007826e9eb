"""`python -m tests.bundle SERVER [PYTEST OPTIONS]` tests an extension's `server` folder.

A server for Windows runs under Wine, unless this is Windows.
"""

import os
import shutil
import subprocess
import sys
from contextlib import nullcontext
from importlib.metadata import files
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from tests.bundle.wine import wine

HERE = Path(__file__).parent


def add_pytest(libraries):
    """This Python's, which has no native code. What else it needs is in the server."""
    for package in ("pytest", "pytest-timeout", "pluggy", "iniconfig"):
        for file in files(package):
            if file.parts[0] != ".." and file.suffix != ".pyc":
                (libraries / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), libraries / file)


def main(server, *options):
    server = Path(server).resolve()
    with TemporaryDirectory(dir=server.parent) as scratch:
        moved = Path(scratch, "José Núñez", "server")
        shutil.copytree(server, moved, copy_function=os.link)
        add_pytest(next(moved.rglob("site-packages")))
        python = next(p for p in (moved / "python.exe", moved / "bin/python3") if p.exists())
        command = [python, "-I", "-Xutf8", "-m", "pytest", *options]
        is_foreign = python.suffix == ".exe" and sys.platform != "win32"
        with wine(moved) if is_foreign else nullcontext(([], os.environ)) as (launcher, variables):
            # Under Wine, Python starts only with pipes for its standard streams.
            pipes = {
                "stdin": subprocess.PIPE,
                "stdout": subprocess.PIPE,
                "stderr": subprocess.STDOUT,
            }
            with subprocess.Popen([*launcher, *command], cwd=HERE, env=variables, **pipes) as tests:
                # Wine's own services keep the pipe open, so its end is not waited for.
                relay = Thread(target=show, args=[os.dup(tests.stdout.fileno())], daemon=True)
                relay.start()
        relay.join(5)
    return tests.returncode


def show(pipe):
    while output := os.read(pipe, 4096):
        sys.stdout.buffer.write(output)
        sys.stdout.flush()


sys.exit(main(*sys.argv[1:]))
