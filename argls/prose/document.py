"""Prose as the rest of argls sees it: paragraphs of words that know where they came from."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise

from argls.unread import Unread


@dataclass(frozen=True, slots=True)
class Wording:
    """The words of one paragraph, wherever it stands."""

    words: tuple[str, ...]
    """Normalised, each with the punctuation that clings to it."""
    starts: Sequence[int]
    ends: Sequence[int]
    sentence_starts: tuple[int, ...]
    """The index of each sentence's first word."""

    def sentences(self) -> Iterator[tuple[int, int]]:
        """The index of each sentence's first word, and of the word after its last."""
        return pairwise((*self.sentence_starts, len(self.words)))


@dataclass(frozen=True, slots=True)
class Paragraph:
    offset: int
    wording: Wording
    after_break: bool = False
    """A heading, a table or something else that is not prose stands before it."""
    list_item: bool = False

    @property
    def words(self) -> tuple[str, ...]:
        return self.wording.words

    @property
    def start(self) -> int:
        return self.word_start(0)

    @property
    def end(self) -> int:
        return self.word_end(-1)

    def sentences(self) -> list[tuple[int, int]]:
        """Where each starts and ends in the source."""
        return [(self.word_start(a), self.word_end(b - 1)) for a, b in self.wording.sentences()]

    def word_start(self, index: int) -> int:
        return self.offset + self.wording.starts[index]

    def word_end(self, index: int) -> int:
        return self.offset + self.wording.ends[index]


@dataclass(frozen=True)
class Prose:
    """Words are numbered from 0, through all paragraphs."""

    paragraphs: tuple[Paragraph, ...]
    front_matter: Mapping[str, str] = field(default_factory=dict)
    unread: tuple[Unread, ...] = ()
    has_footnotes: bool = False
    """The file that it was taken from has some, which were left out."""

    @cached_property
    def first_words(self) -> list[int]:
        """The number of each paragraph's first word, and then the count of all words."""
        return list(accumulate((len(p.words) for p in self.paragraphs), initial=0))

    @property
    def word_count(self) -> int:
        return self.first_words[-1]

    def paragraph_of(self, word: int) -> int:
        return bisect_right(self.first_words, word) - 1

    def paragraphs_of(self, first: int, last: int) -> range:
        return range(self.paragraph_of(first), self.paragraph_of(last - 1) + 1)

    def offsets(self, first: int, last: int) -> tuple[int, int]:
        """Where the words from `first` up to, but not including, `last` stand in the source."""
        opening, closing = self.paragraph_of(first), self.paragraph_of(last - 1)
        return (
            self.paragraphs[opening].word_start(first - self.first_words[opening]),
            self.paragraphs[closing].word_end(last - 1 - self.first_words[closing]),
        )

    def words_within(self, start: int, end: int) -> tuple[int, int]:
        """The first word that reaches into these offsets, and the word after the last."""
        return self._words_before(start, ended=True), self._words_before(end - 1, ended=False)

    def words(self, first: int, last: int) -> Iterator[str]:
        for index in self.paragraphs_of(first, last):
            base = self.first_words[index]
            yield from self.paragraphs[index].words[max(first - base, 0) : last - base]

    def _words_before(self, offset: int, *, ended: bool) -> int:
        index = bisect_right(self.paragraphs, offset, key=lambda p: p.offset) - 1
        if index < 0:
            return 0
        paragraph = self.paragraphs[index]
        edges = paragraph.wording.ends if ended else paragraph.wording.starts
        return self.first_words[index] + bisect_right(edges, offset - paragraph.offset)
