"""Writes a graph as the annotated text that the generator is taught to write."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from operator import eq

from argls.argument.graph import Graph, Relation, Span
from argls.generator.scheme import Form, Scheme
from argls.generator.vocabulary import NO_TYPE, Tokens, Vocabulary
from argls.generator.windows import Seam, Window

OPENING = 5
"""How many tokens stand for a sentence, or at least for a component, in the brief form."""


def write(graph: Graph[str], window: Window, scheme: Scheme, marks: Vocabulary) -> Tokens:
    form = _brief if scheme.form is Form.BRIEF else _inline
    return (*form(graph, window, scheme, marks), marks.end)


def can_abridge(window: Window, scheme: Scheme, opened: int, at: int) -> bool:
    """Whether the mark for the rest of a sentence may follow the tokens from `opened` to `at`."""
    return scheme.abridged and at - opened == OPENING and window.sentence_end(opened) - at > 1


def names_of(components: Sequence[Span[str]], window: Window) -> list[Tokens]:
    """The opening tokens of each component: enough to tell it from the others."""
    spans = [window.ids[span.start : span.end] for span in components]
    ordered = sorted(set(spans))
    sizes = dict.fromkeys(spans, OPENING)
    for pair in pairwise(ordered):
        shared = sum(1 for _ in takewhile(bool, map(eq, *pair)))
        sizes |= {span: max(sizes[span], shared + 1) for span in pair}
    return [span[: sizes[span]] for span in spans]


def can_link(scheme: Scheme, source: int, components: Sequence[Span[str]]) -> list[Relation]:
    """The links that the scheme allows a component, the farthest first."""
    links = [
        Relation(source, target, type)
        for source_type, type, target_type in scheme.links
        if source_type == components[source].element
        for target, component in enumerate(components)
        if target != source and component.element == target_type
    ]
    return sorted(links, key=lambda link: -abs(link.target - source))


def _inline(graph: Graph[str], window: Window, scheme: Scheme, marks: Vocabulary) -> Iterator[int]:
    spans = [window.ids[span.start : span.end] for span in graph.spans]
    done = 0
    for span in graph.spans:
        if scheme.form is Form.FULL:
            yield from window.ids[done : span.start]
        links = graph.links_from(span)
        for group in [[link] for link in links] if scheme.repeated and links else [links]:
            yield from (marks.open, *spans[span.id], marks.bar, *marks.label(span.element))
            yield from _links(group, spans, marks)
        done = span.end
    if scheme.form is Form.FULL:
        yield from window.ids[done:]


def _brief(graph: Graph[str], window: Window, scheme: Scheme, marks: Vocabulary) -> Iterator[int]:
    for start, end, type in _tiles(graph.spans, window):
        yield marks.open
        while start < end:
            stop = min(window.sentence_end(start), end)
            whole = stop == window.sentence_end(start)
            if whole and can_abridge(window, scheme, start, start + OPENING):
                yield from (*window.ids[start : start + OPENING], marks.rest)
            else:
                yield from window.ids[start:stop]
            start = stop
        yield from (marks.bar, *marks.label(type), marks.close)
    names = names_of(graph.spans, window)
    for index, name in enumerate(names):
        if can_link(scheme, index, graph.spans):
            yield from (
                marks.open,
                *name,
                *_links(graph.links_from(graph.spans[index]), names, marks),
            )


def _tiles(components: Sequence[Span[str]], window: Window) -> Iterator[tuple[int, int, str]]:
    """The components, and what lies between them a sentence at a time."""
    at = 0
    for component in (*components, None):
        start = component.start if component else len(window)
        while at < start:
            end = min(window.sentence_end(at), start)
            yield at, end, NO_TYPE
            at = end
        if component:
            yield component.start, component.end, component.element
            at = window.next_seam(component.end, Seam.WORD)


def _links(links: Sequence[Relation], names: Sequence[Tokens], marks: Vocabulary) -> Iterator[int]:
    for link in links:
        yield from (marks.bar, *marks.label(link.type), marks.equals, *names[link.target])
    yield marks.close
