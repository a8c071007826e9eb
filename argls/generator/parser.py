"""From a text to its argument graph."""

import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch

from argls.argument.graph import Graph, Parse
from argls.generator.base import base_folder, load_base, vocabulary_of
from argls.generator.decoding import decode
from argls.generator.grammar import Grammar
from argls.generator.lora import with_adapter
from argls.generator.scheme import Description, Scheme
from argls.generator.vocabulary import Vocabulary
from argls.generator.windows import windows_of
from argls.prose import Prose


class Parser:
    def __init__(self, model: Any, marks: Vocabulary) -> None:
        self.model, self.marks = model, marks

    @staticmethod
    def load(adapter: Path, base: str | None, device: str, tell: Callable[[str], None]) -> "Parser":
        """`base` stands in for the model that the adapter names."""
        folder = base_folder(base or Description.read(adapter).base, tell)
        adapted = with_adapter(load_base(folder, dtype=torch.float32), adapter)
        # peft would warn that FLAN-T5's embeddings are not tied, which they never were.
        with warnings.catch_warnings(action="ignore"):
            model = adapted.merge_and_unload()
        return Parser(model.eval().to(device), vocabulary_of(folder))

    def parse(
        self,
        text: str,
        prose: Prose,
        scheme: Scheme,
        within: Sequence[int] | None = None,
        tell: Callable[[float], None] = lambda share: None,
    ) -> Parse:
        graph, confidences = Graph(), tuple[float, ...]()
        windows = windows_of(prose, self.marks, scheme, within)
        for done, window in enumerate(windows, 1):
            decoded = decode(self.model, Grammar(window, scheme, self.marks))
            graph += window.in_source(decoded.graph)
            confidences += decoded.confidences
            tell(done / len(windows))
        return Parse(text, scheme.name, scheme.types, graph, confidences, len(windows))
