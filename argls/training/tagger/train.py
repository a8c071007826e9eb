"""From a recipe and a corpus to a model folder."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from rich.progress import Progress

from argls.errors import InputError, ModelError
from argls.markers.lexicon import Lexicon
from argls.tagger.chunks import ChunkReader
from argls.tagger.graphs import Graphs
from argls.tagger.model import SHIPPED, Scorers
from argls.training.arithmetic import suit_varying_batches
from argls.training.calibration.calibrate import calibrate
from argls.training.corpora.genres import GenreText
from argls.training.corpora.persuade import Essay
from argls.training.recipes import read_recipe
from argls.training.tagger.encoder import pretrained_encoder
from argls.training.tagger.examples import example_of
from argls.training.tagger.export import export
from argls.training.tagger.fit import Course, Learner, fit
from argls.training.tagger.network import Network
from argls.training.tagger.recipe import Recipe
from argls.training.tagger.thaw import thaw

_PARITY_ESSAYS = 8


@dataclass(frozen=True)
class Material:
    train: Sequence[Essay]
    dev: Sequence[Essay]
    genres: Sequence[GenreText]
    lexicon: Lexicon
    start: Path | None = None
    """A model to train further, in place of the recipe's pretrained encoder."""


def train_tagger(
    recipe_file: Path,
    material: Material,
    out: Path,
    runs: Path,
    workers: int,
    device: str,
    progress: Progress,
) -> None:
    recipe = read_recipe(recipe_file, Recipe)
    held_out = [
        e for e in material.train if e.topic == recipe.held_out_topic and not e.suspect_offsets
    ]
    essays = [essay for essay in material.train if essay.topic != recipe.held_out_topic]
    # A checkpoint is found again only by the same recipe, essays and markers.
    identity = hashlib.sha256(
        repr((recipe, essays, material.lexicon.entries, material.start)).encode()
    ).hexdigest()
    checkpoint = runs / f"{identity[:16]}.pt"
    for folder in (runs, out):
        folder.mkdir(parents=True, exist_ok=True)
    progress.console.print(f"Checkpoint: {checkpoint}")

    # Workers are forked, which is only safe before torch has started threads of its own.
    torch.set_num_threads(1)
    torch.manual_seed(recipe.seed)
    suit_varying_batches()
    learner = _starting_point(recipe, material.lexicon, material.start, device)
    checks = {"dev": material.dev, "held-out topic": held_out}
    course, tutor = Course.of(essays, checks, recipe, progress), None
    if tutors_recipe := recipe.for_tutor():
        tutor = _starting_point(tutors_recipe, material.lexicon, None, device)
        # With the same later stages, the two networks' word states mean the same.
        _hand_over(learner.network, tutor.network)
        its_checkpoint = checkpoint.with_stem(f"{checkpoint.stem}-tutor")
        fit(tutor, None, tutors_recipe, course, its_checkpoint, workers, progress)
        _hand_over(tutor.network.requires_grad_(False), learner.network)
    fit(learner, tutor, recipe, course, checkpoint, workers, progress)

    samples = [
        e for e in map(example_of, [*material.dev, *essays][:_PARITY_ESSAYS]) if e.paragraphs
    ]
    if not samples:
        raise InputError("the dev essays hold no prose")
    kept = export(learner.network, learner.reader, samples, out)
    progress.console.print(
        f"int8 keeps the label of {kept:.1%} of the words of {len(samples)} essays"
    )
    (out / "recipe.toml").write_bytes(recipe_file.read_bytes())
    if material.dev:
        calibrate(out, [*material.dev, *held_out], material.genres, progress)
    else:
        progress.console.print("No essay is wholly labelled, so the shipped span scorer is used")
        replace(Scorers.read(SHIPPED), genre=None).write(out)


def _hand_over(giver: Network, taker: Network) -> None:
    taker.sentence_stage.load_state_dict(giver.sentence_stage.state_dict())
    taker.document_stage.load_state_dict(giver.document_stage.state_dict())


def _starting_point(recipe: Recipe, lexicon: Lexicon, start: Path | None, device: str) -> Learner:
    try:
        if start:
            reader = ChunkReader(Graphs(start).reader.tokenizer, lexicon)
            return Learner(thaw(start).to(device), reader)
        from transformers import AutoTokenizer

        # Words are read one by one, and RoBERTa tells a word's start by the space before it.
        words = AutoTokenizer.from_pretrained(recipe.encoder, add_prefix_space=True)
        reader = ChunkReader(words.backend_tokenizer, lexicon, words.mask_token or "[MASK]")
        network = Network(pretrained_encoder(recipe.encoder), recipe.parts, recipe.dropout)
        return Learner(network.to(device), reader)
    except OSError as error:
        raise ModelError(f"the encoder {recipe.encoder} cannot be loaded: {error}") from error
