"""A BERT encoder over unpadded pieces laid end to end."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from argls.training.int8 import int8_product

Product = Callable[[nn.Linear, Tensor], Tensor]


@dataclass(frozen=True)
class EncoderShape:
    vocabulary: int
    width: int
    inner: int
    layers: int
    heads: int
    positions: int


def exact_product(linear: nn.Linear, inputs: Tensor) -> Tensor:
    return cast(Tensor, linear(inputs))


class Layer(nn.Module):
    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        self.query_key_value = nn.Linear(shape.width, 3 * shape.width)
        self.attended = nn.Linear(shape.width, shape.width)
        self.attended_norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.expand = nn.Linear(shape.width, shape.inner)
        self.contract = nn.Linear(shape.inner, shape.width)
        self.output_norm = nn.LayerNorm(shape.width, eps=1e-12)


def before_attention(layer: Layer, states: Tensor, product: Product = exact_product) -> Tensor:
    return product(layer.query_key_value, states)


def after_attention(
    layer: Layer, states: Tensor, attended: Tensor, product: Product = exact_product
) -> Tensor:
    states = layer.attended_norm(states + product(layer.attended, attended))
    expanded = functional.gelu(product(layer.expand, states))
    return cast(Tensor, layer.output_norm(states + product(layer.contract, expanded)))


class Encoder(nn.Module):
    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        self.shape = shape
        self.tokens = nn.Embedding(shape.vocabulary, shape.width).requires_grad_(False)
        self.positions = nn.Embedding(shape.positions, shape.width)
        self.norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        # Training swaps these two for compiled ones with int8 products.
        self.before: Callable[[Layer, Tensor], Tensor] = before_attention
        self.after: Callable[[Layer, Tensor, Tensor], Tensor] = after_attention

    def forward(self, tokens: Tensor, places: Tensor, sizes: Sequence[int] | None) -> Tensor:
        """States of shape (tokens, width). `sizes` is None for a single piece."""
        states: Tensor = self.norm(self.tokens(tokens) + self.positions(places))
        for layer in cast(Sequence[Layer], self.layers):
            mixed = self.before(layer, states)
            if sizes is None:
                attended = self._attend(mixed)
            else:
                attended = torch.cat([self._attend(piece) for piece in mixed.split(list(sizes))])
            states = self.after(layer, states, attended)
        return states

    def _attend(self, mixed: Tensor) -> Tensor:
        heads, width = self.shape.heads, self.shape.width
        query, key, value = (
            mixed.view(1, -1, 3 * heads, width // heads).transpose(1, 2).split(heads, 1)
        )
        attended = functional.scaled_dot_product_attention(query, key, value)
        return attended.transpose(1, 2).reshape(-1, width)


def use_int8_products(encoder: Encoder) -> None:
    encoder.before = partial(torch.compile(before_attention, dynamic=True), product=int8_product)
    encoder.after = partial(torch.compile(after_attention, dynamic=True), product=int8_product)


def pretrained_encoder(name: str) -> Encoder:
    """A BERT-style model from the Hugging Face hub, or from a folder."""
    from transformers import BertModel

    bert = BertModel.from_pretrained(name, add_pooling_layer=False)
    config = bert.config
    shape = EncoderShape(
        config.vocab_size,
        config.hidden_size,
        config.intermediate_size,
        config.num_hidden_layers,
        config.num_attention_heads,
        config.max_position_embeddings,
    )
    encoder = Encoder(shape)
    encoder.load_state_dict(_renamed(bert.state_dict(), shape.layers))
    return encoder


def _renamed(bert: Mapping[str, Tensor], layers: int) -> dict[str, Tensor]:
    weights = {
        "tokens.weight": bert["embeddings.word_embeddings.weight"],
        "positions.weight": bert["embeddings.position_embeddings.weight"]
        + bert["embeddings.token_type_embeddings.weight"][0],
    }
    names = {
        "query_key_value": [f"attention.self.{part}" for part in ("query", "key", "value")],
        "attended": ["attention.output.dense"],
        "attended_norm": ["attention.output.LayerNorm"],
        "expand": ["intermediate.dense"],
        "contract": ["output.dense"],
        "output_norm": ["output.LayerNorm"],
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = bert[f"embeddings.LayerNorm.{kind}"]
        for index in range(layers):
            for ours, theirs in names.items():
                parts = [bert[f"encoder.layer.{index}.{name}.{kind}"] for name in theirs]
                weights[f"layers.{index}.{ours}.{kind}"] = torch.cat(parts)
    return weights
