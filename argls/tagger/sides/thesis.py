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
    pointer: float = 1.0
    """The weight of the side model's own pick, which is too sure of the first likely sentence."""
    sharpness: float = 1.0
    """Above 1, the likeliest sentence gets more of the chance."""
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
        votes = self.pointer * picks - np.logaddexp(0, -stating) + np.log(_PRIOR_FLOOR + peaks)
        odds = np.logaddexp.reduce(picks - penalty) - first.text[outputs.NO_THESIS]
        shares = softmax(self.sharpness * (votes - penalty))
        return (shares * sigmoid(self.slope * odds + self.shift)).astype(np.float32)
