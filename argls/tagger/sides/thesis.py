"""Weighs what both models say of each sentence, for the chance that it is the thesis."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from argls.tagger.candidates import Floats
from argls.tagger.decoding import sigmoid, softmax
from argls.tagger.sides import outputs
from argls.tagger.sides.graphs import Logits

_TITLE_PENALTY = 5
_PRIOR_FLOOR = 0.01
_PEAK = 6
"""In words. A sentence may hold more than its thesis, so only its likeliest words count."""


@dataclass(frozen=True)
class ThesisChoice:
    """The side model picks one sentence, and also says of each whether it states the position."""

    pick: float = 1.0
    stating: float = 0.0
    """The weights of those two, beside the tagger's of 1."""
    repeating: float = 0.0
    """What share of its vote a sentence loses, if an earlier one has stated the position."""
    slope: float = 1.0
    shift: float = 0.0
    """With the slope, it calibrates the log odds that there is a thesis: training cuts many out."""
    least: float = 0.3
    """How likely it must be that a text has a thesis, for one to be shown."""

    def chances(
        self, first: Logits, prior: Floats, bounds: Sequence[int], *, has_title: bool
    ) -> Floats:
        """They sum to the chance that there is a thesis. `prior` is the tagger's, for each word."""
        picks, stating = first.sentences[:, [outputs.THESIS, outputs.RESTATES]].T
        penalty = _TITLE_PENALTY * has_title * (np.arange(len(picks)) == 0)
        peaks = np.array([np.sort(prior[a:b])[-_PEAK:].mean() for a, b in pairwise(bounds)])
        stated = np.append(0, np.maximum.accumulate(np.minimum(2 * sigmoid(stating), 1))[:-1])
        votes = self.pick * picks - self.stating * np.logaddexp(0, -stating)
        votes += np.log((_PRIOR_FLOOR + peaks) * (1 - self.repeating * stated))
        odds = np.logaddexp.reduce(picks - penalty) - first.text[outputs.NO_THESIS]
        shares = softmax(votes - penalty)
        return (shares * sigmoid(self.slope * odds + self.shift)).astype(np.float32)
