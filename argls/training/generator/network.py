"""T5 with a fresh LoRA adapter on every linear layer."""

from pathlib import Path
from typing import Any

import peft
import torch
from transformers import BitsAndBytesConfig

from argls.generator.base import load_base
from argls.training.generator.recipe import Recipe
from argls.training.precision import is_halved


def trains_halved(recipe: Recipe, device: torch.device) -> bool:
    """If so, the model must run under autocast to bfloat16. T5 overflows in float16."""
    if recipe.products == "4-bit":
        return device.type != "cpu"
    return is_halved(recipe.products, device)


def trainable(folder: Path, recipe: Recipe, device: torch.device) -> Any:
    halved = trains_halved(recipe, device)
    dtype = torch.bfloat16 if halved else torch.float32
    options: dict[str, Any] = {} if recipe.dropout else {"dropout_rate": 0.0}
    if recipe.products == "4-bit":
        options["quantization_config"] = BitsAndBytesConfig(
            load_in_4bit=True,
            bnb_4bit_quant_type="nf4",
            bnb_4bit_use_double_quant=True,
            bnb_4bit_compute_dtype=dtype,
        )
    base = load_base(folder, dtype=dtype, device_map={"": device}, **options)
    if recipe.recompute:
        base.activation_checkpointing_enable({"use_reentrant": False})
    lora = peft.LoraConfig(
        task_type="SEQ_2_SEQ_LM",
        r=recipe.rank,
        lora_alpha=recipe.alpha,
        lora_dropout=recipe.dropout,
        target_modules="all-linear",
    )
    model = peft.get_peft_model(base, lora)
    for module in base.modules():
        if isinstance(module, peft.tuners.lora.LoraLayer):
            # peft would copy each input into float32, only for autocast to halve it again.
            module.cast_input_dtype_enabled = not halved
        elif type(getattr(module, "act", None)).__name__ == "NewGELUActivation":
            module.act = torch.nn.GELU("tanh")  # The same curve, in one step and not eight.
    return model
