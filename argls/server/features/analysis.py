"""`argls/analysis` and `argls/didAnalyze`: all that a client needs to draw its own views."""

from collections import Counter
from typing import Any

from lsprotocol import types

from argls.argument.analysis import Marker, Quiet, Span
from argls.argument.elements import FRAME, Element
from argls.argument.outline import Branch
from argls.reports.phrases import counted, excerpt, label_of, name_of, one_line, verb_of
from argls.reports.records import record_of, record_of_parse
from argls.reports.view import View
from argls.server.features.advice import check_fields, paragraph_fields
from argls.server.positions import LineIndex
from argls.server.protocol import ANALYSIS, DID_ANALYZE, AnalysisParams
from argls.server.session import Session
from argls.server.snapshot import Snapshot

_MOST_UNREAD = 5


def register(session: Session) -> None:
    def status(snapshot: Snapshot) -> dict[str, str]:
        document = session.documents.open.get(snapshot.uri)
        return status_of(snapshot, too_new=bool(document and document.is_too_new_to_judge))

    async def request(params: AnalysisParams) -> dict[str, Any] | None:
        uri = params.text_document.uri
        if params.provisional:
            snapshot = await session.provisional(uri, params.range, to_paint=True)
            return colours_of(snapshot, params.range) if snapshot else None
        snapshot = await session.newest(uri)
        return analysis_of(snapshot) | {"status": status(snapshot)} if snapshot else None

    def announce(snapshot: Snapshot) -> None:
        if snapshot.uri in session.documents.open:
            news = {"uri": snapshot.uri, "version": snapshot.version, "status": status(snapshot)}
            session.protocol.notify(DID_ANALYZE, news)

    session.server.feature(ANALYSIS)(request)
    session.on_analysed.append(announce)


def colours_of(snapshot: Snapshot, where: types.Range | None) -> dict[str, Any]:
    """No more than it takes to paint the shown spans, since it is asked for at each key."""
    analysis, settings, range_of = snapshot.analysis, snapshot.settings, snapshot.lines.plain_range
    spans = snapshot.shown_in(where) if where else snapshot.shown

    def placed(item: Span | Marker) -> dict[str, Any]:
        start, end = item.start, item.end
        return {"start": start, "end": end, "range": range_of(start, end), "shown": True}

    return {
        "version": snapshot.version,
        "provisional": snapshot.provisional,
        "spans": [
            placed(span)
            | {"element": span.element, "thesis": span.thesis}
            | {"uncertain": settings.is_uncertain(span)}
            for span in spans
        ],
        "markers": [
            placed(marker) | {"element": span.element}
            for span in spans
            for marker in analysis.markers_for(span)
        ],
    }


def analysis_of(snapshot: Snapshot) -> dict[str, Any]:
    analysis, settings = snapshot.analysis, snapshot.settings
    record = record_of(analysis)
    _add_ranges(record, snapshot.lines)
    for item, span in zip(record["spans"], analysis.spans, strict=True):
        item["label"], item["excerpt"] = label_of(span, settings), excerpt(analysis, span, 120)
        item["uncertain"], item["shown"] = settings.is_uncertain(span), settings.shows(span)
    for item, check in zip(record["checks"], analysis.checks, strict=True):
        item |= check_fields(snapshot, check)
    for item, paragraph in zip(record["paragraphs"], analysis.paragraphs, strict=True):
        item |= paragraph_fields(snapshot, paragraph)
    agreeing = {m.start: span.id for span in snapshot.shown for m in analysis.markers_for(span)}
    for item in record["markers"]:
        item["shown"], item["span"] = item["start"] in agreeing, agreeing.get(item["start"])
    counts = Counter(span.element for span in analysis.spans)
    legend = [
        {
            "element": element,
            "name": settings.name_of(element),
            "meaning": element.meaning,
            "shown": element in settings.elements,
            "count": counts[element],
        }
        for element in Element
    ]
    return record | {
        "version": snapshot.version,
        "argumentative": analysis.argumentative and not snapshot.failure,
        "threshold": settings.threshold,
        "timing": settings.timing,
        "legend": legend,
        "outline": _outline_of(snapshot.tagged),
        "parse": _parse_of(snapshot),
    }


def _parse_of(snapshot: Snapshot) -> dict[str, Any] | None:
    if not (snapshot.parse and (view := snapshot.parsed)):
        return None
    record = record_of_parse(snapshot.parse)
    _add_ranges(record, snapshot.lines)
    for item, span in zip(record["spans"], view.spans, strict=True):
        item["label"] = f"{span.id + 1} {view.label_of(span)}"
        item["excerpt"] = view.words(span, 120)
    for item, link in zip(record["relations"], view.graph.relations, strict=True):
        item["verb"], item["opposes"] = verb_of(view.graph.spans[link.source], link), link.opposes
    kept = ("scheme", "windows", "spans", "relations")
    more = {"types": snapshot.parse.types, "outline": _outline_of(view)}
    return {name: record[name] for name in kept} | more


def _outline_of(view: View) -> list[dict[str, Any]]:
    def record(branch: Branch) -> dict[str, Any]:
        link = branch.link
        return {
            "span": branch.span,
            "verb": verb_of(view.graph.spans[branch.span], link) if link else "",
            "opposes": bool(link and link.opposes),
            "branches": list(map(record, branch.branches)),
        }

    return list(map(record, view.outline))


def _add_ranges(record: dict[str, Any], lines: LineIndex) -> None:
    for kind in ("spans", "markers", "findings", "comments"):
        for item in record[kind]:
            item["range"] = lines.plain_range(item["start"], item["end"])
    for item in record["relations"]:
        item["range"] = record["spans"][item["source"]]["range"]


def status_of(snapshot: Snapshot, *, too_new: bool) -> dict[str, str]:
    """A `state`, a few words for a status bar, and a sentence or two for its tooltip."""
    status = _status_of_labels(snapshot)
    if too_new and snapshot.analysis.quiet in (Quiet.EMPTY, Quiet.NOT_AN_ARGUMENT):
        status |= {"text": "keep writing", "detail": "There is too little here yet to tag."}
    if unread := snapshot.analysis.unread:
        status["text"] += f" \u00b7 {len(unread)} not read"
        status["detail"] += "".join(f" {one_line(part.message)}" for part in unread[:_MOST_UNREAD])
    return status


def _status_of_labels(snapshot: Snapshot) -> dict[str, str]:
    analysis = snapshot.analysis
    if snapshot.failure:
        return {"state": "failed", "text": "failed", "detail": snapshot.failure}
    if quiet := analysis.quiet:
        state = "off" if quiet is Quiet.SWITCHED_OFF else "quiet"
        return {
            "state": state,
            "text": "off" if state == "off" else quiet.replace("-", " "),
            "detail": quiet.reason,
        }
    counts = Counter(s.element for s in analysis.spans if s.element not in FRAME and not s.thesis)
    phrases = {e: counted(counts[e], e, snapshot.settings) for e in Element if counts[e]}
    short = [phrase for element, phrase in phrases.items() if not element.endswith("_data")]
    listed = list(phrases.values())
    if thesis := analysis.thesis:
        # As in a lens, the thesis is not counted among the claims.
        short.insert(0, name_of(thesis, snapshot.settings))
        listed.insert(0, f"the {short[0]}")
    if analysis.reviewed:
        short.append("reviewed")
    found = f"argls found {', '.join(listed) or 'no part of an argument yet'}."
    return {"state": "ready", "text": " \u00b7 ".join(short) or "nothing yet", "detail": found}
