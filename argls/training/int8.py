"""Training with int8 matrix products, forward and backward.

A processor with VNNI multiplies int8 four times as fast as float32. The weights and the optimiser
stay in float32, and the rounding adds far less noise than a small batch does. It needs a C++
compiler, because only fused rounding is cheap enough.
"""

from typing import Any

import torch
from torch import Tensor, nn


def int8_product(linear: nn.Linear, inputs: Tensor) -> Tensor:
    product: Tensor = _Product.apply(inputs, linear.weight)  # type: ignore[no-untyped-call]
    return product + linear.bias


class FrozenInt8(nn.Module):
    """Stands in for a linear layer that has no bias and is not trained."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight = linear.weight
        self.rounded, self.scale = _round(linear.weight.detach(), 1)

    def forward(self, inputs: Tensor) -> Tensor:
        flat = inputs.flatten(0, -2)
        product: Tensor = _FrozenProduct.apply(flat, self.rounded, self.scale)  # type: ignore[no-untyped-call]
        return product.view(*inputs.shape[:-1], -1)


def _round(values: Tensor, dim: int) -> tuple[Tensor, Tensor]:
    scale = values.abs().amax(dim, keepdim=True).clamp_min(1e-20) / 127
    return (values * scale.reciprocal()).round().to(torch.int8), scale


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, weight: Tensor) -> Tensor:
        inputs, input_scale = _round(inputs, 1)  # (tokens, in), (tokens, 1)
        weight, weight_scale = _round(weight, 1)  # (out, in), (out, 1)
        ctx.save_for_backward(inputs, input_scale, weight, weight_scale)
        return torch._int_mm(inputs, weight.T) * input_scale * weight_scale.T

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor]:
        inputs, input_scale, weight, weight_scale = ctx.saved_tensors
        # A scale along the summed axis cannot be taken out of the sum, so it goes in first.
        by_token, token_scale = _round(gradients[0] * weight_scale.T, 1)
        by_output, output_scale = _round(gradients[0] * input_scale, 0)
        return (
            torch._int_mm(by_token, weight) * token_scale,
            torch._int_mm(by_output.T, inputs) * output_scale.T,
        )


class _FrozenProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, weight: Tensor, weight_scale: Tensor) -> Tensor:
        ctx.save_for_backward(weight, weight_scale)
        inputs, input_scale = _round(inputs, 1)
        return torch._int_mm(inputs, weight.T) * input_scale * weight_scale.T

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        weight, weight_scale = ctx.saved_tensors
        by_token, token_scale = _round(gradients[0] * weight_scale.T, 1)
        return torch._int_mm(by_token, weight) * token_scale, None, None
