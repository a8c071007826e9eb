"""`argls analyze`"""

from typing import Annotated

import typer

from argls.cli.options import DeviceOption, Force, Learning, ProfileName, warn_of_retired_model
from argls.cli.output import FormatOption, Out, Paths, Run
from argls.devices import Device
from argls.prose import Syntax
from argls.reports.formats import Format


def analyze(
    paths: Paths,
    format: FormatOption = Format.TEXT,
    out: Out = None,
    force: Force = False,
    syntax: Annotated[
        Syntax | None, typer.Option(help="By default, the file's name decides.")
    ] = None,
    device: DeviceOption = Device.AUTO,
    profile: ProfileName = "default",
    learning: Learning = True,
) -> None:
    """Tag essays, and say what seems to be missing from them."""
    from argls.classes.essays import Choices
    from argls.classes.results import tagged

    if learning:
        warn_of_retired_model(profile)
    choices = Choices(profile, learning, device, force, syntax)
    run = Run(paths, choices, out, enrols=format is Format.DOCX and out is not None)
    run.check(format)
    run.deliver(tagged(run.essays, choices, format, out is not None), format)
    raise typer.Exit(run.status)
