"""A habit as a plain value that no model is needed to read, and as one model applies it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from argls.errors import InputError
from argls.tagger.habits import FEATURES, PLACES, Relabelling, with_bias
from argls.tagger.labels import Label

NAMES = {label: label.name.lower() for label in Label}
_FORMAT_1_FEATURES = Path(__file__).with_name("format1.npy")
"""(labels, places, features): the mean features of the one model that wrote format 1."""


@dataclass(frozen=True)
class Habit:
    """A teacher turns what the model gives one label into another."""

    said: Label
    target: Label
    shares: tuple[float, ...]
    """Of the words with that label, in each of the `PLACES` of a paragraph."""
    corrections: int | None
    """How many it was learned from. Format 1 does not say."""
    lineage: str = ""
    weights: tuple[float, ...] = ()
    """They tell which words change, for a model of that lineage alone."""
    imported: bool = False

    @property
    def names(self) -> tuple[str, str]:
        return NAMES[self.said], NAMES[self.target]

    def is_fitted_to(self, lineage: str) -> bool:
        return bool(self.weights) and self.lineage == lineage

    def acts_on(self, lineage: str) -> bool:
        return self.is_fitted_to(lineage) or max(self.shares) > 0.5


def label_named(name: object) -> Label:
    for label, known in NAMES.items():
        if name == known:
            return label
    raise InputError(f"a habit's label is one of {', '.join(NAMES.values())}")


def shares_of(mean_features: np.ndarray, weights: np.ndarray) -> tuple[float, ...]:
    """From the mean features, with their bias, in each place."""
    return tuple(round(float(share), 3) for share in (mean_features @ weights).clip(0, 1))


def relabellings(habits: Sequence[Habit], lineage: str) -> dict[Label, Relabelling]:
    """A habit that was fitted to another model goes by the place in the paragraph."""
    found = {}
    for said in dict.fromkeys(habit.said for habit in habits):
        own = [habit for habit in habits if habit.said is said]
        weights = np.zeros((FEATURES + 1, len(own)), np.float32)
        by_place = np.zeros((len(PLACES), len(own)), np.float32)
        for column, habit in enumerate(own):
            if habit.is_fitted_to(lineage):
                weights[:, column] = habit.weights
            else:
                by_place[:, column] = habit.shares
        found[said] = Relabelling(tuple(habit.target for habit in own), weights, by_place)
    return found


def to_record(habit: Habit) -> dict[str, Any]:
    record = dict[str, Any](zip(("from", "to"), habit.names, strict=True))
    record["corrections"] = habit.corrections
    record["shares"] = dict(zip(PLACES, habit.shares, strict=True))
    if habit.weights:
        record["fitted"] = {"lineage": habit.lineage, "weights": habit.weights}
    return record


def from_record(record: Mapping[str, Any], *, imported: bool = False) -> Habit:
    """Raises InputError, ValueError, KeyError or TypeError if it is no habit."""
    said, target = label_named(record["from"]), label_named(record["to"])
    shares, count = tuple(float(record["shares"][place]) for place in PLACES), record["corrections"]
    if said is target or not all(0 <= share <= 1 for share in shares):
        raise ValueError("a habit gives a share, from 0 to 1, of one label to another")
    if count is not None and not (isinstance(count, int) and count >= 0):
        raise ValueError("a habit's corrections are a count")
    fitted = record.get("fitted")
    lineage, weights = (str(fitted["lineage"]), _weights(fitted["weights"])) if fitted else ("", ())
    return Habit(said, target, shares, count, lineage, weights, imported)


def from_format_1(record: Mapping[str, Any], lineage: str) -> list[Habit]:
    """It has only weights. What they did to ordinary essays gives the shares."""
    habits = []
    for name, columns in record.items():
        said = label_named(name)
        features = with_bias(np.load(_FORMAT_1_FEATURES)[said])
        for target, column in columns.items():
            weights = _weights(column)
            shares = shares_of(features, np.array(weights))
            habits.append(Habit(said, label_named(target), shares, None, lineage, weights, True))
    return habits


def _weights(numbers: Sequence[float]) -> tuple[float, ...]:
    weights = tuple(map(float, numbers))
    if len(weights) != FEATURES + 1 or not all(abs(weight) < 1e4 for weight in weights):
        raise ValueError("a habit has no usable weights")
    return weights
