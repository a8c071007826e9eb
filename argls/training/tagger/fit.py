"""Trains the network by a recipe."""

import math
import os
import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from rich.progress import Progress
from torch import Tensor
from torch.utils.data import DataLoader

from argls.errors import InputError
from argls.tagger.chunks import ChunkReader
from argls.tagger.labels import Label
from argls.tagger.network.stages import Network
from argls.training.corpora.persuade import Essay
from argls.training.precision import is_halved
from argls.training.tagger.augmentation import augmented, topic_words
from argls.training.tagger.batches import batch_of, draft_view
from argls.training.tagger.examples import Example, example_of, with_parts_of_speech
from argls.training.tagger.loss import Step, step_loss, word_scores
from argls.training.tagger.recipe import Recipe
from argls.training.trainer import Trainer

_STEPS_BETWEEN_CHECKS = 1500
_ESSAYS_IN_A_CHECK = 200


class Trainee(NamedTuple):
    network: Network
    reader: ChunkReader


@dataclass(frozen=True)
class Dataset:
    """What a network and its teacher both train on."""

    examples: Sequence[Example]
    topical: Mapping[str, frozenset[str]]
    checks: Mapping[str, Sequence[Example]]

    @staticmethod
    def of(
        essays: Sequence[Essay],
        checks: Mapping[str, Sequence[Essay]],
        recipe: Recipe,
        progress: Progress,
    ) -> "Dataset":
        examples = _examples(essays, recipe, progress)
        held = {
            name: [e for e in map(example_of, some[:_ESSAYS_IN_A_CHECK]) if e.paragraphs]
            for name, some in checks.items()
        }
        return Dataset(examples, topic_words(examples), {n: e for n, e in held.items() if e})


def fit(
    trainee: Trainee,
    teacher: Trainee | None,
    recipe: Recipe,
    dataset: Dataset,
    checkpoint: Path,
    workers: int,
    progress: Progress,
) -> None:
    """Trains from the checkpoint, if there is one, to the end of the recipe.

    For a GPU, one worker takes the steps, and the others prepare them.
    """
    network, order = trainee.network, _order(dataset.examples, recipe)
    encoder = network.word_states.encoder
    rates = recipe.encoder_rate, recipe.head_rate
    trainer = Trainer(network, rates, math.ceil(len(order) / recipe.batch), checkpoint)
    encoder.halved = is_halved(recipe.products, network.device)
    encoder.set_dropout(recipe.encoder_dropout)

    def prepare(step: int) -> Step:
        random = Random(f"{recipe.seed} {step}")
        chosen = [
            augmented(example, recipe.rewrites, dataset.topical[example.topic], random)
            for example in order[step * recipe.batch : (step + 1) * recipe.batch]
        ]
        batch = batch_of(chosen, trainee.reader)
        views = [(essay, 1.0) for essay in batch.essays]
        if recipe.draft_weight:
            views += [(draft_view(essay, random), recipe.draft_weight) for essay in batch.essays]
        teachers = batch_of(chosen, teacher.reader).stack if teacher else None
        return Step.of(batch, views)._replace(teachers_stack=teachers)

    step_of: Callable[[int], Step] = prepare
    if network.device.type != "cpu":
        step_of = ahead_of_time(
            prepare, range(trainer.done, trainer.steps), (workers - 1) if hasattr(os, "fork") else 0
        )

    def loss_of(step: int) -> Tensor:
        return step_loss(network, step_of(step), teacher.network if teacher else None)

    name = f"Training {Path(recipe.encoder).name}"
    task = progress.add_task(name, total=trainer.steps, completed=trainer.done)
    while trainer.done < trainer.steps:
        trainer.step(loss_of)
        progress.update(task, completed=trainer.done)
        if trainer.done % _STEPS_BETWEEN_CHECKS == 0 or trainer.done == trainer.steps:
            for name, held in dataset.checks.items():
                scores = _check(trainee, held, recipe)
                progress.console.print(f"step {trainer.done}, {name}: {scores}")
    network.eval()


def ahead_of_time(
    prepare: Callable[[int], Step], steps: range, processes: int
) -> Callable[[int], Step]:
    """`prepare`, for one who asks for these steps in order."""
    # As bytes, since torch would hand over each tensor by a file descriptor of its own.
    loader: DataLoader[bytes] = DataLoader(
        steps,  # type: ignore[arg-type]
        batch_size=None,
        collate_fn=lambda step: pickle.dumps(prepare(step)),  # type: ignore[arg-type]
        num_workers=processes,
        multiprocessing_context="fork" if processes else None,
    )
    prepared = iter(loader)
    return lambda _: pickle.loads(next(prepared))


def _examples(essays: Sequence[Essay], recipe: Recipe, progress: Progress) -> list[Example]:
    usable = [essay for essay in essays if not essay.suspect_offsets]
    Random(recipe.seed).shuffle(usable)
    read = map(example_of, progress.track(usable[: recipe.essays], description="Reading"))
    examples = [example for example in read if example.paragraphs]
    if not examples:
        raise InputError("the corpus has no essay to train on")
    if recipe.parts.part_of_speech and recipe.speech_essays:
        examples[: recipe.speech_essays] = with_parts_of_speech(examples[: recipe.speech_essays])
    return examples


def _order(examples: Sequence[Example], recipe: Recipe) -> list[Example]:
    random = Random(recipe.seed)
    opposed = [e for e in examples if any(Label.COUNTER_CLAIM in s.labels for s in e.sentences())]
    repeats = round(recipe.repeat_counter_claims * len(opposed))
    order: list[Example] = []
    for _ in range(math.ceil(recipe.epochs)):
        epoch = [*examples, *random.sample(opposed, repeats)]
        random.shuffle(epoch)
        order += epoch
    return order[: math.ceil(recipe.epochs * (len(examples) + repeats))]


def _check(trainee: Trainee, examples: Sequence[Example], recipe: Recipe) -> str:
    starts = range(0, len(examples), recipe.batch)
    batches = [batch_of(examples[at : at + recipe.batch], trainee.reader) for at in starts]
    scores = word_scores(trainee.network, batches)
    return ", ".join(f"word {name} {value:.3f}" for name, value in scores.items())
