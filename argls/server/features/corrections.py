"""The commands that change a profile. Each answers once the change is safe on disk."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from argls.annotations.actions import Actions, marker_correction
from argls.annotations.corrections import Correction
from argls.annotations.sides import side_correction
from argls.argument.advice import Side
from argls.argument.analysis import FindingCode
from argls.argument.conventions import Convention
from argls.argument.elements import Element
from argls.errors import ArglsError, InputError
from argls.learning.profile import Profile
from argls.server.features.commands import choice_argument, range_argument
from argls.server.features.following import draft_of, follow_documents
from argls.server.session import Command, Session
from argls.server.snapshot import Snapshot
from argls.tagger.cache import DocumentCache
from argls.workspace.sources import Source, analyse

CORRECT, SPLIT, MERGE, LINK = "argls.correct", "argls.split", "argls.merge", "argls.link"
DISMISS, UNDO, ADD_MARKER = "argls.dismiss", "argls.undo", "argls.addMarker"
SET_SIDE = "argls.setSide"

Argument = Mapping[str, Any]
Result = TypeVar("Result")
Maker = Callable[[Actions, Snapshot, Argument], Correction]


class _Desk:
    """Writes on one thread, in the order of the requests, and learns on another."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.writer, self._learner = (
            ThreadPoolExecutor(1, "argls-store"),
            ThreadPoolExecutor(1, "argls-learner"),
        )
        self._queued: set[str] = set()
        self._trouble: str | None = None

    def correcting(self, make: Maker) -> Command:
        async def command(argument: Argument) -> dict[str, str]:
            uri, source = self._source(argument)
            documents, seen = self._session.documents, None
            # The next keystroke may end this version's analysis, but not a correction made on it.
            with suppress(JsonRpcContentModified):
                seen = await self._session.settled(uri)

            def write(profile: Profile) -> dict[str, str]:
                snapshot = seen or self._session.snapshot_of(
                    analyse(lambda: documents.analyzer, uri, source, DocumentCache())
                )
                if snapshot.failure or snapshot.analysis.text != source.text:
                    raise InputError("this document is not analysed, so it cannot be corrected")
                draft = draft_of(source)
                correction = make(Actions(snapshot.analysis, draft.prose), snapshot, argument)
                profile.store.add([(draft, [correction])])
                return {"id": correction.id}

            made = await self._change(write)
            if make is not _comment:
                self._session.tell_corrected(uri)
            return made

        return command

    async def undo(self, argument: Argument) -> dict[str, str | None]:
        uri, source = self._source(argument)
        # Corrections that came before this wait for the same analysis, and so are written first.
        with suppress(JsonRpcContentModified):
            await self._session.settled(uri)
        undone = await self._change(lambda profile: profile.store.undo(draft_of(source)))
        self._session.tell_corrected(uri)
        return {"undone": undone.id if undone else None}

    async def add_marker(self, argument: Argument) -> object:
        element = choice_argument(argument, "element", Element)
        if "phrase" not in argument:
            return await self.correcting(lambda a, s, _: a.marker(*_offsets(s, argument), element))(
                argument
            )
        correction = marker_correction(_phrase(argument), element)
        await self._change(lambda profile: profile.store.add([(None, [correction])]))
        return {"id": correction.id}

    async def remove_marker(self, argument: Argument) -> None:
        await self._change(lambda profile: profile.remove_marker(_phrase(argument)))

    async def list_markers(self, _: Argument) -> list[dict[str, str]]:
        markers = await self._at_desk(lambda profile: profile.store.markers())
        return [{"phrase": marker.phrase, "element": marker.element} for marker in markers]

    def keep_learning(self, _: object = None) -> None:
        """Also notices what another editor or the command line has changed."""
        settings, loop = self._session.editor_settings, asyncio.get_running_loop()
        if not (name := settings.profile) or not settings.learning or name in self._queued:
            return

        def learn() -> None:
            self._queued.discard(name)
            try:
                if self._session.documents.analyzer.learn(name):
                    loop.call_soon_threadsafe(self._session.refresh_all)
                self._trouble = None
            except ArglsError as error:
                if str(error) != self._trouble:
                    loop.call_soon_threadsafe(
                        self._session.show, f"nothing new is learned: {error}"
                    )
                self._trouble = str(error)

        self._queued.add(name)
        self._learner.submit(learn)

    def _source(self, argument: Argument) -> tuple[str, Source]:
        uri = argument.get("uri")
        if not (isinstance(uri, str) and (document := self._session.documents.open.get(uri))):
            raise JsonRpcInvalidParams('"uri" must name an open document.')
        if argument.get("version") not in (None, document.source.version):
            raise JsonRpcContentModified("The text has changed since this fix was offered.")
        return uri, document.source

    async def _at_desk(self, work: Callable[[Profile], Result]) -> Result:
        name, documents = self._session.editor_settings.profile or "", self._session.documents
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(
            self.writer, lambda: work(documents.analyzer.profile(name))
        )

    async def _change(self, work: Callable[[Profile], Result]) -> Result:
        try:
            return await self._at_desk(work)
        finally:
            # Also if the request was cancelled, since the write may have gone through.
            self._session.refresh_all()


