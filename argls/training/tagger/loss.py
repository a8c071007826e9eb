"""Runs the network over a batch, and says how wrong it was."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from argls.tagger.labels import SPAN_LABELS, Label
from argls.tagger.network.layouts import rows
from argls.tagger.network.stacks import Read, Stack, moved, read_stack
from argls.tagger.network.stages import Network
from argls.training.evaluation.measures import Tally
from argls.training.tagger.batches import Batch, Documents, View, documents_of
from argls.training.tagger.examples import UNKNOWN

# About one word in forty starts a span, so unweighted, boundaries would hardly be learned.
_START_WEIGHT = 6.0
_POS_WEIGHT = 0.1
_TEACHERS_SHARE = 0.7


class Targets(NamedTuple):
    """For each word of the documents."""

    labels: Tensor
    starts: Tensor
    emphasis: Tensor
    """Scales the loss of its label."""
    weights: Tensor
    """Scales all of its loss."""


class Step(NamedTuple):
    """All that one step reads, so that another process can prepare it."""

    stack: Stack
    documents: Documents
    targets: Targets
    pos_tags: Tensor
    teachers_stack: Stack | None = None

    @staticmethod
    def of(batch: Batch, views: Sequence[tuple[View, float]]) -> "Step":
        """Views of the batch, each with its weight."""
        documents = documents_of(batch, [view for view, _ in views])
        spans, owners = batch.spans[documents.words], documents.runs.owners[documents.sentence_ids]
        targets = Targets(
            batch.labels[documents.words],
            ((spans != spans.roll(1)) | (owners != owners.roll(1))).float(),
            batch.weights[documents.words],
            # A fixed divisor keeps the words of a short batch from weighing more than the others.
            torch.tensor([weight for _, weight in views])[owners] / (500 * len(batch.essays)),
        )
        return Step(batch.stack, documents, targets, batch.pos_tags)


def predict(network: Network, stack: Stack, documents: Documents) -> tuple[Tensor, Read]:
    """The logits of each word in the documents, on the network's device."""
    documents, read = moved(documents, network.device), read_stack(network, stack)
    logits, _ = network.document_stage(
        rows(read.words, documents.words),
        rows(read.sentences, documents.sentences),
        documents.positions,
        documents.sentence_ids,
        documents.runs,
    )
    return logits, read


def step_loss(network: Network, step: Step, teacher: Network | None) -> Tensor:
    """With a teacher, most of the loss is for differing from it, in word states and in answers."""
    targets = moved(step.targets, network.device)
    logits, read = predict(network, step.stack, step.documents)
    known = targets.labels[:, None] == torch.arange(len(Label), device=network.device)
    loss = word_losses(logits, known.float(), targets.starts[:, None], targets.emphasis)
    loss = loss @ targets.weights
    if teacher and step.teachers_stack:
        with torch.no_grad():
            theirs, their_read = predict(teacher, step.teachers_stack, step.documents)
        labels, starts = theirs.chunk(2, 1)
        apart = word_losses(logits, labels.softmax(1), starts.sigmoid(), targets.emphasis)
        loss = loss.lerp(apart @ targets.weights, _TEACHERS_SHARE)
        loss = loss + functional.mse_loss(read.states, their_read.states)
    if network.sentence_stage.parts.part_of_speech and (step.pos_tags != UNKNOWN).any():
        pos_tags = step.pos_tags.to(network.device, non_blocking=True)
        loss = loss + _POS_WEIGHT * functional.cross_entropy(read.pos_logits, pos_tags)
    return loss


def word_losses(logits: Tensor, labels: Tensor, starts: Tensor, emphasis: Tensor | float) -> Tensor:
    """From the wanted chances (words, labels) of each label, and of a span of it starting there.

    A word whose labels are all zero is unknown, and has no loss.
    """
    label_logits, start_logits = logits.chunk(2, 1)
    wrong_label = functional.cross_entropy(label_logits, labels, reduction="none")
    wrong_start = functional.binary_cross_entropy_with_logits(
        start_logits, starts.expand_as(start_logits), reduction="none"
    )
    return emphasis * wrong_label + _START_WEIGHT * (wrong_start * labels).sum(1)


@torch.no_grad()
def word_scores(network: Network, batches: Sequence[Batch]) -> dict[str, float]:
    """Log loss and macro F1 over words: cheap signs of progress, and not what is reported."""
    predicted = [predict(network, b.stack, documents_of(b, b.essays))[0] for b in batches]
    logits = torch.cat(predicted).cpu().chunk(2, 1)[0]
    gold, tally = torch.cat([batch.labels for batch in batches]), Tally[int]()
    for wanted, given in zip(gold.tolist(), logits.argmax(1).tolist(), strict=True):
        tally.add(wanted, given)
    loss = float(functional.cross_entropy(logits, gold))
    return {"loss": loss, "accuracy": tally.accuracy, "macro F1": tally.macro_f1(SPAN_LABELS)}
