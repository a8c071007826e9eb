"""The pipeline from a text to its analysis, and the Python API."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path, PurePath

from argls.adaptation.corrections import Correction
from argls.adaptation.placing import Placed
from argls.adaptation.profile import Profile, Teaching
from argls.argument.analysis import Analysis, Finding, Marker, Quiet, Relation, Span
from argls.argument.conventions import in_convention
from argls.argument.findings import MESSAGES, Gap, gaps, is_due
from argls.argument.relations import link
from argls.devices import Device
from argls.errors import ModelError, StoreError
from argls.extras import require_extra
from argls.markers.stems import content_stems
from argls.prose import Prose, Syntax, read_prose
from argls.prose.files import check_size
from argls.settings import Settings
from argls.submissions.finding import Submission
from argls.tagger.encoding import Accelerator, Encoding
from argls.tagger.genre import is_english, sample_of
from argls.tagger.habits import NO_TASTE
from argls.tagger.memory import Memory
from argls.tagger.model import SHIPPED, Model
from argls.tagger.reading import Reading

_SWITCH = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)

Focus = tuple[int, int] | None


class Analyzer:
    """Holds a loaded model. Several threads may use one analyzer at once."""

    def __init__(
        self,
        model: str | PathLike[str] = SHIPPED,
        *,
        wait_for_learning: bool = True,
        shelved: bool = False,
        threads: int = 1,
        gpu: str = "cuda",
    ) -> None:
        """Without `wait_for_learning`, what was last learned is used until `learn` is called.

        With `shelved`, the encoder's output is also cached on disk. `threads` share the work on
        one text. `gpu` is torch's name for the device that the setting `cuda` stands for.
        """
        self.model = Model.load(Path(model), threads)
        self._waits, self._gpu = wait_for_learning, gpu
        self._profiles: dict[str, Profile] = {}
        self._accelerators: dict[str, Accelerator] = {}
        self._shelf = None
        if shelved:
            from argls.tagger.shelf import Shelf

            self._shelf = Shelf()

    def model_for(self, settings: Settings) -> tuple[str, bool]:
        """The hash of the model that these settings lead to, and whether it is an adapted one."""
        identity = self._taught(settings, None, Prose(()))[1].model.identity
        return identity, identity != self.model.identity

    def profile(self, name: str) -> Profile:
        return self._profiles.get(name) or self._profiles.setdefault(name, Profile(name))

    def learn(self, name: str) -> bool:
        """Catches up with a profile's corrections, and says whether they had changed."""
        profile = self.profile(name)
        return profile.last_teaching is not profile.teaching(self.model)

    def analyze_file(
        self, path: str | PathLike[str], *, settings: Settings | None = None, force: bool = False
    ) -> Analysis:
        path = Path(path)
        text, syntax, _ = Submission(path, path).read()
        return self.analyze(text, syntax, settings=settings, path=path, force=force)

    def analyze(
        self,
        text: str,
        syntax: Syntax | str = Syntax.PLAIN,
        *,
        settings: Settings | None = None,
        path: PurePath | None = None,
        force: bool = False,
        memory: Memory | None = None,
        pause: Callable[[], None] = lambda: None,
        focus: Focus = None,
    ) -> Analysis:
        """Analyses a text.

        `path` is matched against `include` and `exclude`. `force` tags even what is excluded or
        does not look like an argument. With the same `memory` for each version of a document,
        only changed paragraphs are encoded again. `pause` may raise, to abandon the work.
        With a `focus`, only the sections around those offsets are tagged, and nothing is found.
        """
        check_size(text)
        settings, memory = settings or Settings(), memory or Memory()
        prose = read_prose(text, Syntax(syntax))
        switch = True if force else _SWITCH.get(prose.front_matter.get("argls", "").lower())
        if switch is False:
            return Analysis(text, quiet=Quiet.SWITCHED_OFF)
        corrections, teaching, warning = self._taught(settings, path, prose)
        wanted = switch or corrections or (path is not None and settings.includes(path))
        if not wanted and path is not None and settings.excludes(path):
            return Analysis(text, quiet=Quiet.EXCLUDED)
        if not prose.paragraphs:
            return Analysis(text, quiet=Quiet.EMPTY)

        model, taste = teaching.model, teaching.taste
        encoding = self._encoding(model, settings.device)
        memory.begin(encoding.identity)
        reading = Reading(encoding, prose, memory, pause, focus and prose.words_within(*focus))
        if not wanted and (quiet := _reason_for_quiet(prose, reading, model)):
            memory.finish()
            return Analysis(text, quiet=quiet, warning=warning)
        placed = Placed(prose, corrections)
        tagging = reading.tag(model.scorers.spans, taste, thesis=not placed.has_thesis)
        spans = placed.spans(placed.frozen.spans if placed.frozen else tagging.word_spans)
        relations = placed.relations(spans, relations_of(prose, spans))
        raised = (
            _finding(gap, prose)
            for gap in (() if focus else gaps(spans, relations, len(text)))
            if gap.code in settings.findings
            and is_due(gap, spans, len(prose.paragraphs))
            and (placed.frozen or gap.chance(tagging) >= model.scorers.findings[gap.code])
        )
        findings = tuple(filter(placed.allows, raised))
        markers = tuple(_trimmed(marker, text) for marker in reading.markers(taste.markers))
        if not focus:
            memory.finish()
        analysis = Analysis(
            text,
            spans,
            relations,
            markers,
            findings,
            None,
            len(corrections),
            warning or (encoding.accelerator.failure if encoding.accelerator else None),
            tagging.likeliest,
            placed.comments,
            placed.frozen is not None,
            len(placed.stale),
        )
        return in_convention(analysis, settings.convention)

    def _encoding(self, model: Model, device: Device) -> Encoding:
        """For one document at a time, `auto` is the CPU: torch takes seconds to start."""
        if device is not Device.CUDA:
            return Encoding(model.graphs, model.identity, self._shelf)
        if not (accelerator := self._accelerators.get(model.identity)):
            if self._gpu == "cuda":
                device.resolved()
            require_extra("gpu")
            from argls.training.tagger.batched import BatchedEncoder

            encoder = BatchedEncoder(model.folder, model.graphs.reader, self._gpu)
            accelerator = Accelerator(encoder)
            self._accelerators = {model.identity: accelerator}
        return Encoding(model.graphs, f"{model.identity} {self._gpu}", None, accelerator)

    def _taught(
        self, settings: Settings, path: PurePath | None, prose: Prose
    ) -> tuple[tuple[Correction, ...], Teaching, str | None]:
        """The document's corrections, what its profile has learned, and what went wrong."""
        corrections: tuple[Correction, ...] = ()
        teaching = Teaching("", self.model, NO_TASTE)
        try:
            if settings.profile:
                profile = self.profile(settings.profile)
                corrections = profile.store.corrections_of(Path(path) if path else None, prose)
                if settings.learning:
                    last = None if self._waits else profile.last_teaching
                    teaching = last or profile.teaching(self.model)
        except (StoreError, ModelError) as error:
            return corrections, teaching, str(error)
        return corrections, teaching, None


