"""`argls/commentAt`: the comment that `argls.comment` would replace, so a client can offer it."""

from argls.prose import read_prose
from argls.server.protocol import COMMENT_AT, RangeParams
from argls.server.session import Session
from argls.server.snapshot import Snapshot


def register(session: Session) -> None:
    session.answer(COMMENT_AT, comment_at)


def comment_at(snapshot: Snapshot, params: RangeParams) -> dict[str, object] | None:
    analysis = snapshot.analysis
    start, end = sorted(map(snapshot.lines.offset, (params.range.start, params.range.end)))
    if start == end:
        if not (there := analysis.comment_at(start) or analysis.span_at(start)):
            return None
        start, end = there.start, there.end
    else:
        prose = read_prose(analysis.text, snapshot.syntax)
        first, last = prose.words_within(start, end)
        if first >= last:
            return None
        start, end = prose.offsets(first, last)
    text = next((c.text for c in analysis.comments if (c.start, c.end) == (start, end)), None)
    where = snapshot.lines.plain_range(start, end)
    return {"version": snapshot.version, "range": where, "text": text}
