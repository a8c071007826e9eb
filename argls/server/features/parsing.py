"""Parse in depth: the generator's graph for a document or a selection, until the text changes."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pygls.exceptions import JsonRpcContentModified

from argls.argument.graph import Parse
from argls.errors import ArglsError
from argls.server.arguments import Arguments, invalid
from argls.server.jobs import run_job
from argls.server.session import Session
from argls.settings import DeepScheme
from argls.workspace.parsing import fetch_job, parse_job


class _Parsing:
    """One parse runs at a time, since each holds a large model."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._running: dict[str, asyncio.Task[Parse]] = {}
        self._whole: dict[str, DeepScheme] = {}
        """The scheme in which a document's present text was last asked for as a whole."""
        self._fetching: asyncio.Task[Path] | None = None
        self._turn = asyncio.Lock()
        self._trouble: str | None = None

    async def command(self, arguments: Arguments) -> object:
        snapshot = await self._session.snapshot_for(arguments)
        scheme = snapshot.settings.scheme
        if "scheme" in arguments:
            scheme = arguments.choice("scheme", DeepScheme)
        elif scheme is DeepScheme.NONE:
            raise invalid("scheme", "be given, or set in the settings")
        if arguments.get("version") not in (None, snapshot.version):
            raise JsonRpcContentModified("The text has changed since.")
        document = self._session.documents.open[snapshot.uri]
        source, within = document.source, None
        if snapshot.analysis.text != source.text:
            raise ArglsError("this document is not analysed, so it cannot be parsed")
        if scheme is DeepScheme.NONE:
            self._give_up(snapshot.uri)
            self.give_way(snapshot.uri)
            return None
        if "range" in arguments and (where := arguments.range()).start != where.end:
            within = snapshot.lines.offsets(where)
        try:
            parse = await self._start(snapshot.uri, scheme, within)
        except asyncio.CancelledError:
            if document.source.text != source.text:
                raise JsonRpcContentModified("The text has changed since.") from None
            if (request := asyncio.current_task()) and request.cancelling():
                self._give_up(snapshot.uri)
            raise
        spans, relations = len(parse.spans), len(parse.relations)
        return {"spans": spans, "relations": relations, "windows": parse.windows}

    def saved(self, uri: str) -> None:
        document = self._session.documents.open[uri]
        scheme, latest = document.source.settings.scheme, document.latest
        wanted = scheme is not DeepScheme.NONE and latest and latest.worth_parsing
        if wanted and self._whole.get(uri) is not scheme:
            self._start(uri, scheme, None).add_done_callback(self._show_failure_once)

    def stop(self, uri: str) -> None:
        self._whole.pop(uri, None)
        if task := self._running.pop(uri, None):
            task.cancel()

    def give_way(self, uri: str) -> None:
        """A correction is about the tagger's spans, which a parse would hide."""
        self.stop(uri)
        if (document := self._session.documents.open.get(uri)) and document.source.parse:
            self._show(uri, None)

    def _give_up(self, uri: str) -> None:
        """The user no longer wants the parse, and so not the download for it either."""
        self.stop(uri)
        if self._fetching and not self._running:
            self._fetching.cancel()

    def _start(
        self, uri: str, scheme: DeepScheme, within: tuple[int, int] | None
    ) -> asyncio.Task[Parse]:
        self.stop(uri)
        if not within:
            self._whole[uri] = scheme
        task = self._running[uri] = asyncio.create_task(self._parse(uri, scheme, within))
        task.add_done_callback(lambda _: self._running.get(uri) is task and self._running.pop(uri))
        return task

    async def _parse(self, uri: str, scheme: DeepScheme, within: tuple[int, int] | None) -> Parse:
        source = self._session.documents.open[uri].source
        if not (fetching := self._fetching) or (fetching.done() and _failed(fetching)):
            fetching = self._fetching = asyncio.create_task(run_job(self._session, fetch_job()))
        # An edit ends the parse, but not a download of a gigabyte.
        base = await asyncio.shield(fetching)
        async with self._turn:
            parse = await run_job(self._session, parse_job(base, source, scheme, within))
        self._show(uri, parse)
        return parse

    def _show(self, uri: str, parse: Parse | None) -> None:
        document = self._session.documents.open[uri]
        self._session.documents.revise(document, replace(document.source, parse=parse))
        self._session.refresh_views()

    def _show_failure_once(self, task: asyncio.Task[Parse]) -> None:
        with suppress(asyncio.CancelledError):
            trouble = task.exception() and str(task.exception())
            if trouble and trouble != self._trouble:
                self._session.show(f"it was not parsed in depth: {trouble}")
            self._trouble = trouble or None


def _failed(task: asyncio.Task[Path]) -> bool:
    return task.cancelled() or task.exception() is not None


def register(session: Session) -> None:
    parsing = _Parsing(session)
    session.commands["argls.parse"] = parsing.command
    session.on_corrected.append(parsing.give_way)
    session.documents.on_saved.append(parsing.saved)
    session.documents.on_edited.append(parsing.stop)
    session.documents.on_closed.append(parsing.stop)
