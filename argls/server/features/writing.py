"""`argls.write` puts the cursor where a part would go. It adds nothing but white space."""

import re
from enum import StrEnum
from itertools import pairwise
from typing import Any

from lsprotocol import types

from argls.argument.analysis import Analysis
from argls.server.arguments import Arguments
from argls.server.positions import LineIndex
from argls.server.session import Session

WRITE = "argls.write"

_REST_OF_WORD, _REST_OF_LINE = re.compile(r"\S*"), re.compile(r"[^\r\n]*")
_LINE_END = re.compile(r"\r\n|\r|\n")


class Where(StrEnum):
    START = "start"
    SENTENCE = "sentence"
    PARAGRAPH = "paragraph"


def register(session: Session) -> None:
    async def write(arguments: Arguments) -> dict[str, Any]:
        snapshot = await session.snapshot_for(arguments)
        words, where = arguments.range(), arguments.choice("place", Where)
        question = arguments.text("question", "")
        arguments.require_version(snapshot.version)
        lines, uri, text = snapshot.lines, snapshot.uri, snapshot.analysis.text
        at, added = lines.offset(words.start), ""
        moves = session.can("window.show_document.support")
        if where is not Where.START:
            at, added, cursor = room_after(snapshot.analysis, lines.offset(words.end), where)
            if added and moves and session.can("workspace.apply_edit"):
                edit = types.WorkspaceEdit({uri: [types.TextEdit(lines.range(at, at), added)]})
                params = types.ApplyWorkspaceEditParams(edit, "Make room to write")
                if (await session.server.workspace_apply_edit_async(params)).applied:
                    lines = LineIndex(text[:at] + added + text[at:], session.encoding)
                    added = ""
            at = at if added else cursor
        place = lines.range(at, at)
        if moves:
            show = types.ShowDocumentParams(uri, take_focus=True, selection=place)
            session.server.window_show_document(show)
        if question or not moves:
            line = "" if moves else f" See line {place.start.line + 1}."
            session.inform(question + line)
        return {"range": place}

    session.commands[WRITE] = write


def room_after(analysis: Analysis, end: int, where: Where) -> tuple[int, str, int]:
    """Where to add white space, what to add, and where the cursor then goes.

    Markup may cling to the last word. Room that is there already is not made again.
    """
    text = analysis.text
    rest, gap = _REST_OF_WORD, " "
    if where is Where.PARAGRAPH:
        rest, gap = _REST_OF_LINE, _paragraph_break(analysis)
    at = match.end() if (match := rest.match(text, end)) else end
    after = text[at + len(gap) :][: len(gap)]
    free = not after.strip() and (
        where is Where.SENTENCE or after in ("", gap, gap[: len(gap) // 2])
    )
    return at, "" if text.startswith(gap, at) and free else gap, at + len(gap)


def _paragraph_break(analysis: Analysis) -> str:
    """As the writer makes one: a blank line, or a new line with any indent."""
    text = analysis.text
    gaps = (text[one.end : other.start] for one, other in pairwise(analysis.paragraphs))
    own = (gap.lstrip(" \t") for gap in gaps if gap.isspace() and _LINE_END.search(gap))
    line_end = match.group() if (match := _LINE_END.search(text)) else "\n"
    return min(own, key=len, default=2 * line_end)
