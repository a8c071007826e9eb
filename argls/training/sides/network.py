"""The side model: a first reading finds the thesis, and a second reads the text against it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from argls.tagger.sides.cohesion import FEATURES
from argls.tagger.sides.outputs import COLUMNS, NO_THESIS, Stance
from argls.training.sides.encoder import Encoder

_STATE = 256


class Reader(nn.Module):
    """Reads the sentences of one text in order."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.norm = nn.LayerNorm(width)
        self.sentence = nn.Linear(width, _STATE)
        self.features = nn.Linear(FEATURES, _STATE)
        self.stance = nn.Linear(_STATE, len(Stance))
        self.lstm = nn.LSTM(_STATE, _STATE // 2, num_layers=2, bidirectional=True)
        self.hidden = nn.Linear(2 * _STATE, _STATE)
        self.output = nn.Linear(_STATE, COLUMNS)
        self.whole = nn.Linear(2 * _STATE, NO_THESIS + 1)

    def local(self, sentences: Tensor) -> Tensor:
        return functional.gelu(self.sentence(self.dropout(self.norm(sentences))))

    def forward(self, sentences: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of each sentence, and those of the text."""
        local = self.local(sentences) + self.features(features)
        context = self.lstm(local[:, None])[0][:, 0]
        states = functional.gelu(self.hidden(self.dropout(torch.cat([local, context], 1))))
        return self.output(states), self.whole(torch.cat([states.mean(0), states.amax(0)]))


class Network(nn.Module):
    def __init__(self, encoder: Encoder, dropout: float) -> None:
        super().__init__()
        self.encoder = encoder
        self.first = Reader(encoder.width, dropout)
        self.second = Reader(encoder.width, dropout)
