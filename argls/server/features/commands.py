"""Runs the server's commands, each of which takes one object as its argument."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from argls.errors import ArglsError, MissingExtraError
from argls.learning.profile import Profile
from argls.server.arguments import Arguments
from argls.server.session import Session


def register(session: Session) -> None:
    async def execute(params: types.ExecuteCommandParams) -> object:
        if params.command not in session.commands:
            raise JsonRpcInvalidParams(f"argls has no command {params.command!r}.")
        match params.arguments:
            case [dict() as argument]:
                try:
                    return await session.commands[params.command](Arguments(argument))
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


async def check_profile(arguments: Arguments) -> dict[str, str]:
    return {"name": Profile(arguments.get("name", "")).name}
