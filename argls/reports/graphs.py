"""A graph in the formats of argument mining: brat, xAIF and Argdown."""

import html
import json
import re
from collections.abc import Iterator

from argls.reports.view import View

# brat quotes a span on one line, so one that crosses a line's end is given in fragments.
_FRAGMENT = re.compile(r"\S(?:[^\n\r\t\v\f\x85\u2028\u2029]*\S)?")
_ARGDOWN_MARKS = re.compile(r"[\\*_\[\]<>{}#@/:]|\.(?=[^\s.]{1,3}\.)|^[-+(=]|(?<=\d)\.(?=\s)")


def as_brat(view: View) -> str:
    """The .ann file. Links are named as in AAEC, which is what other readers expect."""

    def lines() -> Iterator[str]:
        for span in view.spans:
            parts = list(_FRAGMENT.finditer(view.text, span.start, span.end))
            places = ";".join(f"{part.start()} {part.end()}" for part in parts)
            yield f"T{span.id + 1}\t{span.element} {places}\t{' '.join(part[0] for part in parts)}"
            if span.thesis:
                yield f"#{span.id + 1}\tAnnotatorNotes T{span.id + 1}\tthesis"
        for number, link in enumerate(view.relations, 1):
            type = f"{link.type}s" if link.type in ("support", "attack") else link.type
            yield f"R{number}\t{type} Arg1:T{link.source + 1} Arg2:T{link.target + 1}\t"

    return "".join(line + "\n" for line in lines())


def as_xaif(view: View) -> str:
    """An I-node for each span, and an RA-node or a CA-node for each link."""
    nodes = [{"nodeID": str(s.id + 1), "text": view.words(s), "type": "I"} for s in view.spans]
    edges: list[dict[str, str]] = []
    first = len(view.graph.spans) + 1
    for number, link in enumerate(view.relations, first):
        type, text = ("CA", "Default Conflict") if link.opposes else ("RA", "Default Inference")
        nodes.append({"nodeID": str(number), "text": text, "type": type})
        for source, target in ((link.source + 1, number), (number, link.target + 1)):
            edges.append(
                {"edgeID": str(len(edges) + 1), "fromID": str(source), "toID": str(target)}
            )
    empty = ("schemefulfillments", "descriptorfulfillments", "locutions", "participants")
    places = [{"nodeID": node["nodeID"], "visible": True, "x": 0, "y": 0} for node in nodes]
    elements = {str(span.id + 1): span.element for span in view.spans}
    record = {
        "AIF": {"nodes": nodes, "edges": edges} | {name: [] for name in empty},
        "OVA": {"nodes": places, "edges": [], "firstname": "", "surname": "", "url": ""},
        # OVA shows the text as HTML.
        "text": html.escape(view.text, quote=False),
        "dialog": False,
        "argls": {"elements": elements},
    }
    return json.dumps(record) + "\n"


def as_argdown(view: View) -> str:
    names = {s.id: "thesis" if s.thesis else s.element.replace("_", " ") for s in view.spans}
    titles = {id: f"[{name} {id + 1}]" for id, name in names.items()}

    def statements() -> Iterator[str]:
        for span in view.spans:
            words = _ARGDOWN_MARKS.sub(r"\\\g<0>", view.words(span))
            links = (
                f"\n  {'->' if link.opposes else '+>'} {titles[link.target]}"
                for link in view.links_from(span)
            )
            yield f"{titles[span.id]}: {words}{''.join(links)}\n"

    return "\n".join(statements())
