"""`argls doctor`"""

import platform
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, get_args

import typer

from argls import __version__
from argls.argument.elements import Element
from argls.devices import why_no_gpu
from argls.errors import ArglsError, ModelError
from argls.extras import Extra, lacking
from argls.folders import cache_folder, data_folder
from argls.generator import scheme
from argls.parallel import core_count
from argls.reports.phrases import one_line
from argls.settings import Settings, folder_settings

_THESIS = "I believe that our town should keep its swimming pool open all year."
_OBJECTION = "Some people may say that heating the pool in winter costs too much."
_ESSAY = f"""{_THESIS}

First, swimming keeps people healthy. For example, my grandmother swims every morning, and her
doctor told her that her heart is stronger now than it was ten years ago.

{_OBJECTION} However, the cost is small next to what the town gains.

In conclusion, the pool should stay open because it is good for everyone's health.
"""


def doctor(
    installation: Annotated[
        bool, typer.Option("--installation", help="Leave out your settings and profiles.")
    ] = False,
) -> None:
    """Check this installation, and say what is wrong with it."""
    checks: dict[str, Callable[[], str]] = {
        "argls": lambda: (
            f"{__version__} on Python {platform.python_version()}, {platform.platform()}"
        ),
        "libraries": lambda: ", ".join(
            f"{n} {version(n)}" for n in ("onnxruntime", "tokenizers", "pygls")
        ),
        "device": lambda: f"{core_count()} cores ({platform.machine()}); {why_no_gpu() or 'a GPU'}",
        "model": _known_answer,
        "settings": _settings,
        "profiles": _profiles,
        "cache": lambda: str(cache_folder()),
        "extras": lambda: "; ".join(
            f"{extra}: {'not installed' if lacking(extra) else 'installed'}"
            for extra in get_args(Extra)
        ),
        "generator": lambda: (
            f"the schemes {', '.join(scheme.Description.read(scheme.SHIPPED).schemes)}"
        ),
    }
    if installation:
        del checks["settings"], checks["profiles"]
    healthy = True
    for name, check in checks.items():
        try:
            print(f"ok      {name:<11}{one_line(check())}")
        except (ArglsError, ImportError) as error:
            healthy = False
            print(f"FAILED  {name:<11}{one_line(str(error))}")
    raise typer.Exit(0 if healthy else 1)


def _known_answer() -> str:
    """int8 arithmetic goes wrong in silence on some processors, so the model is asked."""
    from argls.analyzer import Analyzer
    from argls.tagger.model import SHIPPED

    try:
        analysis = Analyzer().analyze(_ESSAY, settings=Settings(profile=None))
    except ModelError as error:
        raise ModelError(f"{error}; install argls again") from error
    thesis, objection = (
        analysis.span_at(_ESSAY.index(text) + 20) for text in (_THESIS, _OBJECTION)
    )
    if not (thesis and thesis.thesis and objection and objection.element is Element.COUNTER_CLAIM):
        raise ModelError(f"{SHIPPED} gives a wrong answer to a known essay on this processor")
    return f"{SHIPPED} gives the known answer"


def _settings() -> str:
    faults: list[str] = []
    folder_settings(Path.cwd(), faults.append)
    if faults:
        raise ArglsError("; ".join(faults))
    return "no fault in an argls.toml for this folder"


def _profiles() -> str:
    from argls.learning.profile import Profile

    counts = []
    for profile in Profile.all():
        count = sum(len(stored.corrections) for stored in profile.store.texts())
        counts.append(f"{profile.name} ({count} corrections)")
    return f"{', '.join(counts) or 'none yet'}, in {data_folder()}"
