"""Reads annotated text that was written freely, and finds its spans in the source.

The text may be malformed, and may misquote the source. What cannot be placed is dropped.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from argls.argument.graph import Graph, Relation, Span
from argls.generator.scheme import Form, Scheme
from argls.generator.vocabulary import NO_TYPE, Tokens, Vocabulary
from argls.generator.windows import Seam, Window
from argls.generator.writing import can_link, names_of

_LEAST_LIKENESS = 0.5


class Alignment(NamedTuple):
    graph: Graph[str]
    malformed: bool
    """A mark or a label was out of place, or a span was not in the source as written."""


class _Entry(NamedTuple):
    """What stands in one pair of brackets, and the text before it."""

    before: Tokens
    words: Tokens
    type: str | None
    links: list[tuple[str, Tokens]]


def align(output: Sequence[int], window: Window, scheme: Scheme, marks: Vocabulary) -> Alignment:
    reader = _Reader(window, scheme, marks)
    return Alignment(reader.read(output), reader.malformed)


def nearest_component(words: Tokens, spans: Sequence[Tokens], source: int) -> int | None:
    """The other component that is most like these words; of equals, the nearest to `source`."""
    others = [index for index in range(len(spans)) if index != source]
    likeness = {index: 1.0 for index in others if spans[index] == words} or {
        index: SequenceMatcher(None, words, spans[index], False).ratio() for index in others
    }
    best = max(likeness, key=lambda i: (likeness[i], -abs(i - source), i), default=None)
    return best if best is not None and likeness[best] >= _LEAST_LIKENESS else None


class _Reader:
    def __init__(self, window: Window, scheme: Scheme, marks: Vocabulary) -> None:
        self.window, self.scheme, self.marks = window, scheme, marks
        self.malformed = False
        self._at = 0

    def read(self, output: Sequence[int]) -> Graph[str]:
        entries = list(self._entries(output))
        components: list[Span[str]] = []
        wanted: list[tuple[int, str, Tokens]] = []
        previous: _Entry | None = None
        for entry in entries:
            if entry.type is None:
                continue
            linked = previous and previous.links and entry.links and not entry.before
            if not (self.scheme.repeated and linked and previous and previous[1:3] == entry[1:3]):
                self._place(entry.before)
                previous, place = None, self._place(entry.words)
                if not place or entry.type == NO_TYPE:
                    continue
                components.append(Span(len(components), *place, entry.type))
                previous = entry
            wanted += [(len(components) - 1, *link) for link in entry.links]

        names = [self.window.ids[span.start : span.end] for span in components]
        if self.scheme.form is Form.BRIEF:
            names = names_of(components, self.window)
            wanted += self._sources([e for e in entries if e.type is None], components, names)
        links: dict[tuple[int, int], Relation] = {}
        for source, type, words in wanted:
            target = nearest_component(words, names, source)
            self.malformed |= self._find(words, 0) is None
            if target is not None:
                links[source, target] = Relation(source, target, type)
        return Graph(spans=tuple(components), relations=tuple(sorted(links.values())))

    def _sources(
        self, entries: Sequence[_Entry], components: Sequence[Span[str]], names: Sequence[Tokens]
    ) -> Iterator[tuple[int, str, Tokens]]:
        """The brief form lists the sources of links in order, which tells twins apart."""
        waiting = [i for i in range(len(names)) if can_link(self.scheme, i, components)]
        for entry in entries:
            source = next((index for index in waiting if names[index] == entry.words), None)
            if source is None:
                self.malformed |= self._find(entry.words, 0) is None
                source = nearest_component(entry.words, names, -1)
            else:
                waiting.remove(source)
            if source is not None:
                yield from ((source, *link) for link in entry.links)

    def _entries(self, output: Sequence[int]) -> Iterator[_Entry]:
        marks = self.marks
        self.malformed |= marks.end not in output
        outside, *bracketed = _split(_split(tuple(output), marks.end)[0], marks.open)
        for run in bracketed:
            inside, *after = _split(run, marks.close)
            self.malformed |= len(after) != 1 or marks.bar in after[0]
            words, *fields = _split(inside, marks.bar)
            type, links = None, []
            for field in fields:
                label, *target = _split(field, marks.equals)
                named = tuple(field[len(label) + 1 :])
                known = (
                    [kind for _, kind, _ in self.scheme.links]
                    if target
                    else [*self.scheme.types, NO_TYPE]
                )
                text = marks.text(label)
                name = next((n for n in known if marks.text(marks.label(n)) == text), None)
                self.malformed |= name is None
                if name and target:
                    links.append((name, named))
                elif name:
                    type = name
            self.malformed |= type is None and self.scheme.form is not Form.BRIEF
            yield _Entry(outside, words, type, links)
            outside = after[0] if after else ()

    def _place(self, written: Tokens) -> tuple[int, int] | None:
        """Finds the words, after all that were placed before them."""
        start = None
        parts = _split(written, self.marks.rest)
        for index, words in enumerate(parts):
            if words and (found := self._find(words, self._at) or self._find_roughly(words)):
                start, self._at = found[0] if start is None else start, found[1]
                if index + 1 < len(parts):
                    self._at = self.window.sentence_end(self._at - 1)
        if start is None:
            return None
        # Two spans must not share the tokens of one word.
        self._at = self.window.next_seam(self._at, Seam.BEFORE_PUNCTUATION)
        return start, self._at

    def _find(self, words: Tokens, start: int) -> tuple[int, int] | None:
        ids, size = self.window.ids, len(words)
        places = (at for at in range(start, len(ids) - size + 1) if ids[at : at + size] == words)
        return next(((at, at + size) for at in places if size), None)

    def _find_roughly(self, words: Tokens) -> tuple[int, int] | None:
        self.malformed = True
        window, ids = self.window, self.window.ids
        core = SequenceMatcher(None, ids, words, False).find_longest_match(self._at)
        # Only near the longest match, so that a common word far away does not stretch the span.
        low = max(core.a - core.b - 3, self._at)
        near = ids[low : core.a + len(words) - core.b + 3]
        blocks = SequenceMatcher(None, near, words, False).get_matching_blocks()[:-1]
        if sum(block.size for block in blocks) < _LEAST_LIKENESS * len(words):
            return None
        start, end = low + blocks[0].a, low + blocks[-1].a + blocks[-1].size
        while start > self._at and window.seam(start) < Seam.WORD:
            start -= 1
        return start, window.next_seam(end, Seam.BEFORE_PUNCTUATION)


def _split(tokens: Tokens, mark: int) -> list[Tokens]:
    cuts = [at for at, token in enumerate(tokens) if token == mark]
    return [tokens[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(tokens)], strict=True)]
