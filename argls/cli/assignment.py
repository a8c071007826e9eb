"""`argls assignment`"""

from pathlib import Path
from typing import Annotated

import typer

from argls.assignment_file import start_assignment
from argls.reports.phrases import one_line


def assignment(
    folder: Annotated[Path, typer.Argument(help="The folder that holds the essays.")] = Path(),
) -> None:
    """Write an argls.toml to fill in, with the prompt and what every essay needs."""
    print(one_line(str(start_assignment(folder))))
