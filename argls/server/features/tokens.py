"""Semantic tokens: one run of tokens a span, split at line ends and at its markers."""

from collections.abc import Iterable, Iterator
from itertools import compress, count
from operator import ne

from lsprotocol import types

from argls.argument.analysis import Span
from argls.argument.elements import Element
from argls.server.session import Session
from argls.server.snapshot import Snapshot

_TYPES = {element: index for index, element in enumerate(Element)}
_THESIS, _UNCERTAIN, _CORRECTED, _MARKER = (1 << bit for bit in range(4))
LEGEND = types.SemanticTokensLegend(
    token_types=[element.replace("_c", "C").replace("_d", "D") for element in Element],
    token_modifiers=["thesis", "uncertain", "corrected", "marker"],
)


def register(session: Session) -> None:
    """Answers are plain mappings, since lsprotocol would convert the numbers one by one."""
    sent: dict[str, tuple[str, list[int]]] = {}
    numbers = count()

    def whole(snapshot: Snapshot, params: object) -> dict[str, object]:
        """Only what differs from the last answer, if the client still has that."""
        name, data = str(next(numbers)), _encoded(snapshot, snapshot.shown)
        last_name, last = sent.get(snapshot.uri, ("", []))
        if snapshot.uri in session.documents.open:
            sent[snapshot.uri] = name, data
        if last_name and getattr(params, "previous_result_id", None) == last_name:
            return {"resultId": name, "edits": _edits(last, data)}
        return {"resultId": name, "data": data}

    async def part(params: types.SemanticTokensRangeParams) -> dict[str, object] | None:
        snapshot = await session.documents.glimpse(params.text_document.uri, params.range)
        return {"data": _encoded(snapshot, snapshot.shown_in(params.range))} if snapshot else None

    session.answer(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, whole, LEGEND)
    session.answer(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL_DELTA, whole, LEGEND)
    session.server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, LEGEND)(part)
    session.documents.on_closed.append(lambda uri: sent.pop(uri, None))


def _edits(old: list[int], new: list[int]) -> list[dict[str, object]]:
    def shared(one: Iterable[int], other: Iterable[int]) -> int:
        return next(compress(count(), map(ne, one, other)), min(len(old), len(new)))

    start = shared(old, new)
    end = min(shared(reversed(old), reversed(new)), min(len(old), len(new)) - start)
    edit = {
        "start": start,
        "deleteCount": len(old) - end - start,
        "data": new[start : len(new) - end],
    }
    return [edit] if old != new else []


def _encoded(snapshot: Snapshot, spans: Iterable[Span]) -> list[int]:
    data: list[int] = []
    last_line = last_column = 0
    for span in spans:
        for start, end, modifiers in _stretches(snapshot, span):
            for line, column, length in snapshot.lines.by_line(start, end):
                shift = column - last_column if line == last_line else column
                data += line - last_line, shift, length, _TYPES[span.element], modifiers
                last_line, last_column = line, column
    return data


def _stretches(snapshot: Snapshot, span: Span) -> Iterator[tuple[int, int, int]]:
    modifiers = (
        _THESIS * span.thesis
        | _UNCERTAIN * snapshot.settings.is_uncertain(span)
        | _CORRECTED * span.corrected
    )
    done = span.start
    for marker in snapshot.analysis.markers_for(span):
        yield done, marker.start, modifiers
        yield marker.start, marker.end, modifiers | _MARKER
        done = marker.end
    yield done, span.end, modifiers
