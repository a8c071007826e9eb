"""Finds corrected words again after edits, by quote and context, or says that they are gone."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property

from argls.markers.stems import bare
from argls.prose import Prose

_CONTEXT = 8
_EDGE = ("\n",) * _CONTEXT
_SELF_EVIDENT = 5
"""A quote of this many words that stood nowhere else needs no context."""
_LEAST_LIKENESS, _LEAST_CONTEXT = 0.65, 0.2
_LONGEST_FUZZY = 1000
_NEIGHBOURS = 3
"""This many words of context show where the sentence before or after is."""

Place = tuple[int, int]
"""A first word, and the word after the last."""


@dataclass(frozen=True, slots=True)
class Anchor:
    quote: tuple[str, ...]
    before: tuple[str, ...]
    after: tuple[str, ...]
    rival: float = -1.0
    """How well the context fitted the best other place with the same or nearly the same words."""
    twin: int = 0
    """Which it was among places that not even context tells apart."""
    twins: int = 1
    starts_sentence: bool | None = None
    ends_sentence: bool | None = None
    """Format 1 says neither."""


class WordSearch:
    """One version of a text, ready to be searched. Case, punctuation and layout play no part."""

    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self._words = tuple(bare(word) for p in prose.paragraphs for word in p.words)
        self._padded = (*_EDGE, *self._words, *_EDGE)

    def anchor(self, place: Place) -> Anchor:
        anchor = Anchor(self._words[slice(*place)], self._before(place[0]), self._after(place[1]))
        others = [p for p in self._near(anchor.quote) if p[1] <= place[0] or place[1] <= p[0]]
        fits = {other: self._fit(anchor, other) for other in {*self._exact(anchor.quote), *others}}
        alike = sorted(other for other in self._exact(anchor.quote) if fits[other] == 1)
        rival = max((fit for other, fit in fits.items() if other != place), default=-1.0)
        return replace(
            anchor,
            rival=rival,
            twin=alike.index(place),
            twins=len(alike),
            starts_sentence=self._is_edge(place[0]),
            ends_sentence=self._is_edge(place[1]),
        )

    def find(self, anchor: Anchor) -> Place | None:
        """Where the anchor's words stand now. In doubt, nowhere."""
        exact = {place: self._fit(anchor, place) for place in self._exact(anchor.quote)}
        if anchor.twins > 1:
            alike = [place for place, fit in exact.items() if fit == 1]
            return alike[anchor.twin] if len(alike) == anchor.twins else None
        least = min(max(_LEAST_CONTEXT, anchor.rival), 0.99)
        fits = exact
        if not any(fit > least for fit in exact.values()):
            fits = {place: self._fit(anchor, place) for place in self._near(anchor.quote)}
        if (best := max(fits, key=fits.__getitem__, default=None)) and fits[best] > least:
            return best
        self_evident = len(exact) == 1 and anchor.rival < 0 and len(anchor.quote) >= _SELF_EVIDENT
        return next(iter(exact)) if self_evident else None

    def grown(self, anchor: Anchor, place: Place) -> Place:
        """With the words that have been typed since, at an end that was an end of a sentence.

        A neighbouring sentence that has only lost its full stop does not join.
        """
        (first, last), edges = place, self._sentence_edges
        start, end = edges[bisect_right(edges, first) - 1], edges[bisect_left(edges, last)]
        before, after = anchor.before[-_NEIGHBOURS:], anchor.after[:_NEIGHBOURS]
        back, on = range(first, start - 1, -1), range(last, end + 1)
        old_start = next((at for at in back if self._before(at)[-_NEIGHBOURS:] == before), None)
        old_end = next((at for at in on if self._after(at)[:_NEIGHBOURS] == after), None)
        if anchor.starts_sentence or (anchor.starts_sentence is None and old_start == start):
            first = start if old_start is None else old_start
        if anchor.ends_sentence or (anchor.ends_sentence is None and old_end == end):
            last = end if old_end is None else old_end
        return first, last

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for index, word in enumerate(self._words):
            places[word].append(index)
        return places

    def _before(self, word: int) -> tuple[str, ...]:
        return self._padded[word : word + _CONTEXT]

    def _after(self, word: int) -> tuple[str, ...]:
        return self._padded[word + _CONTEXT : word + 2 * _CONTEXT]

    def _fit(self, anchor: Anchor, place: Place) -> float:
        """From 0 to 1: how much of the anchor's context stands around this place."""
        before = _shared_run(anchor.before, self._before(place[0]))
        return (before + _shared_run(anchor.after, self._after(place[1]))) / (2 * _CONTEXT)

    def _exact(self, quote: tuple[str, ...]) -> list[Place]:
        offset = min(range(len(quote)), key=lambda i: len(self._places.get(quote[i], ())))
        starts = (at - offset for at in self._places.get(quote[offset], ()) if at >= offset)
        return [
            (at, at + len(quote)) for at in starts if self._words[at : at + len(quote)] == quote
        ]

    def _near(self, quote: tuple[str, ...]) -> Iterator[Place]:
        """Places that hold most of the quote, in order."""
        if not 3 <= len(quote) <= _LONGEST_FUZZY:
            return
        votes = Counter(
            at - index
            for index, word in enumerate(quote[:-1])
            for at in self._places.get(word, ())[:400]
            if self._words[at + 1 : at + 2] == (quote[index + 1],)
        )
        slack = 3 + len(quote) // 2
        for start, _ in votes.most_common(4):
            low = max(start - slack, 0)
            window = self._words[low : start + len(quote) + slack]
            blocks = SequenceMatcher(None, quote, window, autojunk=False).get_matching_blocks()[:-1]
            # One common word by itself, at either end, is more likely chance than a survivor.
            solid = [block for block in blocks if block.size > 1]
            if solid:
                head, tail = solid[0], solid[-1]
                first = self._widened(low + head.b, head.a, -1)
                last = self._widened(low + tail.b + tail.size, len(quote) - tail.a - tail.size, 1)
                kept = sum(block.size for block in blocks if first <= low + block.b < last)
                if 2 * kept >= _LEAST_LIKENESS * (len(quote) + last - first):
                    yield first, last

    def _widened(self, edge: int, lost: int, step: int) -> int:
        """Takes in the words that replaced lost ones at an end, but stays within the sentence."""
        for reach in range(lost + 3 if lost else 0):
            if self._is_edge(edge + step * reach):
                return edge + step * reach
        return edge + step * lost

    def _is_edge(self, word: int) -> bool:
        at = bisect_left(self._sentence_edges, word)
        return word in self._sentence_edges[at : at + 1]

    @cached_property
    def _sentence_edges(self) -> tuple[int, ...]:
        pairs = zip(self._prose.paragraphs, self._prose.first_words, strict=False)
        starts = (
            first + start
            for paragraph, first in pairs
            for start in paragraph.wording.sentence_starts
        )
        return (*starts, len(self._words))


def _shared_run(old: Sequence[str], new: Sequence[str]) -> int:
    if old == new:
        return len(old)
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size > 1)
