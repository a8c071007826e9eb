"""Runs the server's commands, each of which takes one object as its argument."""

from collections.abc import Mapping
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from argls.errors import ArglsError, InputError, MissingExtraError
from argls.server.session import Session
from argls.server.snapshot import Snapshot
from argls.settings import Choice, profile_name


def register(session: Session) -> None:
    async def execute(params: types.ExecuteCommandParams) -> object:
        if params.command not in session.commands:
            raise JsonRpcInvalidParams(f"argls has no command {params.command!r}.")
        match params.arguments:
            case [dict() as argument]:
                try:
                    return await session.commands[params.command](argument)
                except ArglsError as error:
                    raise _failure(error) from error
        raise JsonRpcInvalidParams(f"{params.command} takes one object as its argument.")

    session.commands["argls.checkProfile"] = check_profile
    session.server.feature(types.WORKSPACE_EXECUTE_COMMAND)(execute)
    # pygls announces the names in this table. `execute` runs them, and not pygls.
    session.protocol.fm.commands.update(session.commands)


def _failure(error: ArglsError) -> JsonRpcException:
    """Its data tell a program what its message tells a person."""
    data = {"code": error.code}
    if isinstance(error, MissingExtraError):
        data["extra"] = error.extra
    return JsonRpcException(f"argls: {error}", types.LSPErrorCodes.RequestFailed.value, data)


async def check_profile(argument: Mapping[str, Any]) -> dict[str, str]:
    try:
        return {"name": profile_name(argument.get("name"))}
    except ValueError as error:
        raise InputError(f"a profile's name {error}") from error


async def snapshot_argument(session: Session, argument: Mapping[str, Any]) -> Snapshot:
    uri = argument.get("uri")
    if not (isinstance(uri, str) and (snapshot := await session.newest(uri))):
        raise JsonRpcInvalidParams('"uri" must name an open document.')
    return snapshot


def range_argument(argument: Mapping[str, Any], name: str = "range") -> types.Range:
    try:
        start, end = (argument[name][edge] for edge in ("start", "end"))
        edges = [types.Position(at["line"], at["character"]) for at in (start, end)]
        return types.Range(min(edges), max(edges))
    except (KeyError, TypeError, ValueError) as error:
        raise JsonRpcInvalidParams(f'"{name}" must be an LSP range.') from error


def choice_argument(argument: Mapping[str, Any], name: str, kind: type[Choice]) -> Choice:
    if argument.get(name) not in list(kind):
        raise JsonRpcInvalidParams(f'"{name}" must be one of {", ".join(kind)}.')
    return kind(argument[name])
