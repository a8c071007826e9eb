"""An analysis as a JSON object."""

from typing import Any

from argls.argument.analysis import Analysis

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
    }
