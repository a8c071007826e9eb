"""Fits the side model, and resumes from a checkpoint."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, count, islice
from pathlib import Path
from random import Random

import torch
from rich.progress import Progress
from torch import Tensor

from argls.tagger.sides.outputs import Side
from argls.training.corpora.sides import topic_weights
from argls.training.precision import is_halved
from argls.training.sides.augmentation import Augmenter, without_thesis
from argls.training.sides.examples import Example
from argls.training.sides.features import Featuriser
from argls.training.sides.loss import encode, losses_of
from argls.training.sides.network import Network
from argls.training.sides.recipe import Recipe
from argls.training.trainer import Trainer

_WARM_UP_STEPS, _DECAY = 40, 0.45
_STEPS_A_REPORT = 50
_USUAL_SENTENCES = 70


def fit(
    network: Network,
    featuriser: Featuriser,
    examples: Sequence[Example],
    checkpoint: Path,
    progress: Progress,
) -> None:
    encoder, recipe = network.encoder, featuriser.recipe
    for frozen in (encoder.words, encoder.norm, *encoder.lower[: recipe.frozen_layers]):
        frozen.requires_grad_(False)
    rates = recipe.encoder_rate, recipe.head_rate
    trainer = Trainer(
        network, rates, recipe.steps, checkpoint, schedule=_factor, memory=0.98, largest_norm=2
    )
    halved = is_halved(recipe.products, encoder.words.device)
    totals = defaultdict[str, float](float)
    augment = Augmenter(examples, recipe.augmentation)
    batches = islice(_batches(examples, augment, recipe), trainer.done, None)
    opposed = [example for example in examples if example.opposite]
    shares = list(accumulate(topic_weights([example.source for example in opposed])))

    def loss_of(step: int) -> Tensor:
        chance = Random(f"{recipe.seed} {step + 1}")
        batch = next(batches)
        texts = [featuriser.text(example, batch, chance) for example in batch]
        twins = (without_thesis(e) for e in batch if e.thesis and chance.random() < recipe.twins)
        texts += [featuriser.alone(twin) for twin in twins if twin.paragraphs]
        lenders = chance.choices(opposed, cum_weights=shares, k=recipe.pairs) if opposed else []
        for lender in lenders:
            opponent = augment.donor(lender, chance, Side.OPPONENT)
            texts.append(featuriser.pairs(lender, opponent, chance))
        losses = []
        for text, encoded in zip(texts, encode(encoder, texts, halved), strict=True):
            for name, loss in losses_of(network, text, encoded, featuriser, chance).items():
                losses.append(loss / _USUAL_SENTENCES)
                totals[name] += losses[-1].item()
        return torch.stack(losses).sum()

    reported = trainer.done
    for _ in progress.track(range(trainer.done, recipe.steps), description="Training"):
        trainer.step(loss_of)
        if trainer.done % _STEPS_A_REPORT == 0:
            steps, reported = trainer.done - reported, trainer.done
            means = (f"{name} {total / steps:.3f}" for name, total in totals.items())
            progress.console.print(f"step {trainer.done}: {', '.join(means)}")
            totals.clear()


def _factor(step: int, steps: int) -> float:
    """Level until near the end, so that a run can be made longer while it is under way."""
    return min((step + 1) / _WARM_UP_STEPS, 1, (1 - step / steps) / _DECAY)


def _batches(
    examples: Sequence[Example], augment: Augmenter, recipe: Recipe
) -> Iterator[list[Example]]:
    batch = []
    for epoch in count():
        chance = Random(f"{recipe.seed} epoch {epoch}")
        drawn = [
            example
            for example in examples
            for _ in range(int(recipe.repeats.get(example.source.source, 1) + chance.random()))
            if any(s.side is Side.OPPONENT for s in example.sentences)
            or chance.random() < recipe.one_sided
        ]
        chance.shuffle(drawn)
        for example in drawn:
            batch.append(augment(example, chance))
            if sum(example.word_count for example in batch) >= recipe.batch_words:
                yield batch
                batch = []
