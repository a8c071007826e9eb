"""Prose as the generator reads it: runs of tokens that know their place in the source."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from argls.argument.graph import Graph, Span
from argls.generator.scheme import Scheme
from argls.generator.vocabulary import Tokens, Vocabulary
from argls.prose import Paragraph, Prose


class Seam(IntEnum):
    """What lies just before a token. A component may start or end at any seam but the first."""

    INSIDE_A_WORD = 0
    BEFORE_PUNCTUATION = 1
    WORD = 2
    SENTENCE = 3
    PARAGRAPH = 4


class Token(NamedTuple):
    id: int
    start: int
    end: int
    seam: Seam


@dataclass(frozen=True)
class Window:
    """Spans inside a window count tokens, and not code points."""

    tokens: Sequence[Token]

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def ids(self) -> Tokens:
        return tuple(token.id for token in self.tokens)

    def seam(self, at: int) -> Seam:
        return self.tokens[at].seam if at < len(self) else Seam.PARAGRAPH

    def next_seam(self, at: int, least: Seam) -> int:
        """The first place from `at` on whose seam is at least this wide."""
        while self.seam(at) < least:
            at += 1
        return at

    def sentence_end(self, at: int) -> int:
        return self._sentence_ends[bisect_right(self._sentence_ends, at)]

    def in_source(self, graph: Graph[str]) -> Graph[str]:
        return graph.mapped(lambda s: (self.tokens[s.start].start, self.tokens[s.end - 1].end))

    def in_tokens(self, graph: Graph[str]) -> Graph[str]:
        """The components that reach into the window, widened to seams and never overlapping."""
        taken = 0

        def snapped(component: Span[str]) -> tuple[int, int] | None:
            nonlocal taken
            first = bisect_right(self.tokens, component.start, key=lambda token: token.end)
            last = bisect_left(self.tokens, component.end, key=lambda token: token.start)
            while first < last and self.seam(first) < Seam.WORD:
                first -= 1
            first = self.next_seam(max(first, taken), Seam.WORD)
            if first >= last or component.start == component.end:
                return None
            taken = self.next_seam(last, Seam.BEFORE_PUNCTUATION)
            return first, taken

        return graph.mapped(snapped)

    @cached_property
    def _sentence_ends(self) -> list[int]:
        return [at for at in range(1, len(self) + 1) if self.seam(at) >= Seam.SENTENCE]


def windows_of(
    prose: Prose, vocabulary: Vocabulary, scheme: Scheme, within: Sequence[int] | None = None
) -> list[Window]:
    """All of the prose, cut at the widest seams that keep each part within the scheme's size.

    `within` is two offsets, and leaves out the words that lie outside them.
    """
    first, last = prose.words_within(*within) if within else (0, prose.word_count)
    paragraphs = [
        list(_tokens_of(paragraph, vocabulary, range(first - base, last - base)))
        for paragraph, base in zip(prose.paragraphs, prose.first_words, strict=False)
        if base < last and first < base + len(paragraph.words)
    ]
    runs = paragraphs if scheme.by_paragraph else [list(chain.from_iterable(paragraphs))]
    return [Window(run[a:b]) for run in runs for a, b in pairwise(_cuts(run, scheme.window))]


def _cuts(tokens: Sequence[Token], size: int) -> Iterator[int]:
    at = 0
    while len(tokens) - at > size:
        yield at
        places = range(at + size // 3 + 1, at + size + 1)
        at = max(places, key=lambda place: (tokens[place].seam, place))
    if tokens:
        yield from (at, len(tokens))


def _tokens_of(paragraph: Paragraph, vocabulary: Vocabulary, words: range) -> Iterator[Token]:
    encoding = vocabulary.of_words(paragraph.words)
    openings = dict.fromkeys(paragraph.wording.sentence_starts, Seam.SENTENCE) | {0: Seam.PARAGRAPH}
    previous = None
    for token, index, (first, last) in zip(
        encoding.ids, encoding.word_ids, encoding.offsets, strict=True
    ):
        if index is None or index not in words:
            continue
        word = paragraph.words[index]
        start, end = paragraph.word_start(index), paragraph.word_end(index)
        # The source may spell a word with more or fewer characters, so edges count from its
        # end, and then only a single closing mark can be cut off.
        exact = len(word) == end - start or word[-2:-1].isalnum()
        edges = [max(end - (len(word) - edge), start + 1) for edge in (first, last)]
        if index != previous:
            yield Token(token, start, edges[1], openings.get(index, Seam.WORD))
        else:
            trailing = exact and first > 0 and not any(map(str.isalnum, word[first:]))
            seam = Seam.BEFORE_PUNCTUATION if trailing else Seam.INSIDE_A_WORD
            yield Token(token, edges[0] if first else start, edges[1], seam)
        previous = index