def _reason_for_quiet(prose: Prose, reading: Reading, model: Model) -> Quiet | None:
    sample, genre = sample_of(prose), model.scorers.genre
    if not is_english(sample):
        return Quiet.NOT_ENGLISH
    if genre and not genre.is_argument(prose, sample, reading.opening()):
        return Quiet.NOT_AN_ARGUMENT
    return None


def relations_of(prose: Prose, spans: tuple[Span, ...]) -> tuple[Relation, ...]:
    return link(spans, lambda s: content_stems(prose.words(*prose.words_within(s.start, s.end))))


def _finding(gap: Gap, prose: Prose) -> Finding:
    """It marks no more than the first sentence of its span, so that a page is never underlined."""
    first, last = prose.words_within(gap.span.start, gap.span.end)
    paragraph = prose.paragraph_of(first)
    ends = (
        prose.first_words[paragraph] + end
        for _, end in prose.paragraphs[paragraph].wording.sentences()
    )
    last = min(last, next(end for end in ends if end > first))
    return Finding(gap.code, *prose.offsets(first, last), MESSAGES[gap.code])


def _trimmed(marker: Marker, text: str) -> Marker:
    """Words carry their punctuation, which is no part of a marker."""
    start, end = marker.start, marker.end
    while start < end and not text[start].isalnum():
        start += 1
    while start < end and not text[end - 1].isalnum():
        end -= 1
    return (
        marker
        if (start, end) == (marker.start, marker.end)
        else replace(marker, start=start, end=end)
    )
