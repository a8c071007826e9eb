"""HTML pages that need no other file and no network. The templates escape all that they show."""

import base64
import hashlib
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

import jinja2

from argls.argument.graph import Span
from argls.argument.outline import walk
from argls.reports import feedback
from argls.reports.phrases import one_line, shortened, verb_of
from argls.reports.progress import Change, Outcome, listed
from argls.reports.revisions import differences
from argls.reports.view import COLOURS, View

GENERATOR = '<meta name="generator" content="argls">'
_PARAGRAPH = re.compile(r"(#{1,6} )?(\S(?:[^\r\n]|(?:\r\n?+|\n)(?![ \t]*[\r\n]))*)")
_OUTCOMES = {
    Outcome.REWRITTEN: "You rewrote this:",
    Outcome.CUT: "You cut this.",
    Outcome.ADDED_TO: "You added next to it:",
    Outcome.UNCHANGED: "These words have not changed.",
}


class _Stretch(NamedTuple):
    text: str
    span: Span[str] | None
    opens: bool
    """The span starts here."""
    end: int


def essay_page(view: View, origin: str, change: Change | None = None) -> str:
    """`origin` says what made the labels."""
    comments = feedback.comments_on_this_draft(view)
    earlier = feedback.earlier_comments(view, change)
    questions = feedback.questions(view) if view.handed_back else feedback.findings(view)
    ends = {comment.end for comment in (*comments, *earlier) if comment.end}
    ends |= {question.place[1] for question in questions if question.place}
    return page(
        "essay",
        view=view,
        comments=comments,
        earlier=earlier,
        questions=questions,
        change=change,
        letters={end: _letter(index) for index, end in enumerate(sorted(ends))},
        paragraphs=list(_paragraphs(view, ends)),
        unsure=any(map(view.settings.is_uncertain, view.spans)),
        origin=origin,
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
    functions = (differences, listed, shortened, verb_of, walk)
    environment.globals |= {function.__name__: function for function in functions}
    environment.globals |= {
        "feedback": feedback,
        "plain": one_line,
        "outcomes": _OUTCOMES,
        "generator": GENERATOR,
        "script": script,
        "script_hash": digest,
        "colours": sorted(set(COLOURS.values())),
    }
    return environment


def _letter(index: int) -> str:
    rounds, place = divmod(index, len(ascii_uppercase))
    return f"{ascii_uppercase[place]}{rounds or ''}"


def _paragraphs(view: View, note_ends: set[int]) -> Iterator[tuple[bool, list[_Stretch]]]:
    """Whether each is a heading, and its stretches."""
    edges = sorted({*note_ends, *(at for m in view.spans for at in (m.start, m.end))}, reverse=True)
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
            stretches.append(_Stretch(view.text[start:end], span, opens, end))
        yield heading, stretches
