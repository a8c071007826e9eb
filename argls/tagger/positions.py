"""Where each sentence stands, for the document stage."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

POSITION_FEATURES = 14


def sentence_positions(paragraphs: Sequence[Sequence[int]]) -> NDArray[np.float32]:
    """Features of shape (sentences, POSITION_FEATURES), from each sentence's length in words.

    Nothing is measured from the end of the text, since the end of a draft is not the end of
    the essay.
    """
    counts = np.array([len(lengths) for lengths in paragraphs])
    length = np.concatenate(paragraphs)
    paragraph = np.repeat(np.arange(len(counts)), counts)
    opening = np.repeat(counts.cumsum() - counts, counts)
    place = np.arange(len(length)) - opening
    before = length.cumsum() - length
    columns = (
        paragraph == 0,
        paragraph == 1,
        paragraph == 2,
        np.log1p(np.minimum(paragraph, 12)) / 2,
        place == 0,
        place == 1,
        place == counts[paragraph] - 1,
        place == counts[paragraph] - 2,
        np.log1p(np.minimum(place, 15)) / 2,
        np.log1p(np.minimum(counts[paragraph], 20)) / 2,
        np.log1p(length) / 2 - 1,
        np.log1p(np.minimum(before, 800) / 20) / 2,
        np.log1p(np.minimum(before - before[opening], 300) / 20) / 2,
        before == 0,
    )
    return np.stack(columns, axis=1).astype(np.float32)
