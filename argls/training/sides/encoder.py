"""A pretrained DeBERTa, run on texts of any lengths with no padding, and cut in two."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

from argls.errors import ModelError
from argls.tagger.sides.tokens import MOST_TOKENS

Lengths = Sequence[int] | None
"""Of the sequences that lie end to end in one tensor. None is a single sequence."""


class Layer(nn.Module):
    """transformers' own layer, but for the way to its relative positions.

    That one scores every token against all 512 positions and gathers from the result. This one
    takes only the distances that can occur, and lines them up by a reshape.
    """

    def __init__(self, layer: Any, positions: Tensor, buckets: Tensor) -> None:
        super().__init__()
        self.layer, self.heads = layer, layer.attention.self.num_attention_heads
        self.positions, self.buckets = positions, buckets
        self.tables = nn.ModuleList()
        """For export, these stand in for `position_tables`."""

    def position_tables(self) -> tuple[Tensor, Tensor]:
        """The keys and the queries of the positions: (positions, width) each."""
        attention = self.layer.attention.self
        return attention.key_proj(self.positions), attention.query_proj(self.positions)

    def forward(self, states: Tensor, lengths: Lengths) -> Tensor:
        attention = self.layer.attention.self
        tables: Sequence[Any] = list(self.tables) or self.position_tables()
        keys_at, queries_at = tables
        reach = max(lengths) if lengths else states.shape[0]
        buckets = self.buckets[MOST_TOKENS - reach : MOST_TOKENS + reach + 1]
        keys_at = self._by_head(keys_at[buckets.flip(0)]).transpose(1, 2)
        queries_at = self._by_head(queries_at[buckets]).transpose(1, 2)
        projections = (attention.query_proj, attention.key_proj, attention.value_proj)
        parts = (
            rows.split(list(lengths)) if lengths else (rows,)
            for rows in (projection(states) for projection in projections)
        )
        attended = []
        for sequence in zip(*parts, strict=True):
            query, key, value = map(self._by_head, sequence)
            length = query.shape[1]
            near = slice(reach - length + 1, reach + length + 1)
            scores = query @ key.transpose(1, 2) + _aligned(query @ keys_at[:, :, near])
            scores = scores + _aligned(key @ queries_at[:, :, near]).transpose(1, 2)
            weights = (scores * (3 * attention.attention_head_size) ** -0.5).softmax(2)
            attended.append((weights @ value).transpose(0, 1).flatten(1))
        states = self.layer.attention.output(torch.cat(attended), states)
        output: Tensor = self.layer.output(self.layer.intermediate(states), states)
        return output

    def _by_head(self, rows: Tensor) -> Tensor:
        return rows.reshape(rows.shape[0], self.heads, -1).transpose(0, 1)


def _aligned(scores: Tensor) -> Tensor:
    """From (heads, n, 2n) by distance to (heads, n, n) by the other token's place."""
    heads, length = scores.shape[0], scores.shape[1]
    shifted = scores.flatten(1)[:, length - 1 : -1]
    return shifted.reshape(heads, length, -1)[:, :, :length]


class Encoder(nn.Module):
    """The lower layers read a chunk alone, and the upper ones read it behind the thesis."""

    def __init__(self, name: str, vocabulary: Sequence[int], lower: int, upper: int) -> None:
        super().__init__()
        model = AutoModel.from_pretrained(name, hidden_dropout_prob=0.0, dtype=torch.float32)
        config = model.config
        if not (
            config.model_type == "deberta-v2"
            and getattr(config, "share_att_key", False)
            and not config.position_biased_input
            and model.encoder.conv is None
        ):
            raise ModelError(f"the side model needs a DeBERTa-v3 encoder, and {name} is none")
        self.width: int = config.hidden_size
        self.words = nn.Parameter(model.embeddings.word_embeddings.weight[list(vocabulary)].data)
        self.norm = model.embeddings.LayerNorm
        distances = torch.arange(-MOST_TOKENS, MOST_TOKENS + 1)
        span, farthest = config.position_buckets, model.encoder.max_relative_positions
        buckets = make_log_bucket_position(distances, span, farthest).long() + span
        positions = model.encoder.get_rel_embedding().detach()
        buckets = buckets.clamp(0, len(positions) - 1)
        layers = [Layer(layer, positions, buckets) for layer in model.encoder.layer]
        self.lower = nn.ModuleList(layers[:lower])
        self.upper = nn.ModuleList(layers[lower : lower + upper])

    def read(self, tokens: Tensor, lengths: Lengths) -> Tensor:
        states: Tensor = self.norm(functional.embedding(tokens, self.words))
        if torch.is_autocast_enabled(tokens.device.type):
            # Else every layer converts its input for each product, and its output back.
            states = states.bfloat16()
        for layer in self.lower:
            states = layer(states, lengths)
        return states

    def compare(self, states: Tensor, lengths: Lengths) -> Tensor:
        for layer in self.upper:
            states = layer(states, lengths)
        return states


def pruned_tokenizer(name: str, texts: Iterable[str], size: int) -> tuple[Tokenizer, list[int]]:
    """A tokenizer with fewer tokens, and their old ids. Rare words are then read in parts."""
    whole = AutoTokenizer.from_pretrained(name).backend_tokenizer
    uses = Counter(token for text in texts for token in set(whole.encode(text).ids))
    record = json.loads(whole.to_str())
    vocabulary = record["model"]["vocab"]
    # The vocabulary is sorted by frequency, with the special tokens first.
    ranked = sorted(range(len(vocabulary)), key=lambda token: token / (1 + uses[token]))
    kept = sorted(ranked[:size])
    record["model"]["vocab"] = [vocabulary[token] for token in kept]
    record["added_tokens"] = [token for token in record["added_tokens"] if token["id"] < size]
    return Tokenizer.from_str(json.dumps(record)), kept
