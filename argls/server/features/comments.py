"""`argls/commentAt`: the comment that `argls.comment` would replace, so a client can offer it."""

from argls.annotations.comments import words_to_comment_on
from argls.prose import read_prose
from argls.server.protocol import COMMENT_AT, RangeParams
from argls.server.session import Session
from argls.server.snapshot import Snapshot


def register(session: Session) -> None:
    session.answer(COMMENT_AT, comment_at)


def comment_at(snapshot: Snapshot, params: RangeParams) -> dict[str, object] | None:
    analysis = snapshot.analysis
    start, end = sorted(map(snapshot.lines.offset, (params.range.start, params.range.end)))
    prose = read_prose(analysis.text, snapshot.syntax)
    if not (found := words_to_comment_on(analysis, prose, start, end)):
        return None
    start, end = found[0].offsets(*found[1])
    text = next((c.text for c in analysis.comments if (c.start, c.end) == (start, end)), None)
    where = snapshot.lines.plain_range(start, end)
    return {"version": snapshot.version, "range": where, "text": text}
