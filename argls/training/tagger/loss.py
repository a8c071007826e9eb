"""Runs the network over a batch, and says how wrong it was."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from argls.tagger.labels import Label
from argls.training.tagger.batches import Batch, Documents, View, documents_of
from argls.training.tagger.examples import UNKNOWN
from argls.training.tagger.network import Network, Runs, rows

# About one word in forty starts a span, so unweighted, boundaries would hardly be learned.
START_WEIGHT = 6.0
_SPEECH_WEIGHT = 0.1


def word_states(network: Network, batch: Batch) -> Tensor:
    device = network.word_states.project.weight.device
    sizes = [len(piece.tokens) for piece in batch.pieces]
    states: Tensor = network.word_states(
        batch.column("tokens").to(device),
        torch.cat([torch.arange(size) for size in sizes]).to(device),
        sizes,
        batch.column("first_tokens", sizes).to(device),
        batch.column("last_tokens", sizes).to(device),
    )
    return states


def predict(
    network: Network, batch: Batch, states: Tensor, documents: Documents
) -> tuple[Tensor, Tensor]:
    """The logits of each word in the documents, and of each word's part of speech."""
    device = states.device
    counts = [int(piece.sentence_ids[-1]) + 1 for piece in batch.pieces]
    runs = Runs.of([len(piece.markers) for piece in batch.pieces])
    words, sentences, speech = network.sentence_stage(
        states,
        batch.column("markers").to(device),
        batch.column("shapes").to(device),
        batch.column("sentence_ids", counts).to(device),
        Runs(*(grid.to(device) for grid in runs)),
    )
    logits, _ = network.document_stage(
        rows(words, documents.words.to(device)),
        rows(sentences, documents.sentences.to(device)),
        documents.positions.to(device),
        documents.sentence_ids.to(device),
        documents.sizes,
    )
    return logits.cpu(), speech.cpu()


def batch_loss(
    network: Network, batch: Batch, states: Tensor, views: Sequence[tuple[View, float]]
) -> Tensor:
    """The loss over views of the batch, each with its weight."""
    documents = documents_of(batch, [view for view, _ in views])
    logits, speech = predict(network, batch, states, documents)
    labels, spans = batch.labels[documents.words], batch.spans[documents.words]
    starts = (spans != spans.roll(1)) | (documents.owners != documents.owners.roll(1))
    label_logits, start_logits = logits.chunk(2, 1)
    wrong_label = functional.cross_entropy(label_logits, labels, reduction="none")
    wrong_start = functional.binary_cross_entropy_with_logits(
        start_logits.gather(1, labels.clamp_min(0)[:, None])[:, 0], starts.float(), reduction="none"
    )
    by_word = wrong_label * batch.weights[documents.words] + START_WEIGHT * wrong_start
    weights = torch.tensor([weight for _, weight in views])[documents.owners] * (labels != UNKNOWN)
    # A fixed divisor keeps the words of a short batch from weighing more than the others.
    loss = (by_word * weights).sum() / (500 * len(batch.essays))
    if network.sentence_stage.parts.part_of_speech and (batch.speech != UNKNOWN).any():
        loss = loss + _SPEECH_WEIGHT * functional.cross_entropy(speech, batch.speech)
    return loss


@torch.no_grad()
def word_scores(network: Network, batches: Sequence[tuple[Batch, Tensor]]) -> dict[str, float]:
    """Log loss and macro F1 over words: cheap signs of progress, and not what is reported."""
    logits = torch.cat(
        [predict(network, b, states, documents_of(b, b.essays))[0] for b, states in batches]
    ).chunk(2, 1)[0]
    gold, guess = torch.cat([batch.labels for batch, _ in batches]), logits.argmax(1)
    f1 = [
        2 * ((gold == k) & (guess == k)).sum() / ((gold == k).sum() + (guess == k).sum()).clamp(1)
        for k in Label
    ]
    return {
        "loss": float(functional.cross_entropy(logits, gold)),
        "accuracy": float((gold == guess).float().mean()),
        "macro F1": float(torch.stack(f1[1:]).mean()),
    }
