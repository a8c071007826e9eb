"""Trains the network by a recipe."""

import math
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
from argls.training.arithmetic import products_on
from argls.training.corpora.persuade import Essay
from argls.training.descent import Descent
from argls.training.tagger.batches import batch_of, draft_view
from argls.training.tagger.examples import Example, example_of, with_parts_of_speech
from argls.training.tagger.loss import Exercise, exercise_loss, word_scores
from argls.training.tagger.network import Network
from argls.training.tagger.recipe import Recipe
from argls.training.tagger.rewrites import rewrite, topic_words

_STEPS_BETWEEN_CHECKS = 1500
_ESSAYS_IN_A_CHECK = 200


class Learner(NamedTuple):
    network: Network
    reader: ChunkReader


@dataclass(frozen=True)
class Course:
    """What a network and its tutor both train on."""

    examples: Sequence[Example]
    topical: Mapping[str, frozenset[str]]
    checks: Mapping[str, Sequence[Example]]

    @staticmethod
    def of(
        essays: Sequence[Essay],
        checks: Mapping[str, Sequence[Essay]],
        recipe: Recipe,
        progress: Progress,
    ) -> "Course":
        examples = _examples(essays, recipe, progress)
        held = {
            name: [e for e in map(example_of, some[:_ESSAYS_IN_A_CHECK]) if e.paragraphs]
            for name, some in checks.items()
        }
        return Course(examples, topic_words(examples), {n: e for n, e in held.items() if e})


def fit(
    learner: Learner,
    tutor: Learner | None,
    recipe: Recipe,
    course: Course,
    checkpoint: Path,
    workers: int,
    progress: Progress,
) -> None:
    """Trains from the checkpoint, if there is one, to the end of the recipe.

    On a CPU, each worker takes steps. For a GPU, one does, and the others prepare them.
    """
    network, order = learner.network, _order(course.examples, recipe)
    encoder = network.word_states.encoder
    tuned = [parameter for parameter in encoder.parameters() if parameter.requires_grad]
    fresh = [p for name, p in network.named_parameters() if ".encoder." not in name]
    groups = [(tuned, recipe.encoder_rate), (fresh, recipe.head_rate)]
    descent = Descent(network, groups, math.ceil(len(order) / recipe.batch), checkpoint)
    encoder.set_arithmetic(products_on(network.device, recipe.products), recipe.encoder_dropout)

    def prepare(step: int) -> Exercise:
        random = Random(f"{recipe.seed} {step}")
        chosen = [
            rewrite(example, recipe.rewrites, course.topical[example.topic], random)
            for example in order[step * recipe.batch : (step + 1) * recipe.batch]
        ]
        batch = batch_of(chosen, learner.reader)
        views = [(essay, 1.0) for essay in batch.essays]
        if recipe.draft_weight:
            views += [(draft_view(essay, random), recipe.draft_weight) for essay in batch.essays]
        tutors = batch_of(chosen, tutor.reader).stack if tutor else None
        return Exercise.of(batch, views)._replace(tutors_stack=tutors)

    exercise_of: Callable[[int], Exercise] = prepare
    if network.device.type != "cpu":
        exercise_of = ahead_of_time(prepare, range(descent.done, descent.steps), workers - 1)
        workers = 1

    def loss_of(step: int) -> Tensor:
        return exercise_loss(network, exercise_of(step), tutor.network if tutor else None)

    name = f"Training {Path(recipe.encoder).name}"
    task = progress.add_task(name, total=descent.steps, completed=descent.done)
    while descent.done < descent.steps:
        until = (descent.done // _STEPS_BETWEEN_CHECKS + 1) * _STEPS_BETWEEN_CHECKS
        descent.run(loss_of, until, workers, lambda: progress.update(task, completed=descent.done))
        for name, held in course.checks.items():
            progress.console.print(f"step {descent.done}, {name}: {_check(learner, held, recipe)}")
    network.eval()


def ahead_of_time(
    prepare: Callable[[int], Exercise], steps: range, processes: int
) -> Callable[[int], Exercise]:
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
    opposed = [example for example in examples if example.has(Label.COUNTER_CLAIM)]
    repeats = round(recipe.repeat_counter_claims * len(opposed))
    order: list[Example] = []
    for _ in range(math.ceil(recipe.epochs)):
        epoch = [*examples, *random.sample(opposed, repeats)]
        random.shuffle(epoch)
        order += epoch
    return order[: math.ceil(recipe.epochs * (len(examples) + repeats))]


def _check(learner: Learner, examples: Sequence[Example], recipe: Recipe) -> str:
    starts = range(0, len(examples), recipe.batch)
    batches = [batch_of(examples[at : at + recipe.batch], learner.reader) for at in starts]
    scores = word_scores(learner.network, batches)
    return ", ".join(f"word {name} {value:.3f}" for name, value in scores.items())
