"""Semantic tokens: one run of tokens a span, split at line ends and at its markers."""

from collections.abc import Iterable, Iterator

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
    session.answer(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, all_tokens, LEGEND)
    session.answer(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, tokens_in_range, LEGEND)


def all_tokens(snapshot: Snapshot, _: types.SemanticTokensParams) -> dict[str, list[int]]:
    return _encoded(snapshot, snapshot.shown)


def tokens_in_range(
    snapshot: Snapshot, params: types.SemanticTokensRangeParams
) -> dict[str, list[int]]:
    return _encoded(snapshot, snapshot.shown_in(params.range))


def _encoded(snapshot: Snapshot, spans: Iterable[Span]) -> dict[str, list[int]]:
    """A plain mapping, since lsprotocol would convert the numbers one by one."""
    data: list[int] = []
    last_line = last_column = 0
    for span in spans:
        for start, end, modifiers in _stretches(snapshot, span):
            for line, column, length in snapshot.lines.by_line(start, end):
                shift = column - last_column if line == last_line else column
                data += line - last_line, shift, length, _TYPES[span.element], modifiers
                last_line, last_column = line, column
    return {"data": data}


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
