"""The Python API: from a text, through its profile and the tagger, to its analysis."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from os import PathLike
from pathlib import Path, PurePath

from argls.advising import advised, structure_of
from argls.annotations.corrections import Correction
from argls.annotations.identity import Draft, is_handed_in, is_in_a_class
from argls.annotations.placing import Anchored
from argls.argument.advice import Place
from argls.argument.analysis import Analysis, Quiet
from argls.argument.conventions import in_convention
from argls.assembly import annotated, assemble
from argls.devices import Device, Task
from argls.errors import ModelError, StoreError
from argls.extras import require_extra
from argls.learning.profile import Profile
from argls.prose import Syntax
from argls.settings import DEFAULT_EXCLUDE, Settings
from argls.submissions.finding import Submission
from argls.tagger.cache import DocumentCache
from argls.tagger.encoding import Accelerator
from argls.tagger.model import SHIPPED, Model
from argls.tagger.model_tagger import ModelTagger
from argls.tagger.protocol import Request, Tagger
from argls.unread import Unread

_SWITCH = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


class Analyzer:
    """Holds a loaded model. Several threads may use one analyzer at once."""

    def __init__(
        self,
        model: str | PathLike[str] = SHIPPED,
        *,
        wait_for_learning: bool = True,
        disk_cache: bool = False,
        threads: int = 1,
        gpu: str = "cuda",
    ) -> None:
        """Without `wait_for_learning`, what was last learned is used until `learn` is called.

        With `disk_cache`, the encoder's output is also cached on disk. `threads` share the work
        on one text. `gpu` is torch's name for the device that the setting `cuda` stands for.
        """
        self.tagger = load_tagger(Path(model), disk_cache=disk_cache, threads=threads, gpu=gpu)
        self._waits = wait_for_learning
        self._profiles: dict[str, Profile] = {}

    def profile(self, name: str) -> Profile:
        return self._profiles.get(name) or self._profiles.setdefault(name, Profile(name))

    def learn(self, name: str) -> bool:
        """Catches up with a profile's corrections, and says whether they had changed."""
        profile = self.profile(name)
        return profile.last_state(self.tagger) is not profile.state(self.tagger)

    def tagger_for(self, settings: Settings) -> Tagger:
        """The model, with all that the profile of these settings has taught it."""
        if not (settings.profile and settings.learning):
            return self.tagger
        profile = self.profile(settings.profile)
        last = None if self._waits else profile.last_state(self.tagger)
        return (last or profile.state(self.tagger)).tagger

    def model_for(self, settings: Settings) -> tuple[str, bool]:
        """The hash of the model that these settings lead to, and whether it is an adapted one."""
        identity = self._taught(settings, None)[1].identity
        return identity, identity != self.tagger.identity

    def analyze_file(
        self, path: str | PathLike[str], *, settings: Settings | None = None, force: bool = False
    ) -> Analysis:
        path = Path(path)
        read = Submission(path, path).read()
        return self.analyze(
            read.text,
            read.syntax,
            settings=settings,
            path=path,
            force=force,
            unread=read.unread,
            has_footnotes=read.has_footnotes,
        )

    def analyze(
        self,
        text: str,
        syntax: Syntax | str = Syntax.PLAIN,
        *,
        settings: Settings | None = None,
        path: PurePath | None = None,
        force: bool = False,
        any_genre: bool = False,
        unread: Sequence[Unread] = (),
        has_footnotes: bool = False,
        cache: DocumentCache | None = None,
        check_cancelled: Callable[[], None] = lambda: None,
        focus: Place | None = None,
    ) -> Analysis:
        """Analyses a text.

        `path` is matched against `include` and `exclude`. `force` tags even what is excluded or
        does not look like an argument. With the same `cache` for each version of a document,
        only changed paragraphs are encoded again. `check_cancelled` may raise, to abandon the
        work. With a `focus`, only the sections around those offsets are tagged, provisionally,
        and nothing is found. `unread` and `has_footnotes` say what the text's own file held
        besides. `any_genre` is like `force`, but respects exclusions and the front matter.
        """
        settings = settings or Settings()
        draft = Draft(Path(path) if path else None, Syntax(syntax), text)
        prose = draft.prose
        has_footnotes = has_footnotes or prose.has_footnotes
        prose = replace(prose, unread=(*unread, *prose.unread), has_footnotes=has_footnotes)
        switch = True if force else _SWITCH.get(prose.front_matter.get("argls", "").lower())
        if switch is False:
            return Analysis(text, quiet=Quiet.SWITCHED_OFF)
        corrections, tagger, warning = self._taught(settings, draft)
        anchored = Anchored(prose, corrections, text)
        included = path is not None and settings.includes(path)
        wanted = bool(switch or anchored.asks_for_labels or included)
        if not wanted and _is_excluded(draft, settings):
            return annotated(Analysis(text, quiet=Quiet.EXCLUDED), anchored)
        if not prose.paragraphs:
            return annotated(Analysis(text, quiet=Quiet.EMPTY, unread=prose.unread), anchored)

        request = Request(
            prose,
            force=wanted or any_genre,
            thesis=anchored.thesis,
            focus=focus and prose.words_within(*focus),
            device=settings.device,
            cache=cache or DocumentCache(),
            check_cancelled=check_cancelled,
        )
        tagging = tagger.tag(request)
        if tagging.quiet:
            quiet = Analysis(text, quiet=tagging.quiet, warning=warning, unread=prose.unread)
            return annotated(quiet, anchored)
        tagging = replace(tagging, warning=warning or tagging.warning)
        analysis = assemble(text, prose, tagging, anchored)
        if not focus:
            structure = structure_of(analysis, prose, tagging, anchored, settings.assignment)
            structure = replace(structure, handed_in=is_handed_in(draft))
            analysis = advised(structure, settings.findings)
        shown = in_convention(analysis, settings.convention)
        return shown if shown is analysis else replace(shown, underlying=analysis)

    def _taught(
        self, settings: Settings, draft: Draft | None
    ) -> tuple[tuple[Correction, ...], Tagger, str | None]:
        """The document's corrections, the profile's tagger, and what went wrong."""
        corrections: tuple[Correction, ...] = ()
        try:
            if settings.profile and draft:
                store = self.profile(settings.profile).store
                corrections = store.corrections_of(draft)
            return corrections, self.tagger_for(settings), None
        except (StoreError, ModelError) as error:
            return corrections, self.tagger, str(error)


def _is_excluded(draft: Draft, settings: Settings) -> bool:
    """What a student hands in is an essay, even if it is called License."""
    if not (draft.path and settings.excludes(draft.path)):
        return False
    return settings.exclude != DEFAULT_EXCLUDE or not is_in_a_class(draft)


def load_tagger(folder: Path, *, disk_cache: bool, threads: int, gpu: str) -> Tagger:
    accelerator_for = lru_cache(maxsize=2)(partial(_accelerator, gpu))
    tagger = ModelTagger(Model.load(folder, threads), accelerator_for)
    if not disk_cache:
        return tagger
    from argls.tagger.disk_cache import DiskCache

    return replace(tagger, disk_cache=DiskCache())


def _accelerator(gpu: str, model: Model) -> Accelerator:
    if gpu == "cuda":
        Device.CUDA.resolved(Task.TAGGING)
    require_extra("gpu")
    from argls.tagger.network.batched import BatchedEncoder

    return Accelerator(BatchedEncoder(model.folder, model.graphs.reader, gpu))
