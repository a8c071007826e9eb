"""The chance that a span's element is right, from how far each model agrees with it."""

from dataclasses import dataclass

import numpy as np

from argls.tagger.candidates import Floats
from argls.tagger.decoding import WordSpan, sigmoid
from argls.tagger.fusion import Views
from argls.tagger.labels import SPAN_LABELS

_USUAL_WORDS = 20


@dataclass(frozen=True)
class Confidence:
    """A logistic regression. Until it is fitted, it gives the fused chance as it is."""

    views: tuple[float, ...] = (1.0, 0.0, 0.0)
    """The weight of the span's log odds in each of the `Views`."""
    length: float = 0.0
    shifts: tuple[float, ...] = (0.0,) * len(SPAN_LABELS)

    def __post_init__(self) -> None:
        if (len(self.views), len(self.shifts)) != (len(Views._fields), len(SPAN_LABELS)):
            raise ValueError("confidence needs a weight for each view, and a shift for each label")

    def of(self, span: WordSpan, views: Views) -> float:
        logit = confidence_features(span, views) @ (*self.views, self.length, *self.shifts)
        return round(float(sigmoid(logit)), 3)


def confidence_features(span: WordSpan, views: Views) -> Floats:
    """In the order of the weights."""
    chances = np.clip([view.of(span) for view in views], 0.01, 0.99)
    length = np.log((span.last - span.first) / _USUAL_WORDS)
    labels = [span.label == label for label in SPAN_LABELS]
    return np.array([*np.log(chances / (1 - chances)), length, *labels], np.float32)
