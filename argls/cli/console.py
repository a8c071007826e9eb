"""Results go to stdout. Progress and errors go to stderr."""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from argls.errors import InputError
from argls.reports.phrases import one_line

if TYPE_CHECKING:
    from rich.progress import Progress


def complain(message: str) -> None:
    print(f"argls: {one_line(message)}", file=sys.stderr)


warn_once = cache(complain)


def progress_bar(*, shown: bool = True) -> "Progress":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True, markup=False, highlight=False, emoji=False)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=2,
        disable=not (shown and console.is_terminal),
    )


def print_figures(figures: Mapping[str, float], as_json: bool) -> None:
    if as_json:
        print(json.dumps(figures))
        return
    width = max(map(len, figures))
    for name, value in figures.items():
        shown = value if isinstance(value, int) else f"{value:.3f}"
        print(f"{one_line(name):<{width}}  {shown}")


def write_new(path: Path | None, lines: Iterable[str]) -> None:
    """To a file that only its owner can read, and that is not there yet; or to stdout."""
    text = "".join(line + "\n" for line in lines)
    if path is None:
        sys.stdout.write(text)
        return
    try:
        with open(path, "x", encoding="utf-8", opener=partial(os.open, mode=0o600)) as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"{path}: {str(error.strerror).lower()}") from error
