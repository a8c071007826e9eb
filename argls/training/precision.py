"""Which kind of numbers training multiplies, on each device."""

from typing import Literal

import torch

Precision = Literal["float32", "bfloat16", "quickest"]


def is_halved(precision: Precision, device: torch.device) -> bool:
    """Whether to multiply in bfloat16, which is far slower on a processor that lacks it."""
    if precision != "quickest":
        return precision == "bfloat16"
    return device.type != "cpu" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def suit_varying_batches() -> None:
    """Nothing here touches work on a CPU."""
    # cuDNN's attention builds a plan for each new shape, and no two batches have the same.
    torch.backends.cuda.enable_cudnn_sdp(False)
    torch.backends.cuda.matmul.allow_tf32 = True
