"""`argls job`: long work that the server has done in a process of its own.

The first line of stdin is the argument. Each line of stdout is news: `progress`, a `note` for the
user, or at last the `result`. The job ends when its stdin closes, however the server ends.
"""

import json
import os
import sys
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from argls.devices import Device
from argls.extras import require_extra
from argls.generator.scheme import SHIPPED, Description
from argls.parallel import core_count

if TYPE_CHECKING:
    from argls.classes.essays import Choices

Argument = Mapping[str, Any]
_LOW_PRIORITY = 15


def job(name: str) -> None:
    argument = json.loads(sys.stdin.buffer.readline())
    lifeline = os.dup(0)
    # Native libraries can hang on Windows if they are imported while stdin is being read.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=lambda: (os.read(lifeline, 1), os._exit(1)), daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(_LOW_PRIORITY)
    _say(result=_JOBS[name](argument))


def _say(**news: object) -> None:
    # On a line of its own, whatever a library may have printed before.
    print("\n" + json.dumps(news), flush=True)


def _note(note: str) -> None:
    _say(note=note)


def _adapt(argument: Argument) -> object:
    from argls.cli.adapt import EPOCHS, run_adapting

    device = Device(argument["device"])
    return run_adapting(argument["profile"], EPOCHS, device, lambda share: _say(progress=share))


def _roll_back(argument: Argument) -> object:
    from argls.cli.adapt import roll_back

    return {"message": roll_back(argument["profile"])}


def _choices(argument: Argument) -> "Choices":
    from argls.classes.essays import Choices

    device = Device(argument["device"])
    return Choices(argument["profile"], argument["learning"], device, editor=argument["settings"])


def _open_class(argument: Argument) -> object:
    from argls.classes.reviewing import open_class

    folder, workspace = Path(argument["folder"]), Path(argument["workspace"])
    return open_class(folder, workspace, _choices(argument), _note, lambda s: _say(progress=s))


def _report(argument: Argument) -> object:
    from argls.classes.reporting import INDEX, write_report

    folders, out = [Path(folder) for folder in argument["folders"]], Path(argument["out"])
    report, failed = write_report(
        folders, out, None, _choices(argument), _note, lambda n, of: _say(progress=n / of)
    )
    return {"uri": (out / INDEX).as_uri(), "essays": len(report.rows), "failed": len(failed)}


def _hand_back(argument: Argument) -> object:
    from argls.classes.reviewing import hand_back

    folder, out = Path(argument["folder"]), Path(argument["out"])
    written, failed = hand_back(folder, out, _choices(argument), _note, lambda s: _say(progress=s))
    return {"uri": out.as_uri(), "essays": written, "failed": failed}


def _fetch(_: Argument) -> object:
    require_extra("generator")
    from argls.generator.base import base_folder

    own = os.environ.get("ARGLS_BASE_MODEL")
    return str(base_folder(os.path.abspath(own) if own else Description.read(SHIPPED).base, _note))


def _parse(argument: Argument) -> object:
    # One core is left for typing.
    os.environ["OMP_NUM_THREADS"] = str(max(core_count() - 1, 1))
    from argls.generator.parser import Parser
    from argls.prose import Syntax, read_prose

    text, scheme = argument["text"], Description.read(SHIPPED).scheme(argument["scheme"])
    device = Device(argument["device"]).resolved()
    parser = Parser.load(SHIPPED, argument["base"], device, _note)
    prose = read_prose(text, Syntax(argument["syntax"]))
    parsed = parser.parse(text, prose, scheme, argument["within"], lambda s: _say(progress=s))
    return vars(parsed.graph) | {k: getattr(parsed, k) for k in ("types", "confidences", "windows")}


_JOBS: dict[str, Callable[[Argument], object]] = {
    "adapt": _adapt,
    "roll-back": _roll_back,
    "open-class": _open_class,
    "report": _report,
    "hand-back": _hand_back,
    "fetch": _fetch,
    "parse": _parse,
}
