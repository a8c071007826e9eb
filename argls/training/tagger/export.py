"""Writes the network as two ONNX graphs, and checks that they still say what it says."""

import logging
import tempfile
import warnings
from copy import deepcopy
from dataclasses import fields
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from argls.errors import ModelError
from argls.tagger.chunks import ChunkInput, ChunkReader
from argls.tagger.graphs import DOCUMENT, ENCODER, MARKERS, TOKENIZER, Graphs
from argls.tagger.network.stages import Network
from argls.tagger.positions import sentence_positions
from argls.training.tagger.batches import Batch, batch_of, documents_of
from argls.training.tagger.examples import Example, chunks_of
from argls.training.tagger.loss import predict

# Rounding moves a probability by up to 0.03 where the network is unsure. This is for lost weights.
_LARGEST_MEAN_DIFFERENCE = 0.07


class _ChunkGraph(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.word_states, self.sentence_stage = network.word_states, network.sentence_stage

    def forward(
        self,
        tokens: Tensor,
        first: Tensor,
        last: Tensor,
        markers: Tensor,
        shapes: Tensor,
        ids: Tensor,
    ) -> tuple[Tensor, Tensor]:
        states = self.word_states(tokens, torch.arange(tokens.shape[0]), None, first, last)
        words, sentences, _ = self.sentence_stage(states, markers, shapes, ids, None)
        # Rounded in the graph, so that fresh features equal cached ones.
        return words.half(), sentences.half()


class _DocumentGraph(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.document_stage = network.document_stage

    def forward(
        self, words: Tensor, sentences: Tensor, positions: Tensor, ids: Tensor
    ) -> tuple[Tensor, Tensor]:
        logits, features = self.document_stage(
            words.float(), sentences.float(), positions, ids, None
        )
        return logits, features


@torch.no_grad()
def export(network: Network, reader: ChunkReader, samples: list[Example], folder: Path) -> float:
    """Returns the share of the samples' words whose label the int8 graphs leave as it was."""
    network.cpu().eval()
    encoder = network.word_states.encoder
    encoder.halved = False
    first = chunks_of(samples[0].paragraphs[0])[0]
    read = reader.read(first, reader.markers(first))
    chunk = {f.name: torch.from_numpy(getattr(read, f.name)) for f in fields(ChunkInput)}
    words, sentences = _ChunkGraph(network)(*chunk.values())
    lengths = chunk["sentence_ids"].bincount().tolist()
    document = {
        "words": words,
        "sentences": sentences,
        "positions": torch.from_numpy(sentence_positions([lengths])),
        "sentence_ids": chunk["sentence_ids"],
    }
    _write(_DocumentGraph(network), document, ["logits", "features"], folder / DOCUMENT)
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch) / ENCODER
        _write(_ChunkGraph(network), chunk, ["words", "sentences"], exact)
        _quantise(exact, folder / ENCODER, encoder.shape.heads)
    reader.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    reader.lexicon.write(folder / MARKERS)
    return _agreement(network, Graphs(folder), samples)


def _write(graph: nn.Module, inputs: dict[str, Tensor], outputs: list[str], path: Path) -> None:
    # The tracing exporter, since the newer one unrolls an LSTM to the length of its example.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            graph.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {0: f"{name}_count"} for name in (*inputs, *outputs)},
            opset_version=20,
            dynamo=False,
        )


def _quantise(exact: Path, quantised: Path, heads: int) -> None:
    from onnxruntime.quantization import QuantType, quantize_dynamic

    model = onnx.load(exact)
    _scale_by_token(model.graph)
    # The one thing about the network that its tensors do not tell.
    onnx.helper.set_model_props(model, {"heads": str(heads)})
    weights = {"word_states.encoder.tokens.weight"} | {
        tensor.name for tensor in model.graph.initializer if ".layers." in tensor.name
    }
    nodes = [node.name for node in model.graph.node if weights.intersection(node.input)]
    logging.disable(logging.WARNING)
    # A full range can saturate on processors without VNNI. The quantiser renames each Gemm.
    quantize_dynamic(
        model,
        quantised,
        op_types_to_quantize=["MatMul", "Gather"],
        nodes_to_quantize=[*nodes, *(f"{name}_MatMul" for name in nodes)],
        per_channel=True,
        reduce_range=True,
        weight_type=QuantType.QInt8,
    )
    logging.disable(logging.NOTSET)


def _scale_by_token(graph: onnx.GraphProto) -> None:
    """Brings each token to the same range before a feed-forward product, and back after it.

    onnxruntime rounds a whole chunk on one scale, which a few extreme tokens make far too coarse
    for the rest. This takes out over half of the error in the features.
    """
    graph.initializer.append(onnx.numpy_helper.from_array(np.array([1]), "token_axis"))
    make, nodes = onnx.helper.make_node, []
    for node in map(deepcopy, graph.node):
        if node.op_type != "Gemm" or not node.input[1].endswith(
            ("expand.weight", "contract.weight")
        ):
            nodes.append(node)
            continue
        (inputs, weight, bias), (output,) = node.input, node.output
        high, low, size, even, product, scaled = (f"{output}/{step}" for step in range(6))
        nodes += [
            make("ReduceMax", [inputs, "token_axis"], [high]),
            make("ReduceMin", [inputs, "token_axis"], [low]),
            make("Sub", [high, low], [size]),
            make("Div", [inputs, size], [even]),
            make("Gemm", [even, weight], [product], node.name, transB=1),
            make("Mul", [product, size], [scaled]),
            make("Add", [scaled, bias], [output]),
        ]
    del graph.node[:]
    graph.node.extend(nodes)


def _agreement(network: Network, graphs: Graphs, samples: list[Example]) -> float:
    wanted, got = [], []
    for example in samples:
        batch: Batch = batch_of([example], graphs.reader)
        documents = documents_of(batch, batch.essays)
        wanted.append(predict(network, batch.stack, documents)[0])
        chunks = [graphs.encode(chunk) for p in example.paragraphs for chunk in chunks_of(p)]
        got.append(graphs.label(chunks, documents.positions.numpy())[0])
    before = torch.cat(wanted).chunk(2, 1)[0].softmax(1)
    after = torch.from_numpy(np.concatenate(got)).chunk(2, 1)[0].softmax(1)
    if (difference := float((before - after).abs().mean())) > _LARGEST_MEAN_DIFFERENCE:
        raise ModelError(f"the export differs from the network by {difference:.3f} a probability")
    return float((before.argmax(1) == after.argmax(1)).float().mean())
