"""Definition leads to what a span supports or attacks, and references to what bears on it."""

from lsprotocol import types

from argls.reports.phrases import excerpt
from argls.server.arguments import Arguments
from argls.server.session import Session
from argls.server.snapshot import Snapshot

JUMP = "argls.jump"


def register(session: Session) -> None:
    async def jump(arguments: Arguments) -> types.Location:
        snapshot, target = await session.snapshot_for(arguments), arguments.range()
        if session.can("window.show_document.support"):
            show = types.ShowDocumentParams(snapshot.uri, take_focus=True, selection=target)
            session.server.window_show_document(show)
        else:
            span = snapshot.span_at(target.start)
            quote = f': "{excerpt(snapshot.analysis, span)}"' if span else ""
            session.inform(f"see line {target.start.line + 1}{quote}")
        return types.Location(snapshot.uri, target)

    session.commands[JUMP] = jump
    session.answer(types.TEXT_DOCUMENT_DEFINITION, definition)
    session.answer(types.TEXT_DOCUMENT_REFERENCES, references)


def definition(snapshot: Snapshot, params: types.DefinitionParams) -> list[types.Location] | None:
    view, span = snapshot.view, snapshot.span_at(params.position)
    links = view.links_from(span) if span else ()
    return [snapshot.location_of(view.graph.spans[link.target]) for link in links] or None


def references(snapshot: Snapshot, params: types.ReferenceParams) -> list[types.Location] | None:
    if not (span := snapshot.span_at(params.position)):
        return None
    view = snapshot.view
    return [snapshot.location_of(view.graph.spans[link.source]) for link in view.links_to(span)]
