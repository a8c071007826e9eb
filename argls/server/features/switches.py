"""`argls.toggle` switches a document on or off. A file keeps its switch."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from argls.errors import ArglsError
from argls.server.features.commands import snapshot_argument
from argls.server.session import Session
from argls.workspace.documents import Document
from argls.workspace.sources import Source
from argls.workspace.switches import move_switches, remember_switch, switch_of

_SAVING = 5
"""Seconds, within which an editor opens the new file and closes the buffer, in either order."""


def register(session: Session) -> None:
    documents, lately = session.documents, list[tuple[float, Source]]()

    def switch(document: Document, enabled: bool | None) -> None:
        documents.revise(document, replace(document.source, switch=enabled))
        session.refresh_views()
        if path := document.source.path:
            try:
                remember_switch(path, enabled)
            except (ArglsError, OSError) as error:
                session.show(f"This switch holds only until the document is closed: {error}")

    async def toggle(argument: Mapping[str, Any]) -> dict[str, bool]:
        snapshot = await snapshot_argument(session, argument)
        enabled = argument.get("enabled", not snapshot.analysis.argumentative)
        if not isinstance(enabled, bool):
            raise JsonRpcInvalidParams('"enabled" must be true or false.')
        document = documents.open[snapshot.uri]
        if enabled and document.source.switch is False:
            # Off and on again leaves no switch behind, to overrule the text's front matter later.
            switch(document, None)
            if (await snapshot_argument(session, argument)).analysis.argumentative:
                return {"enabled": True}
        switch(document, enabled)
        return {"enabled": enabled}

    def inherit(heard: Source) -> None:
        """No editor reports a first save. A file opens with a buffer's words, and that closes."""
        now = monotonic()
        lately[:] = [(at, source) for at, source in lately if now - at < _SAVING] + [(now, heard)]
        if heard.path:
            buffers = [source for _, source in lately] + [d.source for d in documents.open.values()]
        else:
            buffers = [heard]
        paths = {source.path for _, source in lately} - {None}
        for buffer in (b for b in buffers if not b.path and b.switch is not None):
            for file in (d for d in documents.open.values() if d.source.path in paths):
                if file.source.text.split() == buffer.text.split():
                    switch(file, buffer.switch)
                    lately[:] = [(at, source) for at, source in lately if source is not buffer]

    session.commands["argls.toggle"] = toggle
    documents.on_settled.append(inherit)


def follow_rename(session: Session, old: Path, new: Path) -> None:
    with suppress(ArglsError, OSError):
        move_switches(old, new)
    # An editor opens the new name before it reports the rename.
    for document in session.documents.open.values():
        source = document.source
        if source.switch is None and (enabled := switch_of(source.path)) is not None:
            session.documents.revise(document, replace(source, switch=enabled))
            session.refresh_views()
