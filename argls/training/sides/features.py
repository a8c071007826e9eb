"""Turns examples into the side model's input."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from random import Random

import numpy as np

from argls.tagger.candidates import Floats
from argls.tagger.chunks import Indices, cut_chunks
from argls.tagger.sides.embedding import Embedding
from argls.tagger.sides.outputs import Kind, Role, Side, Stance
from argls.tagger.sides.tokens import LONGEST_CHUNK, ChunkTokenizer, Tokens
from argls.training.sides.examples import Example, Sentence, Words
from argls.training.sides.recipe import Recipe

UNKNOWN = -100
# How often a text is read against something else than its thesis, as happens in use.
_PARAPHRASED, _MISTAKEN, _BLIND = 0.25, 0.03, 0.04


@dataclass(frozen=True)
class Features:
    kind: Kind | None
    """With None, these are loose sentences and no text, and only their stances are learned."""
    chunks: list[Tokens]
    sentences: list[list[Sentence]]
    """Of each chunk."""
    lengths: list[list[int]]
    """Of each paragraph's sentences, in words."""
    subjects: Floats
    thesis: Indices | None = None
    """With None, the text gets only its first reading."""
    informed: bool = True
    """The thesis that it is read against is the true one."""
    rival: Indices | None = None
    """The opposite thesis, or one on another topic."""
    rival_stances: dict[int, list[int]] = field(default_factory=dict)
    """For the chunks that are also read against that."""


@dataclass(frozen=True)
class Featuriser:
    tokenizer: ChunkTokenizer
    embedding: Embedding
    recipe: Recipe

    def alone(self, example: Example) -> Features:
        chunks, sentences, lengths = [], [], list[list[int]]()
        for paragraph in example.paragraphs:
            words = tuple(word for sentence in paragraph for word in sentence.words)
            starts = tuple(accumulate((len(s.words) for s in paragraph[:-1]), initial=0))
            owners, first = [sentence for sentence in paragraph for _ in sentence.words], 0
            lengths.append([])
            for chunk in cut_chunks(words, starts, LONGEST_CHUNK):
                chunks.append(self.tokenizer.chunk(chunk))
                sentences.append([owners[first + start] for start in chunk.sentence_starts])
                lengths[-1] += [end - start for start, end in chunk.sentences()]
                first += len(chunk.words)
        subjects = np.concatenate([self.embedding.subjects(chunk) for chunk in chunks])
        return Features(example.kind, chunks, sentences, lengths, subjects)

    def text(self, example: Example, batch: Sequence[Example], chance: Random) -> Features:
        thesis, informed = _read_against(example, chance)
        strangers = [e for e in batch if e.position and e.source.topic != example.source.topic]
        is_foreign = bool(strangers) and chance.random() < self.recipe.foreign
        rival = chance.choice(strangers).position if is_foreign else example.opposite
        text = self._opposed(self.alone(example), thesis, rival, is_foreign)
        # Chunks with the other side in them are the rarer kind.
        rare = [any(s.side is Side.OPPONENT for s in own) for own in text.sentences]
        chosen = {
            index: stances
            for index, stances in text.rival_stances.items()
            if chance.random() < self.recipe.opposed * (1 + rare[index])
        }
        return replace(text, informed=informed, rival_stances=chosen)

    def pairs(self, example: Example, opponent: Example | None, chance: Random) -> Features:
        """A few sentences, each read against a thesis and against its opposite.

        No signpost and no place in a text can tell their stance, so the thesis must be read.
        """
        own = [s.words for s in example.sentences if s.restates]
        other = [s.words for s in opponent.sentences if s.restates] if opponent else []
        thesis, rival = example.position, example.opposite
        # Mostly both are real or both are reworded, or their style would tell the writer's own.
        if own and other and chance.random() < 0.6:
            thesis, rival = chance.choice(own), chance.choice(other)
        elif own and chance.random() < 0.35:
            thesis = own[0]
        stating = [
            Sentence(words, Role.CONCLUSION, side)
            for side, some in (
                (Side.WRITER, [*own, example.position]),
                (Side.OPPONENT, [*other, example.opposite]),
            )
            for words in some
            if words not in (thesis, rival)
        ]
        claims = [s for s in example.sentences if s.role is Role.STATEMENT and not s.off_topic]
        opposing = [s for s in claims if s.side is Side.OPPONENT]
        claims = opposing if opposing and chance.random() < 0.5 else claims
        chosen = tuple((chance.choice(some),) for some in (stating, claims) if some)
        loose = self.alone(replace(example, paragraphs=chosen or example.paragraphs[:1]))
        return replace(self._opposed(loose, thesis, rival, False), kind=None)

    def _opposed(self, text: Features, thesis: Words, rival: Words, is_foreign: bool) -> Features:
        stances = {
            index: stances
            for index, own in enumerate(text.sentences)
            if rival and set(stances := [_rival_stance(s, is_foreign) for s in own]) != {UNKNOWN}
        }
        ids = self.tokenizer.thesis
        return replace(text, thesis=ids(thesis), rival=ids(rival), rival_stances=stances)


def stance_of(sentence: Sentence) -> int:
    if sentence.off_topic:
        return Stance.UNRELATED
    if sentence.side is None and not sentence.restates:
        return UNKNOWN
    return Stance.AGAINST if sentence.side is Side.OPPONENT else Stance.FOR


def _rival_stance(sentence: Sentence, is_foreign: bool) -> int:
    if (stance := stance_of(sentence)) not in (Stance.FOR, Stance.AGAINST):
        return UNKNOWN
    return Stance.UNRELATED if is_foreign else 1 - stance


def _read_against(example: Example, chance: Random) -> tuple[Words, bool]:
    draw = chance.random()
    if draw < _MISTAKEN:
        return chance.choice(example.paragraphs[0]).words, False
    if draw < _MISTAKEN + _BLIND or not example.thesis:
        return (), False
    if draw > 1 - _PARAPHRASED and example.position:
        return example.position, True
    return example.thesis, True
