"""Tags a class's closed essays again once their settings, or what was learned, have changed."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from argls.errors import ArglsError
from argls.server.session import Session
from argls.server.snapshot import Snapshot
from argls.settings import Settings
from argls.submissions.finding import Submission
from argls.tagger.cache import DocumentCache
from argls.tagger.protocol import Tagger
from argls.workspace.sources import Source

Learned = Tagger | None
"""The profile's tagger, which is equal to the last one until something new is learned."""

_MOST_REMEMBERED = 500_000
"""Characters whose features are kept, at about 50 bytes each. The rest are encoded every time."""


@dataclass
class _Essay:
    path: Path
    basis: tuple[Settings, Learned] | None
    """What its entry was made with. None if it was made from an editor's text."""
    cache: DocumentCache | None = None


class ClosedEssays:
    def __init__(
        self,
        session: Session,
        is_open: Callable[[Path], bool],
        on_analysed: Callable[[Snapshot], None],
    ) -> None:
        self._session, self._is_open, self._on_analysed = session, is_open, on_analysed
        self._essays: dict[str, _Essay] = {}
        self._remembered = 0
        self._due = False
        self._task: asyncio.Task[None] | None = None

    async def learned(self) -> Learned:
        """Catches up with the profile, which nothing else does while no document is open."""
        settings, loop = self._session.editor_settings, asyncio.get_running_loop()

        def learn() -> Learned:
            with suppress(ArglsError):
                if settings.profile and settings.learning:
                    analyzer = self._session.documents.analyzer
                    if analyzer.learn(settings.profile):
                        loop.call_soon_threadsafe(self._session.refresh_all)
                    return analyzer.tagger_for(settings)
            return None

        return await asyncio.to_thread(learn)

    def watch(self, paths: Iterable[Path], settings: Settings, learned: Learned) -> None:
        """Starts over, with essays that have just been tagged in this way."""
        if self._task:
            self._task.cancel()
        self._essays = {path.as_uri(): _Essay(path, (settings, learned)) for path in paths}
        self._remembered, self._task = 0, None

    def taken_over(self, uri: str) -> None:
        """An editor has the essay, and may close it without saving."""
        self._essays[uri].basis = None

    def check(self, _: object = None) -> None:
        self._due = True
        if self._essays and (not self._task or self._task.done()):
            self._task = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        while self._due:
            await self._session.documents.lull()
            self._due = False
            learned = await self.learned()
            settings: dict[Path, Settings] = {}
            for uri, essay in self._essays.items():
                if self._due:
                    break
                if (folder := essay.path.parent) not in settings:
                    settings[folder] = self._session.settings_for(essay.path)
                basis = settings[folder], learned
                if essay.basis != basis and not self._is_open(essay.path):
                    essay.basis = basis
                    # One that can no longer be read keeps its entry until the class is reopened.
                    with suppress(ArglsError):
                        await self._tag(uri, essay, settings[folder])

    async def _tag(self, uri: str, essay: _Essay, settings: Settings) -> None:
        text, syntax, *_ = await asyncio.to_thread(Submission(essay.path, essay.path).read)
        if not essay.cache and self._remembered + len(text) <= _MOST_REMEMBERED:
            essay.cache, self._remembered = DocumentCache(), self._remembered + len(text)
        source = Source(0, text, syntax, essay.path, settings)
        analysed = await self._session.documents.in_a_lull(
            uri, source, essay.cache or DocumentCache()
        )
        # If it was opened meanwhile, the editor's text counts.
        if not analysed.failure and not self._is_open(essay.path):
            self._on_analysed(self._session.snapshot_of(analysed))
