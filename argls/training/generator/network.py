"""T5 with a fresh LoRA adapter on every linear layer."""

from pathlib import Path
from typing import Any

import peft
import torch
from transformers import BitsAndBytesConfig

from argls.generator.base import load_base
from argls.training.arithmetic import Products, products_on
from argls.training.generator.recipe import Recipe
from argls.training.int8 import FrozenInt8


def products_of(recipe: Recipe, device: torch.device) -> Products:
    """With bfloat16, the model must run under autocast. T5 overflows in float16."""
    if recipe.products == "4-bit":
        return "float32" if device.type == "cpu" else "bfloat16"
    return products_on(device, recipe.products)


def trainable(folder: Path, recipe: Recipe, device: torch.device) -> Any:
    products = products_of(recipe, device)
    halved = products == "bfloat16"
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
    if products == "int8":
        _use_int8_products(base)
    for module in base.modules():
        if isinstance(module, peft.tuners.lora.LoraLayer):
            # peft would copy each input into float32, only for autocast to halve it again.
            module.cast_input_dtype_enabled = not halved
        elif type(getattr(module, "act", None)).__name__ == "NewGELUActivation":
            module.act = torch.nn.GELU("tanh")  # The same curve, in one step and not eight.
    return model


def _use_int8_products(base: Any) -> None:
    base.lm_head = FrozenInt8(base.lm_head)
    for name, module in list(base.named_modules()):
        if isinstance(module, peft.tuners.lora.Linear):
            module.base_layer = FrozenInt8(module.base_layer)
            if "Attention" in name:
                module.compile(dynamic=True)
        elif type(module).__name__ in ("T5LayerFF", "T5LayerNorm"):
            module.compile(dynamic=True)
