"""Gradient descent on several cores, with checkpoints that a later run picks up."""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from argls.errors import ArglsError
from argls.training.schedule import SECONDS_BETWEEN_CHECKPOINTS, rate_factor


class Descent:
    """AdamW with a linear schedule.

    Each worker is a process that computes a whole batch on one core and applies it to the shared
    weights, so a gradient may be a step old. Unlike splitting each operation between cores, that
    does not stall when another program takes one. With one worker, a run is repeatable.
    """

    def __init__(
        self,
        network: nn.Module,
        groups: Sequence[tuple[Sequence[nn.Parameter], float]],
        steps: int,
        checkpoint: Path,
    ) -> None:
        self.network, self.steps, self.checkpoint = network, steps, checkpoint
        self._rates = [rate for _, rate in groups]
        self._parameters = [parameter for group, _ in groups for parameter in group]
        self._optimiser = torch.optim.AdamW(
            [{"params": list(group)} for group, _ in groups], betas=(0.9, 0.99), fused=True
        )
        self._lock = multiprocessing.Lock()
        self._counts = torch.zeros(2, dtype=torch.int64).share_memory_()  # steps begun, and done
        self._saved_at = time.monotonic()
        if checkpoint.exists():
            saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
            network.load_state_dict(saved["network"])
            self._optimiser.load_state_dict(saved["optimiser"])
            self._counts[:] = saved["step"]

    @property
    def done(self) -> int:
        return int(self._counts[1])

    def run(
        self, loss_of: Callable[[int], Tensor], until: int, workers: int, tell: Callable[[], None]
    ) -> None:
        """Takes steps up to `until`. `loss_of` makes the batch of a step from its number."""
        until = min(until, self.steps)
        self.network.train()
        # The first step compiles the network and gives the optimiser its state, for all to share.
        self._step(loss_of, until)
        helpers = self._fork(loss_of, until, workers - 1)
        while self._step(loss_of, until):
            tell()
            if time.monotonic() - self._saved_at > SECONDS_BETWEEN_CHECKPOINTS:
                self._save()
        for helper in helpers:
            helper.join()
        tell()
        self.network.eval()
        self._save()
        if any(helper.exitcode for helper in helpers):
            raise ArglsError("a training process failed; run the same command again to resume")

    def _fork(
        self, loss_of: Callable[[int], Tensor], until: int, count: int
    ) -> list[multiprocessing.process.BaseProcess]:
        if not count:
            return []
        self.network.share_memory()
        for state in self._optimiser.state.values():
            for tensor in state.values():
                tensor.share_memory_()
        parent = os.getpid()

        def work() -> None:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            while os.getppid() == parent and self._step(loss_of, until):
                pass

        context = multiprocessing.get_context("fork")
        helpers = [context.Process(target=work, daemon=True) for _ in range(count)]
        for helper in helpers:
            helper.start()
        return list(helpers)

    def _step(self, loss_of: Callable[[int], Tensor], until: int) -> bool:
        with self._lock:
            if (step := int(self._counts[0])) >= until:
                return False
            self._counts[0] += 1
        torch.manual_seed(step)
        gradients = torch.autograd.grad(loss_of(step), self._parameters, materialize_grads=True)
        for parameter, gradient in zip(self._parameters, gradients, strict=True):
            parameter.grad = gradient.contiguous()
        nn.utils.clip_grad_norm_(self._parameters, 1.0, foreach=True)
        for group, rate in zip(self._optimiser.param_groups, self._rates, strict=True):
            group["lr"] = rate * rate_factor(step, self.steps)
        with self._lock:
            self._optimiser.step()
            self._counts[1] += 1
        self._optimiser.zero_grad()
        return True

    def _save(self) -> None:
        unfinished = self.checkpoint.with_suffix(".part")
        with self._lock:
            network, optimiser = self.network.state_dict(), self._optimiser.state_dict()
            torch.save({"network": network, "optimiser": optimiser, "step": self.done}, unfinished)
        unfinished.replace(self.checkpoint)
        self._saved_at = time.monotonic()
