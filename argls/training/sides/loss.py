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
from argls.tagger.sides.outputs import Kind, Role, Side
from argls.tagger.sides.tokens import LONGEST_CHUNK, ChunkTokenizer, Tokens
from argls.training.sides.examples import Example, Sentence, Words
from argls.training.sides.network import Network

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
    opposite: Tensor
    opposed: list[int]
    """The chunks that are also read against the opposite thesis."""


def features_of(
    example: Example, tokenizer: ChunkTokenizer, chance: Random, opposed_share: float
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
    opposed = [
        index
        for index, own in enumerate(sentences)
        if example.opposite
        and any(_stance(sentence) != _UNKNOWN for sentence in own)
        # Chunks with the other side in them are the rarer kind.
        and chance.random() < opposed_share * (1 + any(s.side is Side.OPPONENT for s in own))
    ]
    return Features(
        example.kind,
        chunks,
        sentences,
        torch.from_numpy(sentence_positions(lengths)),
        torch.from_numpy(tokenizer.thesis(thesis)),
        informed and bool(example.opposite),
        torch.from_numpy(tokenizer.thesis(example.opposite if opposed else ())),
        opposed,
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
    stances: Tensor  # (sentences, 2): for or against the thesis, from its own chunk alone
    opposed_stances: Tensor


def predict(network: Network, batch: Sequence[Features], halved: bool) -> list[Prediction]:
    """With `halved`, the encoder multiplies in bfloat16."""
    device = network.encoder.words.device
    inputs = [
        ids
        for text in batch
        for ids in (text.thesis, text.opposite, *(torch.from_numpy(c.ids) for c in text.chunks))
    ]
    with torch.autocast(device.type, torch.bfloat16, enabled=halved):
        lengths = [len(ids) for ids in inputs]
        read = iter(network.encoder.read(torch.cat(inputs).to(device), lengths).split(lengths))
        alone, pairs = [], []
        for text in batch:
            thesis, opposite, *chunks = islice(read, 2 + len(text.chunks))
            alone.append(chunks)
            pairs += [torch.cat([thesis, chunk[1:]]) for chunk in chunks]
            pairs += [torch.cat([opposite, chunks[index][1:]]) for index in text.opposed]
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
        opposed = [text.chunks[index] for index in text.opposed]
        turned = pooled(opposed, list(islice(compared, len(opposed))))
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
    opposed = [sentence for index in text.opposed for sentence in text.sentences[index]]
    (first, whole), (second, _) = said.first, said.second
    roles = [int(s.role) for s in sentences]
    sides = [_UNKNOWN if s.side is None else int(s.side) for s in sentences]
    turned = [stance if stance == _UNKNOWN else 1 - stance for stance in map(_stance, opposed)]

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
        "off topic": flagged(second[:, outputs.OFF_TOPIC], [s.off_topic for s in sentences]),
        "stance": text.informed * chosen(said.stances, list(map(_stance, sentences))) * 0.6,
        "opposed": chosen(said.opposed_stances, turned),
    }


def _stance(sentence: Sentence) -> int:
    """0 for the writer's position, and 1 against it."""
    if sentence.off_topic or (sentence.side is None and not sentence.restates):
        return _UNKNOWN
    return int(sentence.side is Side.OPPONENT)
