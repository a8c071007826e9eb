"""The paper's marker tagger: a CNN, a BiLSTM with attention, and a CRF over O, B and I."""

import torch
from torch import Tensor, nn
from torch.nn import functional

OUTSIDE, BEGIN, INSIDE = range(3)
FLAGS = 3
_WIDTH = 64


class MarkerNetwork(nn.Module):
    """It is kept from learning the seeds by heart in three ways.

    Its word vectors are pretrained and frozen, so that like words stay alike. Noise blurs them.
    And some are hidden, most often those of a seed, which leaves only the context to go by.
    """

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.vectors = functional.normalize(vectors - vectors.mean(0), dim=1)
        self.project = nn.Linear(vectors.shape[1], _WIDTH)
        self.flags = nn.Linear(FLAGS, _WIDTH)
        self.convolution = nn.Conv1d(_WIDTH, _WIDTH, 3, padding=1)
        self.lstm = nn.LSTM(_WIDTH, _WIDTH // 2, bidirectional=True, batch_first=True)
        self.attention = nn.MultiheadAttention(_WIDTH, 2, batch_first=True)
        self.emissions = nn.Linear(2 * _WIDTH, 3)
        self.transitions = nn.Parameter(torch.zeros(3, 3))

    def forward(self, words: Tensor, flags: Tensor, hidden: Tensor) -> Tensor:
        """Emissions (sentences, length, 3). The sentences of a batch have one length."""
        states = self.project(8 * self.vectors[words])
        if self.training:
            states = states + 0.5 * states.detach().std() * torch.randn_like(states)
        states = states * ~hidden[..., None] + self.flags(flags)
        states = states + functional.relu(self.convolution(states.mT).mT)
        states = self.lstm(states)[0]
        attended = self.attention(states, states, states, need_weights=False)[0]
        emissions: Tensor = self.emissions(torch.cat([states, attended], 2))
        return emissions

    def loss(self, emissions: Tensor, tags: Tensor) -> Tensor:
        path = emissions.gather(2, tags[..., None]).sum((1, 2))
        path = path + self._allowed()[tags[:, :-1], tags[:, 1:]].sum(1)
        return (self._log_total(emissions) - path).mean()

    def marker_chances(self, emissions: Tensor) -> Tensor:
        """The CRF's probability (sentences, length) that each word is part of a marker."""
        emissions = emissions.detach().requires_grad_()
        (marginals,) = torch.autograd.grad(self._log_total(emissions).sum(), emissions)
        return 1 - marginals[..., OUTSIDE]

    def _allowed(self) -> Tensor:
        barred = torch.zeros(3, 3)
        barred[OUTSIDE, INSIDE] = -1e4
        return self.transitions + barred

    def _log_total(self, emissions: Tensor) -> Tensor:
        transitions = self._allowed()
        first, *rest = emissions.unbind(1)
        totals = first + torch.tensor([0, 0, -1e4])
        for step in rest:
            totals = (totals[:, :, None] + transitions).logsumexp(1) + step
        return totals.logsumexp(1)
