"""A document's settings: the defaults, then its folder's `argls.toml`, then the editor's."""

from dataclasses import replace
from pathlib import Path

from lsprotocol import types

from argls.server.session import Session
from argls.settings import FILE_NAME, Settings, folder_settings

_SECTION = "argls"


class Configuration:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._at_start: object = None
        self._live: object = None
        self._warned: set[str] = set()

    def settings_for(self, path: Path | None) -> Settings:
        settings = folder_settings(path.parent, self._warn) if path else Settings()
        return settings.updated(self._at_start, self._warn).updated(self._live, self._warn)

    def initialize(self, params: types.InitializeParams) -> None:
        options = params.initialization_options
        self._at_start = options.get(_SECTION, options) if isinstance(options, dict) else None

    def initialized(self, _: types.InitializedParams) -> None:
        self._take(None)
        self._ask_editor()
        if self._session.can("workspace.did_change_watched_files.dynamic_registration"):
            watch = {"watchers": [{"globPattern": f"**/{FILE_NAME}"}]}
            wish = types.Registration(FILE_NAME, types.WORKSPACE_DID_CHANGE_WATCHED_FILES, watch)
            self._session.server.client_register_capability(types.RegistrationParams([wish]))

    def changed(self, params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict) and _SECTION in params.settings:
            self._take(params.settings[_SECTION])
        else:
            self._ask_editor()

    def reload(self, _: object = None) -> None:
        """Reads the folders' files again, and revises the documents whose settings differ."""
        documents, revised = self._session.documents, False
        for document in documents.open.values():
            if (settings := self.settings_for(document.source.path)) != document.source.settings:
                documents.revise(document, replace(document.source, settings=settings))
                revised = True
        if revised:
            self._session.refresh_views()
        self._session.notify_revised()

    def _ask_editor(self) -> None:
        if self._session.can("workspace.configuration"):
            wanted = types.ConfigurationParams([types.ConfigurationItem(section=_SECTION)])
            self._session.server.workspace_configuration(wanted).add_done_callback(
                lambda reply: (
                    None
                    if reply.cancelled() or reply.exception()
                    else self._take(next(iter(reply.result() or ()), None))
                )
            )

    def _take(self, values: object) -> None:
        # Lua cannot tell an empty table from an empty list.
        self._live = None if values == [] else values
        self._session.editor_settings = self.settings_for(None)
        self._session.editor_tables = [self._at_start, self._live]
        self.reload()

    def _warn(self, message: str) -> None:
        if message not in self._warned and len(self._warned) < 20:
            self._warned.add(message)
            self._session.show(message)
