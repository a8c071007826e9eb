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


def _weights(graph: onnx.GraphProto) -> Iterator[tuple[str, np.ndarray]]:
    stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    for name, values in stored.items():
        if name.endswith("_quantized"):
            name = name.removesuffix("_quantized")
            values = (values.astype(np.float32) - stored[f"{name}_zero_point"]) * stored[
                f"{name}_scale"
            ]
        yield (
            (name.removesuffix("_Transposed"), values.T)
            if name.endswith("_Transposed")
            else (name, values)
        )
    for node in graph.node:
        if node.op_type == "Identity" and node.input[0] in stored:
            # The exporter keeps one copy of equal tensors.
            yield node.output[0], stored[node.input[0]]
        if node.op_type == "LSTM":
            module = ".".join(node.name.split("/")[1:-1])
            inputs, states, biases = (stored[name][0] for name in node.input[1:4])
            parts = zip(
                ("weight_ih", "weight_hh", "bias_ih", "bias_hh"),
                (inputs, states, *np.split(biases, 2)),
                strict=True,
            )
            for part, values in parts:
                # ONNX orders the gates input, output, forget, cell. torch has output last.
                entry, output, forget, cell = np.split(values, 4)
                yield f"{module}.{part}_l0", np.concatenate([entry, forget, cell, output])
