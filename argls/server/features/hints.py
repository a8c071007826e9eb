"""Inlay hints that name each span."""

from lsprotocol import types

from argls.server.session import Session
from argls.server.snapshot import Snapshot


def register(session: Session) -> None:
    session.answer(types.TEXT_DOCUMENT_INLAY_HINT, hints, hurry=False)


def hints(snapshot: Snapshot, params: types.InlayHintParams) -> list[types.InlayHint]:
    if not snapshot.settings.hints:
        return []
    start, end = snapshot.lines.offsets(params.range)
    view = snapshot.view
    return [
        types.InlayHint(
            snapshot.lines.position(span.start),
            # The lenses of a parse name its spans by number.
            f"{span.id + 1} {view.name_of(span)}" if snapshot.parse else view.label_of(span),
            padding_right=True,
        )
        for span in view.spans
        if start <= span.start <= end
    ]
