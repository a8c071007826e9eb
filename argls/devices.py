"""Where a model runs."""

from enum import StrEnum
from importlib.util import find_spec

from argls.errors import InputError


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"

    def resolved(self) -> "Device":
        """For work that is always quicker on a GPU, `auto` takes one if there is one."""
        if self is Device.CPU:
            return self
        if not (lack := why_no_gpu()):
            return Device.CUDA
        if self is Device.CUDA:
            raise InputError(f"the device cuda cannot be used: {lack}; choose cpu or auto")
        return Device.CPU


def why_no_gpu() -> str | None:
    if not find_spec("torch"):
        return "torch is not installed"
    import torch

    return None if torch.cuda.is_available() else "torch finds no CUDA device"


def gpu_failure(error: RuntimeError) -> str:
    cause = str(error).partition("\n")[0][:100]
    return f"the GPU failed, so the CPU has taken over ({cause})"
