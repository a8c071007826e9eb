"""Sets torch up for training on a GPU. Nothing here touches work on a CPU."""

import torch


def suit_varying_batches() -> None:
    # cuDNN's attention builds a plan for each new shape, and no two batches have the same.
    torch.backends.cuda.enable_cudnn_sdp(False)
    torch.backends.cuda.matmul.allow_tf32 = True
