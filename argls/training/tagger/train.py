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
from argls.tagger.network.encoder import pretrained_encoder
from argls.tagger.network.from_onnx import network_from_onnx
from argls.tagger.network.stages import Network
from argls.toml_file import read_toml
from argls.training.calibration.calibrate import calibrate
from argls.training.corpora.genres import GenreText
from argls.training.corpora.persuade import Essay
from argls.training.precision import suit_varying_batches
from argls.training.tagger.examples import example_of
from argls.training.tagger.export import export
from argls.training.tagger.fit import Dataset, Trainee, fit
from argls.training.tagger.recipe import Recipe

_PARITY_ESSAYS = 8


@dataclass(frozen=True)
class Sources:
    train: Sequence[Essay]
    dev: Sequence[Essay]
    genres: Sequence[GenreText]
    lexicon: Lexicon
    start: Path | None = None
    """A model to train further, in place of the recipe's pretrained encoder."""


def train_tagger(
    recipe_file: Path,
    sources: Sources,
    out: Path,
    runs: Path,
    workers: int,
    device: str,
    progress: Progress,
) -> None:
    recipe = read_toml(recipe_file, Recipe)
    held_out = [
        e for e in sources.train if e.topic == recipe.held_out_topic and not e.suspect_offsets
    ]
    essays = [essay for essay in sources.train if essay.topic != recipe.held_out_topic]
    # A checkpoint is found again only by the same recipe, essays and markers.
    identity = hashlib.sha256(
        repr((recipe, essays, sources.lexicon.entries, sources.start)).encode()
    ).hexdigest()
    checkpoint = runs / f"tagger-{identity[:16]}.pt"
    for folder in (runs, out):
        folder.mkdir(parents=True, exist_ok=True)
    progress.console.print(f"Checkpoint: {checkpoint}")

    # For a GPU, workers are forked, which is only safe before torch has started threads.
    torch.set_num_threads(workers if device == "cpu" else 1)
    torch.manual_seed(recipe.seed)
    suit_varying_batches()
    trainee = _starting_point(recipe, sources.lexicon, sources.start, device)
    checks = {"dev": sources.dev, "held-out topic": held_out}
    dataset, teacher = Dataset.of(essays, checks, recipe, progress), None
    if teachers_recipe := recipe.for_teacher():
        teacher = _starting_point(teachers_recipe, sources.lexicon, None, device)
        # With the same later stages, the two networks' word states mean the same.
        _hand_over(trainee.network, teacher.network)
        its_checkpoint = checkpoint.with_stem(f"{checkpoint.stem}-teacher")
        fit(teacher, None, teachers_recipe, dataset, its_checkpoint, workers, progress)
        _hand_over(teacher.network.requires_grad_(False), trainee.network)
    fit(trainee, teacher, recipe, dataset, checkpoint, workers, progress)

    samples = [e for e in map(example_of, [*sources.dev, *essays][:_PARITY_ESSAYS]) if e.paragraphs]
    if not samples:
        raise InputError("the dev essays hold no prose")
    kept = export(trainee.network, trainee.reader, samples, out)
    progress.console.print(
        f"int8 keeps the label of {kept:.1%} of the words of {len(samples)} essays"
    )
    (out / "recipe.toml").write_bytes(recipe_file.read_bytes())
    if sources.dev:
        calibrate(out, [*sources.dev, *held_out], sources.genres, progress)
    else:
        progress.console.print("No essay is wholly labelled, so the shipped span scorer is used")
        replace(Scorers.read(SHIPPED), genre=None, lineage="").write(out)


def _hand_over(giver: Network, taker: Network) -> None:
    taker.sentence_stage.load_state_dict(giver.sentence_stage.state_dict())
    taker.document_stage.load_state_dict(giver.document_stage.state_dict())


def _starting_point(recipe: Recipe, lexicon: Lexicon, start: Path | None, device: str) -> Trainee:
    try:
        if start:
            reader = ChunkReader(Graphs(start).reader.tokenizer, lexicon)
            return Trainee(network_from_onnx(start).to(device), reader)
        from transformers import AutoTokenizer

        # Words are read one by one, and RoBERTa tells a word's start by the space before it.
        words = AutoTokenizer.from_pretrained(recipe.encoder, add_prefix_space=True)
        reader = ChunkReader(words.backend_tokenizer, lexicon, words.mask_token or "[MASK]")
        network = Network(pretrained_encoder(recipe.encoder), recipe.parts, recipe.dropout)
        return Trainee(network.to(device), reader)
    except OSError as error:
        raise ModelError(f"the encoder {recipe.encoder} cannot be loaded: {error}") from error
