"""The commands that change a profile. Each answers once the change is safe on disk."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams

from argls.annotations.actions import Actions, marker_correction
from argls.annotations.corrections import Correction
from argls.annotations.phrases import described
from argls.annotations.sides import side_correction
from argls.argument.advice import Side
from argls.argument.analysis import FindingCode
from argls.argument.conventions import Convention
from argls.argument.elements import Element
from argls.errors import InputError
from argls.learning.profile import Profile
from argls.markers.lexicon import PERSONAL, Entry, Lexicon
from argls.prose import read_prose
from argls.prose.files import check_size
from argls.server.features.commands import choice_argument, range_argument
from argls.server.features.following import draft_of, follow_documents
from argls.server.session import Command, Session
from argls.server.snapshot import Snapshot
from argls.tagger.cache import DocumentCache
from argls.workspace.sources import Source, analyse

CORRECT, SPLIT, MERGE, LINK = "argls.correct", "argls.split", "argls.merge", "argls.link"
DISMISS, UNDO, ADD_MARKER = "argls.dismiss", "argls.undo", "argls.addMarker"
SET_SIDE = "argls.setSide"
_MOST_PLACES = 4

Argument = Mapping[str, Any]
Result = TypeVar("Result")
Maker = Callable[[Actions, Snapshot, Argument], Correction]


class _Writer:
    """Writes on one thread, in the order of the requests."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.thread = ThreadPoolExecutor(1, "argls-store")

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
                self._session.notify_corrected(uri)
            return made

        return command

    async def undo(self, argument: Argument) -> dict[str, str | None]:
        uri, source = self._source(argument)
        # Corrections that came before this wait for the same analysis, and so are written first.
        with suppress(JsonRpcContentModified):
            await self._session.settled(uri)
        undone = await self._change(lambda profile: profile.store.undo(draft_of(source)))
        self._session.notify_corrected(uri)
        if not undone:
            return {"undone": None}
        message = f"Took back {described(undone, source.settings)}."
        self._session.show(message, types.MessageType.Info)
        return {"undone": undone.id, "message": message}

    async def add_marker(self, argument: Argument) -> object:
        element = choice_argument(argument, "element", Element)
        if "phrase" in argument:
            correction = marker_correction(_phrase(argument), element)
            await self._change(lambda profile: profile.store.add([(None, [correction])]))
        else:
            made: list[Correction] = []

            def make(actions: Actions, snapshot: Snapshot, _: Argument) -> Correction:
                made.append(actions.marker(*_offsets(snapshot, argument), element))
                return made[0]

            await self.correcting(make)(argument)
            correction = made[0]
        await self._show_matches(correction.input, element)
        return {"id": correction.id}

    async def _show_matches(self, phrase: str, element: Element) -> None:
        sources = [document.source for document in self._session.documents.open.values()]
        name = self._session.editor_settings.name_of(element)
        where = await self._with_profile(lambda _: _matches_in(sources, phrase, element))
        message = f"\u201c{phrase}\u201d is now a marker for {name}. {where}"
        self._session.show(message, types.MessageType.Info)

    async def remove_marker(self, argument: Argument) -> None:
        await self._change(lambda profile: profile.remove_marker(_phrase(argument)))

    async def list_markers(self, _: Argument) -> list[dict[str, str]]:
        markers = await self._with_profile(lambda profile: profile.store.markers())
        return [{"phrase": marker.phrase, "element": marker.element} for marker in markers]

    def _source(self, argument: Argument) -> tuple[str, Source]:
        uri = argument.get("uri")
        if not (isinstance(uri, str) and (document := self._session.documents.open.get(uri))):
            raise JsonRpcInvalidParams('"uri" must name an open document.')
        if argument.get("version") not in (None, document.source.version):
            raise JsonRpcContentModified("The text has changed since this fix was offered.")
        return uri, document.source

    async def _with_profile(self, work: Callable[[Profile], Result]) -> Result:
        name, documents = self._session.editor_settings.profile or "", self._session.documents
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(
            self.thread, lambda: work(documents.analyzer.profile(name))
        )

    async def _change(self, work: Callable[[Profile], Result]) -> Result:
        try:
            return await self._with_profile(work)
        finally:
            # Also if the request was cancelled, since the write may have gone through.
            self._session.refresh_all()


def register(session: Session) -> None:
    writer = _Writer(session)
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
    session.commands |= {name: writer.correcting(make) for name, make in makers.items()}
    session.commands |= {
        UNDO: writer.undo,
        ADD_MARKER: writer.add_marker,
        "argls.removeMarker": writer.remove_marker,
        "argls.listMarkers": writer.list_markers,
    }
    follow_documents(session, writer.thread)


def _matches_in(sources: Sequence[Source], phrase: str, element: Element) -> str:
    lexicon, places = Lexicon([Entry(phrase, element, PERSONAL)]), []
    for source in sources:
        with suppress(InputError):
            check_size(source.text)
            paragraphs = read_prose(source.text, source.syntax).paragraphs
            places += [
                f"paragraph {number} of {source.path.name if source.path else 'an unsaved text'}"
                for number, paragraph in enumerate(paragraphs, 1)
                if any(lexicon.find(paragraph.words[a:b]) for a, b in paragraph.wording.sentences())
            ]
    if not places:
        return "No open document has these words."
    more = f", and in {len(places) - _MOST_PLACES} more" if len(places) > _MOST_PLACES else ""
    return f"It matches in {', '.join(places[:_MOST_PLACES])}{more}."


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
