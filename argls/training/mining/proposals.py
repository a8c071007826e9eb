"""Trains the marker network on known phrases in context, and collects what else it marks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from argls.markers.lexicon import Lexicon
from argls.markers.stems import bare
from argls.tagger.graphs import ENCODER, TOKENIZER
from argls.training.mining.network import BEGIN, INSIDE, OUTSIDE, MarkerNetwork
from argls.training.mining.sentences import Key, LabelledSentence

LONGEST_PHRASE = 5
_LONGEST_SENTENCE = 28
_BATCH = 96
# On a small corpus, more steps teach it that every phrase but the seeds is no marker.
_LEAST_STEPS = 40
_HIDDEN_MARKERS, _HIDDEN_WORDS = 0.5, 0.1
# Most markers in the text are not known yet, and count as non-markers, so chances run low.
_LEAST_CHANCE = 0.003


class WordVectors:
    """The pretrained token vectors inside a tagger, so that mining downloads nothing."""

    def __init__(self, model: Path) -> None:
        import onnx
        from tokenizers import Tokenizer

        graph = onnx.load(model / ENCODER).graph
        table = next(t for t in graph.initializer if t.name.endswith("tokens.weight_quantized"))
        # The network centres and normalises them, so their scale and zero point do not matter.
        self.table = torch.tensor(onnx.numpy_helper.to_array(table), dtype=torch.float32)
        self._ids: Mapping[str, int] = Tokenizer.from_file(str(model / TOKENIZER)).get_vocab()

    def id_of(self, word: str) -> int:
        return self._ids.get(bare(word).partition("'")[0], self._ids["[UNK]"])


def propose(
    sentences: Sequence[LabelledSentence], known: Lexicon, vectors: WordVectors, random: Random
) -> dict[Key, Counter[str]]:
    """Candidate phrases, each with how often each of its spellings was marked."""
    groups = _groups(sentences, random)
    batches = [_tensors(group, known, vectors) for group in groups]
    network = _trained(batches, vectors)
    proposals: dict[Key, Counter[str]] = defaultdict(Counter)
    for group, (words, flags, _) in zip(groups, batches, strict=True):
        with torch.no_grad():
            emissions = network(words, flags, torch.zeros_like(words, dtype=torch.bool))
        marked = (network.marker_chances(emissions) > _LEAST_CHANCE).tolist()
        for sentence, row in zip(group, marked, strict=True):
            for first, last in _phrases(sentence.words, row):
                spelling = " ".join(map(bare, sentence.words[first:last]))
                proposals[sentence.stems[first:last]][spelling] += 1
    return proposals


def _groups(sentences: Sequence[LabelledSentence], random: Random) -> list[list[LabelledSentence]]:
    by_length = defaultdict(list)
    for sentence in sentences:
        by_length[min(len(sentence.words), _LONGEST_SENTENCE)].append(sentence)
    groups = [
        alike[at : at + _BATCH]
        for alike in by_length.values()
        for at in range(0, len(alike), _BATCH)
    ]
    random.shuffle(groups)
    return groups


def _tensors(
    group: Sequence[LabelledSentence], known: Lexicon, vectors: WordVectors
) -> tuple[Tensor, Tensor, Tensor]:
    rows = [sentence.words[:_LONGEST_SENTENCE] for sentence in group]
    tags = [[OUTSIDE] * len(row) for row in rows]
    for row, row_tags in zip(rows, tags, strict=True):
        for match in known.find(row):
            row_tags[match.first : match.last] = [BEGIN] + [INSIDE] * (match.last - match.first - 1)
    flags = [
        [(at == 0, w[0].isupper(), w[-1] in ",;:") for at, w in enumerate(row)] for row in rows
    ]
    words = [[vectors.id_of(word) for word in row] for row in rows]
    return torch.tensor(words), torch.tensor(flags, dtype=torch.float32), torch.tensor(tags)


def _trained(
    batches: Sequence[tuple[Tensor, Tensor, Tensor]], vectors: WordVectors
) -> MarkerNetwork:
    network = MarkerNetwork(vectors.table)
    optimiser = torch.optim.Adam(network.parameters(), lr=3e-3)
    for step in range(max(len(batches), _LEAST_STEPS)):
        words, flags, tags = batches[step % len(batches)]
        hidden = torch.rand(words.shape) < torch.where(
            tags == OUTSIDE, _HIDDEN_WORDS, _HIDDEN_MARKERS
        )
        optimiser.zero_grad()
        network.loss(network(words, flags, hidden), tags).backward()
        optimiser.step()
    return network.eval()


def _phrases(words: Sequence[str], marked: Sequence[bool]) -> Iterator[tuple[int, int]]:
    """Runs of words with at most two unmarked ones, and no punctuation but commas inside."""
    for first in range(len(marked)):
        for last in range(first + 1, min(first + LONGEST_PHRASE, len(marked)) + 1):
            inside = sum(marked[first:last])
            if not bare(words[last - 1]).replace("'", "").isalpha():
                break
            if inside and last - first - inside <= 2:
                yield first, last
            if not words[last - 1][-1].isalpha() and words[last - 1][-1] != ",":
                break
