"""`argls.toggle` switches a document on or off. A file keeps its switch."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import inf
from pathlib import Path
from time import monotonic

from argls.errors import ArglsError
from argls.server.arguments import Arguments
from argls.server.session import Session
from argls.workspace.documents import Document
from argls.workspace.sources import Source
from argls.workspace.switches import move_switches, remember_switch, switch_of

_SAVING = 5
"""Seconds, within which an editor opens the new file and closes the buffer, in either order."""


def register(session: Session) -> None:
    documents = session.documents
    # By name: when each was last opened, saved or closed, and the unsaved ones that have a switch.
    lately, buffers = dict[Path, float](), dict[Path, Source]()

    def switch(document: Document, enabled: bool | None) -> None:
        documents.revise(document, replace(document.source, switch=enabled))
        session.refresh_views()
        note(document.source)
        if path := document.source.path:
            try:
                remember_switch(path, enabled)
            except (ArglsError, OSError) as error:
                session.show(f"This switch holds only until the document is closed: {error}")

    async def toggle(arguments: Arguments) -> dict[str, bool]:
        snapshot = await session.snapshot_for(arguments)
        enabled = arguments.flag("enabled", not snapshot.analysis.argumentative)
        document = documents.open[snapshot.uri]
        if enabled and document.source.switch is False:
            # Off and on again leaves no switch behind, to overrule the text's front matter later.
            switch(document, None)
            if (await session.snapshot_for(arguments)).analysis.argumentative:
                return {"enabled": True}
        switch(document, enabled)
        return {"enabled": enabled}

    def heard(source: Source) -> None:
        """A file was opened or saved, or a buffer was closed."""
        now = monotonic()
        for name in [name for name, at in lately.items() if now - at > _SAVING]:
            del lately[name]
            buffers.pop(name, None)
        lately[source.name] = now
        inherit()

    def edited(uri: str) -> None:
        note(documents.open[uri].source)
        if documents.open[uri].source.path:
            inherit()

    def note(source: Source) -> None:
        if not source.path and source.switch is None:
            buffers.pop(source.name, None)
        # VS Code empties a buffer before it closes it.
        elif not source.path and source.text.strip():
            buffers[source.name] = source

    def inherit() -> None:
        """No editor reports a first save. It shows as a new file with the words of a buffer."""
        for buffer, file in product(list(buffers.values()), documents.open.values()):
            is_new = monotonic() - lately.get(file.source.name, -inf) <= _SAVING
            if file.source.path and is_new and file.source.text.split() == buffer.text.split():
                switch(file, buffer.switch)
                buffers.pop(buffer.name, None)

    session.commands["argls.toggle"] = toggle
    documents.on_file_event.append(heard)
    documents.on_edited.append(edited)


def follow_rename(session: Session, old: Path, new: Path) -> None:
    with suppress(ArglsError, OSError):
        move_switches(old, new)
    # An editor opens the new name before it reports the rename.
    for document in session.documents.open.values():
        source = document.source
        if source.switch is None and (enabled := switch_of(source.path)) is not None:
            session.documents.revise(document, replace(source, switch=enabled))
            session.refresh_views()
