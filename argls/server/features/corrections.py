"""The commands that change a profile. Each answers once the change is safe on disk."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from pygls.exceptions import JsonRpcContentModified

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
from argls.server.arguments import Arguments, invalid
from argls.server.features.following import follow_documents
from argls.server.session import Session
from argls.server.snapshot import Snapshot
from argls.tagger.cache import DocumentCache
from argls.workspace.sources import Source, analyse

CORRECT, SPLIT, MERGE, LINK = "argls.correct", "argls.split", "argls.merge", "argls.link"
DISMISS, UNDO, ADD_MARKER = "argls.dismiss", "argls.undo", "argls.addMarker"
SET_SIDE, COMMENT, REVIEW = "argls.setSide", "argls.comment", "argls.review"
_MOST_PLACES = 4

Result = TypeVar("Result")
Maker = Callable[[Actions, Snapshot, Arguments], Correction]


class _Writer:
    """Writes on one thread, in the order of the requests."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.thread = ThreadPoolExecutor(1, "argls-store")

    async def correct(self, make: Maker, arguments: Arguments) -> dict[str, str]:
        return {"id": (await self._store(make, arguments)).id}

    async def undo(self, arguments: Arguments) -> dict[str, str | None]:
        uri, source = self._source(arguments)
        # Corrections that came before this wait for the same analysis, and so are written first.
        with suppress(JsonRpcContentModified):
            await self._session.settled(uri)
        undone = await self._change(lambda profile: profile.store.undo(source.draft()))
        self._session.notify_corrected(uri)
        if not undone:
            return {"undone": None}
        message = f"Took back {described(undone, source.settings)}."
        self._session.inform(message)
        return {"undone": undone.id, "message": message}

    async def add_marker(self, arguments: Arguments) -> object:
        element = arguments.choice("element", Element)
        if "phrase" in arguments:
            correction = marker_correction(arguments.text("phrase"), element)
            await self._change(lambda profile: profile.store.add([(None, [correction])]))
        else:
            correction = await self._store(_marker, arguments)
        sources = [document.source for document in self._session.documents.open.values()]
        phrase, name = correction.input, self._session.editor_settings.name_of(element)
        where = await self._with_profile(lambda _: _matches_in(sources, phrase, element))
        self._session.inform(f"\u201c{phrase}\u201d is now a marker for {name}. {where}")
        return {"id": correction.id}

    async def remove_marker(self, arguments: Arguments) -> None:
        await self._change(lambda profile: profile.remove_marker(arguments.text("phrase")))

    async def list_markers(self, _: Arguments) -> list[dict[str, str]]:
        markers = await self._with_profile(lambda profile: profile.store.markers())
        return [{"phrase": marker.phrase, "element": marker.element} for marker in markers]

    async def _store(self, make: Maker, arguments: Arguments) -> Correction:
        uri, source = self._source(arguments)
        documents, seen = self._session.documents, None
        # The next keystroke may end this version's analysis, but not a correction made on it.
        with suppress(JsonRpcContentModified):
            seen = await self._session.settled(uri)

        def write(profile: Profile) -> Correction:
            snapshot = seen or self._session.snapshot_of(
                analyse(lambda: documents.analyzer, uri, source, DocumentCache())
            )
            if snapshot.failure or snapshot.analysis.text != source.text:
                raise InputError("this document is not analysed, so it cannot be corrected")
            draft = source.draft()
            correction = make(Actions(snapshot.analysis, draft.prose), snapshot, arguments)
            profile.store.add([(draft, [correction])])
            return correction

        correction = await self._change(write)
        if make is not _comment:
            self._session.notify_corrected(uri)
        return correction

    def _source(self, arguments: Arguments) -> tuple[str, Source]:
        document = self._session.document_for(arguments)
        arguments.require_version(document.source.version)
        return document.uri, document.source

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
        SPLIT: lambda actions, seen, arguments: actions.split(arguments.offsets(seen.lines)[0]),
        MERGE: lambda actions, seen, arguments: actions.merge(*arguments.offsets(seen.lines)),
        LINK: _link,
        SET_SIDE: _side,
        COMMENT: _comment,
        REVIEW: lambda actions, _, arguments: actions.review(arguments.flag("reviewed", True)),
        DISMISS: _dismissal,
    }
    session.commands |= {name: partial(writer.correct, make) for name, make in makers.items()}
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
            places += [
                f"paragraph {number} of {source.path.name if source.path else 'an unsaved text'}"
                for number, paragraph in enumerate(source.draft().prose.paragraphs, 1)
                if any(lexicon.find(paragraph.words[a:b]) for a, b in paragraph.wording.sentences())
            ]
    if not places:
        return "No open document has these words."
    more = f", and in {len(places) - _MOST_PLACES} more" if len(places) > _MOST_PLACES else ""
    return f"It matches in {', '.join(places[:_MOST_PLACES])}{more}."


def _tag(actions: Actions, seen: Snapshot, arguments: Arguments) -> Correction:
    element = None if arguments.is_null("element") else arguments.choice("element", Element)
    # The strict convention knows no other claim than the thesis.
    strict = seen.settings.convention is Convention.STRICT and element is Element.CLAIM
    thesis = arguments.flag("thesis", False) or strict
    return actions.tag(*arguments.offsets(seen.lines), element, thesis)


def _side(actions: Actions, seen: Snapshot, arguments: Arguments) -> Correction:
    if (side := arguments.get("side")) not in (Side.OWN, Side.OTHER):
        raise invalid("side", "be own or other")
    return side_correction(actions, *arguments.offsets(seen.lines), other=side == Side.OTHER)


def _link(actions: Actions, seen: Snapshot, arguments: Arguments) -> Correction:
    target = None if arguments.is_null("target") else arguments.offsets(seen.lines, "target")[0]
    return actions.link(arguments.offsets(seen.lines)[0], target)


def _comment(actions: Actions, seen: Snapshot, arguments: Arguments) -> Correction:
    return actions.comment(*arguments.offsets(seen.lines), arguments.text("text"))


def _dismissal(actions: Actions, seen: Snapshot, arguments: Arguments) -> Correction:
    return actions.dismiss(*arguments.offsets(seen.lines), arguments.choice("code", FindingCode))


def _marker(actions: Actions, seen: Snapshot, arguments: Arguments) -> Correction:
    return actions.marker(*arguments.offsets(seen.lines), arguments.choice("element", Element))
