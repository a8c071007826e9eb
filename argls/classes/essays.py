"""The essays of one run, each with its settings, and how a worker tags one."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from argls import __version__
from argls.annotations.register import KnownDraft
from argls.argument.analysis import Analysis
from argls.classes.sifting import sift
from argls.classes.workers import in_workers, time_limit
from argls.devices import Device, Task
from argls.errors import InputError, Warn
from argls.extras import lacking
from argls.parallel import Result, core_count
from argls.prose import SUFFIXES, Syntax
from argls.settings import Settings, layered_settings
from argls.submissions.extraction import Extract, extract
from argls.submissions.finding import Skipped, Submission, find

if TYPE_CHECKING:
    from argls.analyzer import Analyzer

_ESSAYS_A_CORE_FOR_A_GPU = 600
"""About a minute of work. For less, starting torch and CUDA would cost much of what it saves."""


@dataclass(frozen=True)
class Choices:
    """What the user has asked for, over each folder's `argls.toml`."""

    profile: str | None = "default"
    learning: bool = True
    device: Device = Device.AUTO
    force: bool = False
    syntax: Syntax | None = None
    editor: Sequence[object] = ()
    """The tables of settings that an editor has sent."""

    def settings_in(self, folder: Path, warn: Warn) -> Settings:
        settings = layered_settings(Path(os.path.abspath(folder)), self.editor, warn)
        return replace(settings, profile=self.profile, learning=self.learning, device=self.device)

    def for_count(self, essays: int) -> "Choices":
        if self.device is not Device.AUTO:
            return replace(self, device=self.device.resolved(Task.TAGGING))
        if essays <= _ESSAYS_A_CORE_FOR_A_GPU * core_count() or lacking("gpu"):
            return replace(self, device=Device.CPU)
        # Looking for a GPU imports torch, whose 200 MB would stay in this process to the end.
        (found,) = in_workers(self.device.resolved, [Task.TAGGING])
        return replace(self, device=found if isinstance(found, Device) else Device.CPU)


@dataclass(frozen=True)
class Essay:
    submission: Submission
    settings: Settings
    piped: bytes | None = None
    """What came on standard input, if that is the essay."""
    class_id: str = ""
    student: str = ""
    draft: KnownDraft | None = None
    """These three are set once it is enrolled in a class."""

    def __str__(self) -> str:
        return "-" if self.piped is not None else str(self.submission.path)

    @property
    def is_plain(self) -> bool:
        """It is text, and no document such as a .docx, whose reader might crash."""
        return self.submission.name.suffix.lower() in SUFFIXES

    def read(self, syntax: Syntax | None = None) -> Extract:
        with time_limit():
            piped = self.piped
            read = self.submission.read() if piped is None else extract(PurePath("-.md"), piped)
        return read._replace(syntax=syntax or read.syntax)

    def tag(
        self, choices: Choices, read: Extract | None = None, *, disk_cache: bool = True
    ) -> tuple[Extract, Analysis]:
        """`read` is the text of an earlier draft, whose file is gone."""
        read = read or self.read(choices.syntax)
        return read, _analyzer(disk_cache).analyze(
            read.text,
            read.syntax,
            settings=replace(self.settings, device=choices.device),
            path=None if self.piped is not None else self.submission.path,
            force=choices.force,
            unread=read.unread,
            has_footnotes=read.has_footnotes,
        )


@dataclass
class Gathered:
    essays: list[Essay] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    receipts: dict[PurePath, tuple[str, str]] = field(default_factory=dict)
    """The name and the user name that each of Blackboard's receipts states."""


def gather(root: Path, choices: Choices, warn: Warn, apart: Collection[Path] = ()) -> Gathered:
    """Each essay takes the settings of its own folder."""
    return _gather(root, apart, cache(lambda folder: choices.settings_in(folder, warn)))


def gather_class(root: Path, choices: Choices, warn: Warn, apart: Collection[Path]) -> Gathered:
    """One `argls.toml` holds for a class, and not one that came in a student's own folder."""
    if not os.path.exists(root):
        raise InputError(f"{root}: no such file or directory")
    settings = class_settings(root, choices, warn)
    return _gather(root, apart, lambda folder: settings)


def class_settings(root: Path, choices: Choices, warn: Warn) -> Settings:
    return choices.settings_in(root if root.is_dir() else root.parent, warn)


def safely(
    work: Callable[[Essay], Result], essays: Sequence[Essay]
) -> Iterator[Result | InputError]:
    """Light work on each essay, in order. Only those that are not plain need worker processes."""
    with closing(in_workers(work, [essay for essay in essays if not essay.is_plain])) as apart:
        for essay in essays:
            try:
                yield work(essay) if essay.is_plain else next(apart)
            except InputError as error:
                yield error


def origin_of(settings: Settings, *, disk_cache: bool = True) -> str:
    """Which program, model and profile made the labels, and when."""
    model, adapted = _analyzer(disk_cache).model_for(settings)
    learned = "" if settings.learning else ", learning off"
    kind = "adapted model" if adapted else "model"
    return (
        f"argls {__version__} on {date.today()}, with the {kind} "
        f"{model[:12]} and the profile {settings.profile}{learned}"
    )


def _gather(
    root: Path, apart: Collection[Path], settings_in: Callable[[Path], Settings]
) -> Gathered:
    submissions, skipped, receipts = sift(root, list(find(root, apart)))
    essays = [Essay(s, settings_in((s.archive or s.path).parent)) for s in submissions]
    return Gathered(essays, skipped, receipts)


@cache
def _analyzer(disk_cache: bool) -> "Analyzer":
    from argls.analyzer import Analyzer

    return Analyzer(disk_cache=disk_cache)
