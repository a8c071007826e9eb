"""From a recipe and a corpus to a model folder."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from rich.progress import Progress
from tokenizers import Tokenizer

from argls.errors import InputError, ModelError
from argls.markers.lexicon import Lexicon
from argls.tagger.graphs import Graphs
from argls.tagger.model import SHIPPED, Scorers
from argls.tagger.pieces import PieceReader
from argls.training.calibration.calibrate import calibrate
from argls.training.corpora.genres import GenreText
from argls.training.corpora.persuade import Essay
from argls.training.recipes import read_recipe
from argls.training.tagger.encoder import pretrained_encoder
from argls.training.tagger.examples import example_of
from argls.training.tagger.export import export
from argls.training.tagger.fit import fit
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
    tokenizer, network = _starting_point(recipe, material.start)
    reader, network = PieceReader(tokenizer, material.lexicon), network.to(device)
    checks = {
        name: held for name, held in (("dev", material.dev), ("held-out topic", held_out)) if held
    }
    fit(
        network,
        reader,
        recipe,
        essays,
        checks,
        checkpoint,
        workers if device == "cpu" else 1,
        progress,
    )

    samples = [
        e for e in map(example_of, [*material.dev, *essays][:_PARITY_ESSAYS]) if e.paragraphs
    ]
    if not samples:
        raise InputError("the dev essays hold no prose")
    kept = export(network, reader, samples, out)
    progress.console.print(
        f"int8 keeps the label of {kept:.1%} of the words of {len(samples)} essays"
    )
    (out / "recipe.toml").write_bytes(recipe_file.read_bytes())
    if material.dev:
        calibrate(out, [*material.dev, *held_out], material.genres, progress)
    else:
        progress.console.print("No essay is wholly labelled, so the shipped span scorer is used")
        replace(Scorers.read(SHIPPED), genre=None).write(out)


def _starting_point(recipe: Recipe, start: Path | None) -> tuple[Tokenizer, Network]:
    try:
        if start:
            return Graphs(start).reader.tokenizer, thaw(start)
        from transformers import AutoTokenizer

        tokenizer = AutoTokenizer.from_pretrained(recipe.encoder).backend_tokenizer
        return tokenizer, Network(pretrained_encoder(recipe.encoder), recipe.parts, recipe.dropout)
    except OSError as error:
        raise ModelError(f"the encoder {recipe.encoder} cannot be loaded: {error}") from error
