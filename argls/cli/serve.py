"""`argls serve`"""

from typing import Annotated

import typer


def serve(
    stdio: Annotated[
        bool, typer.Option("--stdio", help="Accepted; stdio is the only transport.")
    ] = True,
    client: Annotated[
        int | None,
        typer.Option("--clientProcessId", metavar="PID", help="End when this process does."),
    ] = None,
) -> None:
    """Run the language server. Your editor starts this for you."""
    from argls.server.main import serve_stdio

    serve_stdio(client)
