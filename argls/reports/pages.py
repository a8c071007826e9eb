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

from argls.argument.graph import Span
from argls.argument.outline import walk
from argls.reports.phrases import inert, verb_of
from argls.reports.progress import Change, listed
from argls.reports.view import COLOURS, View

GENERATOR = '<meta name="generator" content="argls">'
_PARAGRAPH = re.compile(r"(#{1,6} )?(\S(?:[^\r\n]|(?:\r\n?+|\n)(?![ \t]*[\r\n]))*)")


@dataclass(frozen=True)
class _Stretch:
    text: str
    span: Span[str] | None
    opens: bool
    """The span starts here."""
    notes: list[int]
    """The numbers of the notes that end here."""


def essay_page(view: View, origin: str, change: Change | None = None) -> str:
    """`origin` says what made the labels."""
    paragraphs = list(_paragraphs(view))
    unsure = any(map(view.settings.is_uncertain, view.spans))
    return page(
        "essay", view=view, unsure=unsure, paragraphs=paragraphs, origin=origin, change=change
    )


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
        "inert": inert,
        "walk": walk,
        "verb_of": verb_of,
        "script": script,
        "script_hash": digest,
        "colours": sorted(set(COLOURS.values())),
    }
    return environment


def _paragraphs(view: View) -> Iterator[tuple[bool, list[_Stretch]]]:
    """Whether each is a heading, and its stretches."""
    endings: dict[int, list[int]] = {}
    for number, note in enumerate(view.notes, 1):
        endings.setdefault(note.end, []).append(number)
    edges = sorted({*endings, *(at for m in view.spans for at in (m.start, m.end))}, reverse=True)
    spans = list(reversed(view.spans))
    for found in _PARAGRAPH.finditer(view.text):
        heading = bool(found[1]) and "\n" not in found[2].rstrip()
        cuts, stretches = [found.start(2) if heading else found.start()], []
        while edges and edges[-1] < found.end():
            cuts += [edge for edge in [edges.pop()] if edge > cuts[0]]
        for start, end in pairwise([*cuts, found.end()]):
            while spans and spans[-1].end <= start:
                spans.pop()
            span = spans[-1] if spans and spans[-1].start <= start else None
            opens = bool(span and span.start == start)
            stretches.append(_Stretch(view.text[start:end], span, opens, endings.get(end, [])))
        yield heading, stretches
