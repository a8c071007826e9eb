"""Results go to stdout. Progress and errors go to stderr."""

import json
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING

from argls.errors import ArglsError
from argls.reports.phrases import one_line

if TYPE_CHECKING:
    from rich.progress import Progress


def complain(message: str) -> None:
    print(f"argls: {one_line(message)}", file=sys.stderr)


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


def require_training_extra() -> None:
    if not all(map(find_spec, ("torch", "transformers", "onnx"))):
        raise ArglsError("this needs the training extra: in a checkout, run pip install '.[train]'")
