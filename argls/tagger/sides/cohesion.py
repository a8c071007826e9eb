"""How much of its subject each sentence shares with the rest of the text.

The encoder reads one paragraph at a time, and a recurrent reader is poor at comparing two
vectors. So these comparisons are made for it, on bags of word vectors.
"""

from collections.abc import Sequence

import numpy as np

from argls.tagger.candidates import Floats
from argls.tagger.positions import POSITION_FEATURES, sentence_positions

FEATURES = POSITION_FEATURES + 9


def sentence_features(
    paragraphs: Sequence[Sequence[int]], subjects: Floats, thesis: Floats | None = None
) -> Floats:
    """Its position and its cohesion, from the length in words of each paragraph's sentences."""
    counts = [len(lengths) for lengths in paragraphs]
    return np.hstack([sentence_positions(paragraphs), _cohesion(subjects, counts, thesis)])


def _cohesion(subjects: Floats, paragraphs: Sequence[int], thesis: Floats | None) -> Floats:
    """`subjects` has a row for each sentence, and `paragraphs` says how many are in each.

    Until the thesis is known, the last paragraph stands in for it, since that often restates it.
    """
    ends = np.repeat(np.cumsum(paragraphs), paragraphs)
    starts = ends - np.repeat(paragraphs, paragraphs)
    sums = np.zeros((len(subjects) + 1, subjects.shape[1]), np.float32)
    np.cumsum(subjects, axis=0, out=sums[1:])
    before, whole = sums[:-1], sums[-1]
    paragraph, remainder = sums[ends] - sums[starts], sums[ends] - before
    previous = _cosines(subjects[1:], subjects[:-1])
    columns = (
        _cosines(subjects, whole - paragraph),
        _cosines(subjects, before),
        _cosines(subjects, paragraph - subjects),
        _cosines(subjects, paragraph[-1] if thesis is None else thesis),
        np.append(0, previous),
        np.append(previous, 0) * (ends > np.arange(1, len(ends) + 1)),
        _cosines(remainder, whole - remainder),
        _cosines(paragraph, whole - paragraph),
        np.log1p(np.linalg.norm(subjects, axis=1)) / 2,
    )
    return 4 * np.stack(columns, axis=1).astype(np.float32) - 1


def _cosines(rows: Floats, others: Floats) -> Floats:
    lengths = np.linalg.norm(rows, axis=-1) * np.linalg.norm(others, axis=-1)
    cosines: Floats = (rows * others).sum(-1) / np.maximum(lengths, 1e-2)
    return cosines
