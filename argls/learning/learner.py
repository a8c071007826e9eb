"""Refits the last layer to a teacher's habits: a deterministic function of the live corrections.

A correction is one of two things. It may mend a slip that the model half expected, and then there
is nothing general to learn from it: a model that followed such corrections would only trade one
slip for its opposite. Or the teacher sees things another way, and changes one label into another
far more often than the model's own doubts explain. Only that is a habit, and is learned.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log

import numpy as np
from numpy.typing import NDArray

from argls.annotations.placing import GoldSpan
from argls.learning.features import WordFeatures
from argls.learning.habits import Habit, shares_of
from argls.tagger.candidates import Floats
from argls.tagger.chunks import Indices
from argls.tagger.habits import PLACES, with_bias
from argls.tagger.labels import Label, label_of

UNKNOWN = -1
_LABELS = len(Label)
_HABIT_RATE = 3.0
"""A habit makes a change at least this many times as often as slips would."""
_PROOF = 4.5
"""The log-likelihood ratio that proves a habit. One correction gives at most log 3."""
_UNEVENNESS = 4.0
"""Slips of one kind may be mended this much more often than slips in general."""
_RIDGE = 5.0
_LEAST_ANCHORING, _MOST_ANCHORING = 0.35, 0.7
# The usual length of a span of each label, in words. A slip is as long as the shorter of its two.
_USUAL = np.array([8, 50, 20, 20, 75, 25, 30, 60], np.float32)
_UNIT = np.minimum.outer(_USUAL, _USUAL)


@dataclass(frozen=True, eq=False)
class Example:
    """One corrected document, boiled down to the sums that the fit needs."""

    changes: Floats  # (labels, labels): spans that the teacher changed from one to the other
    doubts: Floats  # (labels, labels): the same, as far as the model's probabilities expect it
    features: NDArray[np.float16]  # (words, width + 1)
    said: Indices  # (words,), like the next two
    taught: Indices
    places: Indices
    corrections: int


def example_of(read: WordFeatures, gold: Sequence[GoldSpan]) -> Example:
    said = read.labels
    taught = np.full(len(said), UNKNOWN)
    changes, doubts = np.zeros((2, _LABELS, _LABELS), np.float32)
    for span in gold:
        label = label_of(span.element, span.thesis)
        taught[span.first : span.last] = label
        words = np.bincount(said[span.first : span.last], minlength=_LABELS)
        changes[:, label] += words / np.maximum(words.sum(), _UNIT[:, label] / 2)
    np.add.at(doubts, said, read.probabilities.astype(np.float32))
    doubts /= _UNIT
    for table in (changes, doubts):
        np.fill_diagonal(table, 0)
    features = with_bias(read.features).astype(np.float16)
    return Example(changes, doubts, features, said, taught, read.places, len(gold))


def learn(examples: Sequence[Example], lineage: str) -> list[Habit]:
    """Examples come oldest first, and have the features of a model of this lineage."""
    if not examples:
        return []
    proven = _proven(examples)
    return [
        habit
        for said in Label
        if (targets := tuple(label for label in Label if proven[said, label]))
        for habit in _habits(examples, said, targets, lineage)
    ]


def _habits(
    examples: Sequence[Example], said: Label, targets: tuple[Label, ...], lineage: str
) -> Iterator[Habit]:
    sums = np.zeros((len(PLACES), examples[0].features.shape[1]))
    for example in examples:
        own = example.said == said
        sums += np.eye(len(PLACES))[example.places[own]].T @ example.features[own]
    # The bias counts the words. A place where the label was never seen is like the others.
    sums[sums[:, -1] == 0] = sums.sum(0)
    for target, weights in zip(targets, _fitted(examples, said, targets).T, strict=True):
        count = round(sum(float(example.changes[said, target]) for example in examples))
        shares = shares_of(sums / sums[:, -1:], weights)
        yield Habit(said, target, shares, count, lineage, tuple(weights.tolist()))


def _proven(examples: Sequence[Example]) -> np.ndarray:
    """A cumulative-sum test for each pair of labels, over the examples in order.

    A habit that was once proven stays so: when it has been learned, it draws no more corrections.
    """
    changes, doubts = (
        np.stack([getattr(x, name) for x in examples]) for name in ("changes", "doubts")
    )
    # How many of its slips does this teacher bother to mend? The other pairs of labels tell.
    made, expected = changes.sum(0), doubts.sum(0)
    mended = (made.sum() - made + 0.5) / (expected.sum() - expected + 1)
    thoroughness = np.clip(_UNEVENNESS * mended, 0.1, 1.2)
    evidence, proven = np.zeros((_LABELS, _LABELS)), np.zeros((_LABELS, _LABELS), bool)
    for seen, slips in zip(changes, (doubts + 0.03) * thoroughness, strict=True):
        evidence = np.maximum(evidence + seen * log(_HABIT_RATE) - (_HABIT_RATE - 1) * slips, 0)
        proven |= evidence >= _PROOF
    return proven


def _fitted(examples: Sequence[Example], said: Label, targets: tuple[Label, ...]) -> Floats:
    """Ridge regression from the last layer's features to: stay, or become one of the targets.

    Words that were left alone are unknown. They weigh too little to outvote corrections of like
    words, and only keep a habit from spreading to words unlike any that were corrected.
    """
    showing = [example for example in examples if example.changes[said, list(targets)].any()]
    changed = sum(np.isin(x.taught[x.said == said], targets).sum() for x in showing)
    left = sum((x.taught[x.said == said] == UNKNOWN).sum() for x in showing)
    least = _LEAST_ANCHORING * changed / max(left, 1)
    width = examples[0].features.shape[1]
    gram, moments = np.zeros((width, width)), np.zeros((width, len(targets)))
    for example in examples:
        # A teacher who makes many corrections in one essay has probably read all of it.
        anchoring = min(max(least, (example.corrections - 4) / 12), _MOST_ANCHORING) * (
            example in showing
        )
        taught = example.taught[example.said == said]
        features = example.features[example.said == said].astype(np.float32)
        weighted = features.T * np.where(taught == UNKNOWN, anchoring, 1).astype(np.float32)
        gram += weighted @ features
        moments += weighted @ (taught[:, None] == np.array(targets))
    # The bias is left free, so that a habit with no exceptions holds for every such word.
    count, mean = gram[-1, -1], gram[-1, :-1] / gram[-1, -1]
    spread = (np.trace(gram[:-1, :-1]) / count - mean @ mean) + 1e-6
    penalty = np.diag([*[_RIDGE * spread] * (width - 1), 0])
    return np.linalg.solve(gram + penalty, moments).astype(np.float32)
