"""Logistic regression, for the small scorers."""

import numpy as np
import torch
from torch.nn import functional

from argls.tagger.candidates import Floats


def fit_logistic(
    features: np.ndarray, targets: np.ndarray, weights: np.ndarray, penalty: float
) -> tuple[Floats, float]:
    """The coefficients and the bias. `penalty` weighs the squared length of the coefficients."""
    inputs, wanted, weight = (torch.tensor(array).float() for array in (features, targets, weights))
    fitted = torch.zeros(inputs.shape[1] + 1, requires_grad=True)
    optimiser = torch.optim.LBFGS([fitted], max_iter=150, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        logits = inputs @ fitted[:-1] + fitted[-1]
        total = functional.binary_cross_entropy_with_logits(logits, wanted, weight, reduction="sum")
        mean = (total + penalty * fitted[:-1].square().sum()) / len(wanted)
        mean.backward()
        return mean

    optimiser.step(loss)
    values = fitted.detach().numpy()
    return values[:-1], float(values[-1])
