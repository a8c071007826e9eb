"""A simulated teacher, who corrects essays through the real store, and a reader of the results."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from uuid import uuid4

from argls import Analysis, Analyzer, Element, Settings, Span
from argls.annotations.actions import Actions
from argls.annotations.store import Draft
from argls.argument.graph import Graph
from argls.prose import Syntax, read_prose
from argls.tagger.cache import DocumentCache
from argls.tagger.labels import Label, elements_of
from argls.training.corpora.persuade import Essay
from argls.training.evaluation.measures import covering

Wish = tuple[int, int, Element | None, bool]
"""Start, end, element, and whether it is the thesis."""


class Classroom:
    """Keeps each text's encoder output, so that reading it again after learning is cheap."""

    def __init__(self) -> None:
        self.analyzer = Analyzer()
        self._caches: dict[str, DocumentCache] = {}

    @staticmethod
    def new_profile() -> str:
        return uuid4().hex

    def read(self, text: str, profile: str | None) -> Analysis:
        cache = self._caches.setdefault(text, DocumentCache())
        return self.analyzer.analyze(
            text, settings=Settings(profile=profile), force=True, cache=cache
        )

    def correct(self, profile: str, text: str, wishes: Sequence[Wish]) -> None:
        prose = read_prose(text, Syntax.PLAIN)
        actions = Actions(self.read(text, None), prose)

        draft = Draft(Path(f"/essays/{hash(text)}"), Syntax.PLAIN, text)
        self.analyzer.profile(profile).store.add([(draft, [actions.tag(*wish) for wish in wishes])])


def word_offsets(text: str) -> list[int]:
    paragraphs = read_prose(text, Syntax.PLAIN).paragraphs
    return [
        (p.word_start(i) + p.word_end(i) - 1) // 2 for p in paragraphs for i in range(len(p.words))
    ]


def span_over(analysis: Analysis, offset: int) -> Span | None:
    span = analysis.span_at(offset)
    return span if span and offset < span.end else None


def shown_elements(analysis: Analysis) -> list[Element | None]:
    spans = (span_over(analysis, offset) for offset in word_offsets(analysis.text))
    return [span.element if span else None for span in spans]


HABITS: dict[str, tuple[Callable[[Span], bool], Element | None]] = {
    "reasons are data": (lambda s: s.element is Element.CLAIM and not s.thesis, Element.DATA),
    "the closing statement is a claim": (lambda s: s.element is Element.CONCLUSION, Element.CLAIM),
    "the lead is no part of the argument": (lambda s: s.element is Element.LEAD, None),
    "reasons previewed in the introduction are lead": (
        lambda s: s.element is Element.CLAIM and not s.thesis and s.paragraphs.start == 0,
        Element.LEAD,
    ),
}


def _mistakes(shown: Analysis, truth: Sequence[Wish]) -> Iterator[Wish]:
    spans = [(span.start, span.end, span.element) for span in shown.spans]
    for wish in truth:
        start, end, element, _ = wish
        first, last = read_prose(shown.text, Syntax.PLAIN).words_within(start, end)
        if first < last and covering(spans, start, end) is not element:
            yield wish


def persuade_wishes(essay: Essay, shown: Analysis, chance: Random) -> Iterator[Wish]:
    """Mends what differs from the human labels, and slips one time in ten."""
    elements = elements_of((span.label, None) for span in essay.spans)
    truth = [
        (s.start, s.end, e, s.label is Label.THESIS)
        for s, e in zip(essay.spans, elements, strict=True)
    ]
    for start, end, element, thesis in _mistakes(shown, truth):
        if chance.random() < 0.1:
            yield (
                start,
                end,
                chance.choice([e for e in (*Element, None) if e is not element]),
                False,
            )
        else:
            yield start, end, element, thesis


def graph_truth(graph: Graph) -> list[Wish]:
    """Every unit, and every stretch between units. The first major claim is the thesis."""
    truth: list[Wish] = []
    done = 0
    for unit in graph.spans:
        truth += (
            (_next_word(graph.text, done), unit.start, None, False),
            (unit.start, unit.end, unit.element, unit.thesis),
        )
        done = unit.end
    return [
        wish
        for wish in (*truth, (_next_word(graph.text, done), len(graph.text), None, False))
        if wish[0] < wish[1]
    ]


def _next_word(text: str, at: int) -> int:
    return next((i for i in range(at, len(text)) if text[i].isalnum()), len(text))


def graph_wishes(graph: Graph, shown: Analysis) -> list[Wish]:
    return list(_mistakes(shown, graph_truth(graph)))


def graph_elements(graph: Graph) -> list[Element | None]:
    truth = graph_truth(graph)
    return [
        next((e for a, b, e, _ in truth if a <= at < b), None) for at in word_offsets(graph.text)
    ]
