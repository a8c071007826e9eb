"""Chooses the best spans that do not overlap and that an essay's grammar allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from argls.tagger.candidates import Candidates, Floats
from argls.tagger.labels import Label
from argls.tagger.sides.outputs import Side

# An essay has at most one of each. A lead also comes before the thesis and the conclusion.
_ONCE = {Label.LEAD: 1, Label.THESIS: 2, Label.CONCLUSION: 4}


class WordSpan(NamedTuple):
    first: int
    last: int
    """The word after its last."""
    label: Label
    confidence: float = 1.0
    side: Side | None = None
    """Of evidence. With none, it is on the side of the span before it."""


@dataclass(frozen=True)
class SpanScorer:
    """A small network that judges a whole candidate, and the prices that decoding pays."""

    hidden: Floats  # (features + 1, units); the last row of each layer is its bias
    output: Floats  # (units + 1, 2)
    costs: Floats  # (labels,): what a span must be worth to be kept
    tightness: float
    coverage: float

    def judge(self, candidates: Candidates) -> Floats:
        """Logits (candidates, 2): that it matches a human's span, and of how tightly."""
        units = np.maximum(candidates.features @ self.hidden[:-1] + self.hidden[-1], 0)
        judged: Floats = units @ self.output[:-1] + self.output[-1]
        return judged


def decode(candidates: Candidates, judged: Floats, scorer: SpanScorer) -> list[WordSpan]:
    match, tight = sigmoid(judged).T
    labels = candidates.labels
    worth = match - scorer.costs[labels]
    worth += scorer.tightness * (tight - 0.5) + scorer.coverage * candidates.gains
    useful = np.flatnonzero(worth > 0)
    chosen = _best_path(
        np.searchsorted(candidates.cuts, candidates.first[useful]).tolist(),
        np.searchsorted(candidates.cuts, candidates.last[useful]).tolist(),
        labels[useful].tolist(),
        worth[useful].tolist(),
        len(candidates.cuts),
    )
    first, last = candidates.first, candidates.last
    return [WordSpan(int(first[i]), int(last[i]), Label(labels[i])) for i in useful[chosen]]


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(logits / 2)) / 2
    return chances


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    chances: Floats = odds / odds.sum(-1, keepdims=True)
    return chances


def viterbi(scores: np.ndarray, prices: Sequence[float]) -> list[int]:
    """The best choice for each row, where a change from the row before has that row's price."""
    choices: list[int] = scores.argmax(1).tolist()
    if len(set(choices)) == 1:
        return choices
    totals, steps = [0.0] * scores.shape[1], []
    for row, price in zip(scores.tolist(), prices, strict=True):
        best = totals.index(max(totals))
        switched = totals[best] - price
        steps.append([own if total >= switched else best for own, total in enumerate(totals)])
        totals = [max(total, switched) + score for total, score in zip(totals, row, strict=True)]
    path = [totals.index(max(totals))]
    for step in reversed(steps[1:]):
        path.append(step[path[-1]])
    return path[::-1]


_Trail = tuple[int, "_Trail"] | None


def _best_path(
    first: list[int], last: list[int], labels: list[Label], worth: list[float], cuts: int
) -> list[int]:
    """Dynamic programming over the cuts. The candidates come sorted by their first cut."""
    # For each cut: which once-only labels are spent -> the best worth, and the spans behind it.
    best: list[dict[int, tuple[float, _Trail]]] = [{} for _ in range(cuts)]
    best[0][0] = (0.0, None)
    index = 0
    for cut in range(cuts - 1):
        for spent, path in best[cut].items():
            if path[0] > best[cut + 1].get(spent, (-1.0,))[0]:
                best[cut + 1][spent] = path
        while index < len(first) and first[index] == cut:
            once, ahead = _ONCE.get(labels[index], 0), best[last[index]]
            for spent, (total, trail) in best[cut].items():
                if spent & once or (spent and labels[index] == Label.LEAD):
                    continue
                if total + worth[index] > ahead.get(spent | once, (-1.0,))[0]:
                    ahead[spent | once] = (total + worth[index], (index, trail))
            index += 1
    chosen = []
    trail = max(best[-1].values(), key=lambda path: path[0])[1]
    while trail:
        index, trail = trail
        chosen.append(index)
    return chosen[::-1]
