"""What a teacher has taught, as the tagger applies it: markers, and a refitted last layer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

import numpy as np

from argls.markers.lexicon import Lexicon
from argls.tagger.candidates import PARAGRAPH, SENTENCE, Floats
from argls.tagger.chunks import Indices
from argls.tagger.decoding import WordSpan, viterbi
from argls.tagger.labels import Label
from argls.tagger.sides.outputs import Side

FEATURES = 128
PLACES = ("first_sentence", "middle", "last_sentence")
"""Of a paragraph. Its only sentence is its first."""
# In words: what a change of label must gain, inside a sentence and at its start.
_SWITCH_WITHIN, _SWITCH_BETWEEN = 1.2, 0.5


@dataclass(frozen=True)
class Relabelling:
    """What a teacher's habits make of the words to which the model gives one label.

    The two tables add up to each target's share of a word. The rest keeps its label.
    """

    targets: tuple[Label, ...]
    weights: Floats  # (FEATURES + 1, targets)
    by_place: Floats  # (PLACES, targets)


@dataclass(frozen=True, eq=False)
class Personalisation:
    habits: Mapping[Label, Relabelling] = field(default_factory=dict)
    markers: Lexicon | None = None

    def same_as(self, other: "Personalisation") -> bool:
        return self._record() == other._record()

    def _record(self) -> object:
        habits = {
            said: (habit.targets, habit.weights.tolist(), habit.by_place.tolist())
            for said, habit in self.habits.items()
        }
        return habits, self.markers and self.markers.entries

    def restyle(
        self, spans: Sequence[WordSpan], features: Floats, edges: Indices
    ) -> list[WordSpan]:
        if not self.habits:
            return list(spans)
        runs: list[WordSpan] = []
        restated, places = False, places_of(edges)
        for run in with_gaps(spans, edges):
            # Evidence follows a statement that a habit has changed.
            run = run._replace(side=None) if restated else run
            parts = list(self._restyled(run, features, edges, places))
            if run.label not in (Label.OTHER, Label.EVIDENCE):
                restated = parts[-1].label is not run.label
            runs += (part for part in parts if part.label is not Label.OTHER)
        return runs

    def _restyled(
        self, run: WordSpan, features: Floats, edges: Indices, places: Indices
    ) -> Iterator[WordSpan]:
        if not (habit := self.habits.get(run.label)):
            yield run
            return
        shares = with_bias(features[run.first : run.last]) @ habit.weights
        shares = np.clip(shares + habit.by_place[places[run.first : run.last]], 0, 1)
        shares = np.column_stack([np.maximum(1 - shares.sum(1), 0), shares])
        labels, first = (run.label, *habit.targets), run.first
        prices = np.where(edges[run.first : run.last] >= SENTENCE, _SWITCH_BETWEEN, _SWITCH_WITHIN)
        for choice, words in groupby(viterbi(shares, prices.tolist())):
            last = first + len(list(words))
            share = float(shares[first - run.first : last - run.first, choice].mean())
            # A gap has no confidence of its own to pass on.
            confidence = (0.7 if run.label is Label.OTHER else run.confidence) * (
                share if choice else 1
            )
            reason = run.label is Label.CLAIM and labels[choice] is Label.EVIDENCE
            side = Side.WRITER if reason else run.side
            yield WordSpan(first, last, labels[choice], round(confidence, 3), side)
            first = last


IMPERSONAL = Personalisation()


def with_bias(features: np.ndarray) -> Floats:
    return np.column_stack([features, np.ones(len(features))]).astype(np.float32)


def places_of(edges: Indices) -> Indices:
    """For each word, the index of its place among `PLACES`."""
    starts = edges >= SENTENCE
    starts[0] = True
    opens = edges[starts] >= PARAGRAPH
    closes = np.append(opens[1:], True)
    places: Indices = np.where(opens, 0, np.where(closes, 2, 1))[starts.cumsum() - 1]
    return places


def with_gaps(spans: Sequence[WordSpan], edges: Indices) -> Iterator[WordSpan]:
    """The spans, and between them runs of OTHER that stay within a paragraph."""
    done = 0
    for span in (*spans, WordSpan(len(edges), len(edges), Label.OTHER)):
        inner = (done + 1 + np.flatnonzero(edges[done + 1 : span.first] >= PARAGRAPH)).tolist()
        yield from (
            WordSpan(a, b, Label.OTHER) for a, b in pairwise([done, *inner, span.first]) if a < b
        )
        if span.first < span.last:
            yield span
        done = span.last
