"""Scores elements and links against human argument graphs."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import log1p

import numpy as np

from argls.analyzer import Analyzer
from argls.annotations.links import relations_of
from argls.argument.elements import GRAMMAR, Element
from argls.argument.graph import Graph, Span
from argls.markers.stems import content_stems
from argls.prose import Syntax, read_prose
from argls.settings import Settings
from argls.training.evaluation.essays import SIX_AND_OTHER
from argls.training.evaluation.measures import Tally, covering, ratio

_FOLDS = 5


def element_figures(analyzer: Analyzer, graphs: Iterable[Graph]) -> dict[str, float]:
    """Each human unit against the element that covers most of it."""
    tally: Tally[Element | None] = Tally()
    texts = quiet = 0
    for graph in graphs:
        analysis = analyzer.analyze(graph.text, settings=Settings(profile=None))
        texts, quiet = texts + 1, quiet + (not analysis.spans)
        spans = [(span.start, span.end, span.element) for span in analysis.spans]
        for unit in graph.spans:
            if unit.start < unit.end:
                tally.add(unit.element, covering(spans, unit.start, unit.end))
    six = SIX_AND_OTHER[:-1]
    return {
        "texts": texts,
        "texts left untagged": quiet / texts,
        "unit accuracy": tally.accuracy,
        "unit macro F1": tally.macro_f1(six),
        **{
            f"unit F1, {element} (of {tally.wanted[element]})": tally.f1(element) for element in six
        },
    }


@dataclass(frozen=True)
class _Question:
    """One human unit, the spans that the grammar lets it link to, and those that are right."""

    source: Span
    options: Sequence[Span]
    right: frozenset[int]
    direct: bool
    """The human link itself fits the grammar, and did not have to be followed upwards."""
    ruled: int | None
    features: np.ndarray  # (options, features)


def link_figures(graphs: Sequence[Graph], training: Sequence[Graph] | None) -> dict[str, float]:
    """Accuracy of three ways to link the human spans.

    The pair scorer learns from `training`, or else from the other folds of `graphs`.
    """
    by_graph = [list(_questions(graph)) for graph in graphs]
    questions = [question for asked in by_graph for question in asked]
    if training:
        weights = _fit([question for graph in training for question in _questions(graph)])
        learned = sum(_best(question, weights) in question.right for question in questions)
    else:
        learned = 0
        for fold in range(_FOLDS):
            weights = _fit(
                [q for i, asked in enumerate(by_graph) if i % _FOLDS != fold for q in asked]
            )
            learned += sum(
                _best(q, weights) in q.right for asked in by_graph[fold::_FOLDS] for q in asked
            )

    def share(test: Callable[[_Question], bool]) -> float:
        return ratio(sum(map(test, questions)), len(questions))

    return {
        "links": len(questions),
        "links that fit the grammar as they are": share(lambda q: q.direct),
        "links right, nearest fitting span before": share(lambda q: _nearest_before(q) in q.right),
        "links right, learned pair scorer": ratio(learned, len(questions)),
        "links right, argls": share(lambda q: q.ruled in q.right),
    }


def _questions(graph: Graph) -> Iterator[_Question]:
    prose = read_prose(graph.text, Syntax.PLAIN)
    parents = {link.source: link.target for link in graph.relations}
    spans: dict[int, Span] = {}
    for unit in graph.spans:
        if unit.start < unit.end:
            at = prose.paragraph_of(prose.words_within(unit.start, unit.end)[0])
            spans[unit.id] = replace(unit, id=len(spans), paragraphs=range(at, at + 1))
    ruled = {link.source: link.target for link in relations_of(prose, tuple(spans.values()))}
    central = frozenset(span.id for name, span in spans.items() if name not in parents)
    terms = {s.id: content_stems(graph.text[s.start : s.end].split()) for s in spans.values()}
    for name, span in spans.items():
        fitting, target = GRAMMAR[span.element][1], parents.get(name)
        # People also let data support data. The grammar links both to the claim above them.
        while target is not None and graph.spans[target].element is not fitting:
            target = parents.get(target)
        if target is not None and target in spans:
            options = [
                other for other in spans.values() if other.element is fitting and other != span
            ]
            right = central if spans[target].id in central else frozenset({spans[target].id})
            features = np.array([_features(span, option, terms) for option in options], float)
            direct = target == parents.get(name)
            yield _Question(span, options, right, direct, ruled.get(span.id), features)


def _features(source: Span, target: Span, terms: Mapping[int, frozenset[str]]) -> list[float]:
    before, together = target.id < source.id, target.paragraphs == source.paragraphs
    shared = ratio(len(terms[source.id] & terms[target.id]), len(terms[target.id]))
    general = [
        before,
        together,
        before and together,
        log1p(abs(source.id - target.id)),
        shared,
        target.thesis,
    ]
    kinds = (Element.CLAIM, Element.COUNTER_CLAIM)
    return [*general, *(value * (source.element is kind) for kind in kinds for value in general)]


def _nearest_before(question: _Question) -> int | None:
    return max((span.id for span in question.options if span.id < question.source.id), default=None)


def _best(question: _Question, weights: np.ndarray) -> int:
    return question.options[int((question.features @ weights).argmax())].id


def _fit(questions: Sequence[_Question]) -> np.ndarray:
    """A softmax over each question's options, by gradient ascent."""
    weights = np.zeros(questions[0].features.shape[1])
    open_questions = [question for question in questions if len(question.options) > 1]
    for _ in range(100):
        gradient = -0.1 * weights
        for question in open_questions:
            odds = np.exp(question.features @ weights)
            right = odds * [option.id in question.right for option in question.options]
            gradient += (right / right.sum() - odds / odds.sum()) @ question.features
        weights += 2 * gradient / (len(open_questions) + 1)
    return weights
