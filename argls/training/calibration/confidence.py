"""Fits the confidence of a tagger and its side model, on texts that are new to both."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from rich.progress import Progress

from argls.errors import InputError
from argls.prose import Syntax, read_prose
from argls.tagger.cache import DocumentCache
from argls.tagger.candidates import Floats
from argls.tagger.confidence import Confidence, confidence_features
from argls.tagger.encoding import Encoding
from argls.tagger.fusion import Views
from argls.tagger.habits import IMPERSONAL
from argls.tagger.labelling import label, read_sides
from argls.tagger.model import SIDES, Model, write_confidence
from argls.tagger.personal import personalised
from argls.tagger.protocol import Request
from argls.tagger.reading import Reading
from argls.tagger.spans import spans_of
from argls.training.calibration.gathering import gathered
from argls.training.calibration.logistic import fit_logistic
from argls.training.corpora.persuade import Essay
from argls.training.corpora.sides import CodedText
from argls.training.evaluation import essays, sides

_PENALTY = 2.0


def calibrate_confidence(
    folder: Path, texts: Sequence[CodedText | Essay], progress: Progress
) -> None:
    model = Model.load(folder)
    if not model.sides:
        raise InputError(f"{folder} has no side model, which would be in {folder / SIDES}")
    judged = gathered(lambda _, text: _judged(model, text), texts, progress, "Calibrating")
    right = np.array([is_right for _, is_right in judged])
    if right.all() or not right.any():
        raise InputError("to calibrate, the model must get some labels right and some wrong")
    features = np.stack([row for row, _ in judged])
    weights, bias = fit_logistic(features, right, np.ones(len(right)), _PENALTY)
    views = len(Views._fields)
    weights[views + 1 :] += bias
    values = weights.astype(float).round(3).tolist()
    fitted = Confidence(tuple(values[:views]), values[views], tuple(values[views + 1 :]))
    write_confidence(fitted, folder / SIDES)


def _judged(model: Model, text: CodedText | Essay) -> list[tuple[Floats, bool]]:
    """For each span that the model finds, its features and whether it is right."""
    assert model.sides
    prose = text.prose() if isinstance(text, Essay) else read_prose(text.text, Syntax.PLAIN)
    request = Request(prose, cache=DocumentCache())
    reading = Reading(Encoding(model.graphs), prose, request.cache)
    if not prose.paragraphs or not (seen := read_sides(model, request, reading)):
        return []
    parts, rows = label(model, reading, seen), list[Floats]()
    for part, (first, section, logits, _) in zip(parts, reading.outputs(), strict=True):
        _, views = model.sides.fusion.fuse(section.barred(logits), seen, first)
        rows += (confidence_features(span, views) for span in part.spans)
    spans = spans_of(prose, personalised(parts, IMPERSONAL))
    right = essays.verdicts(text, spans) if isinstance(text, Essay) else sides.verdicts(text, spans)
    return list(zip(rows, right, strict=True))
