"""Writes the side model as int8 ONNX graphs."""

import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from argls.errors import ModelError
from argls.tagger.chunks import Chunk
from argls.tagger.graphs import TOKENIZER
from argls.tagger.sides.cohesion import FEATURES
from argls.tagger.sides.embedding import Embedding
from argls.tagger.sides.graphs import FIRST, LOWER, SECOND, UPPER, WEIGHTS, SideGraphs
from argls.tagger.sides.tokens import ChunkTokenizer
from argls.training.corpora.sides import CodedText, topic_weights
from argls.training.sides.encoder import Encoder, Layer
from argls.training.sides.examples import Example
from argls.training.sides.features import Featuriser
from argls.training.sides.network import Network, Reader

_BLOCK = 128
"""So many neighbouring numbers share a scale, in the weights and in what they multiply."""
_LEAST_HALVED = 100_000
_LARGEST_DIFFERENCE = 0.6
_COMMON = 0.03
"""A token that is in this share of the texts counts half towards a sentence's subject."""


class _Layers(nn.Module):
    def __init__(self, layers: nn.ModuleList) -> None:
        super().__init__()
        self.layers = layers

    def forward(self, states: Tensor) -> Tensor:
        for layer in self.layers:
            states = layer(states, None)
        return states


class _Table(nn.Module):
    """Kept as int8. Only the rows that are looked up are widened."""

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.rows, self.scales = (nn.Buffer(torch.from_numpy(x)) for x in _rounded(table.numpy()))

    def __getitem__(self, places: Tensor) -> Tensor:
        return self.rows[places].float() * self.scales[places]


class _Reading(nn.Module):
    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, sentences: Tensor, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        logits, whole = self.reader(sentences, features)
        # Nothing reads the stances. They keep their weights in the file, for further training.
        return logits, whole, self.reader.stance(self.reader.local(sentences))


@torch.no_grad()
def embedding_of(
    encoder: Encoder, tokenizer: ChunkTokenizer, texts: Sequence[CodedText]
) -> Embedding:
    """Training never changes it."""
    vectors = encoder.norm(encoder.words).cpu().numpy()
    shares, weights = np.zeros((len(vectors), 1), np.float32), topic_weights(texts)
    for text, weight in zip(texts, np.divide(weights, sum(weights)), strict=True):
        shares[np.unique(tokenizer.tokenizer.encode(text.text).ids)] += weight
    rarities = _COMMON / (_COMMON + shares)
    centre = np.average(vectors, axis=0, weights=(rarities * shares)[:, 0])
    return Embedding(*_rounded(vectors), rarities, centre)


@torch.no_grad()
def export(network: Network, featuriser: Featuriser, folder: Path) -> None:
    encoder = network.cpu().eval().encoder
    for layer in encoder.modules():
        if isinstance(layer, Layer):
            layer.tables.extend(map(_Table, layer.position_tables()))
    states = {"states": torch.zeros(9, encoder.width)}
    for name, layers in ((LOWER, encoder.lower), (UPPER, encoder.upper)):
        model = _traced(_Layers(layers), states, ["output"])
        _round_products(model)
        # Weights in a file of their own are mapped, and so leave no copy behind in memory.
        weights = (folder / name).with_suffix(WEIGHTS)
        weights.unlink(missing_ok=True)
        onnx.save(model, folder / name, save_as_external_data=True, location=weights.name)
    text = {"sentences": torch.zeros(3, encoder.width), "features": torch.zeros(3, FEATURES)}
    for name, reader in ((FIRST, network.first), (SECOND, network.second)):
        model = _traced(_Reading(reader), text, ["logits", "whole", "stances"])
        _halve_tables(model.graph)
        onnx.save(model, folder / name)
    featuriser.embedding.write(folder)
    featuriser.tokenizer.tokenizer.save(str(folder / TOKENIZER), pretty=False)


@torch.no_grad()
def check_export(
    network: Network, tokenizer: ChunkTokenizer, sample: Example, folder: Path
) -> None:
    """onnxruntime would pass over a lost weight in silence."""
    words = sample.sentences[0].words
    chunk, graphs = Chunk(words, (0,)), SideGraphs(folder)
    tokens, thesis = tokenizer.chunk(chunk), tokenizer.thesis(words)
    before, own = (
        network.encoder.read(torch.from_numpy(ids), None) for ids in (thesis, tokens.ids)
    )
    states = network.encoder.compare(torch.cat([before, own[1:]]), None)[-len(own) :]
    features = np.zeros((1, FEATURES), np.float32)
    wanted = network.second(torch.from_numpy(tokens.pooling) @ states, torch.from_numpy(features))
    compared = graphs.compare(graphs.read_thesis(words), graphs.read(chunk))
    got = graphs.label(SECOND, [compared], features).sentences
    if (difference := float(abs(wanted[0].numpy() - got).max())) > _LARGEST_DIFFERENCE:
        raise ModelError(f"the export differs from the network by {difference:.2f} in a logit")


def _traced(graph: nn.Module, inputs: dict[str, Tensor], outputs: list[str]) -> onnx.ModelProto:
    # The tracing exporter, since the newer one unrolls an LSTM to the length of its example.
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            graph.eval(),
            tuple(inputs.values()),
            path := Path(scratch) / "graph.onnx",
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {0: "count"} for name in inputs},
            opset_version=20,
            dynamo=False,
        )
        return onnx.load(path)


def _round_products(model: onnx.ModelProto) -> None:
    """Some of DeBERTa's features are so large that one scale for a token would lose the rest."""
    graph = model.graph
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    tensors = {tensor.name: tensor for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type != "Gemm":
            continue
        inputs, name, bias = node.input
        weight = numpy_helper.to_array(tensors[name])
        (outputs, width), block = weight.shape, min(_BLOCK, weight.shape[1])
        rows, scales = _rounded(weight.reshape(-1, block))
        unsigned = (rows.astype(np.int16) + 128).astype(np.uint8).reshape(outputs, -1, block)
        tensors[name].CopyFrom(numpy_helper.from_array(unsigned, name))
        graph.initializer.append(numpy_helper.from_array(scales.reshape(outputs, -1), f"{name}.s"))
        product = helper.make_node(
            "MatMulNBits",
            [inputs, name, f"{name}.s", "", "", bias],
            list(node.output),
            node.name,
            domain="com.microsoft",
            K=width,
            N=outputs,
            bits=8,
            block_size=block,
            accuracy_level=4,
        )
        node.CopyFrom(product)


def _halve_tables(graph: onnx.GraphProto) -> None:
    """Only the file gets smaller: onnxruntime widens them again as it loads the graph."""
    for tensor in graph.initializer:
        if tensor.data_type == TensorProto.FLOAT and np.prod(tensor.dims) >= _LEAST_HALVED:
            name, table = tensor.name, numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(numpy_helper.from_array(table, f"{name}.half"))
            widen = helper.make_node("Cast", [tensor.name], [name], to=TensorProto.FLOAT)
            graph.node.insert(0, widen)


def _rounded(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As int8, with a scale for each row."""
    scales = np.maximum(abs(table).max(-1, keepdims=True), 1e-8) / 127
    return (table / scales).round().astype(np.int8), scales.astype(np.float32)
