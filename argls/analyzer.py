"""The pipeline from a text to its analysis, and the Python API."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path, PurePath

from argls.argument.analysis import Analysis, Finding, Marker, Quiet, Relation, Span
from argls.argument.conventions import in_convention
from argls.argument.findings import MESSAGES, Gap, gaps, is_due
from argls.argument.relations import link
from argls.markers.stems import content_stems
from argls.prose import Prose, Syntax, read_prose, syntax_of
from argls.prose.files import check_size, read_text
from argls.settings import Settings
from argls.tagger.genre import is_english, sample_of
from argls.tagger.memory import Memory
from argls.tagger.model import SHIPPED, Model
from argls.tagger.reading import Reading

_SWITCH = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


class Analyzer:
    """Holds a loaded model. Several threads may use one analyzer at once."""

    def __init__(self, model: str | PathLike[str] = SHIPPED) -> None:
        self.model = Model.load(Path(model))

    def analyze_file(
        self, path: str | PathLike[str], *, settings: Settings | None = None, force: bool = False
    ) -> Analysis:
        path = Path(path)
        return self.analyze(
            read_text(path), syntax_of(path), settings=settings, path=path, force=force
        )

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
    ) -> Analysis:
        """Analyses a text.

        `path` is matched against `include` and `exclude`. `force` tags even what is excluded or
        does not look like an argument. With the same `memory` for each version of a document,
        only changed paragraphs are encoded again. `pause` may raise, to abandon the work.
        """
        check_size(text)
        settings, memory = settings or Settings(), memory or Memory()
        prose = read_prose(text, Syntax(syntax))
        switch = True if force else _SWITCH.get(prose.front_matter.get("argls", "").lower())
        if switch is False:
            return Analysis(text, quiet=Quiet.SWITCHED_OFF)
        wanted = switch or (path is not None and settings.includes(path))
        if not wanted and path is not None and settings.excludes(path):
            return Analysis(text, quiet=Quiet.EXCLUDED)
        if not prose.paragraphs:
            return Analysis(text, quiet=Quiet.EMPTY)

        memory.begin()
        reading = Reading(self.model.graphs, prose, memory, pause)
        if not wanted and (quiet := self._reason_for_quiet(prose, reading)):
            memory.finish()
            return Analysis(text, quiet=quiet)
        tagging = reading.tag(self.model.scorers.spans)
        spans = tagging.spans
        relations = relations_of(prose, spans)
        findings = tuple(
            _finding(gap, prose)
            for gap in gaps(spans, relations, len(text))
            if gap.code in settings.findings
            and is_due(gap, spans, len(prose.paragraphs))
            and gap.chance(tagging) >= self.model.scorers.findings[gap.code]
        )
        markers = tuple(_trimmed(marker, text) for marker in reading.markers())
        memory.finish()
        return in_convention(
            Analysis(text, spans, relations, markers, findings), settings.convention
        )

    def _reason_for_quiet(self, prose: Prose, reading: Reading) -> Quiet | None:
        sample, genre = sample_of(prose), self.model.scorers.genre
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
