"""Inlay hints that name each span."""

from lsprotocol import types

from argls.reports.phrases import label_of
from argls.server.session import Session
from argls.server.snapshot import Snapshot


def register(session: Session) -> None:
    session.answer(types.TEXT_DOCUMENT_INLAY_HINT, hints)


def hints(snapshot: Snapshot, params: types.InlayHintParams) -> list[types.InlayHint]:
    if not snapshot.settings.hints:
        return []
    start = snapshot.lines.offset(params.range.start)
    if sheet := snapshot.parsed:
        # The lenses of a parse name its spans by number.
        end = snapshot.lines.offset(params.range.end)
        return [
            types.InlayHint(
                snapshot.lines.position(mark.start),
                f"{mark.number} {mark.name}",
                padding_right=True,
            )
            for mark in sheet.marks
            if start <= mark.start <= end
        ]
    return [
        types.InlayHint(
            snapshot.lines.position(span.start),
            label_of(span, snapshot.settings),
            padding_right=True,
        )
        for span in snapshot.shown_in(params.range)
        if span.start >= start
    ]
