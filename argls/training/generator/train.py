"""From a recipe and corpora to an adapter, in one process or under `accelerate launch`."""

import hashlib
import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

import peft
import torch
from accelerate import Accelerator
from accelerate.utils import gather_object
from rich.progress import Progress

from argls.errors import InputError
from argls.generator.base import base_folder, vocabulary_of
from argls.generator.lora import WEIGHTS, load_weights, save_adapter, weights_of
from argls.generator.parser import Parser
from argls.generator.scheme import Description, Scheme
from argls.toml_file import read_toml
from argls.training.corpora.labelled import Labelled
from argls.training.generator.batches import batches_of, loss_of
from argls.training.generator.examples import fitted, pairs_of, texts_of
from argls.training.generator.network import trainable, trains_halved
from argls.training.generator.recipe import Recipe
from argls.training.generator.scores import GraphScores
from argls.training.precision import suit_varying_batches
from argls.training.trainer import SECONDS_BETWEEN_CHECKPOINTS, rate_factor

_STEPS_BETWEEN_REPORTS = 50


def train_generator(
    recipe_file: Path,
    corpora: Mapping[str, Path],
    start: Path | None,
    out: Path,
    runs: Path,
    device: str,
    progress: Progress,
) -> None:
    """Each corpus teaches the scheme of its name. `start` is an adapter to train further."""
    recipe = read_toml(recipe_file, Recipe)
    if unknown := set(recipe.schemes) - set(corpora):
        raise InputError(f"the recipe needs a corpus named {min(unknown)}: give it as NAME=DIR")
    written = recipe_file.read_bytes()
    accelerator = Accelerator(cpu=device == "cpu")

    def on_note(message: str) -> None:
        if accelerator.is_main_process:
            progress.console.print(message)

    base = str(Path(recipe.base).resolve()) if Path(recipe.base).is_dir() else recipe.base
    with accelerator.local_main_process_first():
        folder = base_folder(base, on_note)
    marks = vocabulary_of(folder)
    schemes, pairs, dev = {}, [], []
    for name, corpus in corpora.items():
        blank = recipe.scheme(name)
        texts = texts_of(corpus, "train", blank.by_paragraph)
        scheme = schemes[name] = fitted(blank, texts, marks)
        pairs += [pair for text in texts for pair in pairs_of(text, scheme, marks)]
        dev += [(scheme, text) for text in texts_of(corpus, "dev", blank.by_paragraph)]

    torch.manual_seed(recipe.seed)
    suit_varying_batches()
    model = trainable(folder, recipe, accelerator.device).train()
    halved = trains_halved(recipe, accelerator.device)
    autocast = torch.autocast(accelerator.device.type, torch.bfloat16, halved)
    if start:
        load_weights(model, start)
    # A checkpoint is found again only by the same recipe, pairs and start. How a corpus is read
    # shows in its pairs, so a link bonus can be changed without training again.
    identity = repr((replace(recipe, schemes={}), pairs, accelerator.num_processes)).encode()
    identity += (start / WEIGHTS).read_bytes() if start else b""
    for needed in (runs, out):
        needed.mkdir(parents=True, exist_ok=True)
    run = _Run.resume(model, recipe, runs / f"{hashlib.sha256(identity).hexdigest()[:16]}.pt")
    on_note(f"Checkpoint: {run.checkpoint}, at step {run.step}")
    prepared, optimiser = accelerator.prepare(model, run.optimiser)

    processes, place = accelerator.num_processes, accelerator.process_index
    batches = islice(batches_of(pairs, recipe), run.step * processes + place, None, processes)
    task = progress.add_task("Training", total=recipe.steps, completed=run.step, visible=not place)
    losses, saved_at = [], time.monotonic()
    while run.step < recipe.steps:
        torch.manual_seed(recipe.seed + run.step * processes + place)
        with autocast:
            loss = loss_of(prepared, next(batches), recipe, accelerator.device)
        accelerator.backward(loss)
        accelerator.clip_grad_norm_(optimiser.param_groups[0]["params"], 1.0)
        optimiser.param_groups[0]["lr"] = recipe.rate * rate_factor(run.step, recipe.steps)
        optimiser.step()
        optimiser.zero_grad()
        run.step += 1
        progress.update(task, completed=run.step)
        losses.append(loss.item())
        if run.step % _STEPS_BETWEEN_REPORTS == 0:
            on_note(f"step {run.step}: loss {fmean(losses[-_STEPS_BETWEEN_REPORTS:]):.4f}")
        last = run.step == recipe.steps
        if dev and run.step >= recipe.check_every and (last or run.step % recipe.check_every == 0):
            with autocast:
                merit = _merit(Parser(model.eval().get_base_model(), marks), dev[place::processes])
            model.train()
            on_note(f"step {run.step}: mean F1 on dev {merit:.1f}")
            run.keep_if_best(merit)
        due = last or time.monotonic() - saved_at > SECONDS_BETWEEN_CHECKPOINTS
        if due and not place:
            run.save()
            saved_at = time.monotonic()

    if accelerator.is_main_process:
        if run.best:
            peft.set_peft_model_state_dict(model, run.best)
        save_adapter(model, out, base)
        Description(base, schemes).write(out)
        (out / "recipe.toml").write_bytes(written)
    accelerator.end_training()


@dataclass
class _Run:
    model: Any
    optimiser: torch.optim.Optimizer
    checkpoint: Path
    step: int = 0
    merit: float = -math.inf
    best: dict[str, torch.Tensor] | None = None

    @staticmethod
    def resume(model: Any, recipe: Recipe, checkpoint: Path) -> "_Run":
        trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
        optimiser = torch.optim.AdamW(trained, recipe.rate, (0.9, 0.99), fused=True)
        if not checkpoint.exists():
            return _Run(model, optimiser, checkpoint)
        saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
        peft.set_peft_model_state_dict(model, saved["weights"])
        optimiser.load_state_dict(saved["optimiser"])
        return _Run(model, optimiser, checkpoint, saved["step"], saved["merit"], saved["best"])

    def keep_if_best(self, merit: float) -> None:
        if merit > self.merit:
            self.merit, self.best = merit, self._weights()

    def save(self) -> None:
        state = {"step": self.step, "merit": self.merit, "best": self.best}
        unfinished = self.checkpoint.with_suffix(".part")
        torch.save(
            state | {"weights": self._weights(), "optimiser": self.optimiser.state_dict()},
            unfinished,
        )
        unfinished.replace(self.checkpoint)

    def _weights(self) -> dict[str, torch.Tensor]:
        return {name: w.detach().cpu().clone() for name, w in weights_of(self.model).items()}


def _merit(parser: Parser, share: Sequence[tuple[Scheme, Labelled]]) -> float:
    """The mean of Component-F1 and Relation-F1, over the shares of all processes."""
    parsed = [(text, parser.parse(text.text, text.prose(), scheme)) for scheme, text in share]
    scores = GraphScores()
    for text, graph in gather_object(parsed):
        scores.add(text.text, text, graph)
    return fmean(value for name, value in scores.figures().items() if name.endswith("Morio"))
