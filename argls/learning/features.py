"""What the models make of each word of a text, before any teacher has a say."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from argls.prose import Prose
from argls.tagger.chunks import Indices
from argls.tagger.encoding import Encoding
from argls.tagger.habits import places_of, with_gaps
from argls.tagger.labelling import Labelled, label, read_sides
from argls.tagger.model import Model
from argls.tagger.protocol import Request
from argls.tagger.reading import Reading


@dataclass(frozen=True)
class WordFeatures:
    features: NDArray[np.float16]
    probabilities: NDArray[np.float16]
    labels: Indices
    places: Indices


def labelled(model: Model, prose: Prose) -> list[Labelled]:
    request = Request(prose)
    reading = Reading(Encoding(model.graphs), prose, request.cache)
    return label(model, reading, read_sides(model, request, reading))


def word_features(model: Model, prose: Prose) -> WordFeatures:
    sections = labelled(model, prose)
    runs = [run for part in sections for run in with_gaps(part.spans, part.section.edges)]
    return WordFeatures(
        np.concatenate([part.features for part in sections]).astype(np.float16),
        np.concatenate([part.chances.labels for part in sections]).astype(np.float16),
        np.repeat([int(run.label) for run in runs], [run.last - run.first for run in runs]),
        np.concatenate([places_of(part.section.edges) for part in sections]),
    )
