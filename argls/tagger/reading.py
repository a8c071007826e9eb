"""One pass of the tagger over one version of a document."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from argls.argument.analysis import Marker, Span
from argls.argument.findings import Sought
from argls.prose import Prose
from argls.tagger.candidates import Floats
from argls.tagger.decoding import SpanScorer, WordSpan, decode
from argls.tagger.genre import SAMPLE_WORDS
from argls.tagger.graphs import Encoded, Graphs
from argls.tagger.labels import Label, elements_of
from argls.tagger.memory import Decoded, Memory
from argls.tagger.pieces import Indices, Piece
from argls.tagger.sections import Placed, Section, cut_sections, place_pieces

_SOUGHT = {
    Sought.THESIS: [Label.THESIS],
    Sought.EVIDENCE: [Label.EVIDENCE],
    Sought.ANSWER: [Label.REBUTTAL],
    Sought.OPPOSITION: [Label.COUNTER_CLAIM, Label.REBUTTAL],
}


@dataclass(frozen=True)
class Tagging:
    prose: Prose
    word_spans: Sequence[WordSpan]
    clause_starts: Indices
    clauses: Floats  # (clauses, labels)

    @cached_property
    def spans(self) -> tuple[Span, ...]:
        return spans_of(self.prose, self.word_spans)

    def peak(self, sought: Sought, start: int, end: int) -> float:
        first, last = self.prose.words_within(start, end)
        low, high = np.searchsorted(self.clause_starts, (first + 1, last))
        return float(self.clauses[low - 1 : high, _SOUGHT[sought]].sum(1).max(initial=0))


def spans_of(prose: Prose, word_spans: Sequence[WordSpan]) -> tuple[Span, ...]:
    elements = elements_of(span.label for span in word_spans)
    return tuple(
        Span(
            index,
            *prose.offsets(span.first, span.last),
            element,
            span.label is Label.THESIS,
            span.confidence,
            paragraphs=range(prose.paragraph_of(span.first), prose.paragraph_of(span.last - 1) + 1),
        )
        for index, (span, element) in enumerate(zip(word_spans, elements, strict=True))
    )


class Reading:
    """`pause` is called before each costly step, and may raise to give the work up."""

    def __init__(
        self, graphs: Graphs, prose: Prose, memory: Memory, pause: Callable[[], None] = lambda: None
    ) -> None:
        self._graphs, self._prose, self._memory, self._pause = graphs, prose, memory, pause
        self._placed = place_pieces(prose)

    def opening(self) -> list[Encoded]:
        """The pieces by which the genre is judged."""
        return [self._encoded(place) for place in self._placed if place.first < SAMPLE_WORDS]

    def sections(self) -> list[tuple[int, Section]]:
        return list(cut_sections(self._placed, self._pieces))

    def tag(self, scorer: SpanScorer) -> Tagging:
        def decoded(key: tuple[Section, bool]) -> Decoded:
            self._pause()
            candidates = key[0].candidates(self._graphs)
            spans = decode(candidates, scorer.judge(candidates), scorer, thesis=key[1])
            return Decoded(spans, candidates.cuts[:-1], candidates.clauses)

        firsts, sections = zip(*self.sections(), strict=True)
        results = [self._memory.sections.get((section, True), decoded) for section in sections]
        # The first and the last section may each offer a thesis, and the surer one stands.
        offers = [
            (span.confidence, index)
            for index, result in enumerate(results)
            for span in result.spans
            if span.label is Label.THESIS
        ]
        for _, index in sorted(offers)[:-1]:
            results[index] = self._memory.sections.get((sections[index], False), decoded)
        placed = list(zip(firsts, results, strict=True))
        return Tagging(
            self._prose,
            [
                WordSpan(first + span.first, first + span.last, span.label, span.confidence)
                for first, result in placed
                for span in result.spans
            ],
            np.concatenate([first + result.cuts for first, result in placed]),
            np.concatenate([result.clauses for result in results]),
        )

    def markers(self) -> Iterator[Marker]:
        for place, encoded in zip(self._placed, self._pieces, strict=True):
            for match in encoded.markers:
                start, end = self._prose.offsets(
                    place.first + match.first, place.first + match.last
                )
                entry = match.entry
                yield Marker(start, end, entry.phrase, entry.element, entry.signals)

    @cached_property
    def _pieces(self) -> list[Encoded]:
        return [self._encoded(place) for place in self._placed]

    def _encoded(self, place: Placed) -> Encoded:
        return self._memory.pieces.get(place.piece, self._encode)

    def _encode(self, piece: Piece) -> Encoded:
        self._pause()
        return self._graphs.encode(piece)
