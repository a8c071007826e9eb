"""`argls import` and `argls report`"""

from pathlib import Path
from typing import Annotated

import typer

from argls.cli.console import complain, progress_bar, warn_once
from argls.cli.options import DeviceOption, Force, Learning, ProfileName, warn_of_retired_model
from argls.cli.output import Run
from argls.devices import Device
from argls.errors import InputError
from argls.reports.phrases import one_line


def import_essays(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files, folders or archives.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the Markdown goes.")],
) -> None:
    """Write essays as Markdown, to review in an editor. An edited file is never overwritten."""
    from argls.classes import importing
    from argls.classes.essays import Choices

    if Path("-") in paths:
        raise typer.BadParameter("an import needs a file, and cannot come from standard input")
    run = Run(list(map(str, paths)), Choices(), out, enrols=True)
    with progress_bar(shown=len(run.essays) > 1) as bar:
        results = importing.import_essays(run.essays, out)
        done = list(bar.track(results, len(run.essays), description="Importing"))
    for essay, result in zip(run.essays, done, strict=True):
        if isinstance(result, InputError):
            run.fail(f"{essay}: {result}")
        else:
            print(one_line(f"{result.path}: {result.outcome}"))
    raise typer.Exit(run.status)


def report(
    folders: Annotated[
        list[Path],
        typer.Argument(
            metavar="FOLDER...", help="A folder or archive; several are drafts, in order."
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the pages go.")],
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Whose each file is; by default, roster.csv in DIR."),
    ] = None,
    force: Force = False,
    device: DeviceOption = Device.AUTO,
    profile: ProfileName = "default",
    learning: Learning = True,
) -> None:
    """Show a class at a glance, with a page for each essay and a CSV for the gradebook."""
    from argls.classes.essays import Choices
    from argls.classes.reporting import INDEX, write_report

    if learning:
        warn_of_retired_model(profile)
    with progress_bar() as bar:
        task = bar.add_task("Reading", total=None)
        _, failed = write_report(
            folders,
            out,
            roster,
            Choices(profile, learning, device, force),
            warn_once,
            lambda done, total: bar.update(task, completed=done, total=total),
        )
    for file in sorted(failed):
        complain(f"{folders[file.draft] / file.file}: {file.cause}")
    print(one_line(str(out / INDEX)))
    raise typer.Exit(1 if failed else 0)
