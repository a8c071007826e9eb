"""Fits the side model, and resumes from a checkpoint."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from random import Random

import torch
from rich.progress import Progress
from torch import Tensor

from argls.tagger.sides.outputs import Side
from argls.tagger.sides.tokens import ChunkTokenizer
from argls.training.precision import is_halved
from argls.training.sides.augmentation import Augmenter
from argls.training.sides.examples import Example
from argls.training.sides.loss import features_of, losses_of, predict
from argls.training.sides.network import Network
from argls.training.sides.recipe import Recipe
from argls.training.trainer import Trainer

_WARM_UP_STEPS, _DECAY = 40, 0.45
_STEPS_A_REPORT = 50
_USUAL_SENTENCES = 70


def fit(
    network: Network,
    tokenizer: ChunkTokenizer,
    examples: Sequence[Example],
    recipe: Recipe,
    checkpoint: Path,
    progress: Progress,
) -> None:
    encoder = network.encoder
    for frozen in (encoder.words, encoder.norm, *encoder.lower[: recipe.frozen_layers]):
        frozen.requires_grad_(False)
    rates = recipe.encoder_rate, recipe.head_rate
    trainer = Trainer(
        network, rates, recipe.steps, checkpoint, schedule=_factor, memory=0.98, largest_norm=2
    )
    halved, totals = is_halved(recipe.products, encoder.words.device), Counter[str]()
    batches = islice(_batches(examples, recipe), trainer.done, None)

    def loss_of(step: int) -> Tensor:
        chance = Random(f"{recipe.seed} {step + 1}")
        batch = next(batches)
        texts = [features_of(text, batch, tokenizer, recipe, chance) for text in batch]
        parts = list(map(losses_of, texts, predict(network, texts, halved)))
        losses = {name: torch.stack([part[name] for part in parts]).sum() for name in parts[0]}
        totals.update({name: loss.item() / _USUAL_SENTENCES for name, loss in losses.items()})
        return torch.stack(list(losses.values())).sum() / _USUAL_SENTENCES

    for _ in progress.track(range(trainer.done, recipe.steps), description="Training"):
        trainer.step(loss_of)
        if trainer.done % _STEPS_A_REPORT == 0:
            means = (f"{name} {total / _STEPS_A_REPORT:.3f}" for name, total in totals.items())
            progress.console.print(f"step {trainer.done}: {', '.join(means)}")
            totals.clear()
    network.eval()


def _factor(step: int, steps: int) -> float:
    """Level until near the end, so that a run can be made longer while it is under way."""
    return min((step + 1) / _WARM_UP_STEPS, 1, (1 - step / steps) / _DECAY)


def _batches(examples: Sequence[Example], recipe: Recipe) -> Iterator[list[Example]]:
    augment, batch = Augmenter(examples, recipe.augmentation), []
    for epoch in count():
        chance = Random(f"{recipe.seed} epoch {epoch}")
        drawn = [
            example
            for example in examples
            for _ in range(recipe.repeats.get(example.source.source, 1))
            if any(s.side is Side.OPPONENT for s in example.sentences)
            or chance.random() < recipe.one_sided
        ]
        chance.shuffle(drawn)
        for example in drawn:
            batch.append(augment(example, chance))
            if sum(example.word_count for example in batch) >= recipe.batch_words:
                yield batch
                batch = []
