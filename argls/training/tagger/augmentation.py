"""Turns a finished essay into what writers also bring: drafts, other layouts, other topics."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from argls.markers.stems import stem
from argls.tagger.chunks import MASK
from argls.tagger.labels import Label
from argls.training.tagger.examples import UNKNOWN, Example, Paragraphs, Sentence


@dataclass(frozen=True)
class Augmentation:
    """The share of essays that get each change."""

    cut: float = 0.0
    no_thesis: float = 0.0
    thesis_last: float = 0.0
    merge: float = 0.0
    split: float = 0.0
    mask_topic: float = 0.0


def topic_words(examples: Sequence[Example]) -> dict[str, frozenset[str]]:
    """For each topic, the stems that are common in its essays and far rarer in the others."""
    sizes = Counter(example.topic for example in examples)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        counts[example.topic].update({stem(w) for s in example.sentences() for w in s.words})
    total = sum(counts.values(), Counter[str]())
    return {
        topic: frozenset(
            word
            for word, count in counts[topic].items()
            if count / size > max(0.05, 5 * (total[word] - count + 1) / (len(examples) - size + 1))
        )
        for topic, size in sizes.items()
    }


def augmented(
    example: Example, odds: Augmentation, topical: frozenset[str], random: Random
) -> Example:
    paragraphs = example.paragraphs
    if random.random() < odds.no_thesis:
        paragraphs = _without(paragraphs, {Label.THESIS, Label.CONCLUSION}) or paragraphs
    if random.random() < odds.thesis_last:
        paragraphs = _thesis_last(paragraphs)
    if random.random() < odds.merge:
        paragraphs = _merged(paragraphs, random)
    if random.random() < odds.split:
        paragraphs = _split(paragraphs, random)
    if random.random() < odds.cut:
        paragraphs = _cut(paragraphs, random)
    if random.random() < odds.mask_topic:
        hidden = {word for word in sorted(topical) if random.random() < 0.6}
        paragraphs = [[_masked(sentence, hidden) for sentence in p] for p in paragraphs]
    return replace(example, paragraphs=paragraphs)


def _without(paragraphs: Paragraphs, labels: set[Label]) -> Paragraphs:
    kept = [
        [
            s.select([i for i, label in enumerate(s.labels) if label not in labels])
            for s in paragraph
        ]
        for paragraph in paragraphs
    ]
    return [left for paragraph in kept if (left := [s for s in paragraph if s.words])]


def _thesis_last(paragraphs: Paragraphs) -> Paragraphs:
    thesis = _without(paragraphs, set(Label) - {Label.THESIS})
    if not thesis or not thesis[0][0].words[0][0].isupper():
        return paragraphs
    return [*_without(paragraphs, {Label.THESIS, Label.CONCLUSION}), thesis[0]]


def _merged(paragraphs: Paragraphs, random: Random) -> Paragraphs:
    odds = random.choice((0.3, 1.0))
    merged = [paragraphs[0]]
    for paragraph in paragraphs[1:]:
        merged.append(merged.pop() + paragraph if random.random() < odds else paragraph)
    return merged


def _split(paragraphs: Paragraphs, random: Random) -> Paragraphs:
    parts: Paragraphs = []
    for paragraph in paragraphs:
        parts.append([paragraph[0]])
        for sentence in paragraph[1:]:
            if random.random() < 0.25:
                parts.append([])
            parts[-1].append(sentence)
    return parts


def _cut(paragraphs: Paragraphs, random: Random) -> Paragraphs:
    places = [(p, s) for p, paragraph in enumerate(paragraphs) for s in range(len(paragraph))]
    p, s = random.choice(places)
    last = paragraphs[p][s]
    if random.random() < 0.35:
        last = last.select(range(random.randint(1, len(last.words))))
    return [*paragraphs[:p], [*paragraphs[p][:s], last]]


def _masked(sentence: Sentence, hidden: set[str]) -> Sentence:
    words = tuple(
        MASK + word[len(word.rstrip("\"').,;:!?")) :] if stem(word) in hidden else word
        for word in sentence.words
    )
    return replace(sentence, words=words, pos_tags=(UNKNOWN,) * len(words))
