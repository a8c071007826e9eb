"""Which kind of numbers training multiplies, on each device."""

from typing import Literal

import torch

Products = Literal["float32", "bfloat16", "int8"]
Wanted = Literal["float32", "bfloat16", "quickest"]


def products_on(device: torch.device, wanted: Wanted) -> Products:
    if wanted != "quickest":
        return wanted
    if device.type != "cpu":
        return "bfloat16"
    # Without these instructions, torch multiplies int8 some twenty times as slowly as float32.
    return "int8" if torch.cpu.get_capabilities().get("avx512_vnni") else "float32"


def suit_varying_batches() -> None:
    """Nothing here touches work on a CPU."""
    # cuDNN's attention builds a plan for each new shape, and no two batches have the same.
    torch.backends.cuda.enable_cudnn_sdp(False)
    torch.backends.cuda.matmul.allow_tf32 = True
