"""An analysis as a JSON object."""

from dataclasses import asdict
from typing import Any

from argls.argument.analysis import Analysis, Quiet
from argls.argument.graph import Parse
from argls.reports.phrases import excerpt, label_of
from argls.settings import Settings

SCHEMA = 1


def record_of(analysis: Analysis) -> dict[str, Any]:
    """Every field but `path` and `text`."""
    return {
        "schema": SCHEMA,
        "scheme": "toulmin",
        "argumentative": analysis.argumentative,
        "quiet": analysis.quiet,
        "spans": [
            {
                "id": span.id,
                "start": span.start,
                "end": span.end,
                "element": span.element,
                "thesis": span.thesis,
                "confidence": span.confidence,
                "corrected": span.corrected,
            }
            for span in analysis.spans
        ],
        "relations": [
            {"source": link.source, "target": link.target, "type": link.type}
            for link in analysis.relations
        ],
        "markers": [
            {
                "start": marker.start,
                "end": marker.end,
                "phrase": marker.phrase,
                "element": marker.element,
            }
            for marker in analysis.markers
        ],
        "findings": [
            {
                "code": finding.code,
                "start": finding.start,
                "end": finding.end,
                "message": finding.message,
            }
            for finding in analysis.findings
        ],
        "unread": [{"what": item.what, "cause": item.cause} for item in analysis.unread],
        "comments": [
            {"start": comment.start, "end": comment.end, "text": comment.text}
            | ({"earlier": True} if comment.earlier else {})
            for comment in analysis.comments
        ],
        "unplaced": [asdict(annotation) for annotation in analysis.unplaced],
        "reviewed": analysis.reviewed,
    }


def record_of_parse(parse: Parse) -> dict[str, Any]:
    """The same fields, with the labels of the parse's own scheme."""
    components = zip(parse.graph.components, parse.confidences, strict=True)
    return record_of(Analysis("", quiet=None if parse.windows else Quiet.EMPTY)) | {
        "scheme": parse.scheme,
        "windows": parse.windows,
        "spans": [
            {
                "id": index,
                "start": start,
                "end": end,
                "element": type,
                "thesis": False,
                "confidence": round(confidence, 3),
                "corrected": False,
            }
            for index, ((start, end, type), confidence) in enumerate(components)
        ],
        "relations": [link._asdict() for link in parse.graph.links],
    }


def standing_of(analysis: Analysis, settings: Settings) -> dict[str, Any]:
    """How far an essay's review has come, and where the model is unsure, least sure first."""
    unsure = (s for s in analysis.spans if settings.shows(s) and settings.is_uncertain(s))
    return {
        "reviewed": analysis.reviewed,
        "quiet": analysis.quiet and analysis.quiet.reason,
        "corrected": sum(span.corrected for span in analysis.spans),
        "comments": len(analysis.comments),
        "unplaced": [asdict(annotation) for annotation in analysis.unplaced],
        "doubts": [
            {
                "start": span.start,
                "end": span.end,
                "confidence": span.confidence,
                "label": label_of(span, settings),
                "excerpt": excerpt(analysis, span),
            }
            for span in sorted(unsure, key=lambda span: span.confidence)
        ],
    }
