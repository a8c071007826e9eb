"""Fits the span scorer, and tunes what decoding pays for a span."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from argls.tagger.candidates import Floats
from argls.tagger.decoding import SpanScorer, WordSpan, decode
from argls.tagger.labels import SPAN_LABELS, Label
from argls.training.calibration.cases import Case, Form
from argls.training.evaluation.measures import Tally, ratio

_UNITS = 48
_STEPS, _BATCH = 3000, 512
_MOST_FALSE_CONCLUSIONS = 0.035
_WORD_WEIGHT = 0.7
"""Span F1 alone would leave unsure passages blank, which a reader counts as wrong too."""


def fit_span_scorer(cases: Sequence[Case]) -> SpanScorer:
    hidden, output = _fit_network(cases)
    flat = np.zeros(len(Label), np.float32)
    scorer = SpanScorer(hidden, output, flat + 0.35, tightness=0.5, coverage=0.005)
    judged = [
        (case, scorer.judge(case.candidates)) for case in cases if case.form is not Form.NO_THESIS
    ]
    return _tuned(scorer, judged)


def _targets(case: Case) -> Floats:
    """For each candidate: whether it matches a human span, and how closely, as IoU squared."""
    found = case.candidates
    human = np.array([span[:3] for span in case.human], np.int64).reshape(-1, 3).T
    first, last = found.first[:, None], found.last[:, None]
    shared = np.maximum(np.minimum(last, human[1]) - np.maximum(first, human[0]), 0)
    shared = shared * (found.labels[:, None] == human[2])
    match = (2 * shared >= np.maximum(last - first, human[1] - human[0])).any(1)
    union = last - first + human[1] - human[0] - shared
    return np.stack([match, (shared / union).max(1, initial=0) ** 2], 1, dtype=np.float32)


def _fit_network(cases: Sequence[Case]) -> tuple[Floats, Floats]:
    torch.manual_seed(0)
    features = torch.from_numpy(np.concatenate([case.candidates.features for case in cases]))
    targets = torch.from_numpy(np.concatenate([_targets(case) for case in cases]))
    hidden, output = nn.Linear(features.shape[1], _UNITS), nn.Linear(_UNITS, 2)
    network = nn.Sequential(hidden, nn.ReLU(), nn.Dropout(0.1), output)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    for step in range(_STEPS):
        optimiser.param_groups[0]["lr"] = 6e-3 * (1 - step / _STEPS)
        chosen = torch.randint(len(features), (_BATCH,))
        optimiser.zero_grad()
        loss = functional.binary_cross_entropy_with_logits(
            network(features[chosen]), targets[chosen]
        )
        loss.backward()
        optimiser.step()
    first, second = (torch.vstack([x.weight.T, x.bias]).detach().numpy() for x in (hidden, output))
    return first, second


def merit(scorer: SpanScorer, judged: Sequence[tuple[Case, Floats]]) -> tuple[float, float]:
    """Span F1 and word accuracy."""
    tally: Tally[Label] = Tally()
    right = words = 0
    for case, scores in judged:
        spans = decode(case.candidates, scores, scorer)
        tally.add_spans(spans, case.human)
        count = case.prose.word_count
        right += int((_by_word(spans, count) == _by_word(case.human, count)).sum())
        words += count
    return tally.macro_f1(SPAN_LABELS), ratio(right, words)


def _by_word(spans: Sequence[WordSpan], count: int) -> np.ndarray:
    labels = np.zeros(count, np.int8)
    for span in spans:
        labels[span.first : span.last] = span.label
    return labels


def _tuned(scorer: SpanScorer, judged: Sequence[tuple[Case, Floats]]) -> SpanScorer:
    """One round of coordinate search, on a grid coarse enough not to chase noise."""
    whole = [pair for pair in judged if pair[0].form is Form.WHOLE]

    def worth(trial: SpanScorer) -> float:
        span_f1, word_accuracy = merit(trial, whole)
        return span_f1 + _WORD_WEIGHT * word_accuracy

    def priced(labels: Sequence[Label], cost: float) -> SpanScorer:
        costs = scorer.costs.copy()
        costs[list(labels)] = cost
        return replace(scorer, costs=costs)

    scorer = max((priced(SPAN_LABELS, cost) for cost in (0.1, 0.2, 0.3)), key=worth)
    scorer = max((replace(scorer, tightness=value) for value in (0.25, 0.5, 1.0)), key=worth)
    scorer = max((replace(scorer, coverage=value) for value in (0.002, 0.005, 0.01)), key=worth)
    for labels in (
        [Label.EVIDENCE],
        [Label.CLAIM],
        [Label.COUNTER_CLAIM, Label.REBUTTAL],
        [Label.LEAD],
        [Label.THESIS],
    ):
        cost = float(scorer.costs[labels[0]])
        scorer = max((priced(labels, cost + step) for step in (0, -0.08, 0.08, 0.16)), key=worth)

    drafts = [pair for pair in judged if pair[0].form is Form.DRAFT]
    while _false_conclusions(scorer, drafts) > _MOST_FALSE_CONCLUSIONS:
        scorer = priced([Label.CONCLUSION], scorer.costs[Label.CONCLUSION] + 0.1)
    return scorer


def _false_conclusions(scorer: SpanScorer, drafts: Sequence[tuple[Case, Floats]]) -> float:
    decoded = (decode(case.candidates, scores, scorer) for case, scores in drafts)
    return ratio(
        sum(any(s.label is Label.CONCLUSION for s in spans) for spans in decoded), len(drafts)
    )
