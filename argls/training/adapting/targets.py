"""What fine-tuning aims at: the teacher's labels where there are some, and elsewhere the targets
that the model gives already, so that it forgets none of them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from argls.annotations.placing import GoldSpan
from argls.learning.features import labelled
from argls.prose import Prose
from argls.tagger.habits import IMPERSONAL, Personalisation
from argls.tagger.labels import Label, label_of
from argls.tagger.model import Model
from argls.tagger.network.stages import Network
from argls.tagger.personal import personalised
from argls.training.tagger.batches import Batch, Documents, batch_of, documents_of
from argls.training.tagger.examples import unlabelled_example
from argls.training.tagger.loss import predict, word_losses

_THOROUGH = 8
_REHEARSAL, _MOST_EMPHASIS = 0.4, 5


@dataclass(frozen=True)
class Target:
    batch: Batch
    documents: Documents
    labels: Tensor  # (words, labels)
    starts: Tensor  # (words,), like the weights
    weights: Tensor

    def loss(self, network: Network) -> Tensor:
        logits = predict(network, self.batch.stack, self.documents)[0].cpu()
        return (self.weights * word_losses(logits, self.labels, self.starts[:, None], 1)).mean()


def rehearsal_texts() -> list[str]:
    lines = Path(__file__).with_name("rehearsal.jsonl").read_bytes().splitlines()
    return [json.loads(line)["text"] for line in lines]


def is_thorough(gold: Sequence[GoldSpan]) -> bool:
    return len(gold) >= _THOROUGH


def word_labels(model: Model, personalisation: Personalisation, prose: Prose) -> Tensor:
    """As the int8 model gives them to a user."""
    labels = torch.zeros(prose.word_count, dtype=torch.int64)
    for span in personalised(labelled(model, prose), personalisation):
        labels[span.first : span.last] = span.label
    return labels


@torch.no_grad()
def target_of(
    network: Network,
    model: Model,
    personalisation: Personalisation,
    prose: Prose,
    gold: Sequence[GoldSpan],
) -> Target:
    batch = batch_of([unlabelled_example(prose)], model.graphs.reader)
    documents = documents_of(batch, batch.essays)
    label_logits, start_logits = predict(network, batch.stack, documents)[0].cpu().chunk(2, 1)
    labels = label_logits.softmax(1)
    starts = (labels * start_logits.sigmoid()).sum(1)
    weights = torch.full_like(starts, _REHEARSAL)
    if is_thorough(gold):
        # The teacher has read these labels, and a habit that would change them goes too far.
        seen = word_labels(model, IMPERSONAL, prose)
        labels = (labels + 3 * functional.one_hot(seen, len(Label))) / 4
        weights *= 2
    elif personalisation.habits:
        # Rehearsing the plain targets would teach against the habits.
        plain, habitual = (
            word_labels(model, chosen, prose) for chosen in (IMPERSONAL, personalisation)
        )
        changed = plain != habitual
        labels[changed] = functional.one_hot(habitual[changed], len(Label)).float()
        starts[(habitual != habitual.roll(1)) & (changed | changed.roll(1))] = 1
    # A few corrected words must not drown among those that are only rehearsed.
    corrected = sum(span.last - span.first for span in gold)
    emphasis = min(
        max(_REHEARSAL * (len(weights) - corrected) / max(corrected, 1), 1), _MOST_EMPHASIS
    )
    for span in gold:
        words = slice(span.first, span.last)
        labels[words] = torch.eye(len(Label))[label_of(span.element, span.thesis)]
        starts[words], weights[words] = 0, emphasis
    for span in gold:
        starts[span.first] = starts[span.last : span.last + 1] = 1
    return Target(batch, documents, labels, starts, weights)