def register(session: Session) -> None:
    desk = _Desk(session)
    makers: dict[str, Maker] = {
        CORRECT: _tag,
        SPLIT: lambda actions, snapshot, argument: actions.split(_offsets(snapshot, argument)[0]),
        MERGE: lambda actions, snapshot, argument: actions.merge(*_offsets(snapshot, argument)),
        LINK: _link,
        SET_SIDE: _side,
        "argls.comment": _comment,
        "argls.review": _review,
        DISMISS: lambda actions, snapshot, argument: actions.dismiss(
            *_offsets(snapshot, argument), choice_argument(argument, "code", FindingCode)
        ),
    }
    session.commands |= {name: desk.correcting(make) for name, make in makers.items()}
    session.commands |= {
        UNDO: desk.undo,
        ADD_MARKER: desk.add_marker,
        "argls.removeMarker": desk.remove_marker,
        "argls.listMarkers": desk.list_markers,
    }
    session.on_analysed.append(desk.keep_learning)
    follow_documents(session, desk.writer)


def _offsets(snapshot: Snapshot, argument: Argument, name: str = "range") -> tuple[int, int]:
    where = range_argument(argument, name)
    return snapshot.lines.offset(where.start), snapshot.lines.offset(where.end)


def _is_null(argument: Argument, name: str) -> bool:
    """Neovim 0.11 drops the nulls of a code action, so ours also say `"clear": true`."""
    return argument.get(name) is None and (name in argument or argument.get("clear") is True)


def _phrase(argument: Argument) -> str:
    if not isinstance(phrase := argument.get("phrase"), str):
        raise JsonRpcInvalidParams('"phrase" must be a string.')
    return phrase


def _tag(actions: Actions, snapshot: Snapshot, argument: Argument) -> Correction:
    element = (
        None if _is_null(argument, "element") else choice_argument(argument, "element", Element)
    )
    if not isinstance(thesis := argument.get("thesis") or False, bool):
        raise JsonRpcInvalidParams('"thesis" must be true or false.')
    if snapshot.settings.convention is Convention.STRICT and element is Element.CLAIM:
        # The only claim that this convention knows.
        thesis = True
    return actions.tag(*_offsets(snapshot, argument), element, thesis)


def _side(actions: Actions, snapshot: Snapshot, argument: Argument) -> Correction:
    if (side := argument.get("side")) not in (Side.OWN, Side.OTHER):
        raise JsonRpcInvalidParams('"side" must be own or other.')
    return side_correction(actions, *_offsets(snapshot, argument), other=side == Side.OTHER)


def _link(actions: Actions, snapshot: Snapshot, argument: Argument) -> Correction:
    unlink = _is_null(argument, "target")
    return actions.link(
        _offsets(snapshot, argument)[0],
        None if unlink else _offsets(snapshot, argument, "target")[0],
    )


def _comment(actions: Actions, snapshot: Snapshot, argument: Argument) -> Correction:
    if not isinstance(text := argument.get("text"), str):
        raise JsonRpcInvalidParams('"text" must be a string.')
    return actions.comment(*_offsets(snapshot, argument), text)


def _review(actions: Actions, _: Snapshot, argument: Argument) -> Correction:
    if not isinstance(reviewed := argument.get("reviewed", True), bool):
        raise JsonRpcInvalidParams('"reviewed" must be true or false.')
    return actions.review(reviewed)
