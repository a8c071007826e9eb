"""The side model's two readings of one version of a document."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from argls.prose import Prose
from argls.prose.words import ends_sentence
from argls.tagger.cache import DocumentCache
from argls.tagger.candidates import Floats
from argls.tagger.chunks import Chunk, Indices, cut_chunks
from argls.tagger.decoding import sigmoid, softmax
from argls.tagger.sides import outputs
from argls.tagger.sides.cohesion import sentence_features
from argls.tagger.sides.graphs import FIRST, SECOND, Logits, Read, SideGraphs
from argls.tagger.sides.thesis import ThesisChoice
from argls.tagger.sides.tokens import LONGEST_CHUNK

if TYPE_CHECKING:
    from argls.tagger.disk_cache import DiskCache


@dataclass(frozen=True)
class Sides:
    """Chances for each sentence, and for the text."""

    bounds: Indices  # (sentences + 1,): each one's first word, and then the count of all
    thesis: int | None
    """The sentence that the others were read against."""
    theses: Floats  # (sentences,), like the next three. They sum to the chance that there is one.
    restates: Floats
    off_topic: Floats
    turns: Floats
    roles: Floats  # (sentences, roles)
    sides: Floats  # (sentences, sides)
    explains: float

    def words_of(self, sentence: int) -> tuple[int, int]:
        return int(self.bounds[sentence]), int(self.bounds[sentence + 1])

    def sentences_of(self, words: Indices) -> Indices:
        return np.searchsorted(self.bounds, words, "right") - 1


class SideReading:
    def __init__(
        self,
        graphs: SideGraphs,
        prose: Prose,
        cache: DocumentCache,
        check_cancelled: Callable[[], None] = lambda: None,
        stored: "tuple[DiskCache, str] | None" = None,
    ) -> None:
        """`stored` is a disk cache, and the identity of the model."""
        self._graphs, self._prose, self._cache = graphs, prose, cache
        self._check_cancelled, self._stored = check_cancelled, stored
        paragraphs = [
            cut_chunks(p.words, p.wording.sentence_starts, LONGEST_CHUNK) for p in prose.paragraphs
        ]
        lengths = [[b - a for chunk in p for a, b in chunk.sentences()] for p in paragraphs]
        self._chunks = [chunk for paragraph in paragraphs for chunk in paragraph]
        self._lengths, self._known = lengths, list[Read]()
        self._bounds = list(accumulate((n for some in lengths for n in some), initial=0))

    def sides(
        self, confirmed: tuple[int, int] | None, choice: ThesisChoice, prior: Floats
    ) -> Sides:
        """`prior` is the tagger's chance, for each word, that it is part of the thesis.

        A confirmed thesis that holds the models' own choice changes nothing.
        """
        first, bounds = self._logits(None), self._bounds
        theses = choice.chances(first, prior, bounds, has_title=self._has_title)
        thesis = int(theses.argmax()) if theses.sum() >= choice.least else None
        if confirmed and (
            thesis is None or confirmed[1] <= bounds[thesis] or bounds[thesis + 1] <= confirmed[0]
        ):
            thesis = bisect_right(bounds, sum(confirmed) // 2) - 1
        words = () if thesis is None else tuple(self._prose.words(*bounds[thesis : thesis + 2]))
        second = self._logits(words)
        columns, sides = second.sentences, softmax(second.sentences[:, outputs.SIDE])
        return Sides(
            np.array(bounds),
            thesis,
            theses,
            sigmoid((first.sentences + columns)[:, outputs.RESTATES] / 2),
            sigmoid(columns[:, outputs.OFF_TOPIC]),
            sigmoid(columns[:, outputs.TURNS]),
            softmax(columns[:, outputs.ROLE]),
            sides,
            float(softmax(first.text[outputs.KIND])[outputs.Kind.EXPLAINS]),
        )

    def _logits(self, thesis: tuple[str, ...] | None) -> Logits:
        """Of the second reading, or with None of the first."""
        if not self._stored:
            return self._computed(thesis)
        disk, model = self._stored
        key, count = (model, thesis, self._chunks, self._lengths), len(self._bounds) - 1
        if not (arrays := disk.get(key, (count, outputs.NO_THESIS + 1))):
            disk.put(key, arrays := self._computed(thesis))
        return Logits(*arrays)

    @property
    def _has_title(self) -> bool:
        """A first line with no full stop is the thesis only if nothing else will do."""
        first, *rest = self._prose.paragraphs
        alone = len(first.wording.sentence_starts) == 1
        return bool(rest) and alone and not ends_sentence(first.words[-1])

    def _computed(self, words: tuple[str, ...] | None) -> Logits:
        graphs, cache = self._graphs, self._cache

        def read(chunk: Chunk) -> Read:
            self._check_cancelled()
            return graphs.read(chunk)

        def compared(key: tuple[tuple[str, ...], Read]) -> Floats:
            self._check_cancelled()
            return graphs.compare(thesis, key[1])

        self._known = self._known or [cache.side_chunks.get(chunk, read) for chunk in self._chunks]
        subjects = np.concatenate([own.subjects for own in self._known])
        if words is None:
            features = sentence_features(self._lengths, subjects)
            return graphs.label(FIRST, [own.sentences for own in self._known], features)
        thesis = cache.theses.get(words, graphs.read_thesis)
        sentences = [cache.compared.get((words, own), compared) for own in self._known]
        features = sentence_features(self._lengths, subjects, thesis.subject)
        return graphs.label(SECOND, sentences, features)
