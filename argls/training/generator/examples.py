"""From a corpus to its scheme, and to the pairs of texts that the generator learns from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from argls.errors import InputError
from argls.generator.grammar import Grammar
from argls.generator.scheme import Scheme
from argls.generator.vocabulary import NO_TYPE, Tokens, Vocabulary
from argls.generator.windows import windows_of
from argls.generator.writing import write
from argls.training.corpora.labelled import Labelled
from argls.training.corpora.splits import read_corpus

_LEAST_WINDOW = 128
"""So that a corpus of very short texts does not get a slightly longer one cut in two."""


class Pair(NamedTuple):
    prompt: Tokens
    target: Tokens
    forced: tuple[bool, ...]
    """For each token of the target, whether the grammar allows no other there."""


def texts_of(folder: Path, split: str, by_paragraph: bool) -> list[Labelled]:
    texts = [text.written() for text in read_corpus(folder)[split]]
    return [part for text in texts for part in text.paragraphs()] if by_paragraph else texts


def fitted(scheme: Scheme, texts: Sequence[Labelled], marks: Vocabulary) -> Scheme:
    """The scheme with the labels of these texts, and a window as long as the longest."""
    types = sorted({component.element for graph in texts for component in graph.spans})
    links = {
        (graph.spans[link.source].element, link.type, graph.spans[link.target].element)
        for graph in texts
        for link in graph.relations
    }
    if not types:
        raise InputError(f"the corpus for {scheme.name} has no component to train on")
    for labels in ([*types, NO_TYPE], {kind for _, kind, _ in links}):
        if len(set(map(marks.label, labels))) < len(labels):
            raise InputError(f"T5 cannot tell these labels apart: {', '.join(labels)}")
    parents = (n for g in texts for n in Counter(link.source for link in g.relations).values())
    sizes = (len(window) for text in texts for window in windows_of(text.prose(), marks, scheme))
    return replace(
        scheme,
        types=tuple(types),
        links=tuple(sorted(links)),
        parents=max(parents, default=0),
        window=max(*sizes, min(scheme.window, _LEAST_WINDOW), 1),
    )


def pairs_of(text: Labelled, scheme: Scheme, marks: Vocabulary) -> Iterator[Pair]:
    for window in windows_of(text.prose(), marks, scheme):
        target = write(window.in_tokens(text), window, scheme, marks)
        forced = list(_forced(target, Grammar(window, scheme, marks)))
        forced += [False] * (len(target) - len(forced))
        yield Pair(marks.prompt(scheme.name, window.ids), target, tuple(forced))


def _forced(target: Tokens, grammar: Grammar) -> Iterator[bool]:
    """Stops short where a human graph leaves the grammar, as one with a circle does."""
    walk = grammar.walk()
    choice = next(walk)
    for token in target[:-1]:
        if token not in choice.allowed:
            return
        yield len(choice.allowed) == 1
        choice = walk.send(token)
