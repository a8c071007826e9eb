"""From a recipe and labelled texts to the side model's folder."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import torch
from rich.progress import Progress

from argls.errors import InputError, ModelError
from argls.tagger.model import write_defaults
from argls.tagger.sides.graphs import SECOND
from argls.tagger.sides.tokens import ChunkTokenizer
from argls.toml_file import read_toml
from argls.training.corpora.persuade import read_whole_essays
from argls.training.corpora.sides import CodedText
from argls.training.sides.encoder import Encoder, pruned_tokenizer
from argls.training.sides.examples import example_of
from argls.training.sides.export import check_export, embedding_of, export
from argls.training.sides.features import Featuriser
from argls.training.sides.fit import fit
from argls.training.sides.from_onnx import load_exported
from argls.training.sides.network import Network
from argls.training.sides.recipe import Recipe


def train_sides(
    recipe_file: Path,
    texts: Sequence[CodedText],
    rated: Path | None,
    starts: Sequence[Path],
    out: Path,
    runs: Path,
    device: str,
    progress: Progress,
) -> None:
    """Resumes from the checkpoint in `runs` that has the same texts, and all but the same steps.

    `rated` has PERSUADE's own labels, for a recipe that asks for them.
    """
    recipe = read_toml(recipe_file, Recipe)
    if not (recipe.steps or starts):
        raise InputError("a recipe with no steps needs a model to start from")
    chance = Random(recipe.seed)
    chosen = [text for text in texts if text.split == "train" and chance.random() < recipe.texts]
    essays = {e.text: e for e in read_whole_essays(rated)} if rated and recipe.raters else {}
    examples = [e for text in chosen if (e := example_of(text, essays.get(text.text))).paragraphs]
    if not examples:
        raise InputError("there is no labelled text to train on")
    identity = hashlib.sha256(repr((replace(recipe, steps=1), chosen)).encode())
    for start in starts:
        identity.update((start / SECOND).read_bytes())
    runs.mkdir(parents=True, exist_ok=True)
    checkpoint = runs / f"sides-{identity.hexdigest()[:16]}.pt"
    progress.console.print(f"Checkpoint: {checkpoint}")

    torch.manual_seed(recipe.seed)
    try:
        words, kept = pruned_tokenizer(recipe.encoder, (t.text for t in chosen), recipe.vocabulary)
        encoder = Encoder(recipe.encoder, kept, recipe.lower_layers, recipe.upper_layers)
    except OSError as error:
        raise ModelError(f"the encoder {recipe.encoder} cannot be loaded: {error}") from error
    network, tokenizer = Network(encoder, recipe.dropout).to(device), ChunkTokenizer(words)
    if starts:
        load_exported(network, starts)
    featuriser = Featuriser(tokenizer, embedding_of(encoder, tokenizer, chosen), recipe)
    if recipe.steps:
        fit(network, featuriser, examples, checkpoint, progress)
    network.eval()
    out.mkdir(parents=True, exist_ok=True)
    export(network, featuriser, out)
    check_export(network, tokenizer, examples[0], out)
    (out / "recipe.toml").write_bytes(recipe_file.read_bytes())
    write_defaults(out)
