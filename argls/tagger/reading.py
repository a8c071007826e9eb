"""One pass of the tagger over one version of a document."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from argls.argument.analysis import Clause, Marker, Span
from argls.argument.elements import Element
from argls.markers.lexicon import Lexicon, Match
from argls.prose import Prose
from argls.tagger.cache import Decoded, DocumentCache
from argls.tagger.chunks import Indices
from argls.tagger.decoding import SpanScorer, WordSpan, decode
from argls.tagger.encoding import Encoding
from argls.tagger.genre import SAMPLE_WORDS
from argls.tagger.graphs import Encoded
from argls.tagger.habits import Personalisation, with_gaps
from argls.tagger.labels import Label, elements_of, label_of
from argls.tagger.sections import ChunkAt, Section, place_chunks, plan_sections

# The tagger has one label for all evidence, and most evidence is plain data.
_SHARE = {Element.DATA: 0.92, Element.COUNTER_DATA: 0.04, Element.REBUTTAL_DATA: 0.04}


@dataclass(frozen=True)
class WordFeatures:
    """What the tagger makes of each word before any teacher has a say."""

    features: NDArray[np.float16]
    probabilities: NDArray[np.float16]
    labels: Indices


def spans_of(prose: Prose, word_spans: Sequence[WordSpan]) -> tuple[Span, ...]:
    elements = elements_of(Label.CLAIM if span.reason else span.label for span in word_spans)
    return tuple(
        Span(
            index,
            *prose.offsets(span.first, span.last),
            Element.DATA if span.reason else element,
            span.label is Label.THESIS,
            span.confidence,
            paragraphs=prose.paragraphs_of(span.first, span.last),
        )
        for index, (span, element) in enumerate(zip(word_spans, elements, strict=True))
    )


def clauses_of(prose: Prose, decoded: Decoded) -> tuple[Clause, ...]:
    columns = [(e, label_of(e, False), _SHARE.get(e, 1)) for e in Element]
    return tuple(
        Clause(
            *prose.offsets(*words),
            {element: row[label] * share for element, label, share in columns},
            thesis=row[Label.THESIS],
        )
        for words, row in zip(
            pairwise(decoded.cuts.tolist()), decoded.clauses.tolist(), strict=True
        )
    )


def markers_in(
    prose: Prose, shipped: Iterable[tuple[ChunkAt, Sequence[Match]]], personal: Lexicon | None
) -> Iterator[Marker]:
    """The shipped lexicon's matches in each chunk, with the personal ones laid over them."""
    for place, matches in shipped:
        if personal and (own := place.chunk.markers(personal)):
            apart = (m for m in matches if all(m.last <= o.first or o.last <= m.first for o in own))
            matches = sorted([*own, *apart], key=lambda match: match.first)
        for match in matches:
            start, end = prose.offsets(place.first + match.first, place.first + match.last)
            yield Marker(start, end, match.entry.phrase, match.entry.element, match.entry.signals)


class Reading:
    """`check_cancelled` is called before each costly step, and may raise to give the work up.

    With `words`, only the sections that reach into that range of words are read.
    """

    def __init__(
        self,
        encoding: Encoding,
        prose: Prose,
        cache: DocumentCache,
        check_cancelled: Callable[[], None] = lambda: None,
        words: tuple[int, int] | None = None,
    ) -> None:
        self._encoding, self._graphs = encoding, encoding.graphs
        self._prose, self._cache, self._pause = prose, cache, check_cancelled
        self._placed = place_chunks(prose)
        self._plans = plan_sections(self._placed)
        if words:
            starts = [self._placed[plan.own[0]].first for plan in self._plans]
            low, high = (bisect_right(starts, word) for word in words)
            self._plans = self._plans[low - 1 : max(high, low)]

    def opening(self) -> list[Encoded]:
        """The chunks by which the genre is judged."""
        return self._encoded([place for place in self._placed if place.first < SAMPLE_WORDS])

    def sections(self) -> list[tuple[int, Section]]:
        """Each with the number of its first word."""

        def part(numbers: range) -> tuple[tuple[Encoded, int], ...]:
            return tuple((self._chunks[number], self._placed[number].edge) for number in numbers)

        return [
            (self._placed[plan.own[0]].first, Section(*map(part, plan))) for plan in self._plans
        ]

    def tag(
        self, scorer: SpanScorer, personalisation: Personalisation, *, thesis: bool = True
    ) -> Decoded:
        """Without `thesis`, it is decoded around a thesis that is known already."""

        def decoded(key: tuple[Section, bool, Personalisation]) -> Decoded:
            self._pause()
            candidates, features = key[0].read(self._graphs, personalisation.markers, thesis=key[1])
            spans = decode(candidates, scorer.judge(candidates), scorer)
            spans = personalisation.restyle(spans, features, key[0].edges)
            return Decoded(spans, candidates.cuts, candidates.clauses)

        placed = [
            (first, self._cache.sections.get((section, thesis, personalisation), decoded))
            for first, section in self.sections()
        ]
        spans = [
            span._replace(first=first + span.first, last=first + span.last)
            for first, result in placed
            for span in result.spans
        ]
        # The first and the last section may each offer a thesis, and the surer one stands.
        offers = [span for span in spans if span.label is Label.THESIS]
        surest = max(offers, key=lambda span: span.confidence) if offers and thesis else None
        return Decoded(
            [
                s._replace(label=Label.CLAIM) if s in offers and s is not surest else s
                for s in spans
            ],
            np.unique(np.concatenate([first + result.cuts for first, result in placed])),
            np.concatenate([result.clauses for _, result in placed]),
        )

    def word_features(self, scorer: SpanScorer) -> WordFeatures:
        features, probabilities, runs = [], [], list[WordSpan]()
        for _, section in self.sections():
            candidates, own = section.read(self._graphs)
            features.append(own)
            probabilities.append(candidates.clauses.repeat(np.diff(candidates.cuts), axis=0))
            runs += with_gaps(decode(candidates, scorer.judge(candidates), scorer), section.edges)
        sizes = [run.last - run.first for run in runs]
        return WordFeatures(
            np.concatenate(features).astype(np.float16),
            np.concatenate(probabilities).astype(np.float16),
            np.repeat([int(run.label) for run in runs], sizes),
        )

    def markers(self, personal: Lexicon | None) -> Iterator[Marker]:
        shipped = ((self._placed[n], encoded.markers) for n, encoded in self._chunks.items())
        return markers_in(self._prose, shipped, personal)

    @cached_property
    def _chunks(self) -> dict[int, Encoded]:
        numbers = sorted({number for plan in self._plans for part in plan for number in part})
        return dict(zip(numbers, self._encoded([self._placed[n] for n in numbers]), strict=True))

    def _encoded(self, places: Sequence[ChunkAt]) -> list[Encoded]:
        return self._cache.chunks.get_all(
            [place.chunk for place in places],
            lambda missing: ((e.chunk, e) for e in self._encoding.encode(missing, self._pause)),
        )
