"""The annotated text as a walk: at each token, what may be written, and what probably will be.

A walk is a coroutine. It yields a `Choice`, is sent the token that was taken, and returns the
graph that the tokens spell. Every walk ends, and every span in it is in the source.
"""

from collections import defaultdict
from collections.abc import Collection, Generator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from argls.argument.graph import Graph, Relation, Span
from argls.generator.alignment import nearest_component
from argls.generator.scheme import Form, Scheme
from argls.generator.vocabulary import NO_TYPE, Tokens, Vocabulary
from argls.generator.windows import Seam, Window
from argls.generator.writing import can_abridge, can_link, names_of


class Choice(NamedTuple):
    allowed: Collection[int]
    guess: int
    link: int | None = None
    """The token that would start a link."""
    typing: int | None = None
    """The start of the stretch whose type this token is part of."""


Value = TypeVar("Value")
Walk = Generator[Choice, int, Value]


class Grammar:
    def __init__(self, window: Window, scheme: Scheme, marks: Vocabulary) -> None:
        self.window, self.scheme, self.marks = window, scheme, marks

    def walk(self) -> Walk[Graph[str]]:
        return self._brief() if self.scheme.form is Form.BRIEF else self._inline()

    def _brief(self) -> Walk[Graph[str]]:
        window, marks = self.window, self.marks
        types = {(*marks.label(t), marks.close): t for t in (NO_TYPE, *self.scheme.types)}
        components: list[Span[str]] = []
        at, type = 0, NO_TYPE
        while at < len(window):
            yield from _forced([marks.open])
            end = yield from self._stretch(at)
            type = yield from _one_of(types, type, typing=at)
            if type != NO_TYPE:
                components.append(Span(len(components), at, end, type))
            at = window.next_seam(end, Seam.WORD)

        names, links = names_of(components, window), list[Relation]()
        for source, name in enumerate(names):
            if possible := can_link(self.scheme, source, components):
                yield from _forced([marks.open, *name])
                links += yield from self._named_links(possible, names, links)
        yield from _forced([marks.end])
        return Graph(spans=tuple(components), relations=tuple(sorted(links)))

    def _stretch(self, start: int) -> Walk[int]:
        """Copies from `start` up to a bar, and returns where that was."""
        window, marks = self.window, self.marks
        at = opened = start
        while True:
            if window.seam(at) >= Seam.SENTENCE:
                opened = at
            # The last option is the guess. No stretch runs on into another paragraph.
            options = [window.ids[at]] if at == start or window.seam(at) < Seam.PARAGRAPH else []
            if at > start and window.seam(at):
                options.insert(len(options) if at == opened else 0, marks.bar)
            if at > opened and can_abridge(window, self.scheme, opened, at):
                options.append(marks.rest)
            token = yield Choice(options, options[-1])
            if token == marks.bar:
                return at
            at = window.sentence_end(opened) if token == marks.rest else at + 1

    def _named_links(
        self, possible: Sequence[Relation], names: Sequence[Tokens], earlier: Sequence[Relation]
    ) -> Walk[list[Relation]]:
        marks, source = self.marks, possible[0].source
        barred = _reaching(source, earlier)
        like = next((link for link in earlier[-1:] if link.source == source - 1), None)
        links: list[Relation] = []
        possible = [link for link in possible if link.target not in barred]
        token = yield Choice(
            (marks.close, marks.bar) if possible else (marks.close,),
            marks.bar if like and possible else marks.close,
            link=marks.bar,
        )
        while token == marks.bar:
            more = len(links) + 1 < self.scheme.parents and len({p.target for p in possible}) > 1
            # Of two components with the same words, the nearer comes later and is the one kept.
            options = {
                (*marks.label(link.type), marks.equals, *names[link.target], ending): (link, ending)
                for link in possible
                for ending in ((marks.bar, marks.close) if more else (marks.close,))
            }
            guess = replace(like or possible[-1], source=source), marks.close
            link, token = yield from _one_of(options, guess)
            links.append(link)
            possible = [other for other in possible if other.target != link.target]
        return links

    def _inline(self) -> Walk[Graph[str]]:
        window, marks, scheme = self.window, self.marks, self.scheme
        components: list[Span[str]] = []
        wanted: dict[int, list[tuple[str, Tokens]]] = defaultdict(list)
        at = 0
        while True:
            last = len(components) - 1
            parents = len(wanted[last])
            may_repeat = scheme.repeated and 0 < parents < scheme.parents
            again = components[last] if may_repeat and components[last].end == at else None
            reach = min(at + 1, len(window)) if scheme.form is Form.FULL else len(window)
            starts = [p for p in range(at, reach) if window.seam(p) >= Seam.WORD]
            onward = window.ids[at] if scheme.form is Form.FULL and at < len(window) else marks.end
            options = [onward, marks.open] if starts or again else [onward]
            opens = starts and (scheme.form is not Form.FULL or window.seam(at) >= Seam.SENTENCE)
            token = yield Choice(options, marks.open if opens else onward)
            if token == marks.end:
                break
            if token != marks.open:
                at += 1
                continue
            start, end, _ = yield from self._copy(starts, (marks.bar,), again)
            if start >= at:
                guess = components[-1].element if components else ""
                components.append(Span(len(components), start, end, guess))
                at = end
            index = len(components) - 1
            type = yield from self._fields(components[index], wanted[index])
            components[index] = replace(components[index], element=type)

        spans = [window.ids[span.start : span.end] for span in components]
        links = {
            (source, target): Relation(source, target, type)
            for source, named in wanted.items()
            for type, words in named
            if (target := nearest_component(words, spans, source)) is not None
        }
        return Graph(spans=tuple(components), relations=tuple(sorted(links.values())))

    def _fields(self, component: Span[str], links: list[tuple[str, Tokens]]) -> Walk[str]:
        """A type, which is returned, and the links after it, which are added to `links`."""
        window, marks, scheme = self.window, self.marks, self.scheme
        guess, sources = component.element, {source for source, _, _ in scheme.links}
        # A component that is written again keeps its type, and has a link each time.
        closing = [] if links else [marks.close]
        options = {
            (*marks.label(type), ending): (type, ending)
            for type in ([guess] if links else scheme.types)
            for ending in ([*closing, marks.bar] if type in sources else closing)
        }
        type, ending = yield from _one_of(options, (guess, marks.close), component.start, marks.bar)
        kinds = {(*marks.label(k), marks.equals): k for s, k, _ in scheme.links if s == type}
        starts = [at for at in range(len(window)) if window.seam(at) >= Seam.WORD] or [0]
        while ending == marks.bar:
            kind = yield from _one_of(kinds, next(iter(kinds.values())))
            more = not scheme.repeated and len(links) + 1 < scheme.parents
            endings = (marks.close, marks.bar) if more else (marks.close,)
            start, end, ending = yield from self._copy(starts, endings, None)
            links.append((kind, window.ids[start:end]))
        return type

    def _copy(
        self, starts: Sequence[int], endings: Tokens, again: Span[str] | None
    ) -> Walk[tuple[int, int, int]]:
        """Copies from any of `starts`, or exactly `again`, up to one of the endings."""
        window, length = self.window, 0
        limits = {again.start: again.end} if again else {}
        limits |= dict.fromkeys(starts, len(window))
        while True:
            done = [
                start
                for start, limit in limits.items()
                if length and window.seam(start + length)
                if start + length == limit or not again or start != again.start
            ]
            going = [start for start, limit in limits.items() if start + length < limit]
            onward = [window.ids[start + length] for start in going]
            stops = done and (not onward or window.seam(done[0] + length) >= Seam.SENTENCE)
            allowed = {*onward, *(endings if done else ())}
            token = yield Choice(allowed, endings[0] if stops else onward[0])
            if token in endings:
                return done[0], done[0] + length, token
            limits = {s: limits[s] for s in going if window.ids[s + length] == token}
            length += 1


def _forced(tokens: Sequence[int]) -> Walk[None]:
    for token in tokens:
        yield Choice((token,), token)


def _one_of(
    options: Mapping[Tokens, Value],
    guess: Value,
    typing: int | None = None,
    link: int | None = None,
) -> Walk[Value]:
    """No option may be the beginning of another."""
    left, taken = sorted(options, key=lambda tokens: options[tokens] != guess), 0
    while taken < len(left[0]):
        token = yield Choice({tokens[taken] for tokens in left}, left[0][taken], link, typing)
        left = [tokens for tokens in left if tokens[taken] == token]
        taken += 1
    return options[left[0]]


def _reaching(target: int, links: Sequence[Relation]) -> set[int]:
    """The components that lead to this one, to which a link from it would close a circle."""
    found, size = {target}, 0
    while len(found) > size:
        size = len(found)
        found |= {link.source for link in links if link.target in found}
    return found
