"""One pass of the side model over a batch, and what it got wrong."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, islice
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from argls.tagger.candidates import Floats
from argls.tagger.chunks import Indices
from argls.tagger.sides import outputs
from argls.tagger.sides.cohesion import sentence_features
from argls.tagger.sides.outputs import Role
from argls.tagger.sides.tokens import Tokens
from argls.training.sides.encoder import Encoder
from argls.training.sides.features import UNKNOWN, Features, Featuriser, stance_of
from argls.training.sides.network import Network, Reader


class Encoded(NamedTuple):
    """A vector for each sentence: alone, behind the thesis, and behind its rival."""

    alone: Tensor
    against: Tensor
    turned: Tensor


def encode(encoder: Encoder, batch: Sequence[Features], halved: bool) -> list[Encoded]:
    """With `halved`, it multiplies in bfloat16. A chunk that two texts share is read once."""
    device = encoder.words.device
    pairs = [
        [(text.thesis, chunk) for chunk in text.chunks if text.thesis is not None]
        + [(text.rival, text.chunks[i]) for i in text.rival_stances if text.rival is not None]
        for text in batch
    ]
    wanted = [chunk.ids for text in batch for chunk in text.chunks]
    wanted += [thesis for own in pairs for thesis, _ in own]
    inputs = {ids.tobytes(): torch.from_numpy(ids) for ids in wanted}

    def lower(ids: Indices) -> Tensor:
        return read[ids.tobytes()]

    def pooled(chunk: Tokens, states: Tensor) -> Tensor:
        return torch.from_numpy(chunk.pooling).to(device) @ states[-len(chunk.ids) :].float()

    with torch.autocast(device.type, torch.bfloat16, enabled=halved):
        lengths = [len(ids) for ids in inputs.values()]
        states = encoder.read(torch.cat(list(inputs.values())).to(device), lengths)
        read: dict[bytes, Tensor] = dict(zip(inputs, states.split(lengths), strict=True))
        joined = [torch.cat([lower(t), lower(chunk.ids)[1:]]) for own in pairs for t, chunk in own]
        lengths = [len(pair) for pair in joined]
        compared = iter(encoder.compare(torch.cat(joined), lengths).split(lengths))

    encoded, nothing = [], torch.zeros(0, encoder.width, device=device)
    for text, own in zip(batch, pairs, strict=True):
        alone = [pooled(chunk, lower(chunk.ids)) for chunk in text.chunks]
        behind = list(map(pooled, (chunk for _, chunk in own), islice(compared, len(own))))
        parts = alone, behind[: len(alone)], behind[len(alone) :]
        encoded.append(Encoded(*(torch.cat([nothing, *part]) for part in parts)))
    return encoded


def losses_of(
    network: Network, text: Features, encoded: Encoded, featuriser: Featuriser, chance: Random
) -> dict[str, Tensor]:
    """Each is a sum over the sentences."""
    sentences = [sentence for chunk in text.sentences for sentence in chunk]
    by_raters = chance.random() < featuriser.recipe.raters
    roles = [int(s.rated if by_raters and s.rated else s.role) for s in sentences]
    sides = [UNKNOWN if s.side is None else int(s.side) for s in sentences]
    restating, reader = [s.restates for s in sentences], network.second
    losses: dict[str, Tensor] = {}

    if text.thesis is not None:
        stances = _chosen(reader.stance(reader.local(encoded.against)), map(stance_of, sentences))
        rivals = (stance for own in text.rival_stances.values() for stance in own)
        rival = _chosen(reader.stance(reader.local(encoded.turned)), rivals)
        if text.kind is None:
            return {"pairs": 1.5 * (stances + rival)}
        losses |= {"stance": text.informed * stances * 0.6, "rival": rival}

    first, whole = _read(network.first, encoded.alone, text.lengths, text.subjects, None)
    choices = torch.cat([first[:, outputs.THESIS], whole[outputs.NO_THESIS, None]]).log_softmax(0)
    theses = [index for index, role in enumerate(roles) if role == Role.THESIS] or [-1]
    losses["thesis"] = -6 * choices[theses].logsumexp(0)
    losses["restates"] = _flagged(first[:, outputs.RESTATES], restating)
    if text.thesis is None or text.kind is None:
        return {name: loss * 0.6 for name, loss in losses.items()}

    thesis = featuriser.embedding.subject(text.thesis)
    second, _ = _read(reader, encoded.against, text.lengths, text.subjects, thesis)
    first_roles = _chosen(first[:, outputs.ROLE], roles) + _chosen(first[:, outputs.SIDE], sides)
    losses |= {
        "kind": _chosen(whole[None, outputs.KIND], [text.kind]),
        "restates": losses["restates"] + _flagged(second[:, outputs.RESTATES], restating) / 2,
        "first": first_roles / 2,
        "role": _chosen(second[:, outputs.ROLE], roles),
        "side": 1.5 * _chosen(second[:, outputs.SIDE], sides),
        "turns": 4
        * text.informed
        * _flagged(second[:, outputs.TURNS], [s.turns for s in sentences]),
        "off topic": 3 * _flagged(second[:, outputs.OFF_TOPIC], [s.off_topic for s in sentences]),
    }
    if len(text.lengths) > 1:
        last = chance.randrange(1, len(text.lengths))
        lengths = [*text.lengths[:last], text.lengths[last][: chance.choice((1, 2, 4, None, None))]]
        *_, finished, count = accumulate(map(len, lengths))
        draft, _ = _read(reader, encoded.against[:count], lengths, text.subjects[:count], thesis)
        change = _divergence(draft[:finished], second[:finished])
        losses["calm"] = featuriser.recipe.calm * change
        # The paragraph being typed is seldom the conclusion, although it stands last.
        losses["draft"] = _chosen(draft[finished:, outputs.ROLE], roles[finished:count])
    return losses


def _read(
    reader: Reader,
    sentences: Tensor,
    lengths: Sequence[Sequence[int]],
    subjects: Floats,
    thesis: Floats | None,
) -> tuple[Tensor, Tensor]:
    features = torch.from_numpy(sentence_features(lengths, subjects, thesis))
    logits: tuple[Tensor, Tensor] = reader(sentences, features.to(sentences.device))
    return logits


def _divergence(one: Tensor, other: Tensor) -> Tensor:
    """The symmetric Kullback-Leibler divergence of two readings' roles and sides."""
    ones, others = (
        torch.cat([logits[:, part].log_softmax(1) for part in (outputs.ROLE, outputs.SIDE)], 1)
        for logits in (one, other)
    )
    return ((ones.exp() - others.exp()) * (ones - others)).sum()


def _chosen(logits: Tensor, targets: Iterable[int]) -> Tensor:
    wanted = torch.tensor(list(targets), dtype=torch.long, device=logits.device)
    return functional.cross_entropy(logits, wanted, reduction="sum", ignore_index=UNKNOWN)


def _flagged(logits: Tensor, flags: Sequence[bool]) -> Tensor:
    wanted = torch.tensor(flags, device=logits.device).float()
    return functional.binary_cross_entropy_with_logits(logits, wanted, reduction="sum")
