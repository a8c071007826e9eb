"""Trains the network by a recipe."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

import torch
from rich.progress import Progress
from torch import Tensor

from argls.errors import InputError
from argls.tagger.labels import Label
from argls.tagger.pieces import PieceReader
from argls.training.corpora.persuade import Essay
from argls.training.descent import Descent
from argls.training.tagger.batches import batch_of, draft_view
from argls.training.tagger.encoder import use_int8_products
from argls.training.tagger.examples import Example, example_of, with_parts_of_speech
from argls.training.tagger.loss import batch_loss, word_scores, word_states
from argls.training.tagger.network import Network
from argls.training.tagger.recipe import Recipe
from argls.training.tagger.rewrites import rewrite, topic_words

_STEPS_BETWEEN_CHECKS = 1500
_ESSAYS_IN_A_CHECK = 100


def fit(
    network: Network,
    reader: PieceReader,
    recipe: Recipe,
    essays: Sequence[Essay],
    checks: Mapping[str, Sequence[Essay]],
    checkpoint: Path,
    workers: int,
    progress: Progress,
) -> None:
    """Trains from the checkpoint, if there is one, to the end of the recipe."""
    examples = _examples(essays, recipe, progress)
    order = _order(examples, recipe)
    encoder = network.word_states.encoder
    tuned = [parameter for parameter in encoder.parameters() if parameter.requires_grad]
    fresh = [p for name, p in network.named_parameters() if ".encoder." not in name]
    groups = [(tuned, recipe.encoder_rate), (fresh, recipe.head_rate)]
    descent = Descent(network, groups, math.ceil(len(order) / recipe.batch), checkpoint)
    if recipe.products == "int8" and tuned[0].is_cpu:
        use_int8_products(encoder)
    topical = topic_words(examples)

    def loss_of(step: int) -> Tensor:
        random = Random(f"{recipe.seed} {step}")
        chosen = order[step * recipe.batch : (step + 1) * recipe.batch]
        batch = batch_of(
            [rewrite(e, recipe.rewrites, topical[e.topic], random) for e in chosen], reader
        )
        views = [(essay, 1.0) for essay in batch.essays]
        if recipe.draft_weight:
            views += [(draft_view(essay, random), recipe.draft_weight) for essay in batch.essays]
        return batch_loss(network, batch, word_states(network, batch), views)

    task = progress.add_task("Training", total=descent.steps, completed=descent.done)
    while descent.done < descent.steps:
        until = (descent.done // _STEPS_BETWEEN_CHECKS + 1) * _STEPS_BETWEEN_CHECKS
        descent.run(loss_of, until, workers, lambda: progress.update(task, completed=descent.done))
        if descent.done < descent.steps:
            for name, held in checks.items():
                progress.console.print(
                    f"step {descent.done}, {name}: {_check(network, reader, held)}"
                )
    network.eval()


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


@torch.no_grad()
def _check(network: Network, reader: PieceReader, essays: Sequence[Essay]) -> str:
    examples = [e for e in map(example_of, essays[:_ESSAYS_IN_A_CHECK]) if e.paragraphs]
    batches = [batch_of(examples[at : at + 4], reader) for at in range(0, len(examples), 4)]
    scores = word_scores(network, [(batch, word_states(network, batch)) for batch in batches])
    return ", ".join(f"word {name} {value:.3f}" for name, value in scores.items())
