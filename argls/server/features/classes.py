"""A teacher's class: its essays, what to review next, its report, and the copies to hand back."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from argls.annotations.paths import key_of
from argls.classes.essays import Choices
from argls.errors import ArglsError
from argls.reports.records import standing_of
from argls.server.arguments import Arguments, folder_of, invalid, local_path
from argls.server.closed_essays import ClosedEssays
from argls.server.jobs import run_job
from argls.server.positions import LineIndex
from argls.server.session import Session
from argls.server.snapshot import Snapshot
from argls.submissions import WORKSPACE
from argls.workspace.jobs import Job, JobKind, OnNote, OnProgress, Result

if TYPE_CHECKING:
    from argls.classes.reviewing import ClassFolder

DID_CHANGE_CLASS = "argls/didChangeClass"
Entry = dict[str, Any]


class _Class:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._folder: Path | None = None
        self._essays: dict[bytes, Entry] = {}
        self._skipped: list[Entry] = []
        self._unplaced: list[Entry] = []
        self._visited: set[tuple[str, str]] = set()
        self._running = asyncio.Lock()
        self.closed = ClosedEssays(session, self._is_open, self._update)

    async def open(self, arguments: Arguments) -> object:
        from argls.classes.reviewing import IMPORTS

        work = self._work_on(folder_of(arguments.get("folder"), "folder"))
        settings = self._session.settings_for(work.workspace / IMPORTS / "any.md")
        opening = self._job("Opening the class", work.open)
        found, learned = await asyncio.gather(opening, self.closed.learned())
        self.closed.watch([essay["path"] for essay in found["essays"]], settings, learned)
        self._folder, self._essays, self._visited = work.folder, {}, set()
        self._skipped, self._unplaced = found["skipped"], found["unplaced"]
        for essay in found["essays"]:
            key, text = key_of(essay.pop("path")), essay.pop("text")
            self._essays[key] = _with_ranges(essay, LineIndex(text, self._session.encoding))
        # An open essay may have unsaved edits, and has only now been tied to its original.
        self._session.refresh_all()
        return await self.listing(arguments)

    async def listing(self, _: Arguments) -> object:
        return self._folder and {
            "folder": self._folder.as_uri(),
            "essays": list(self._essays.values()),
            "skipped": self._skipped,
            "unplaced": self._unplaced,
        }

    def analysed(self, snapshot: Snapshot) -> None:
        if self._essays and (entry := self._essays.get(_key_of_uri(snapshot.uri))):
            self.closed.taken_over(entry["uri"])
            self._update(snapshot)

    async def next_to_review(self, arguments: Arguments) -> object:
        """The least sure span not yet visited: of the current essay first, then of any."""
        self._open_folder()
        current = self._essays.get(_key_of_uri(uri := arguments.get("uri")))
        if current and (snapshot := await self._session.newest(str(uri))):
            self.analysed(snapshot)
        top = {"range": LineIndex("", "").plain_range(0, 0), "confidence": 1, "excerpt": ""}
        places = [
            (essay, doubt)
            for essay in self._essays.values()
            if not essay["reviewed"]
            for doubt in essay["doubts"] or [top]
        ]
        fresh = [(e, d) for e, d in places if (e["uri"], d["excerpt"]) not in self._visited]
        if not (fresh := [(e, d) for e, d in fresh if d is not top or e is not current]):
            # All have been visited, so the round starts again, in another essay if there is one.
            fresh, self._visited = [p for p in places if p[0] is not current] or places, set()
        if not fresh:
            return None
        essay, doubt = min(fresh, key=lambda p: (p[0] is not current, p[1]["confidence"]))
        self._visited.add((essay["uri"], doubt["excerpt"]))
        return {"uri": essay["uri"], "range": doubt["range"]}

    async def report(self, arguments: Arguments) -> object:
        work, earlier = self._work_on(self._open_folder()), arguments.get("earlier") or []
        if not isinstance(earlier, list):
            raise invalid("earlier", "be a list of folders")
        folders = [folder_of(uri, "earlier") for uri in earlier]
        return await self._job("Writing the class report", partial(work.report, folders))

    async def hand_back(self, _: Arguments) -> object:
        work = self._work_on(self._open_folder())
        return await self._job("Writing the copies to hand back", work.hand_back)

    def _update(self, snapshot: Snapshot) -> None:
        if entry := self._essays.get(_key_of_uri(snapshot.uri)):
            now = _with_ranges(standing_of(snapshot.analysis, snapshot.settings), snapshot.lines)
            if entry != entry | now:
                entry |= now
                self._session.protocol.notify(DID_CHANGE_CLASS, entry)

    def _is_open(self, path: Path) -> bool:
        return key_of(path) in map(_key_of_uri, self._session.documents.open)

    def _open_folder(self) -> Path:
        if not self._folder:
            raise ArglsError("open a class folder first")
        return self._folder

    def _work_on(self, folder: Path) -> "ClassFolder":
        """Its workspace is inside a folder, or beside an archive."""
        from argls.classes.reviewing import ClassFolder

        own, tables = self._session.editor_settings, self._session.editor_tables
        choices = Choices(own.profile or "", own.learning, own.device, editor=tables)
        beside = folder.parent / WORKSPACE / folder.stem
        return ClassFolder(folder, folder / WORKSPACE if folder.is_dir() else beside, choices)

    async def _job(self, title: str, work: Callable[[OnNote, OnProgress], Result]) -> Result:
        async with self._running:
            return await run_job(self._session, Job(JobKind.CLASS, title, work))


def register(session: Session) -> None:
    opened = _Class(session)
    session.on_analysed.append(opened.analysed)
    session.documents.on_closed.append(opened.closed.check)
    session.on_revised.append(opened.closed.check)
    session.commands |= {
        "argls.openClass": opened.open,
        "argls.listClass": opened.listing,
        "argls.nextToReview": opened.next_to_review,
        "argls.report": opened.report,
        "argls.handBack": opened.hand_back,
    }


def _key_of_uri(uri: object) -> bytes:
    """Clients spell one file's URI in different ways."""
    return key_of(path) if (path := local_path(uri)) else b""


def _with_ranges(standing: Entry, lines: LineIndex) -> Entry:
    for doubt in standing["doubts"]:
        doubt["range"] = lines.plain_range(doubt.pop("start"), doubt.pop("end"))
    return standing
