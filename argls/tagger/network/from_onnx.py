"""Rebuilds the torch network from a model's ONNX files, which are the only weights shipped."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch

from argls.tagger.graphs import DOCUMENT, ENCODER
from argls.tagger.network.encoder import Encoder, EncoderShape
from argls.tagger.network.stages import Network, Parts


def network_from_onnx(folder: Path) -> Network:
    models = [onnx.load(folder / name) for name in (ENCODER, DOCUMENT)]
    weights = {
        name: torch.tensor(values) for model in models for name, values in _weights(model.graph)
    }
    own = {n.removeprefix("word_states.encoder."): tensor for n, tensor in weights.items()}
    (vocabulary, width), positions = own["tokens.weight"].shape, len(own["positions.weight"])
    layers = sum(name.endswith(".expand.weight") for name in own)
    heads = next(int(p.value) for p in models[0].metadata_props if p.key == "heads")
    shape = EncoderShape(
        vocabulary, width, len(own["layers.0.expand.weight"]), layers, heads, positions
    )
    network = Network(Encoder(shape), Parts(), dropout=0.1)
    network.load_state_dict({name: weights[name] for name in network.state_dict()})
    return network.eval()


def stored_weights(graph: onnx.GraphProto) -> dict[str, np.ndarray]:
    stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    for node in graph.node:
        # The exporter keeps one copy of equal tensors, and some are kept at half their width.
        if node.op_type in ("Identity", "Cast") and node.input[0] in stored:
            stored[node.output[0]] = stored[node.input[0]]
    return stored


def lstm_weights(
    inputs: np.ndarray, states: np.ndarray, biases: np.ndarray
) -> Iterator[tuple[str, np.ndarray]]:
    """Of one layer in one direction, under torch's names."""
    names = "weight_ih", "weight_hh", "bias_ih", "bias_hh"
    for name, values in zip(names, (inputs, states, *np.split(biases, 2)), strict=True):
        # ONNX orders the gates input, output, forget, cell. torch has output last.
        entry, output, forget, cell = np.split(values, 4)
        yield name, np.concatenate([entry, forget, cell, output])


def _weights(graph: onnx.GraphProto) -> Iterator[tuple[str, np.ndarray]]:
    stored = stored_weights(graph)
    for name, values in stored.items():
        if name.endswith("_quantized"):
            name = name.removesuffix("_quantized")
            zero, scale = stored[f"{name}_zero_point"], stored[f"{name}_scale"]
            values = (values.astype(np.float32) - zero) * scale
        if name.endswith("_Transposed"):
            name, values = name.removesuffix("_Transposed"), values.T
        yield name, values
    for node in graph.node:
        if node.op_type == "LSTM":
            module = ".".join(node.name.split("/")[1:-1])
            for part, values in lstm_weights(*(stored[name][0] for name in node.input[1:4])):
                yield f"{module}.{part}_l0", values
