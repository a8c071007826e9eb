"""Times `argls report` on a folder of mixed files that LibreOffice has made, some broken."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil

from benchmarks.office import ROOT, convert, flat_document
from benchmarks.texts import essay_of

_FORMATS = ["docx"] * 6 + ["odt", "rtf", "pdf", "pdf"]
_BROKEN = ("essay.doc", "locked.pdf")


def make_class(folder: Path, size: int) -> None:
    """Essays of 650 words, of which no two share a paragraph."""
    with tempfile.TemporaryDirectory() as scratch:
        sources = [Path(scratch, f"essay-{number:04}.fodt") for number in range(size - 4)]
        for number, source in enumerate(sources):
            paragraphs = essay_of(650, Random(number))
            source.write_text(
                flat_document("An Essay", paragraphs, indented=number % 3 == 0), "utf-8"
            )
        for format in set(_FORMATS):
            chosen = [s for n, s in enumerate(sources) if _FORMATS[n % len(_FORMATS)] == format]
            for at in range(0, len(chosen), 200):
                convert(chosen[at : at + 200], format, folder)
    for name in _BROKEN:
        shutil.copy(ROOT / "tests" / "submissions" / "files" / name, folder)
    (folder / "cut-short.docx").write_bytes((folder / "essay-0000.docx").read_bytes()[:3000])
    (folder / "empty.docx").touch()


def run(command: list[str], home: Path, cores: int | None = None) -> tuple[float, float]:
    """The seconds that it took, and the most memory of all its processes together, in MB."""
    began, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", "argls", *command],
        env=os.environ | {"ARGLS_HOME": str(home)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    if cores:
        process.cpu_affinity(process.cpu_affinity()[:cores])
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children(True))))
            process.wait(0.25)
    return time.perf_counter() - began, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=int, nargs="?", default=150)
    parser.add_argument("--keep", type=Path, help="a folder for the files, to use them again")
    parser.add_argument("--one-core", action="store_true", help="also time a run on one core")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, out = arguments.keep or Path(scratch, "class"), Path(scratch, "report")
        if not folder.exists():
            make_class(folder, arguments.files)
        runs = [("first run", "a", 2), ("second run", "a", 2)]
        if arguments.one_core:
            runs.append(("first run on one core", "b", 1))
        for name, home, cores in runs:
            seconds, memory = run(
                ["report", str(folder), "--out", str(out)], Path(scratch, home), cores
            )
            pages = len(list((out / "essays").iterdir()))
            print(f"{name:<24}{seconds:7.1f} s{memory:7.0f} MB{pages:7} essays")


if __name__ == "__main__":
    main()
