"""Options that several commands share."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from argls.cli.console import complain
from argls.devices import Device
from argls.errors import StoreError
from argls.settings import profile_name

if TYPE_CHECKING:
    from argls.learning.profile import Profile


def _checked(name: str | None) -> str | None:
    try:
        return None if name is None else profile_name(name)
    except ValueError as error:
        raise typer.BadParameter(f"it {error}") from error


ProfileName = Annotated[
    str,
    typer.Option(
        "--profile", metavar="NAME", callback=_checked, help="A class or a discipline, say."
    ),
]
EveryProfile = Annotated[
    str | None,
    typer.Option("--profile", metavar="NAME", callback=_checked, help="By default, every profile."),
]
Force = Annotated[
    bool, typer.Option("--force", help="Tag even what is excluded or is no argument.")
]
Learning = Annotated[bool, typer.Option(help="Use what the profile has learned.")]
DeviceOption = Annotated[Device, typer.Option(help="auto takes a GPU where that is faster.")]
NewFile = Annotated[
    Path | None,
    typer.Option("--out", metavar="FILE", help="A new file; by default, standard output."),
]


Sources = Annotated[
    list[str] | None,
    typer.Option(
        "--source",
        metavar="NAME=PATH",
        help="Where the texts of ellipse, persuade, cdcp, micusp or rfcs are.",
    ),
]


def source_paths(sources: list[str] | None) -> dict[str, Path]:
    pairs = (source.partition("=") for source in sources or ())
    return {name: Path(path) for name, _, path in pairs}


def open_profile(name: str) -> "Profile":
    from argls.learning.profile import Profile

    return Profile(name)


def warn_of_retired_model(name: str) -> None:
    from argls.learning.phrases import retirement_advice

    # Tagging tells of a model that is damaged, and goes on.
    with suppress(StoreError):
        if open_profile(name).has_retired_model():
            complain(retirement_advice(name))
