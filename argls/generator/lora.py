"""An adapter's weights, in peft's layout."""

from pathlib import Path
from typing import Any

import peft
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from argls.errors import ModelError

WEIGHTS = "adapter_model.safetensors"


def with_adapter(base: Any, adapter: Path) -> Any:
    try:
        config = peft.LoraConfig.from_pretrained(str(adapter.resolve()))
        # peft would warn that the folder is not the name that the adapter has for its base.
        config.base_model_name_or_path = None
        model = peft.get_peft_model(base, config)
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(f"{adapter}: cannot be loaded: {error}") from error
    load_weights(model, adapter)
    return model


def load_weights(model: Any, adapter: Path) -> None:
    """peft only warns where the names do not match, which would leave the base model untrained."""
    try:
        weights = load_file(adapter / WEIGHTS)
    except (OSError, SafetensorError) as error:
        raise ModelError(f"{adapter / WEIGHTS}: cannot be read: {error}") from error
    shapes = {name: weight.shape for name, weight in weights_of(model).items()}
    if shapes != {name: weight.shape for name, weight in weights.items()}:
        raise ModelError(f"{adapter}: this adapter is for another base model")
    peft.set_peft_model_state_dict(model, weights)


def save_adapter(model: Any, adapter: Path, base: str) -> None:
    """Unlike peft's own saving, this asks the hub nothing, and keeps half the bytes."""
    config = model.peft_config["default"]
    config.base_model_name_or_path = base
    config.save_pretrained(adapter)
    halves = {name: w.to("cpu", torch.float16) for name, w in weights_of(model).items()}
    save_file(halves, adapter / f"{WEIGHTS}.part")
    (adapter / f"{WEIGHTS}.part").replace(adapter / WEIGHTS)


def weights_of(model: Any) -> dict[str, torch.Tensor]:
    return dict(peft.get_peft_model_state_dict(model, save_embedding_layers=False))
