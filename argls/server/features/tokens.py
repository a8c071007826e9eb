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
    """Answers are plain mappings, since lsprotocol would convert the numbers one by one.

    There are no deltas: Neovim 0.12 keeps stale colours when it mixes them with ranges.
    """

    async def tokens(uri: str, where: types.Range | None) -> dict[str, list[int]] | None:
        document = session.documents.open.get(uri)
        # All of a long text is too much for a first glimpse.
        feasible = document and (where or document.latest or not document.is_long)
        if feasible and session.refreshes("semantic_tokens"):
            snapshot = await session.provisional(uri, where, to_paint=True)
        else:
            snapshot = await session.settled(uri)
        if not snapshot:
            return None
        if snapshot.provisional:
            session.refresh_once_settled(uri, "semantic_tokens")
        return {"data": _encoded(snapshot, snapshot.shown_in(where) if where else snapshot.shown)}

    async def whole(params: types.SemanticTokensParams) -> dict[str, list[int]] | None:
        return await tokens(params.text_document.uri, None)

    async def part(params: types.SemanticTokensRangeParams) -> dict[str, list[int]] | None:
        return await tokens(params.text_document.uri, params.range)

    session.server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND)(whole)
    session.server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, LEGEND)(part)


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
