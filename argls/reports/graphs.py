"""A sheet in the formats of argument mining: brat, xAIF and Argdown."""

import html
import json
import re
from collections.abc import Iterator

from argls.reports.sheet import Sheet

# brat quotes a span on one line, so one that crosses a line's end is given in fragments.
_FRAGMENT = re.compile(r"\S(?:[^\n\r\t\v\f\x85\u2028\u2029]*\S)?")
_ARGDOWN_MARKS = re.compile(r"[\\*_\[\]<>{}#@/:]|\.(?=[^\s.]{1,3}\.)|^[-+(=]|(?<=\d)\.(?=\s)")


def as_brat(sheet: Sheet) -> str:
    """The .ann file. Links are named as in AAEC, which is what other readers expect."""

    def lines() -> Iterator[str]:
        for mark in sheet.marks:
            parts = list(_FRAGMENT.finditer(sheet.text, mark.start, mark.end))
            places = ";".join(f"{part.start()} {part.end()}" for part in parts)
            yield f"T{mark.number}\t{mark.kind} {places}\t{' '.join(part[0] for part in parts)}"
            if mark.thesis:
                yield f"#{mark.number}\tAnnotatorNotes T{mark.number}\tthesis"
        for number, arrow in enumerate(sheet.arrows, 1):
            type = f"{arrow.type}s" if arrow.type in ("support", "attack") else arrow.type
            yield f"R{number}\t{type} Arg1:T{arrow.source} Arg2:T{arrow.target}\t"

    return "".join(line + "\n" for line in lines())


def as_xaif(sheet: Sheet) -> str:
    """An I-node for each span, and an RA-node or a CA-node for each link."""
    nodes = [{"nodeID": str(m.number), "text": sheet.words(m), "type": "I"} for m in sheet.marks]
    edges: list[dict[str, str]] = []
    first = max(sheet.numbered, default=0) + 1
    for number, arrow in enumerate(sheet.arrows, first):
        type, text = ("CA", "Default Conflict") if arrow.opposes else ("RA", "Default Inference")
        nodes.append({"nodeID": str(number), "text": text, "type": type})
        for source, target in ((arrow.source, number), (number, arrow.target)):
            edges.append(
                {"edgeID": str(len(edges) + 1), "fromID": str(source), "toID": str(target)}
            )
    empty = ("schemefulfillments", "descriptorfulfillments", "locutions", "participants")
    places = [{"nodeID": node["nodeID"], "visible": True, "x": 0, "y": 0} for node in nodes]
    elements = {str(mark.number): mark.kind for mark in sheet.marks}
    record = {
        "AIF": {"nodes": nodes, "edges": edges} | {name: [] for name in empty},
        "OVA": {"nodes": places, "edges": [], "firstname": "", "surname": "", "url": ""},
        # OVA shows the text as HTML.
        "text": html.escape(sheet.text, quote=False),
        "dialog": False,
        "argls": {"elements": elements},
    }
    return json.dumps(record) + "\n"


def as_argdown(sheet: Sheet) -> str:
    titles = {
        mark.number: f"[{'thesis' if mark.thesis else mark.kind.replace('_', ' ')} {mark.number}]"
        for mark in sheet.marks
    }

    def statements() -> Iterator[str]:
        for mark in sheet.marks:
            words = _ARGDOWN_MARKS.sub(r"\\\g<0>", sheet.words(mark))
            links = (
                f"\n  {'->' if arrow.opposes else '+>'} {titles[arrow.target]}"
                for arrow in sheet.outgoing[mark.number]
            )
            yield f"{titles[mark.number]}: {words}{''.join(links)}\n"

    return "\n".join(statements())
