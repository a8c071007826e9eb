"""Batches of pairs of about the same length, in an order that the seed fixes."""

from collections.abc import Iterator, Sequence
from random import Random

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from argls.training.generator.examples import Pair
from argls.training.generator.recipe import Recipe

_IGNORED = -100


def batches_of(pairs: Sequence[Pair], recipe: Recipe) -> Iterator[list[Pair]]:
    """Epoch after epoch, without end."""
    random = Random(recipe.seed)
    while True:
        epoch: list[list[Pair]] = []
        for pair in sorted(pairs, key=lambda pair: len(pair.prompt) * random.uniform(1, 1.1)):
            if epoch and _fits([*epoch[-1], pair], recipe):
                epoch[-1].append(pair)
            else:
                epoch.append([pair])
        random.shuffle(epoch)
        yield from epoch


def loss_of(
    model: torch.nn.Module, batch: Sequence[Pair], recipe: Recipe, device: torch.device
) -> Tensor:
    def padded(rows: Sequence[Sequence[float]], value: int) -> Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], True, value).to(device)

    # T5 pads with token 0, which also starts the decoder.
    prompts = padded([pair.prompt for pair in batch], 0)
    logits = model(
        input_ids=prompts,
        attention_mask=prompts != 0,
        decoder_input_ids=padded([(0, *pair.target[:-1]) for pair in batch], 0),
        use_cache=False,
    ).logits
    targets = padded([pair.target for pair in batch], _IGNORED).flatten()
    weights = padded([[recipe.forced_weight if f else 1.0 for f in p.forced] for p in batch], 0)
    losses = functional.cross_entropy(logits.flatten(0, 1).float(), targets, reduction="none")
    return (losses * weights.flatten()).sum() / weights.sum()


def _fits(batch: Sequence[Pair], recipe: Recipe) -> bool:
    width = max(len(pair.prompt) for pair in batch) + max(len(pair.target) for pair in batch)
    within = not recipe.batch_tokens or len(batch) * width <= recipe.batch_tokens
    return within and len(batch) <= recipe.batch
