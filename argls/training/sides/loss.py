"""One pass of the side model over a batch, and what it got wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from argls.tagger.chunks import cut_chunks
from argls.tagger.positions import sentence_positions
from argls.tagger.sides import outputs
from argls.tagger.sides.outputs import Kind, Role, Side, Stance
from argls.tagger.sides.tokens import LONGEST_CHUNK, ChunkTokenizer, Tokens
from argls.training.sides.examples import Example, Sentence, Words
from argls.training.sides.network import Network
from argls.training.sides.recipe import Recipe

_UNKNOWN = -100
# How often a text is read against something else than its thesis, as happens in use.
_PARAPHRASED, _MISTAKEN, _BLIND = 0.25, 0.03, 0.04


@dataclass(frozen=True)
class Features:
    kind: Kind
    chunks: list[Tokens]
    sentences: list[list[Sentence]]
    """Of each chunk."""
    positions: Tensor
    thesis: Tensor
    informed: bool
    """The thesis that it is read against is the true one."""
    rival: Tensor
    """The opposite thesis, or one on another topic."""
    rival_stances: dict[int, list[int]]
    """For the chunks that are also read against that."""


def features_of(
    example: Example,
    batch: Sequence[Example],
    tokenizer: ChunkTokenizer,
    recipe: Recipe,
    chance: Random,
) -> Features:
    chunks, sentences, lengths = [], [], list[list[int]]()
    for paragraph in example.paragraphs:
        words = tuple(word for sentence in paragraph for word in sentence.words)
        starts = tuple(accumulate((len(s.words) for s in paragraph[:-1]), initial=0))
        owners, first = [sentence for sentence in paragraph for _ in sentence.words], 0
        lengths.append([])
        for chunk in cut_chunks(words, starts, LONGEST_CHUNK):
            chunks.append(tokenizer.chunk(chunk))
            sentences.append([owners[first + start] for start in chunk.sentence_starts])
            lengths[-1] += [end - start for start, end in chunk.sentences()]
            first += len(chunk.words)
    thesis, informed = _read_against(example, chance)
    strangers = [e for e in batch if e.position and e.source.topic != example.source.topic]
    is_foreign = bool(strangers) and chance.random() < recipe.foreign
    rival = chance.choice(strangers).position if is_foreign else example.opposite
    rival_stances = {
        index: stances
        for index, own in enumerate(sentences)
        if rival
        and set(stances := [_rival_stance(sentence, is_foreign) for sentence in own]) != {_UNKNOWN}
        # Chunks with the other side in them are the rarer kind.
        and chance.random() < recipe.opposed * (1 + any(s.side is Side.OPPONENT for s in own))
    }
    return Features(
        example.kind,
        chunks,
        sentences,
        torch.from_numpy(sentence_positions(lengths)),
        torch.from_numpy(tokenizer.thesis(thesis)),
        informed,
        torch.from_numpy(tokenizer.thesis(rival if rival_stances else ())),
        rival_stances,
    )


def _read_against(example: Example, chance: Random) -> tuple[Words, bool]:
    draw = chance.random()
    if draw < _MISTAKEN:
        return chance.choice(example.paragraphs[0]).words, False
    if draw < _MISTAKEN + _BLIND or not example.thesis:
        return (), False
    if draw > 1 - _PARAPHRASED and example.position:
        return example.position, True
    return example.thesis, True


@dataclass(frozen=True)
class Prediction:
    first: tuple[Tensor, Tensor]
    second: tuple[Tensor, Tensor]
    stances: Tensor  # (sentences, stances)
    rival_stances: Tensor


def predict(network: Network, batch: Sequence[Features], halved: bool) -> list[Prediction]:
    """With `halved`, the encoder multiplies in bfloat16."""
    device = network.encoder.words.device
    inputs = [
        ids
        for text in batch
        for ids in (text.thesis, text.rival, *(torch.from_numpy(c.ids) for c in text.chunks))
    ]
    with torch.autocast(device.type, torch.bfloat16, enabled=halved):
        lengths = [len(ids) for ids in inputs]
        read = iter(network.encoder.read(torch.cat(inputs).to(device), lengths).split(lengths))
        alone, pairs = [], []
        for text in batch:
            thesis, rival, *chunks = islice(read, 2 + len(text.chunks))
            alone.append(chunks)
            pairs += [torch.cat([thesis, chunk[1:]]) for chunk in chunks]
            pairs += [torch.cat([rival, chunks[index][1:]]) for index in text.rival_stances]
        lengths = [len(pair) for pair in pairs]
        compared = iter(network.encoder.compare(torch.cat(pairs), lengths).split(lengths))

    def pooled(chunks: Sequence[Tokens], states: Sequence[Tensor]) -> Tensor:
        means = [
            torch.from_numpy(chunk.pooling).to(device) @ own[-len(chunk.ids) :].float()
            for chunk, own in zip(chunks, states, strict=True)
        ]
        return torch.cat([torch.zeros(0, network.encoder.width, device=device), *means])

    predictions, second = [], network.second
    for text, chunks in zip(batch, alone, strict=True):
        positions = text.positions.to(device)
        against = pooled(text.chunks, list(islice(compared, len(chunks))))
        again = [text.chunks[index] for index in text.rival_stances]
        turned = pooled(again, list(islice(compared, len(again))))
        predictions.append(
            Prediction(
                network.first(pooled(text.chunks, chunks), positions),
                second(against, positions),
                second.stance(second.local(against)),
                second.stance(second.local(turned)),
            )
        )
    return predictions


def losses_of(text: Features, said: Prediction) -> dict[str, Tensor]:
    """Each is a sum over the sentences."""
    sentences = [sentence for chunk in text.sentences for sentence in chunk]
    (first, whole), (second, _) = said.first, said.second
    roles = [int(s.role) for s in sentences]
    sides = [_UNKNOWN if s.side is None else int(s.side) for s in sentences]
    rivals = [stance for stances in text.rival_stances.values() for stance in stances]

    def chosen(logits: Tensor, targets: Sequence[int]) -> Tensor:
        wanted = torch.tensor(targets, dtype=torch.long, device=logits.device)
        return functional.cross_entropy(logits, wanted, reduction="sum")

    def flagged(logits: Tensor, flags: Sequence[bool]) -> Tensor:
        wanted = torch.tensor(flags, device=logits.device).float()
        return functional.binary_cross_entropy_with_logits(logits, wanted, reduction="sum")

    choices = torch.cat([first[:, outputs.THESIS], whole[outputs.NO_THESIS, None]]).log_softmax(0)
    theses = [index for index, role in enumerate(roles) if role == Role.THESIS] or [-1]
    restating = [s.restates for s in sentences]
    return {
        "thesis": -6 * choices[theses].logsumexp(0),
        "kind": chosen(whole[None, outputs.KIND], [text.kind]),
        "restates": flagged(first[:, outputs.RESTATES], restating)
        + flagged(second[:, outputs.RESTATES], restating) / 2,
        "first": (chosen(first[:, outputs.ROLE], roles) + chosen(first[:, outputs.SIDE], sides))
        / 2,
        "role": chosen(second[:, outputs.ROLE], roles),
        "side": 1.5 * chosen(second[:, outputs.SIDE], sides),
        "begins": flagged(second[:, outputs.BEGINS], [s.begins for s in sentences]) / 4,
        "off topic": 3 * flagged(second[:, outputs.OFF_TOPIC], [s.off_topic for s in sentences]),
        "stance": text.informed * chosen(said.stances, list(map(_stance, sentences))) * 0.6,
        "rival": chosen(said.rival_stances, rivals),
    }


def _stance(sentence: Sentence) -> int:
    if sentence.off_topic:
        return Stance.UNRELATED
    if sentence.side is None and not sentence.restates:
        return _UNKNOWN
    return Stance.AGAINST if sentence.side is Side.OPPONENT else Stance.FOR


def _rival_stance(sentence: Sentence, is_foreign: bool) -> int:
    if (stance := _stance(sentence)) not in (Stance.FOR, Stance.AGAINST):
        return _UNKNOWN
    return Stance.UNRELATED if is_foreign else 1 - stance
