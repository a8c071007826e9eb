"""Keeps annotations with their documents as the editor opens, saves, closes and renames them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress

from lsprotocol import types

from argls.annotations import following
from argls.annotations.identity import Draft
from argls.annotations.paths import close_buffer
from argls.annotations.store import Store
from argls.errors import ArglsError
from argls.learning.profile import Profile
from argls.server.arguments import local_path
from argls.server.features.switches import follow_rename
from argls.server.session import Session
from argls.workspace.sources import Source

_ANY_FILE = types.FileOperationRegistrationOptions(
    [types.FileOperationFilter(types.FileOperationPattern("**/*"), scheme="file")]
)


def follow_documents(session: Session, writer: Executor) -> None:
    """`writer` also writes the corrections, so that all is done in the order of the messages."""
    documents = session.documents

    def submit(work: Callable[[], bool]) -> None:
        loop = asyncio.get_running_loop()

        def write() -> None:
            # Any fault here is met again, and shown, by the analysis or the next correction.
            with suppress(ArglsError):
                if work():
                    loop.call_soon_threadsafe(session.refresh_all)

        writer.submit(write)

    def follow(event: Callable[[Store, Draft], bool], source: Source) -> None:
        name = source.settings.profile
        submit(lambda: event(Profile(name or "").store, source.draft()))

    def opened_or_closed(source: Source) -> None:
        if source.path:
            follow(following.opened, source)
            return
        close_buffer(source.name)
        follow(following.discarded, source)
        # Save As opens the file before it closes the buffer.
        for other in (document.source for document in documents.open.values()):
            if other.path and other.text.split() == source.text.split():
                follow(following.opened, other)

    def renamed(params: types.RenameFilesParams) -> None:
        paths = [(local_path(file.old_uri), local_path(file.new_uri)) for file in params.files]
        moves = [(old, new) for old, new in paths if old and new]
        for old, new in moves:
            follow_rename(session, old, new)
        submit(lambda: following.renamed([profile.store for profile in Profile.all()], moves))

    documents.on_file_event.append(opened_or_closed)
    documents.on_saved.append(lambda uri: follow(following.saved, documents.open[uri].source))
    session.on(types.WORKSPACE_DID_RENAME_FILES, renamed, _ANY_FILE)
