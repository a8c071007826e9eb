"""Code lenses that say how a span is linked, and jump to the other end."""

from collections.abc import Iterator
from itertools import groupby

from lsprotocol import types

from argls.argument.analysis import Comment, Span
from argls.argument.elements import Element, RelationType
from argls.reports.phrases import incoming_phrases, name_of, outgoing_phrase, shortened, verb_of
from argls.reports.view import View
from argls.server.features.navigation import JUMP
from argls.server.session import Session
from argls.server.snapshot import Snapshot

# A soft-wrapped paragraph is one line, so all its lenses share one row.
_MOST_IN_A_LINE = 2

Lens = dict[str, object]
_Item = Span[str] | Comment


def register(session: Session) -> None:
    documents, owed = session.documents, set[str]()

    async def request(params: types.CodeLensParams) -> list[Lens] | None:
        uri = params.text_document.uri
        if not session.can("workspace.code_lens.refresh_support"):
            snapshot = await documents.current(uri)
        else:
            snapshot = await documents.prompt(uri)
            if uri in documents.open and not documents.open[uri].result.done():
                owed.add(uri)
        return lenses(snapshot) if snapshot else None

    def analysed(snapshot: Snapshot) -> None:
        if snapshot.uri in owed:
            owed.remove(snapshot.uri)
            session.protocol.send_request(types.WORKSPACE_CODE_LENS_REFRESH)

    session.server.feature(types.TEXT_DOCUMENT_CODE_LENS)(request)
    documents.on_analysed.append(analysed)
    documents.on_closed.append(owed.discard)


def lenses(snapshot: Snapshot) -> list[Lens]:
    # The teacher's own words and a parse that was asked for are shown whatever the setting.
    found = [
        _lens_at(snapshot, comment, f"Comment: {shortened(comment.text, 80)}", comment)
        for comment in snapshot.analysis.comments
    ]
    if view := snapshot.parsed:
        return found + [lens for span in view.spans for lens in _parsed(snapshot, view, span)]
    spans = snapshot.shown if snapshot.settings.lenses else []
    for _line, group in groupby(spans, lambda span: snapshot.lines.locate(span.start)[0]):
        row = [span for span in group if _deserves_lens(snapshot, span)]
        # The thesis first, then the spans with most to tell.
        row.sort(key=lambda span: (not span.thesis, -len(snapshot.analysis.links_to(span))))
        kept = sorted(row[:_MOST_IN_A_LINE], key=lambda span: span.id)
        found += (_lens(snapshot, span, named=len(kept) > 1) for span in kept)
    return found


def _deserves_lens(snapshot: Snapshot, span: Span) -> bool:
    analysis = snapshot.analysis
    if analysis.links_to(span):
        return True
    if not (link := analysis.link_from(span)):
        return False
    target = analysis.spans[link.target]
    # A link inside a paragraph is plain to see, and its target's lens counts it.
    return target.paragraphs[-1] != span.paragraphs[0] or span.element is Element.COUNTER_CLAIM


def _lens(snapshot: Snapshot, span: Span, *, named: bool) -> Lens:
    analysis, settings = snapshot.analysis, snapshot.settings
    link = analysis.link_from(span)
    other_end = analysis.spans[link.target if link else analysis.links_to(span)[0].source]
    title = " \u00b7 ".join(_parts(snapshot, span))
    # Only one element opposes, and only one answers, but four support.
    if named and link and link.type is RelationType.SUPPORT:
        title = f"{name_of(span, settings)} {title}"
    return _lens_at(snapshot, span, title, other_end)


def _parsed(snapshot: Snapshot, view: View, span: Span[str]) -> Iterator[Lens]:
    title, links = f"{span.id + 1} {view.name_of(span)}", view.links_from(span)
    for link in links:
        target = view.graph.spans[link.target]
        yield _lens_at(snapshot, span, f"{title} {verb_of(span, link)} {target.id + 1}", target)
    if not links:
        yield _lens_at(snapshot, span, title, span)


def _lens_at(snapshot: Snapshot, place: _Item, title: str, other_end: _Item) -> Lens:
    range_of = snapshot.lines.plain_range
    argument = {"uri": snapshot.uri, "range": range_of(other_end.start, other_end.end)}
    # VS Code would draw $(name) as an icon.
    command = {"title": title.replace("$(", "$ ("), "command": JUMP, "arguments": [argument]}
    return {"range": range_of(place.start, place.start), "command": command}


def _parts(snapshot: Snapshot, span: Span) -> Iterator[str]:
    analysis, settings = snapshot.analysis, snapshot.settings
    yield outgoing_phrase(analysis, span, settings) or name_of(span, settings)
    yield from incoming_phrases(analysis, span, settings)
