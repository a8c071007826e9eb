"""Where a model runs."""

import json
from collections.abc import Collection
from contextlib import suppress
from enum import StrEnum
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from argls.errors import MALFORMED, InputError
from argls.folders import cache_folder


class Task(StrEnum):
    """Each takes a path of its own on a GPU."""

    TAGGING = "tagging"
    TRAINING = "training"
    ADAPTING = "adapting"
    PARSING = "parsing"


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"

    def resolved(self, task: Task) -> "Device":
        """`auto` takes a GPU only for a task that has passed `argls check-gpu` on this machine."""
        if self is Device.CPU or (self is Device.AUTO and task not in passed_tasks()):
            return Device.CPU
        if not (lack := why_no_gpu()):
            return Device.CUDA
        if self is Device.CUDA:
            raise InputError(f"the device cuda cannot be used: {lack}; choose cpu or auto")
        return Device.CPU


def passed_tasks() -> list[str]:
    """A pass holds only for the torch that it was made with."""
    with suppress(OSError, ImportError, *MALFORMED):
        record = json.loads(_record().read_bytes())
        return list(record["passed"]) if record["torch"] == version("torch") else []
    return []


def record_passed(tasks: Collection[Task]) -> None:
    _record().parent.mkdir(parents=True, exist_ok=True)
    record = {"format": 1, "torch": version("torch"), "passed": sorted(tasks)}
    _record().write_text(json.dumps(record), encoding="utf-8")


def why_no_gpu() -> str | None:
    if not find_spec("torch"):
        return "torch is not installed"
    import torch

    return None if torch.cuda.is_available() else "torch finds no CUDA device"


def gpu_failure(error: RuntimeError) -> str:
    cause = str(error).partition("\n")[0][:100]
    return f"the GPU failed, so the CPU has taken over ({cause})"


def _record() -> Path:
    return cache_folder() / "gpu.json"
