"""Labelled essays in the form that the tagger reads: sentences of words, each with its span."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from argls.prose import Prose
from argls.tagger.chunks import Chunk, cut_chunks
from argls.tagger.decoding import WordSpan
from argls.tagger.labels import Label
from argls.training.corpora.persuade import Essay

UNKNOWN = -100

# Penn Treebank tags by their first two letters; every other tag is the class after these.
_POS_TAGS = "NN VB JJ RB PR DT IN CC MD TO CD WD WP WR EX RP"
_POS_INDEX = {tag: index for index, tag in enumerate(_POS_TAGS.split())}


@dataclass(frozen=True, slots=True)
class Sentence:
    words: tuple[str, ...]
    labels: tuple[int, ...]
    spans: tuple[int, ...]
    """For each word: 2 * (n + 1) in the essay's nth span, and one more in the gap after it."""
    pos_tags: tuple[int, ...]

    def select(self, kept: Sequence[int]) -> "Sentence":
        return Sentence(
            tuple(self.words[i] for i in kept),
            tuple(self.labels[i] for i in kept),
            tuple(self.spans[i] for i in kept),
            tuple(self.pos_tags[i] for i in kept),
        )


Paragraphs = list[list[Sentence]]


@dataclass(frozen=True, slots=True)
class Example:
    paragraphs: Paragraphs
    topic: str

    def sentences(self) -> Iterator[Sentence]:
        return (sentence for paragraph in self.paragraphs for sentence in paragraph)


def word_bounds(essay: Essay, prose: Prose) -> list[tuple[int, int]]:
    """Each span's first word and the word after its last. A word goes where its middle is."""
    middles = [
        paragraph.offset + (start + end - 1) // 2
        for paragraph in prose.paragraphs
        for start, end in zip(paragraph.wording.starts, paragraph.wording.ends, strict=True)
    ]
    return [(bisect_left(middles, s.start), bisect_left(middles, s.end)) for s in essay.spans]


def human_spans(essay: Essay, prose: Prose) -> list[WordSpan]:
    bounds = zip(word_bounds(essay, prose), essay.spans, strict=True)
    return [WordSpan(first, last, span.label) for (first, last), span in bounds if first < last]


def example_of(essay: Essay) -> Example:
    prose = essay.prose()
    count = prose.word_count
    labels, spans = [UNKNOWN if essay.partial else int(Label.OTHER)] * count, [1] * count
    for index, (first, last) in enumerate(word_bounds(essay, prose)):
        labels[first:last] = [int(essay.spans[index].label)] * (last - first)
        spans[first:] = [2 * index + 2] * (last - first) + [2 * index + 3] * (count - last)
    return Example(_paragraphs(prose, labels, spans), essay.topic)


def unlabelled_example(prose: Prose) -> Example:
    return Example(_paragraphs(prose, [UNKNOWN] * prose.word_count, [1] * prose.word_count), "")


def _paragraphs(prose: Prose, labels: Sequence[int], spans: Sequence[int]) -> Paragraphs:
    return [
        [
            Sentence(
                paragraph.words[a:b],
                tuple(labels[base + a : base + b]),
                tuple(spans[base + a : base + b]),
                (UNKNOWN,) * (b - a),
            )
            for a, b in paragraph.wording.sentences()
        ]
        for paragraph, base in zip(prose.paragraphs, prose.first_words, strict=False)
    ]


def chunks_of(paragraph: Sequence[Sentence]) -> list[Chunk]:
    words = tuple(word for sentence in paragraph for word in sentence.words)
    return cut_chunks(words, (0, *accumulate(len(s.words) for s in paragraph[:-1])))


def with_parts_of_speech(examples: Sequence[Example]) -> list[Example]:
    """Has NLTK's tagger teach the network's own, so that users need no NLTK."""
    from nltk.tag import PerceptronTagger

    teacher = PerceptronTagger()

    def tagged(sentence: Sentence) -> Sentence:
        tags = teacher.tag([word.strip("\"'().,;:!?") or word for word in sentence.words])
        classes = (_POS_INDEX.get(tag[:2], len(_POS_INDEX)) for _, tag in tags)
        return replace(sentence, pos_tags=tuple(classes))

    return [
        replace(example, paragraphs=[list(map(tagged, p)) for p in example.paragraphs])
        for example in examples
    ]
