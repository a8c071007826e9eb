"""Fits the scorer that tells arguments from other texts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from argls.prose import Prose, Syntax, read_prose
from argls.tagger.cache import DocumentCache
from argls.tagger.encoding import Encoding
from argls.tagger.genre import GenreScorer, genre_features, is_english, sample_of
from argls.tagger.graphs import Encoded, Graphs
from argls.tagger.reading import Reading
from argls.training.calibration.cases import Case, Form
from argls.training.calibration.logistic import fit_logistic
from argls.training.corpora.genres import GenreText

_FOLDS = 5
_PENALTY = 0.1
_VOCABULARY = 700
_MOST_ARGUMENTS_LOST = 0.02
"""Of the varied arguments, which are far harder than school essays."""


@dataclass(frozen=True)
class GenreExample:
    group: int
    """A text and its opening share a group, and so a fold."""
    argument: bool
    school_essay: bool
    whole: bool
    prose: Prose
    opening: Sequence[Encoded]


def genre_examples(text: GenreText, group: int, graphs: Graphs) -> Iterator[GenreExample]:
    """The text, and its first few sentences, since a text is judged while it is being typed."""
    cache = DocumentCache()
    prose = read_prose(text.text, Syntax.MARKDOWN)
    ends = [end for paragraph in prose.paragraphs[:4] for _, end in paragraph.sentences()]
    if ends and is_english(sample_of(prose)):
        start = read_prose(text.text[: Random(group).choice(ends[:4])], Syntax.MARKDOWN)
        for part in filter(lambda part: part.paragraphs, (prose, start)):
            opening = Reading(Encoding(graphs), part, cache).opening()
            yield GenreExample(group, text.argument, False, part is prose, part, opening)


def fit_genre_scorer(cases: Sequence[Case], varied: Sequence[GenreExample]) -> GenreScorer:
    essays = [
        GenreExample(index, True, True, case.form is Form.WHOLE, case.prose, case.opening)
        for index, case in enumerate(cases)
    ]
    examples = [*varied, *essays]
    # Only words that are common across many subjects, so that no topic decides.
    spread = Counter(
        word for s in varied if s.whole for word in set(sample_of(s.prose)) if word.isalpha()
    )
    common = sorted(spread, key=lambda word: (-spread[word], word))[:_VOCABULARY]
    vocabulary = {word: index for index, word in enumerate(common)}
    features = np.stack(
        [genre_features(s.prose, sample_of(s.prose), s.opening, vocabulary) for s in examples]
    )
    targets = np.array([s.argument for s in examples])
    # The essays are many and alike, and the varied arguments count as much as all of them.
    essay_weight = min(1, sum(s.argument for s in varied) / len(essays)) or 1
    weights = np.array(
        [(essay_weight if s.school_essay else 1) * (1 if s.whole else 0.4) for s in examples]
    )

    folds = np.array([s.group % _FOLDS for s in examples])
    unseen = np.zeros(len(examples))
    for fold in range(_FOLDS):
        rest = folds != fold
        coefficients, bias = fit_logistic(features[rest], targets[rest], weights[rest], _PENALTY)
        unseen[~rest] = features[~rest] @ coefficients + bias
    hard = np.array([s.argument and s.whole and not s.school_essay for s in examples])
    margin = min(
        0.0, float(np.quantile(unseen[hard if hard.any() else targets], _MOST_ARGUMENTS_LOST))
    )
    coefficients, bias = fit_logistic(features, targets, weights, _PENALTY)
    return GenreScorer(vocabulary, coefficients, bias - margin)
