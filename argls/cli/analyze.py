"""`argls analyze`"""

import json
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from os.path import realpath
from pathlib import Path
from typing import Annotated, TextIO

import typer

from argls.argument.analysis import Analysis
from argls.cli.console import complain, progress_bar, warn_once
from argls.cli.options import ProfileName
from argls.errors import InputError
from argls.parallel import on_all_cores
from argls.prose import SUFFIXES, Syntax, syntax_of
from argls.prose.files import read_stream, read_text
from argls.reports.records import record_of
from argls.settings import Settings, folder_settings


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"


@dataclass(frozen=True)
class _Input:
    path: Path | None
    """None for standard input."""
    name: Path
    """Its name under `--out`."""
    settings: Settings

    def __str__(self) -> str:
        return str(self.path or "-")


def analyze(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input."),
    ],
    format: Annotated[
        Format, typer.Option(help="Coloured text, or one JSON object a document.")
    ] = Format.TEXT,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write one file a document here.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Tag even what is excluded or is no argument.")
    ] = False,
    syntax: Annotated[
        Syntax | None, typer.Option(help="By default, the file's name decides.")
    ] = None,
    profile: ProfileName = "default",
    learning: Annotated[bool, typer.Option(help="Use what the profile has learned.")] = True,
) -> None:
    """Tag essays, and say what seems to be missing from them."""
    from argls.analyzer import Analyzer

    failures: list[str] = []

    def fail(message: str) -> None:
        failures.append(message)
        complain(message)

    def run(item: _Input) -> Analysis | InputError:
        try:
            text = read_text(item.path) if item.path else read_stream(sys.stdin.buffer)
            chosen = syntax or (syntax_of(item.path) if item.path else Syntax.MARKDOWN)
            return analyzer.analyze(
                text,
                chosen,
                settings=replace(item.settings, profile=profile, learning=learning),
                path=item.path,
                force=force,
            )
        except InputError as error:
            return error

    inputs, analyzer = list(_inputs(paths, out, fail)), Analyzer()
    taken = {realpath(item.path) for item in inputs if item.path}
    with progress_bar(
        shown=len(inputs) > 1 and (out is not None or not sys.stdout.isatty())
    ) as bar:
        results = bar.track(on_all_cores(run, inputs), len(inputs), description="Tagging")
        for item, result in zip(inputs, results, strict=True):
            if isinstance(result, InputError):
                fail(f"{item}: {result}")
                continue
            if result.warning:
                warn_once(result.warning)
            if out:
                target = _free_name(out / item.name, format, taken)
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("w", encoding="utf-8", newline="\n") as file:
                    _write(item, result, format, file)
            else:
                _write(item, result, format, sys.stdout)
    raise typer.Exit(1 if failures else 0)


def _inputs(paths: list[str], out: Path | None, fail: Callable[[str], None]) -> Iterator[_Input]:
    settings_in = cache(lambda folder: folder_settings(Path(os.path.abspath(folder)), warn_once))
    for given in paths:
        root = Path(given)
        if given == "-":
            yield _Input(None, Path("stdin"), settings_in(Path()))
        elif not os.path.isdir(root):
            yield _Input(root, Path(root.name), settings_in(root.parent))
        elif found := list(_essays_in(root, out, fail)):
            yield from (
                _Input(path, path.relative_to(root), settings_in(path.parent)) for path in found
            )
        else:
            fail(f"{root}: holds no text or Markdown files")


def _essays_in(root: Path, out: Path | None, fail: Callable[[str], None]) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        fail(f"{error.filename}: {str(error.strerror).lower()}")

    for folder, folders, files in os.walk(root, onerror=unreadable):
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith((".", "__MACOSX", "node_modules"))
            and not (out and realpath(Path(folder, name)) == realpath(out))
        )
        for name in sorted(files):
            path = Path(folder, name)
            ours = name.endswith(".argls.txt")
            if path.suffix.lower() in SUFFIXES and not name.startswith((".", "~$")) and not ours:
                # Opening a pipe would wait for ever.
                if path.is_fifo():
                    fail(f"{path}: not a regular file")
                else:
                    yield path


def _free_name(base: Path, format: Format, taken: set[str]) -> Path:
    """A name that is neither an input nor an earlier result of this run."""
    ending = ".jsonl" if format is Format.JSONL else ".argls.txt"
    target, copy = base.with_name(base.name + ending), 1
    while realpath(target) in taken:
        copy += 1
        target = base.with_name(f"{base.name}-{copy}{ending}")
    taken.add(realpath(target))
    return target


def _write(item: _Input, analysis: Analysis, format: Format, file: TextIO) -> None:
    if format is Format.JSONL:
        record = {"schema": None, "path": str(item), "text": analysis.text} | record_of(analysis)
        print(json.dumps(record), file=file, flush=True)
        return
    from rich.console import Console

    from argls.reports.terminal import render

    console = Console(file=file)
    console.print(render(str(item), analysis, item.settings), soft_wrap=not console.is_terminal)
