"""A BERT or RoBERTa encoder over chunks laid end to end."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from argls.errors import ModelError
from argls.tagger.network.layouts import Packing, attend, rows


@dataclass(frozen=True)
class EncoderShape:
    vocabulary: int
    width: int
    inner: int
    layers: int
    heads: int
    positions: int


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

    def forward(self, states: Tensor, heads: int, owners: Tensor | None) -> Tensor:
        attended = attend(self.query_key_value(states), heads, self.attended.in_features, owners)
        states = self.attended_norm(states + self.dropout(self.attended(attended)))
        expanded = functional.gelu(self.expand(states))
        return cast(Tensor, self.output_norm(states + self.dropout(self.contract(expanded))))


class Encoder(nn.Module):
    def __init__(self, shape: EncoderShape) -> None:
        super().__init__()
        self.shape = shape
        self.tokens = nn.Embedding(shape.vocabulary, shape.width).requires_grad_(False)
        self.positions = nn.Embedding(shape.positions, shape.width)
        self.norm = nn.LayerNorm(shape.width, eps=1e-12)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        self.halved = False
        """Whether it multiplies in bfloat16."""

    def forward(self, tokens: Tensor, places: Tensor, packing: Packing | None) -> Tensor:
        """States of shape (tokens, width). `packing` is None for a single chunk."""
        owners = None
        if packing is not None:
            tokens, places, owners = tokens[packing.items], places[packing.items], packing.owners
        states: Tensor = self.norm(self.tokens(tokens) + self.positions(places))
        with torch.autocast(states.device.type, torch.bfloat16) if self.halved else nullcontext():
            for layer in cast(Sequence[Layer], self.layers):
                states = layer(states, self.shape.heads, owners)
        return states if packing is None else rows(states, packing.cells)

    def set_dropout(self, dropout: float) -> None:
        for layer in cast(Sequence[Layer], self.layers):
            layer.dropout.p = dropout


def pretrained_encoder(name: str) -> Encoder:
    """From the Hugging Face hub, or from a folder."""
    from transformers import AutoModel

    bert = AutoModel.from_pretrained(name, use_kernels=False)
    kind, activation = bert.config.model_type, getattr(bert.config, "hidden_act", "")
    if kind not in ("bert", "roberta") or activation != "gelu":
        raise ModelError(
            f"the tagger needs a BERT or RoBERTa encoder with GELU, and {name} is none"
        )
    config, weights = bert.config, _renamed(bert.state_dict(), bert.config.num_hidden_layers)
    if kind == "roberta":  # It counts positions from just after its padding token.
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
