"""Code lenses for the links that leave a paragraph, which no label shows. Each jumps to one."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple
from weakref import WeakKeyDictionary

from lsprotocol import types

from argls.argument.analysis import Comment, Span, Unplaced
from argls.argument.elements import EVIDENCE, Element
from argls.reports.phrases import counted, excerpt, name_of, shortened, verb_of
from argls.reports.view import View
from argls.server.features.comments import SHOW_UNPLACED
from argls.server.features.navigation import JUMP
from argls.server.positions import LineIndex
from argls.server.session import Session
from argls.server.snapshot import Snapshot
from argls.workspace.edits import Changes

# A soft-wrapped paragraph is one line, and all its lenses share one row.
_LONGEST = 60


class Lens(NamedTuple):
    place: Span[str] | Comment
    title: str
    other_end: Span[str] | Comment
    command: str = JUMP


def register(session: Session) -> None:
    known = WeakKeyDictionary[Snapshot, list[Lens]]()

    def lenses_of(snapshot: Snapshot) -> list[Lens]:
        if snapshot not in known:
            known[snapshot] = lenses(snapshot)
        return known[snapshot]

    async def request(params: types.CodeLensParams) -> list[dict[str, object]] | None:
        uri = params.text_document.uri
        if not (document := session.documents.open.get(uri)):
            return None
        latest, now = document.latest, document.provisional
        if session.refreshes("code_lens") and not document.result.done():
            if document.typed and latest and now:
                session.refresh_once_settled(uri, "code_lens")
                found = lenses_of(session.snapshot_of(latest))
                return _placed(uri, found, now.changes, session.lines_of(now.text))
            if document.is_long and not latest:
                session.refresh_once_settled(uri, "code_lens")
                return None
        snapshot = await session.settled(uri, hurry=False)
        return _placed(uri, lenses_of(snapshot), Changes(), snapshot.lines) if snapshot else None

    session.server.feature(types.TEXT_DOCUMENT_CODE_LENS)(request)


def lenses(snapshot: Snapshot) -> list[Lens]:
    # The teacher's own words and a parse that was asked for are shown whatever the setting.
    found = [
        Lens(comment, f"Comment: {shortened(comment.text, _LONGEST - 10)}{draft}", comment)
        for comment in snapshot.analysis.comments
        for draft in [" (earlier draft)" if comment.earlier else ""]
    ]
    found += _unplaced(snapshot.analysis.unplaced)
    if view := snapshot.parsed:
        parsed = (lens for span in view.spans for lens in _parsed(view, span))
        rows = groupby(parsed, lambda lens: snapshot.lines.locate(lens.place.start)[0])
        return found + [lens for _, row in rows for lens in _fitting(list(row))]
    return found + list(_links(snapshot)) if snapshot.settings.lenses else found


def _unplaced(annotations: Sequence[Unplaced]) -> Iterator[Lens]:
    """Above the first line. It quotes a comment, if there is one, and a click lists them all."""
    if not annotations:
        return
    top, first = Comment(0, 1, ""), min(annotations, key=lambda item: item.kind != "comment")
    what = (
        f"\u201c{shortened(first.text, 30)}\u201d" if first.kind == "comment" else f"a {first.kind}"
    )
    more = f" and {len(annotations) - 1} more" if annotations[1:] else ""
    yield Lens(top, f"Not placed: {what}{more}", top, SHOW_UNPLACED)


def _links(snapshot: Snapshot) -> Iterator[Lens]:
    """One to a line, and none that repeats the one before it."""
    analysis, shown = snapshot.analysis, {span.id for span in snapshot.shown}
    far = [
        (span, target)
        for span in snapshot.shown
        if (link := analysis.link_from(span)) and link.target in shown
        for target in [analysis.spans[link.target]]
        if not set(span.paragraphs).intersection(target.paragraphs)
    ]
    found = list(_outgoing(snapshot, far))
    if (thesis := analysis.thesis) and (sources := [s for s, target in far if target.thesis]):
        counts = Counter(span.element for span in sources)
        parts = [counted(counts[e], e, snapshot.settings) for e in Element if counts[e]]
        title = f"{name_of(thesis, snapshot.settings)}: " + " \u00b7 ".join(parts)
        found.insert(0, Lens(thesis, shortened(title, _LONGEST), sources[0]))

    def line_of(lens: Lens) -> int:
        return snapshot.lines.locate(lens.place.start)[0]

    firsts = (next(row) for _, row in groupby(sorted(found, key=line_of), line_of))
    return (next(same) for _, same in groupby(firsts, lambda lens: lens.title))


def _outgoing(snapshot: Snapshot, far: list[tuple[Span, Span]]) -> Iterator[Lens]:
    totals = Counter(span.element for span, target in far if target.thesis)
    seen = Counter[Element]()
    for span, target in far:
        if target.thesis:
            seen[span.element] += 1
            title = f"{verb_of(span)} the {name_of(target, snapshot.settings)}"
            if span.element not in EVIDENCE and totals[span.element] > 1:
                title += f" ({seen[span.element]} of {totals[span.element]})"
        else:
            title = f"{verb_of(span)} \u201c{excerpt(snapshot.analysis, target, 45)}\u201d"
        yield Lens(span, title, target)


def _parsed(view: View, span: Span[str]) -> Iterator[Lens]:
    title, links = f"{span.id + 1} {view.name_of(span)}", view.links_from(span)
    for link in links:
        target = view.graph.spans[link.target]
        yield Lens(span, f"{title} {verb_of(span, link)} {target.id + 1}", target)
    if not links:
        yield Lens(span, title, span)


def _fitting(row: list[Lens]) -> list[Lens]:
    """The hover and the outline have the links for which a line has no room."""
    widths = list(accumulate(len(lens.title) + len(" | ") for lens in row))
    if len(row) == 1 or widths[-1] <= _LONGEST:
        return row
    count = max(bisect_right(widths, _LONGEST - len("and 99 more")), 1)
    following = row[count].place
    return [*row[:count], Lens(following, f"and {len(row) - count} more", following)]


def _placed(
    uri: str, found: list[Lens], changes: Changes, lines: LineIndex
) -> list[dict[str, object]]:
    """As JSON already, in the text as it is after these changes."""
    placed: list[dict[str, object]] = []
    for place, title, other_end, name in found:
        if (at := changes.start_of(place.start)) < changes.end_of(place.end):
            start = changes.start_of(other_end.start)
            target = lines.plain_range(start, max(start, changes.end_of(other_end.end)))
            # VS Code would draw $(name) as an icon.
            command = {"title": title.replace("$(", "$ ("), "command": name}
            arguments = [{"uri": uri, "range": target}]
            placed.append(
                {"range": lines.plain_range(at, at), "command": command | {"arguments": arguments}}
            )
    return placed
