"""Reads exported side models back into a network, to train them further or average them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch

from argls.errors import ModelError
from argls.tagger.network.from_onnx import lstm_weights, stored_weights
from argls.tagger.sides.graphs import FIRST, LOWER, SECOND, UPPER
from argls.training.sides.network import Network

_MODULES = {LOWER: "encoder.lower", UPPER: "encoder.upper", FIRST: "first", SECOND: "second"}


def load_exported(network: Network, folders: Sequence[Path]) -> None:
    """Takes the mean of their weights. The word vectors stay, since training never changes them."""
    for file, name in _MODULES.items():
        module = network.get_submodule(name)
        states = [_state_for(module, folder / file) for folder in folders]
        module.load_state_dict(
            {own: sum(s[own] for s in states) / len(states) for own in states[0]}
        )


def _state_for(module: torch.nn.Module, path: Path) -> dict[str, torch.Tensor]:
    weights, wanted = dict(_weights(onnx.load(path).graph)), module.state_dict()
    if any(own not in weights or weights[own].shape != wanted[own].shape for own in wanted):
        raise ModelError(f"{path} does not fit the recipe's layers")
    return {own: torch.tensor(weights[own], dtype=wanted[own].dtype) for own in wanted}


def _weights(graph: onnx.GraphProto) -> Iterator[tuple[str, np.ndarray]]:
    stored = stored_weights(graph)
    for name, values in stored.items():
        if (scales := stored.get(f"{name}.s")) is not None:
            values = ((values.astype(np.float32) - 128) * scales[..., None]).reshape(
                len(values), -1
            )
        yield name.partition(".")[2], values
    for node in graph.node:
        # A layer whose input is a single vector loses the name of its weight, and is transposed.
        if node.op_type == "MatMul" and node.input[1] in stored:
            yield f"{node.name.split('/')[-2]}.weight", stored[node.input[1]].T
    for layer, node in enumerate(node for node in graph.node if node.op_type == "LSTM"):
        parts = [stored[name] for name in node.input[1:4]]
        for direction, ending in enumerate(("", "_reverse")):
            for name, values in lstm_weights(*(part[direction] for part in parts)):
                yield f"lstm.{name}_l{layer}{ending}", values
