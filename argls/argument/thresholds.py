"""How likely a thing must be before argls says it. `argls evaluate advice` measures the result."""

from collections.abc import Mapping

Thresholds = Mapping[str, float]

THRESHOLDS: Thresholds = {
    # To raise a finding. The first two also make their rows missing.
    "missing-thesis": 0.6,
    "no-counter-argument": 0.55,
    "unsupported-claim": 0.45,
    "unanswered-counter-claim": 0.95,
    "unsupported-rebuttal": 0.75,
    "off-topic": 0.75,
    "conclusion-changes-side": 0.8,
    # To call a row found, or missing. Between the two, it is unsure.
    "thesis found": 0.8,
    "reasons found": 0.9,
    "reasons missing": 0.9,
    "evidence found": 0.93,
    "evidence missing": 0.6,
    "other-side found": 0.93,
    "answer found": 0.93,
    "answer missing": 0.8,
    "conclusion found": 0.6,
    "conclusion missing": 0.7,
    # To take an essay for one that explains, and needs no other side.
    "explains": 0.4,
    # To ask whether some words are what a row looks for.
    "worth asking": 0.05,
}
