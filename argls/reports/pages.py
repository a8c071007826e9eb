"""HTML pages that need no other file and no network. The templates escape all that they show."""

import base64
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise

import jinja2

from argls.reports.progress import Change, listed
from argls.reports.sheet import COLOURS, Mark, Sheet

GENERATOR = '<meta name="generator" content="argls">'
_PARAGRAPH = re.compile(r"(#{1,6} )?(\S(?:[^\r\n]|(?:\r\n?+|\n)(?![ \t]*[\r\n]))*)")


@dataclass(frozen=True)
class _Stretch:
    text: str
    mark: Mark | None
    opens: bool
    """The mark starts here."""
    notes: list[int]
    """The numbers of the notes that end here."""


def essay_page(sheet: Sheet, origin: str, change: Change | None = None) -> str:
    """`origin` says what made the labels."""
    paragraphs = list(_paragraphs(sheet))
    return page("essay", sheet=sheet, paragraphs=paragraphs, origin=origin, change=change)


def page(name: str, **values: object) -> str:
    return _environment().get_template(f"{name}.html").render(values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("argls.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script = (files("argls.reports") / "templates" / "sorting.js").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    environment.globals |= {
        "generator": GENERATOR,
        "listed": listed,
        "script": script,
        "script_hash": digest,
        "colours": sorted(set(COLOURS.values())),
    }
    return environment


def _paragraphs(sheet: Sheet) -> Iterator[tuple[bool, list[_Stretch]]]:
    """Whether each is a heading, and its stretches."""
    endings: dict[int, list[int]] = {}
    for number, note in enumerate(sheet.notes, 1):
        endings.setdefault(note.end, []).append(number)
    edges = sorted({*endings, *(at for m in sheet.marks for at in (m.start, m.end))}, reverse=True)
    marks = list(reversed(sheet.marks))
    for found in _PARAGRAPH.finditer(sheet.text):
        heading = bool(found[1]) and "\n" not in found[2].rstrip()
        cuts, stretches = [found.start(2) if heading else found.start()], []
        while edges and edges[-1] < found.end():
            cuts += [edge for edge in [edges.pop()] if edge > cuts[0]]
        for start, end in pairwise([*cuts, found.end()]):
            while marks and marks[-1].end <= start:
                marks.pop()
            mark = marks[-1] if marks and marks[-1].start <= start else None
            opens = bool(mark and mark.start == start)
            stretches.append(_Stretch(sheet.text[start:end], mark, opens, endings.get(end, [])))
        yield heading, stretches
