"""`argls parse`"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from argls import __version__
from argls.cli.console import complain
from argls.cli.options import DeviceOption
from argls.cli.output import FormatOption, Out, Paths, Run
from argls.devices import Device, Task
from argls.errors import InputError
from argls.extras import require_extra
from argls.generator.scheme import SHIPPED, Description, Scheme
from argls.reports.formats import Format

if TYPE_CHECKING:
    from argls.classes.results import Tagged
    from argls.generator.parser import Parser

SchemeName = Annotated[
    str | None, typer.Option(metavar="NAME", help="abstrct, cdcp, microtexts, or an adapter's own.")
]
Adapter = Annotated[Path | None, typer.Option(metavar="DIR", help="From `argls train generator`.")]
Base = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        envvar="ARGLS_BASE_MODEL",
        exists=True,
        file_okay=False,
        help="The adapter's T5 model; by default, it is fetched once.",
    ),
]


def parse(
    paths: Paths,
    scheme: SchemeName = None,
    adapter: Adapter = None,
    base: Base = None,
    format: FormatOption = Format.TEXT,
    out: Out = None,
    device: DeviceOption = Device.AUTO,
) -> None:
    """Parse whole argument graphs with the generator, which is slower and links more freely."""
    from argls.classes.essays import Choices
    from argls.classes.results import output_of
    from argls.prose import read_prose

    require_extra("generator")
    chosen = chosen_scheme(adapter, scheme)
    run = Run(paths, Choices(), out)
    run.check(format)
    parser = cache(lambda: load_parser(adapter, base, device))
    origin = f"argls {__version__}, with the generator in the scheme {chosen.name}"

    def results() -> Iterator["Tagged"]:
        for essay in run.essays:
            try:
                text, syntax, *_ = read = essay.read()
            except InputError as error:
                yield error
                continue
            parsed = parser().parse(text, read_prose(text, syntax), chosen)
            warning = f"{essay}: {parsed.remark}" if parsed.remark else None
            yield output_of(essay, read, parsed, origin, format, out is not None), warning

    run.deliver(results(), format)
    raise typer.Exit(run.status)


def chosen_scheme(adapter: Path | None, name: str | None) -> Scheme:
    try:
        return Description.read(adapter or SHIPPED).scheme(name)
    except InputError as error:
        raise typer.BadParameter(str(error), param_hint="--scheme") from error


def load_parser(adapter: Path | None, base: Path | None, device: Device) -> "Parser":
    from argls.generator.parser import Parser

    return Parser.load(
        adapter or SHIPPED,
        str(base.resolve()) if base else None,
        device.resolved(Task.PARSING),
        complain,
    )
