"""The pace of a training run."""

SECONDS_BETWEEN_CHECKPOINTS = 120
_WARM_UP = 0.04


def rate_factor(step: int, steps: int) -> float:
    """A short linear rise, and a linear fall to nothing."""
    progress = (step + 0.5) / steps
    return min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
