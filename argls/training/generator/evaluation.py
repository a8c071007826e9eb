"""Scores an adapter, beside transformers' plain decoding if asked; and scores the text format."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from time import perf_counter

import torch

from argls.argument.graph import Graph
from argls.generator.alignment import align
from argls.generator.parser import Parser
from argls.generator.scheme import Form, Scheme
from argls.generator.vocabulary import Vocabulary
from argls.generator.windows import windows_of
from argls.generator.writing import write
from argls.training.corpora.labelled import Labelled
from argls.training.generator.scores import GraphScores, spans_of


def parser_figures(
    parser: Parser, scheme: Scheme, texts: Iterable[Labelled], plain: bool
) -> dict[str, float]:
    """With `plain`, each text is decoded both ways in turn."""
    ours, theirs, totals = GraphScores(), GraphScores(), Counter[str]()
    seconds = plain_seconds = 0.0
    for text in texts:
        began = perf_counter()
        parsed = parser.parse(text.text, text.prose(), scheme)
        seconds += perf_counter() - began
        ours.add(text.text, text, parsed)
        totals["texts"] += 1
        if plain:
            began = perf_counter()
            graph, malformed = _generated(parser, scheme, text)
            plain_seconds += perf_counter() - began
            theirs.add(text.text, text, graph)
            totals["plain: malformed texts"] += malformed
    figures = {**totals, **ours.figures(), "seconds a text": seconds / totals["texts"]}
    if plain:
        figures |= {f"plain: {name}": value for name, value in theirs.figures().items()}
        figures["plain: seconds a text"] = plain_seconds / totals["texts"]
        figures["times as fast as plain"] = plain_seconds / seconds
    return figures


@torch.inference_mode()
def _generated(parser: Parser, scheme: Scheme, text: Labelled) -> tuple[Graph[str], bool]:
    graph, malformed = Graph[str](), False
    for window in windows_of(text.prose(), parser.marks, scheme):
        prompt = torch.tensor([parser.marks.prompt(scheme.name, window.ids)])
        output = parser.model.generate(
            prompt.to(parser.model.device), do_sample=False, max_new_tokens=3 * len(window) + 64
        )
        aligned = align(output[0, 1:].tolist(), window, scheme, parser.marks)
        graph, malformed = graph + window.in_source(aligned.graph), malformed or aligned.malformed
    return graph, malformed


def round_trip_figures(
    texts: Sequence[Labelled], scheme: Scheme, marks: Vocabulary
) -> dict[str, float]:
    """What is lost when the human graphs are written in each form and read back, and why."""
    figures = Counter[str]()
    for text in texts:
        windows = windows_of(text.prose(), marks, scheme)
        golds = [window.in_tokens(text) for window in windows]
        kept = sum(
            (w.in_source(gold) for w, gold in zip(windows, golds, strict=True)), Graph[str]()
        )
        figures["components"] += len(text.spans)
        figures["links"] += len(text.relations)
        for start, end, _ in {*spans_of(text)} - {*spans_of(kept)}:
            near = any(span.start < end and start < span.end for span in kept.spans)
            cause = "an edge moves to that of a word or token" if near else "they are not prose"
            figures[f"components lost because {cause}"] += 1
        for source, target, _ in _links(text) - _links(kept):
            exact = {source, target} <= set(spans_of(kept))
            figures[f"links lost {'between windows' if exact else 'with a component'}"] += 1
        for name, form in _forms(scheme):
            for window, gold in zip(windows, golds, strict=True):
                written = write(gold, window, form, marks)
                read = align(written, window, form, marks).graph
                figures[f"{name}: tokens"] += len(written)
                twins = f"{name}: {{}} lost to repeated words"
                figures[twins.format("components")] += len({*spans_of(gold)} - {*spans_of(read)})
                figures[twins.format("links")] += len(_links(gold) - _links(read))
    return dict(sorted(figures.items(), key=lambda item: ":" in item[0]))


def _forms(scheme: Scheme) -> Iterator[tuple[str, Scheme]]:
    for form in Form:
        yield form.value, replace(scheme, form=form)
    yield "components, repeated", replace(scheme, form=Form.COMPONENTS, repeated=True)
    yield "brief, abridged", replace(scheme, form=Form.BRIEF, abridged=True)


def _links(graph: Graph[str]) -> set[tuple[object, object, str]]:
    spans = spans_of(graph)
    return {(spans[link.source], spans[link.target], link.type) for link in graph.relations}
