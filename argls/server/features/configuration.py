"""Follows the editor's settings and each folder's `argls.toml`."""

from concurrent.futures import Future
from typing import Any

from lsprotocol import types

from argls.server.session import Session
from argls.settings import FILE_NAME

_SECTION = "argls"


def register(session: Session) -> None:
    def initialize(params: types.InitializeParams) -> None:
        if isinstance(options := params.initialization_options, dict):
            session.editor_tables = options.get(_SECTION, options), None

    def initialized(_: types.InitializedParams) -> None:
        take(None)
        ask_editor()
        if session.can("workspace.did_change_watched_files.dynamic_registration"):
            watch = {"watchers": [{"globPattern": f"**/{FILE_NAME}"}]}
            wish = types.Registration(FILE_NAME, types.WORKSPACE_DID_CHANGE_WATCHED_FILES, watch)
            session.server.client_register_capability(types.RegistrationParams([wish]))

    def changed(params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict) and _SECTION in params.settings:
            take(params.settings[_SECTION])
        else:
            ask_editor()

    def ask_editor() -> None:
        if session.can("workspace.configuration"):
            wanted = types.ConfigurationParams([types.ConfigurationItem(section=_SECTION)])
            session.server.workspace_configuration(wanted).add_done_callback(answered)

    def answered(reply: Future[Any]) -> None:
        if not (reply.cancelled() or reply.exception()):
            take(next(iter(reply.result() or ()), None))

    def take(table: object) -> None:
        # Lua cannot tell an empty table from an empty list.
        session.editor_tables = session.editor_tables[0], None if table == [] else table
        session.editor_settings = session.settings_for(None)
        session.reload_settings()

    session.on(types.INITIALIZE, initialize)
    session.on(types.INITIALIZED, initialized)
    session.on(types.WORKSPACE_DID_CHANGE_CONFIGURATION, changed)
    session.on(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, lambda _: session.reload_settings())
