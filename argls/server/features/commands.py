"""Runs the server's commands, each of which takes one object as its argument."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from argls.server.session import Session
from argls.server.snapshot import Snapshot

TOGGLE = "argls.toggle"


def register(session: Session) -> None:
    async def execute(params: types.ExecuteCommandParams) -> object:
        if params.command not in session.commands:
            raise JsonRpcInvalidParams(f"argls has no command {params.command!r}.")
        match params.arguments:
            case [dict() as argument]:
                return await session.commands[params.command](argument)
        raise JsonRpcInvalidParams(f"{params.command} takes one object as its argument.")

    async def toggle(argument: Mapping[str, Any]) -> dict[str, bool]:
        snapshot = await snapshot_argument(session, argument)
        enabled = argument.get("enabled", not snapshot.analysis.argumentative)
        if not isinstance(enabled, bool):
            raise JsonRpcInvalidParams('"enabled" must be true or false.')
        document = session.documents.open[snapshot.uri]
        session.documents.revise(document, replace(document.source, switch=enabled))
        session.refresh_views()
        return {"enabled": enabled}

    session.commands[TOGGLE] = toggle
    # Editors ask on every save, whatever the server announced, and wait for the answer.
    session.protocol.fm.add_builtin_feature(types.TEXT_DOCUMENT_CODE_ACTION, lambda _: [])
    session.server.feature(types.WORKSPACE_EXECUTE_COMMAND)(execute)
    # pygls announces the names in this table. `execute` runs them, and not pygls.
    session.protocol.fm.commands.update(session.commands)


async def snapshot_argument(session: Session, argument: Mapping[str, Any]) -> Snapshot:
    uri = argument.get("uri")
    if not (isinstance(uri, str) and (snapshot := await session.documents.newest(uri))):
        raise JsonRpcInvalidParams('"uri" must name an open document.')
    return snapshot


def range_argument(argument: Mapping[str, Any]) -> types.Range:
    try:
        start, end = (argument["range"][edge] for edge in ("start", "end"))
        return types.Range(*(types.Position(at["line"], at["character"]) for at in (start, end)))
    except (KeyError, TypeError, ValueError) as error:
        raise JsonRpcInvalidParams('"range" must be an LSP range.') from error
