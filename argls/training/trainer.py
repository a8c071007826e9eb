"""Gradient descent, with checkpoints that a later run picks up."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

SECONDS_BETWEEN_CHECKPOINTS = 120


def rate_factor(step: int, steps: int, warm_up: float = 0.04) -> float:
    """A short linear rise, and a linear fall to nothing."""
    progress = (step + 0.5) / steps
    return min(progress / warm_up, (1 - progress) / (1 - warm_up))


class Trainer:
    """AdamW, with one rate for the network's encoder and another for the rest."""

    def __init__(
        self,
        network: nn.Module,
        rates: Sequence[float],
        steps: int,
        checkpoint: Path | None = None,
        *,
        schedule: Callable[[int, int], float] = rate_factor,
        memory: float = 0.99,
        largest_norm: float = 1.0,
    ) -> None:
        """`memory` is Adam's second beta."""
        self.network, self.steps, self.checkpoint, self.done = network, steps, checkpoint, 0
        self._rates, self._schedule, self._largest_norm = rates, schedule, largest_norm
        self._trained = {name: p for name, p in network.named_parameters() if p.requires_grad}
        groups = [
            {"params": [p for name, p in self._trained.items() if ("encoder." in name) == inside]}
            for inside in (True, False)
        ]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, memory), fused=True)
        self._saved_at = time.monotonic()
        if checkpoint and checkpoint.exists():
            saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
            network.load_state_dict(network.state_dict() | saved["weights"])
            self._optimiser.load_state_dict(saved["optimiser"])
            self.done = saved["step"]

    def step(self, loss_of: Callable[[int], Tensor]) -> None:
        """`loss_of` makes the batch of a step from its number."""
        torch.manual_seed(self.done)
        self.network.train()
        loss_of(self.done).backward()
        self.network.eval()
        nn.utils.clip_grad_norm_(self._trained.values(), self._largest_norm)
        for group, rate in zip(self._optimiser.param_groups, self._rates, strict=True):
            group["lr"] = rate * self._schedule(self.done, self.steps)
        self._optimiser.step()
        self._optimiser.zero_grad()
        self.done += 1
        due = time.monotonic() > self._saved_at + SECONDS_BETWEEN_CHECKPOINTS
        if due or self.done == self.steps:
            self.save()

    def save(self) -> None:
        if not self.checkpoint:
            return
        unfinished, optimiser = self.checkpoint.with_suffix(".part"), self._optimiser.state_dict()
        torch.save(
            {"weights": self._trained, "optimiser": optimiser, "step": self.done}, unfinished
        )
        unfinished.replace(self.checkpoint)
        self._saved_at = time.monotonic()
