"""Lays essays end to end as tensors, and picks views of them for the document stage."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from argls.tagger.chunks import ChunkInput, ChunkReader
from argls.tagger.network.layouts import Runs
from argls.tagger.network.stacks import Stack
from argls.tagger.positions import sentence_positions
from argls.training.tagger.examples import Example, chunks_of

View = list[list[int]]
"""A document made of a batch's sentences: the sentence numbers of each paragraph."""


@dataclass(frozen=True)
class Batch:
    stack: Stack
    essays: list[View]
    sentence_starts: list[int]
    """Where each sentence starts among the words, and where the last one ends."""
    labels: Tensor  # (words,), like the rest
    spans: Tensor
    pos_tags: Tensor
    weights: Tensor


def batch_of(examples: Sequence[Example], reader: ChunkReader) -> Batch:
    inputs: list[ChunkInput] = []
    essays: list[View] = []
    lengths: list[int] = []
    spans: list[int] = []
    for number, example in enumerate(examples):
        essays.append([])
        spans += (1000 * number + span for s in example.sentences() for span in s.spans)
        for paragraph in example.paragraphs:
            first = len(lengths)
            for chunk in chunks_of(paragraph):
                inputs.append(reader.read(chunk, reader.markers(chunk)))
                lengths += (end - start for start, end in chunk.sentences())
            essays[-1].append(list(range(first, len(lengths))))
    sentences = [sentence for example in examples for sentence in example.sentences()]
    sizes = Counter(spans)
    return Batch(
        Stack.of(inputs),
        essays,
        [0, *accumulate(lengths)],
        torch.tensor([label for sentence in sentences for label in sentence.labels]),
        torch.tensor(spans),
        torch.tensor([tag for sentence in sentences for tag in sentence.pos_tags]),
        # Scores count spans and not words, so a word weighs more in a short span.
        (torch.tensor([float(sizes[span]) for span in spans]).clamp(12, 150) / 50) ** -0.35,
    )


class Documents(NamedTuple):
    """The document stage's input for several views, as indices into their batch."""

    words: Tensor
    sentences: Tensor
    positions: Tensor
    sentence_ids: Tensor
    runs: Runs


def documents_of(batch: Batch, views: Sequence[View]) -> Documents:
    ranges = [np.arange(start, end) for start, end in pairwise(batch.sentence_starts)]
    sentences = [sentence for view in views for paragraph in view for sentence in paragraph]
    positions = [sentence_positions([[len(ranges[s]) for s in p] for p in view]) for view in views]
    lengths = torch.tensor([len(ranges[sentence]) for sentence in sentences])
    return Documents(
        torch.from_numpy(np.concatenate([ranges[sentence] for sentence in sentences])),
        torch.tensor(sentences),
        torch.from_numpy(np.concatenate(positions)),
        torch.arange(len(sentences)).repeat_interleave(lengths),
        Runs.of([len(rows) for rows in positions]),
    )


def draft_view(essay: View, random: Random) -> View:
    """The essay as it stood after one of its sentences."""
    last = random.randint(essay[0][0], essay[-1][-1])
    return [[s for s in paragraph if s <= last] for paragraph in essay if paragraph[0] <= last]
