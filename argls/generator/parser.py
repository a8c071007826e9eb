"""From a text to its argument graph."""

import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch

from argls.argument.graph import Graph, Parse
from argls.devices import gpu_failure
from argls.generator.base import base_folder, load_base, vocabulary_of
from argls.generator.decoding import decode
from argls.generator.grammar import Grammar
from argls.generator.lora import with_adapter
from argls.generator.scheme import Description, Scheme
from argls.generator.vocabulary import Vocabulary
from argls.generator.windows import windows_of
from argls.prose import Prose

_LARGE = 8_000_000_000


class Parser:
    def __init__(self, model: Any, marks: Vocabulary, warn: Callable[[str], None] = print) -> None:
        self.model, self.marks, self._warn = model, marks, warn

    @staticmethod
    def load(
        adapter: Path, base: str | None, device: str, on_note: Callable[[str], None]
    ) -> "Parser":
        """`base` stands in for the model that the adapter names."""
        folder = base_folder(base or Description.read(adapter).base, on_note)
        # XL and XXL fit on a GPU only in half the bytes.
        large = sum(file.stat().st_size for file in folder.glob("*.safetensors")) > _LARGE
        dtype = torch.bfloat16 if large and device != "cpu" else torch.float32
        adapted = with_adapter(load_base(folder, dtype=dtype), adapter)
        # peft would warn that FLAN-T5's embeddings are not tied, which they never were.
        with warnings.catch_warnings(action="ignore"):
            parser = Parser(adapted.merge_and_unload().eval(), vocabulary_of(folder), on_note)
        try:
            parser.model.to(device)
        except RuntimeError as error:
            parser._fall_back(error)
        return parser

    def parse(
        self,
        text: str,
        prose: Prose,
        scheme: Scheme,
        within: Sequence[int] | None = None,
        on_progress: Callable[[float], None] = lambda share: None,
    ) -> Parse:
        graph = Graph[str]()
        windows = windows_of(prose, self.marks, scheme, within)
        for done, window in enumerate(windows, 1):
            grammar = Grammar(window, scheme, self.marks)
            try:
                decoded = decode(self.model, grammar)
            except RuntimeError as error:
                if self.model.device.type == "cpu":
                    raise
                self._fall_back(error)
                decoded = decode(self.model, grammar)
            graph += window.in_source(decoded.graph)
            on_progress(done / len(windows))
        return Parse(
            text,
            graph.spans,
            graph.relations,
            scheme=scheme.name,
            types=scheme.types,
            windows=len(windows),
        )

    def _fall_back(self, error: RuntimeError) -> None:
        self._warn(gpu_failure(error))
        self.model.to("cpu")
