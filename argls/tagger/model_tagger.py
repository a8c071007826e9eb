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
from argls.tagger.model import Model
from argls.tagger.protocol import Request
from argls.tagger.reading import Reading, clauses_of, markers_in, spans_of
from argls.tagger.sections import place_chunks

if TYPE_CHECKING:
    from argls.tagger.disk_cache import DiskCache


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
        scorer, personalisation = self.model.scorers.spans, self.personalisation
        decoded = reading.tag(scorer, personalisation, thesis=request.thesis is None)
        markers = tuple(reading.markers(personalisation.markers))
        if not request.focus:
            cache.finish()
        clauses = clauses_of(prose, decoded)
        return Tagging(
            spans_of(prose, decoded.spans),
            markers,
            clauses,
            has_thesis=1.0 if request.thesis else max(clause.thesis for clause in clauses),
            warning=encoding.accelerator.failure if encoding.accelerator else None,
        )

    def markers(self, prose: Prose) -> tuple[Marker, ...]:
        shipped = ((at, self.model.graphs.reader.markers(at.chunk)) for at in place_chunks(prose))
        return tuple(markers_in(prose, shipped, self.personalisation.markers))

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
