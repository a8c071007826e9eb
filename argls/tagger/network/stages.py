"""KFF-Transformer in two stages: one for a chunk alone, and one for the document."""

from dataclasses import dataclass
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from argls.tagger.chunks import MARKER_KINDS, SHAPES
from argls.tagger.labels import Label
from argls.tagger.network.encoder import Encoder
from argls.tagger.network.layouts import Packing, Runs, attend, rows
from argls.tagger.positions import POSITION_FEATURES

PARTS_OF_SPEECH = 17
STATE, WORD, SENTENCE = 192, 128, 256


@dataclass(frozen=True)
class Parts:
    """Which parts are in use. An ablation turns one off."""

    markers: bool = True
    part_of_speech: bool = True
    document_stage: bool = True
    gate: bool = True


class BiLstm(nn.Module):
    """Two plain LSTMs, which run several times as fast on a CPU as one over packed input."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(inputs, outputs // 2)
        self.leftward = nn.LSTM(inputs, outputs // 2)

    def forward(self, items: Tensor, runs: Runs | None) -> Tensor:
        """`runs` is None for a single sequence."""
        if runs is None:
            right = self.rightward(items[:, None])[0][:, 0]
            left = self.leftward(items.flip(0)[:, None])[0][:, 0].flip(0)
        else:
            right = self.rightward(rows(items, runs.forward))[0].flatten(0, 1)
            left = self.leftward(rows(items, runs.backward))[0].flatten(0, 1)
            right, left = rows(right, runs.forward_cells), rows(left, runs.backward_cells)
        return torch.cat([right, left], 1)


class WordStates(nn.Module):
    """The encoder's view of each word: its first token, and its last, which has the punctuation."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.project = nn.Linear(2 * encoder.shape.width, STATE)
        self.norm = nn.LayerNorm(STATE)

    def forward(
        self,
        tokens: Tensor,
        places: Tensor,
        packing: Packing | None,
        first: Tensor,
        last: Tensor,
    ) -> Tensor:
        states = self.encoder(tokens, places, packing)
        ends = torch.cat([rows(states, first), rows(states, last)], 1)
        return cast(Tensor, self.norm(self.project(ends)))


class SentenceStage(nn.Module):
    """Fuses word states with markers and parts of speech, and pools each sentence by attention."""

    def __init__(self, parts: Parts, dropout: float) -> None:
        super().__init__()
        self.parts = parts
        self.dropout = nn.Dropout(dropout)
        self.markers = nn.Embedding(MARKER_KINDS, 16)
        self.shapes = nn.Embedding(SHAPES, 16)
        # These two serve parts of speech. The shipped weights go by their names.
        self.speech_tagger = nn.Linear(STATE, PARTS_OF_SPEECH)
        self.speech = nn.Linear(PARTS_OF_SPEECH, 16)
        self.lstm = BiLstm(STATE + 32, WORD)
        self.local = nn.Linear(STATE + WORD + 16, WORD)
        self.attention = nn.Linear(WORD, 1)
        self.sentence = nn.Linear(2 * WORD + STATE, SENTENCE)
        self.norm = nn.LayerNorm(SENTENCE)

    def forward(
        self,
        states: Tensor,
        markers: Tensor,
        shapes: Tensor,
        sentence_ids: Tensor,
        runs: Runs | None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Features (words, WORD) and (sentences, SENTENCE), and part-of-speech logits."""
        pos_logits = self.speech_tagger(states)
        pos = self.speech(pos_logits.softmax(1) * float(self.parts.part_of_speech))
        marked = self.markers(markers if self.parts.markers else torch.zeros_like(markers))
        states = self.dropout(states)
        recurrent = self.lstm(torch.cat([states, marked, self.shapes(shapes)], 1), runs)
        words = self.local(torch.cat([states, recurrent, pos], 1))

        count = torch.arange(sentence_ids[-1] + 1, device=states.device)  # type: ignore[call-overload]
        members = (count[:, None] == sentence_ids).float()  # (sentences, words)
        attention = (self.attention(recurrent).T + (members - 1) * 1e4).softmax(1)
        attended = attention @ torch.cat([recurrent, words], 1)
        mean = members @ states / members.sum(1, keepdim=True)
        return words, self.norm(self.sentence(torch.cat([attended, mean], 1))), pos_logits


class DocumentStage(nn.Module):
    """Reads the sentences in order, and gates that context into each word's own features."""

    HEADS = 4

    def __init__(self, parts: Parts, dropout: float) -> None:
        super().__init__()
        self.parts = parts
        self.dropout = nn.Dropout(dropout)
        self.positions = nn.Linear(POSITION_FEATURES, SENTENCE)
        self.lower = BiLstm(SENTENCE, SENTENCE)
        self.lower_norm = nn.LayerNorm(SENTENCE)
        self.query_key_value = nn.Linear(SENTENCE, 3 * SENTENCE)
        self.compared = nn.Linear(2 * SENTENCE, SENTENCE)
        self.compared_norm = nn.LayerNorm(SENTENCE)
        self.upper = BiLstm(SENTENCE, SENTENCE)
        self.context = nn.Linear(2 * SENTENCE, WORD)
        self.gate = nn.Linear(2 * SENTENCE, WORD)
        self.hidden = nn.Linear(WORD, WORD)
        self.output = nn.Linear(WORD, 2 * len(Label))

    def forward(
        self,
        words: Tensor,
        sentences: Tensor,
        positions: Tensor,
        sentence_ids: Tensor,
        documents: Runs | None,
    ) -> tuple[Tensor, Tensor]:
        """Logits (words, 2 * labels), of each label and then of a span of it starting here; and
        the features (words, WORD) that they were read from."""
        if self.parts.document_stage:
            sentences = self._read(self.dropout(sentences) + self.positions(positions), documents)
        else:
            # The export drops an input that nothing reads.
            sentences = torch.cat([sentences, sentences], 1) + 0 * positions[:, :1]
        sentences = self.dropout(sentences)
        gate = (self.gate(sentences) * float(self.parts.gate)).sigmoid()
        context = gate * self.context(sentences)
        fused = rows(context, sentence_ids) + rows(1 - gate, sentence_ids) * words
        features = functional.relu(self.hidden(fused))
        return self.output(features), features

    def _read(self, sentences: Tensor, runs: Runs | None) -> Tensor:
        states = self.lower_norm(sentences + self.lower(sentences, runs))
        # Whether a sentence opposes depends on the thesis, which may be far away.
        owners = None if runs is None else runs.owners[None]
        seen = attend(self.query_key_value(states), self.HEADS, SENTENCE, owners)
        compared = functional.relu(self.compared(torch.cat([seen, seen * states], 1)))
        states = self.compared_norm(states + self.dropout(compared))
        return torch.cat([states, self.upper(states, runs)], 1)


class Network(nn.Module):
    def __init__(self, encoder: Encoder, parts: Parts, dropout: float) -> None:
        super().__init__()
        self.word_states = WordStates(encoder)
        self.sentence_stage = SentenceStage(parts, dropout)
        self.document_stage = DocumentStage(parts, dropout)

    @property
    def device(self) -> torch.device:
        return self.word_states.project.weight.device
