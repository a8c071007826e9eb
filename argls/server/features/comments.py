"""The comment that `argls.comment` would replace, and the annotations that have no place."""

from argls.annotations.comments import words_to_comment_on
from argls.prose import read_prose
from argls.reports.unplaced import unplaced_phrase
from argls.server.arguments import Arguments
from argls.server.protocol import COMMENT_AT, RangeParams
from argls.server.session import Session
from argls.server.snapshot import Snapshot

SHOW_UNPLACED = "argls.showUnplaced"


def register(session: Session) -> None:
    async def show_unplaced(arguments: Arguments) -> None:
        unplaced = (await session.snapshot_for(arguments)).analysis.unplaced
        session.inform(unplaced_phrase(unplaced) or "all is placed")

    session.commands[SHOW_UNPLACED] = show_unplaced
    session.answer(COMMENT_AT, comment_at)


def comment_at(snapshot: Snapshot, params: RangeParams) -> dict[str, object] | None:
    analysis = snapshot.analysis
    start, end = snapshot.lines.offsets(params.range)
    prose = read_prose(analysis.text, snapshot.syntax)
    if not (found := words_to_comment_on(analysis, prose, start, end)):
        return None
    start, end = found[0].offsets(*found[1])
    text = next((c.text for c in analysis.comments if (c.start, c.end) == (start, end)), None)
    where = snapshot.lines.plain_range(start, end)
    return {"version": snapshot.version, "range": where, "text": text}
