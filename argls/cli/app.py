"""The commands, grouped as `--help` shows them."""

from typing import Annotated

import typer

from argls import __version__
from argls.cli import (
    adapt,
    analyze,
    assignment,
    corrections,
    doctor,
    evaluate,
    gpu,
    markers,
    parse,
    profile,
    serve,
    teach,
    train,
)

_WRITERS, _RESEARCHERS = "For writers and teachers", "For researchers"


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Shows the structure of an argument. Your text never leaves this machine.",
        no_args_is_help=True,
        add_completion=False,
        # A traceback with local variables would print essays.
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for command in (
        analyze.analyze,
        assignment.assignment,
        teach.report,
        teach.import_essays,
        serve.serve,
        doctor.doctor,
        adapt.adapt,
    ):
        app.command(command.__name__.partition("_")[0], rich_help_panel=_WRITERS)(command)
    app.command(rich_help_panel=_RESEARCHERS)(parse.parse)
    app.command(rich_help_panel=_RESEARCHERS)(gpu.check_gpu)
    app.add_typer(markers.app, name="markers", rich_help_panel=_WRITERS)
    for panel, groups in ((_WRITERS, (corrections, profile)), (_RESEARCHERS, (train, evaluate))):
        for group in groups:
            name = group.__name__.rpartition(".")[2]
            app.add_typer(group.app, name=name, rich_help_panel=panel, no_args_is_help=True)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"argls {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass
