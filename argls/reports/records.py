"""An analysis as a JSON object."""

from typing import Any

from argls.argument.advice import Check, ParagraphSummary
from argls.argument.analysis import Analysis, Quiet
from argls.argument.graph import Graph, Parse
from argls.reports.phrases import excerpt, label_of
from argls.reports.unplaced import unplaced_record
from argls.settings import Settings

SCHEMA = 1


def record_of(analysis: Analysis) -> dict[str, Any]:
    """Every field but `path` and `text`."""
    return {
        "schema": SCHEMA,
        "scheme": "toulmin",
        "argumentative": analysis.argumentative,
        "quiet": analysis.quiet,
        **_graph_record(analysis),
        "markers": [_fields(m, "start", "end", "phrase", "element") for m in analysis.markers],
        "findings": [_fields(f, "code", "start", "end", "message") for f in analysis.findings],
        "checks": list(map(_record_of_check, analysis.checks)),
        "paragraphs": list(map(_record_of_paragraph, analysis.paragraphs)),
        "unread": [_fields(item, "what", "cause") for item in analysis.unread],
        "comments": [
            _fields(comment, "start", "end", "text")
            | ({"earlier": True} if comment.earlier else {})
            for comment in analysis.comments
        ],
        "unplaced": list(map(unplaced_record, analysis.unplaced)),
        "reviewed": analysis.reviewed,
    }


def _fields(item: object, *names: str) -> dict[str, Any]:
    return {name: getattr(item, name) for name in names}


def _record_of_check(check: Check) -> dict[str, Any]:
    start, end = check.place or (None, None)
    return {
        **_fields(check, "code", "state"),
        "spans": list(check.spans),
        "message": check.message,
        "label": check.code.label,
        **_fields(check, "statement", "question"),
        "start": start,
        "end": end,
    }


def _record_of_paragraph(paragraph: ParagraphSummary) -> dict[str, Any]:
    return {
        **_fields(paragraph, "number", "start", "end", "role"),
        "point": {"start": paragraph.point[0], "end": paragraph.point[1]},
        "side": paragraph.side,
        "backing": list(paragraph.backing),
        "note": paragraph.note,
    }


def record_of_parse(parse: Parse) -> dict[str, Any]:
    """The same fields, with the labels of the parse's own scheme."""
    empty = record_of(Analysis(quiet=None if parse.windows else Quiet.EMPTY))
    return empty | _graph_record(parse) | {"scheme": parse.scheme, "windows": parse.windows}


def _graph_record(graph: Graph[str]) -> dict[str, Any]:
    fields = ("id", "start", "end", "element", "thesis", "confidence", "corrected")
    return {
        "spans": [_fields(span, *fields) for span in graph.spans],
        "relations": [_fields(link, "source", "target", "type") for link in graph.relations],
    }


def standing_of(analysis: Analysis, settings: Settings) -> dict[str, Any]:
    """How far an essay's review has come, and where the model is unsure, least sure first."""
    unsure = (s for s in analysis.spans if settings.shows(s) and settings.is_uncertain(s))
    return {
        "reviewed": analysis.reviewed,
        "quiet": analysis.quiet and analysis.quiet.reason,
        "corrected": sum(span.corrected for span in analysis.spans),
        "comments": len(analysis.comments),
        "unplaced": list(map(unplaced_record, analysis.unplaced)),
        "doubts": [
            _fields(span, "start", "end", "confidence")
            | {"label": label_of(span, settings), "excerpt": excerpt(analysis, span)}
            for span in sorted(unsure, key=lambda span: span.confidence)
        ],
    }
