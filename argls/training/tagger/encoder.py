"""A BERT or RoBERTa encoder over chunks laid end to end."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from argls.training.arithmetic import Products
from argls.training.int8 import int8_product
from argls.training.tagger.layouts import Packing, attend, rows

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
        self.dropout = nn.Dropout(0.0)


def before_attention(layer: Layer, states: Tensor, product: Product = exact_product) -> Tensor:
    return product(layer.query_key_value, states)


def after_attention(
    layer: Layer, states: Tensor, attended: Tensor, product: Product = exact_product
) -> Tensor:
    states = layer.attended_norm(states + layer.dropout(product(layer.attended, attended)))
    expanded = functional.gelu(product(layer.expand, states))
    return cast(
        Tensor, layer.output_norm(states + layer.dropout(product(layer.contract, expanded)))
    )


class Encoder(nn.Module):
    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        self.shape = shape
        self.tokens = nn.Embedding(shape.vocabulary, shape.width).requires_grad_(False)
        self.positions = nn.Embedding(shape.positions, shape.width)
        self.norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        self.before: Callable[[Layer, Tensor], Tensor] = before_attention
        self.after: Callable[[Layer, Tensor, Tensor], Tensor] = after_attention
        self._halved = False

    def forward(self, tokens: Tensor, places: Tensor, packing: Packing | None) -> Tensor:
        """States of shape (tokens, width). `packing` is None for a single chunk."""
        owners = None
        if packing is not None:
            tokens, places, owners = tokens[packing.items], places[packing.items], packing.owners
        states: Tensor = self.norm(self.tokens(tokens) + self.positions(places))
        with torch.autocast(states.device.type, torch.bfloat16) if self._halved else nullcontext():
            for layer in cast(Sequence[Layer], self.layers):
                mixed = self.before(layer, states)
                attended = attend(mixed, self.shape.heads, self.shape.width, owners)
                states = self.after(layer, states, attended)
        return states if packing is None else rows(states, packing.cells)

    def set_arithmetic(self, products: Products, dropout: float) -> None:
        self._halved = products == "bfloat16"
        self.before, self.after = before_attention, after_attention
        if products == "int8":
            self.before = partial(torch.compile(self.before, dynamic=True), product=int8_product)
            self.after = partial(torch.compile(self.after, dynamic=True), product=int8_product)
        for layer in cast(Sequence[Layer], self.layers):
            layer.dropout.p = dropout


def pretrained_encoder(name: str) -> Encoder:
    """From the Hugging Face hub, or from a folder."""
    from transformers import AutoConfig, BertModel, RobertaModel

    roberta = AutoConfig.from_pretrained(name).model_type == "roberta"
    kind = RobertaModel if roberta else BertModel
    bert = kind.from_pretrained(name, add_pooling_layer=False, use_kernels=False)
    config, weights = bert.config, _renamed(bert.state_dict(), bert.config.num_hidden_layers)
    if roberta:  # It counts positions from just after its padding token.
        weights["positions.weight"] = weights["positions.weight"][config.pad_token_id + 1 :]
    shape = EncoderShape(
        config.vocab_size,
        config.hidden_size,
        config.intermediate_size,
        config.num_hidden_layers,
        config.num_attention_heads,
        len(weights["positions.weight"]),
    )
    encoder = Encoder(shape)
    encoder.load_state_dict(weights)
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
