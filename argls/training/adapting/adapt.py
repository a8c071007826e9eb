"""Fine-tunes the shipped model on a profile's corrections, with LoRA."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

import torch

from argls.errors import InputError
from argls.generator.base import keep_peft_offline
from argls.learning.dataset import Corrected
from argls.learning.profile import Profile
from argls.prose import Syntax, read_prose
from argls.tagger.habits import IMPERSONAL, Personalisation
from argls.tagger.labels import label_of
from argls.tagger.model import SCORERS, Model
from argls.tagger.network.from_onnx import network_from_onnx
from argls.tagger.network.stages import Network
from argls.training.adapting.targets import (
    Target,
    is_thorough,
    rehearsal_texts,
    target_of,
    word_labels,
)
from argls.training.tagger.examples import unlabelled_example
from argls.training.tagger.export import export
from argls.training.trainer import Trainer, rate_factor

_HELD_OUT = 5
_LORA_RATE, _HEAD_RATE = 1.5e-3, 1e-3


@dataclass(frozen=True)
class Outcome:
    before: float
    after: float
    """The share of held-out corrected words that get the teacher's label."""
    drift: float
    """The share of the other held-out words whose label has changed."""
    live: bool

    @property
    def message(self) -> str:
        verdict = (
            "The adapted model is now in use"
            if self.live
            else "That is no clear gain, so nothing has changed"
        )
        return (
            f"Corrected words that are right, in essays held out from training: "
            f"{self.before:.0%} before, {self.after:.0%} after; "
            f"{self.drift:.0%} of their other words changed. {verdict}."
        )


def adapt_profile(
    profile: Profile,
    documents: Sequence[Corrected],
    epochs: int,
    device: str,
    on_progress: Callable[[float], None],
) -> Outcome:
    """`on_progress` hears the share of the work that is done."""
    # Two texts of one essay are held out together.
    essays = list(dict.fromkeys(document.stored.document for document in documents))
    held = [d for d in documents if d.stored.document in essays[_HELD_OUT - 1 :: _HELD_OUT]]
    taught = [document for document in documents if document not in held]
    base = Model.load()
    live = profile.model_from(base)

    def habits_over(model: Model) -> Personalisation:
        examples = (profile.examples.example(model, document.stored) for document in taught)
        return Personalisation(
            profile.habits_from([example for example in examples if example], model)
        )

    torch.manual_seed(0)
    network, personalisation = network_from_onnx(base.folder).to(device), habits_over(base)
    rehearsed = [read_prose(text, Syntax.PLAIN) for text in rehearsal_texts()]
    sources = [*((d.prose, d.gold) for d in taught), *((prose, ()) for prose in rehearsed)]
    targets = []
    for prose, gold in sources:
        targets.append(target_of(network, base, personalisation, prose, gold))
        on_progress(0.1 * len(targets) / len(sources))
    fine_tune(
        network,
        targets[: len(taught)],
        targets[len(taught) :],
        epochs,
        lambda share: on_progress(0.1 + 0.8 * share),
    )

    profile.adapted.folder.mkdir(parents=True, exist_ok=True)
    for leftover in profile.adapted.folder.glob("unfinished*"):
        shutil.rmtree(leftover)
    with tempfile.TemporaryDirectory(prefix="unfinished", dir=profile.adapted.folder) as scratch:
        made = Path(scratch) / "model"
        made.mkdir()
        export(network, base.graphs.reader, [unlabelled_example(d.prose) for d in taught[:2]], made)
        shutil.copy(base.folder / SCORERS, made)
        adapted = base.adapted(made)
        outcome = _compared(held, base, (live, habits_over(live)), (adapted, habits_over(adapted)))
        used = {document.stored.id for document in documents}
        if not used <= profile.store.text_ids().keys():
            raise InputError(
                "an essay was forgotten meanwhile, so the result is dropped; run it again"
            )
        if outcome.live:
            profile.adapted.add(made, base.lineage, used)
            profile.store.touch()
    on_progress(1)
    return outcome


def fine_tune(
    network: Network,
    taught: Sequence[Target],
    rehearsed: Sequence[Target],
    epochs: int,
    on_progress: Callable[[float], None],
) -> None:
    """LoRA on the encoder's layers. The small stages above it are tuned whole."""
    from peft import LoraConfig, LoraModel

    keep_peft_offline()
    config = LoraConfig(
        r=8, lora_alpha=16, target_modules=["query_key_value", "attended", "expand", "contract"]
    )
    network.word_states.requires_grad_(False)
    tuner, random = LoraModel(network.word_states.encoder, config, "default"), Random(0)
    order: list[Target] = []
    for _ in range(epochs):
        epoch = [*taught, *random.choices(rehearsed, k=1 + len(taught) // 3)]
        order += random.sample(epoch, len(epoch))
    rates, schedule = (_LORA_RATE, _HEAD_RATE), partial(rate_factor, warm_up=0.1)
    trainer = Trainer(network, rates, len(order), schedule=schedule, memory=0.999)
    while trainer.done < trainer.steps:
        trainer.step(lambda step: order[step].loss(network))
        on_progress(trainer.done / trainer.steps)
    tuner.merge_and_unload()


def _compared(
    held: Sequence[Corrected],
    base: Model,
    old: tuple[Model, Personalisation],
    new: tuple[Model, Personalisation],
) -> Outcome:
    """Both sides are int8, with the habits of the taught essays only, as a user would have them."""
    before, after = ([word_labels(*side, d.prose) for d in held] for side in (old, new))
    wanted, corrected = [], []
    for document, labels in zip(held, before, strict=True):
        thorough = is_thorough(document.gold)
        wanted.append(word_labels(base, IMPERSONAL, document.prose) if thorough else labels.clone())
        corrected.append(torch.zeros_like(labels, dtype=torch.bool))
        for span in document.gold:
            wanted[-1][span.first : span.last] = label_of(span.element, span.thesis)
            corrected[-1][span.first : span.last] = True
    known = torch.cat(corrected)
    was, now = ((torch.cat(labels) == torch.cat(wanted)).float() for labels in (before, after))
    changed = (torch.cat(before) != torch.cat(after))[~known]
    # Corrected words are the old model's mistakes, so any change at all mends some. A change to
    # a word that was left alone is more often harm than not, and counts half.
    gain = (now - was)[known].sum() + (now - was)[~known].sum() / 2
    drift = int(changed.sum()) / max(len(changed), 1)
    return Outcome(float(was[known].mean()), float(now[known].mean()), drift, bool(gain > 0))
