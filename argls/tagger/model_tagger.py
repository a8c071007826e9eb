"""The tagger that runs a trained model."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from argls.argument.analysis import Marker, Quiet
from argls.argument.tagging import Tagging
from argls.devices import Device
from argls.prose import Prose
from argls.tagger.encoding import Accelerator, Encoding
from argls.tagger.genre import is_english, sample_of
from argls.tagger.habits import IMPERSONAL, Personalisation
from argls.tagger.labelling import MOST_WORDS_FOR_SIDES, label, read_sides
from argls.tagger.model import Model
from argls.tagger.personal import personalised
from argls.tagger.protocol import Request
from argls.tagger.reading import Reading, markers_in
from argls.tagger.sections import place_chunks
from argls.tagger.sides.reading import Sides
from argls.tagger.spans import clauses_of, spans_of

if TYPE_CHECKING:
    from argls.tagger.disk_cache import DiskCache

_TOO_LONG = (
    f"a text of over {MOST_WORDS_FOR_SIDES:,} words gets only the quick reading, which often "
    "mistakes the thesis and the sides; keep each chapter in a file of its own"
)


@dataclass(frozen=True)
class ModelTagger:
    model: Model
    accelerator_for: Callable[[Model], Accelerator] = field(compare=False)
    disk_cache: "DiskCache | None" = None
    personalisation: Personalisation = IMPERSONAL

    @property
    def identity(self) -> str:
        return self.model.identity

    def tag(self, request: Request) -> Tagging:
        prose, cache, encoding = request.prose, request.cache, self._encoding(request.device)
        cache.begin(encoding.identity)
        reading = Reading(encoding, prose, cache, request.check_cancelled, request.focus)
        if not request.force and (quiet := self._reason_for_quiet(prose, reading)):
            cache.finish()
            return Tagging(quiet=quiet)
        sides = None if request.focus else self._sides(request, reading)
        labelled = label(self.model, reading, sides, request.thesis, request.check_cancelled)
        spans = personalised(labelled, self.personalisation)
        markers = tuple(reading.markers(self.personalisation.markers))
        if not request.focus:
            cache.finish()
        clauses = clauses_of(prose, labelled, sides)
        has_thesis = sides.theses.sum() if sides else max(clause.thesis for clause in clauses)
        warning = encoding.accelerator.failure if encoding.accelerator else None
        if self.model.sides and not sides and not request.focus:
            warning = _TOO_LONG
        return Tagging(
            spans_of(prose, spans),
            markers,
            clauses,
            has_thesis=1.0 if request.thesis else float(has_thesis),
            explains=sides.explains if sides else 0.0,
            warning=warning,
        )

    def markers(self, prose: Prose) -> tuple[Marker, ...]:
        shipped = ((at, self.model.graphs.reader.markers(at.chunk)) for at in place_chunks(prose))
        return tuple(markers_in(prose, shipped, self.personalisation.markers))

    def _sides(self, request: Request, reading: Reading) -> Sides | None:
        stored = (self.disk_cache, self.identity) if self.disk_cache else None
        return read_sides(self.model, request, reading, stored)

    def _encoding(self, device: Device) -> Encoding:
        """For one document at a time, `auto` is the CPU: torch takes seconds to start."""
        model = self.model
        if device is Device.CUDA:
            return Encoding(
                model.graphs, f"{model.identity} gpu", None, self.accelerator_for(model)
            )
        return Encoding(model.graphs, model.identity, self.disk_cache)

    def _reason_for_quiet(self, prose: Prose, reading: Reading) -> Quiet | None:
        sample, genre = sample_of(prose), self.model.scorers.genre
        if not is_english(sample):
            return Quiet.NOT_ENGLISH
        if genre and not genre.is_argument(prose, sample, reading.opening()):
            return Quiet.NOT_AN_ARGUMENT
        return None
