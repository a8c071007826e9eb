"""The two jobs of a parse in depth: fetching the base model once, and running the generator."""

import os
from functools import partial
from pathlib import Path

from argls.argument.advice import Place
from argls.argument.graph import Parse
from argls.devices import Task
from argls.extras import require_extra
from argls.generator.scheme import SHIPPED, Description
from argls.parallel import core_count
from argls.prose import read_prose
from argls.settings import DeepScheme
from argls.workspace.jobs import Job, JobKind, OnNote, OnProgress
from argls.workspace.sources import Source

SCHEME_MEANINGS = {
    DeepScheme.ABSTRCT: "For abstracts of medical research: claims and their premises.",
    DeepScheme.CDCP: "For public comments: policies, values, facts and testimony.",
    DeepScheme.MICROTEXTS: "For short arguments: the writer's side and the opponent's.",
}


def fetch_job() -> Job[Path]:
    own = os.environ.get("ARGLS_BASE_MODEL")
    name = os.path.abspath(own) if own else Description.read(SHIPPED).base
    title = "Getting the parser's base model"
    return Job(JobKind.PARSE, title, partial(_fetch, name), partial(_clean_up, name))


def parse_job(base: Path, source: Source, scheme: str, within: Place | None) -> Job[Parse]:
    return Job(JobKind.PARSE, "Parsing in depth", partial(_parse, base, source, scheme, within))


def _fetch(name: str, on_note: OnNote, _: OnProgress) -> Path:
    require_extra("generator")
    from argls.generator.base import base_folder

    return base_folder(name, on_note)


def _clean_up(name: str) -> None:
    from argls.generator.base import remove_partial_download

    remove_partial_download(name)


def _parse(
    base: Path,
    source: Source,
    scheme: str,
    within: Place | None,
    on_note: OnNote,
    on_progress: OnProgress,
) -> Parse:
    # One core is left for typing.
    os.environ["OMP_NUM_THREADS"] = str(max(core_count() - 1, 1))
    from argls.generator.parser import Parser

    text, device = source.text, source.settings.device
    parser = Parser.load(SHIPPED, str(base), device.resolved(Task.PARSING), on_note)
    chosen = Description.read(SHIPPED).scheme(scheme)
    return parser.parse(text, read_prose(text, source.syntax), chosen, within, on_progress)
