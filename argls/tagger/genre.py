"""Tells an English argument from a manual, a story, a list, or another language."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log, log1p

import numpy as np

from argls.markers.stems import COMMON_WORDS, bare
from argls.prose import Prose
from argls.tagger.candidates import Floats
from argls.tagger.graphs import Encoded

SAMPLE_WORDS = 800
"""Only the start of a text is judged, so a long manual costs no more than a short one."""

# English shares these with its neighbours, so they say nothing of the language.
_SHARED = "a i in is on as no so me an was of do he to we by at for her also will my had over"
_ENGLISH = COMMON_WORDS.difference(_SHARED.split())
_FOREIGN_WORDS = """
    che das dass de del der des di du een ein el en es est et het ich ist je la las le les los
    nicht niet non não och os para parce per por porque que se une und una uma van è
"""
_FOREIGN = frozenset(_FOREIGN_WORDS.split())


def sample_of(prose: Prose) -> list[str]:
    return [bare(word) for word in prose.words(0, min(prose.word_count, SAMPLE_WORDS))]


def is_english(sample: Sequence[str]) -> bool:
    """Errs towards English for a few words, where one sentence may well have no common word."""
    letters = "".join(sample)
    if 2 * len(letters.encode("ascii", "ignore")) < len(letters):
        return False
    english, foreign = (sum(word in known for word in sample) for known in (_ENGLISH, _FOREIGN))
    return english >= max(0.09 * (len(sample) - 11), foreign - 1)


def genre_features(
    prose: Prose, sample: Sequence[str], encoded: Sequence[Encoded], vocabulary: Mapping[str, int]
) -> Floats:
    """The rates of telling words, the encoder's view of the sentences, and the layout."""
    counts = Counter(sample)
    rates = np.zeros(len(vocabulary), np.float32)
    for word, count in counts.items():
        if word in vocabulary:
            rates[vocabulary[word]] = 1 + log(count)
    rates /= np.sqrt(len(counts) + 10)
    sentences = np.concatenate([chunk.sentences for chunk in encoded], dtype=np.float32)
    paragraphs = prose.paragraphs[: len(encoded)]
    # A sentence or two is weak evidence, and is shrunk towards no opinion.
    trust = len(sentences) / (len(sentences) + 2)
    layout = [
        sum(paragraph.list_item for paragraph in paragraphs) / len(paragraphs),
        sum(not word.isalpha() for word in sample) / (len(sample) + 10),
        log1p(len(sample)) / 6,
    ]
    meaning = [trust * sentences.mean(0) / 8, sentences.max(0) / 24]
    return np.concatenate([rates, *meaning, layout], dtype=np.float32)


@dataclass(frozen=True)
class GenreScorer:
    """A logistic regression whose bias is set so that very few real essays fall below zero."""

    vocabulary: Mapping[str, int]
    weights: Floats
    bias: float

    def is_argument(self, prose: Prose, sample: Sequence[str], encoded: Sequence[Encoded]) -> bool:
        features = genre_features(prose, sample, encoded, self.vocabulary)
        return float(features @ self.weights) + self.bias >= 0
