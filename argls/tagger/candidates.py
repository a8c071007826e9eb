"""Proposes spans from the word probabilities, and describes each for the span scorer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from argls.tagger.chunks import Indices
from argls.tagger.labels import Label

Floats = NDArray[np.float32]

_LIKELY_CUT, _LIKELY_SENTENCE_CUT = 0.05, 0.02
_MOST_CLAUSES = 24
_LEAST_MEAN = 0.1
_MOST_INNER_SURPRISE = 4.0
_NEARBY, _OPENING_PHRASE = 30, 3

_FEWEST_WORDS = 2
_JOINING_WORDS = """
    also although and as because but by cause due even for however if or since so that then
    therefore though to when whereas which while yet
"""
_JOINING = frozenset(_JOINING_WORDS.split())

# What stands before a word, from nothing to something that no span may cross.
WITHIN, SENTENCE, PARAGRAPH, BREAK = range(4)


@dataclass(frozen=True, slots=True)
class Candidates:
    cuts: Indices
    """The words at which a span may start or end. A clause lies between two cuts."""
    first: Indices  # (candidates,), like the next three
    last: Indices
    labels: Indices
    gains: Floats
    """How many more words are expected to be right with this span than with none."""
    features: Floats  # (candidates, features)


def propose(logits: Floats, edges: Indices, written: Sequence[str]) -> Candidates:
    """`logits` is (words, 2 * labels), and `edges` says what stands before each word."""
    label_logits, start_logits = np.split(logits.astype(np.float64), 2, axis=1)
    odds = np.exp(label_logits - label_logits.max(1, keepdims=True))
    words = odds / odds.sum(1, keepdims=True)
    count = len(words)
    start = np.append((words * (1 + np.tanh(start_logits / 2)) / 2).sum(1), 1.0)
    start[0] = 1.0
    edges = np.append(edges, BREAK)
    least = np.array([_LIKELY_CUT, _LIKELY_SENTENCE_CUT, -1, -1])[edges]
    joins = np.array([word.lower() in _JOINING for word in written])
    cuts = np.array(
        [
            cut
            for cut in np.flatnonzero(start > least).tolist()
            if edges[cut] != WITHIN or _parts_clauses(*written[cut - 1 : cut + 1])
        ]
    )

    mass = np.vstack([np.zeros(len(Label)), words.cumsum(0)])
    surprise = np.append(0, -np.log1p(-np.minimum(start, 0.9)).cumsum())
    paragraphs, breaks = (np.append(0, (edges >= edge).cumsum()) for edge in (PARAGRAPH, BREAK))

    opening, reach = np.divmod(np.arange(len(cuts) * _MOST_CLAUSES), _MOST_CLAUSES)
    inside = opening + reach + 1 < len(cuts)
    first, last = cuts[opening[inside]], cuts[(opening + reach + 1)[inside]]
    whole = (surprise[last] - surprise[first + 1] < _MOST_INNER_SURPRISE) | (reach[inside] == 0)
    whole &= breaks[last] == breaks[first + 1]
    is_sentence = (edges[first] >= SENTENCE) & (edges[last] >= SENTENCE)
    whole &= is_sentence | (last - first >= _FEWEST_WORDS)
    whole &= (edges[last] >= SENTENCE) | ~joins[last - 1]
    first, last = first[whole], last[whole]
    means = (mass[last] - mass[first]) / (last - first)[:, None]
    likely = means > _LEAST_MEAN
    # People disagree on whether "In conclusion," is part of it. Left out, it looks like a fault.
    opens_paragraph = paragraphs[first + 1] > paragraphs[np.maximum(first - _OPENING_PHRASE, 0)]
    likely[opens_paragraph & (edges[first] == WITHIN), Label.CONCLUSION] = False
    # Only a paragraph that stops in mid-sentence runs on into the next.
    stops = (edges[1:] >= PARAGRAPH) & np.array([not word[-1].isalpha() for word in written])
    stopped = np.append(0, stops.cumsum())
    likely[stopped[last - 1] > stopped[first], Label.THESIS : Label.CONCLUSION] = False
    pair, labels = np.nonzero(likely[:, 1:])
    first, last, means, labels = first[pair], last[pair], means[pair], labels + 1

    size = last - first
    own = mass[last, labels] - mass[first, labels]
    before, after = np.maximum(first - _NEARBY, 0), np.minimum(last + _NEARBY, count)
    wider = mass[np.minimum(last + size, count), labels] - mass[np.maximum(first - size, 0), labels]
    columns = (
        _logit(own / size),
        _logit(start[first]),
        _logit(start[last]),
        start[first],
        start[last],
        surprise[last] - surprise[first + 1],
        np.log(size) - 3,
        words[first, labels],
        words[last - 1, labels],
        words[first - 1, labels] * (first > 0),
        words[np.minimum(last, count - 1), labels] * (last < count),
        own / wider,
        own / mass[-1, labels],
        np.minimum(mass[first, labels] / 20, 2),
        first == 0,
        last == count,
        edges[first] >= SENTENCE,
        edges[last] >= SENTENCE,
        edges[first] >= PARAGRAPH,
        edges[last] >= PARAGRAPH,
        np.minimum(paragraphs[last] - paragraphs[first + 1], 3),
        np.log1p(np.minimum(first, 600) / 30) - 1.5,
    )
    features = np.hstack(
        [
            np.stack(columns, 1),
            np.eye(len(Label))[labels, 1:],
            means,
            (mass[first] - mass[before]) / _NEARBY,
            (mass[after] - mass[last]) / _NEARBY,
        ],
        dtype=np.float32,
    )
    gains = (own - means[:, Label.OTHER] * size).astype(np.float32)
    return Candidates(cuts, first, last, labels, gains, features)


def _parts_clauses(before: str, after: str) -> bool:
    """A capital counts, since writers run sentences together."""
    joined = not _JOINING.isdisjoint((before.lower(), after.lower()))
    return joined or not before[-1].isalnum() or after[0].isupper()


def _logit(probability: NDArray[np.float64]) -> NDArray[np.float64]:
    clipped = np.clip(probability, 0.002, 0.998)
    return np.log(clipped / (1 - clipped)) / 3
