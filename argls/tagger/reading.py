"""One pass of the tagger over one version of a document."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence

from argls.argument.analysis import Marker
from argls.markers.lexicon import PERSONAL, Lexicon, Match
from argls.prose import Prose
from argls.tagger.cache import DocumentCache
from argls.tagger.candidates import Floats
from argls.tagger.encoding import Encoding
from argls.tagger.genre import SAMPLE_WORDS
from argls.tagger.graphs import Encoded
from argls.tagger.sections import ChunkAt, Section, place_chunks, plan_sections


def markers_in(
    prose: Prose, shipped: Iterable[tuple[ChunkAt, Sequence[Match]]], personal: Lexicon | None
) -> Iterator[Marker]:
    """The shipped lexicon's matches in each chunk, with the personal ones laid over them."""
    for place, matches in shipped:
        if personal and (own := place.chunk.markers(personal)):
            apart = (m for m in matches if all(m.last <= o.first or o.last <= m.first for o in own))
            matches = sorted([*own, *apart], key=lambda match: match.first)
        for match in matches:
            start, end = prose.offsets(place.first + match.first, place.first + match.last)
            entry, is_own = match.entry, match.entry.origin == PERSONAL
            yield Marker(start, end, entry.phrase, entry.element, entry.signals, is_own)


class Reading:
    """`check_cancelled` is called before each costly step, and may raise to give the work up.

    With `words`, only the sections that reach into that range of words are read.
    """

    def __init__(
        self,
        encoding: Encoding,
        prose: Prose,
        cache: DocumentCache,
        check_cancelled: Callable[[], None] = lambda: None,
        words: tuple[int, int] | None = None,
    ) -> None:
        self._encoding, self._graphs = encoding, encoding.graphs
        self._prose, self._cache, self._check_cancelled = prose, cache, check_cancelled
        self._placed, self._known = place_chunks(prose), dict[int, Encoded]()
        self._plans = plan_sections(self._placed)
        if words:
            starts = [self._placed[plan.own[0]].first for plan in self._plans]
            low, high = (bisect_right(starts, word) for word in words)
            self._plans = self._plans[low - 1 : max(high, low)]

    def opening(self) -> list[Encoded]:
        """The chunks by which the genre is judged."""
        return self._encoded([place for place in self._placed if place.first < SAMPLE_WORDS])

    def sections(self) -> list[tuple[int, Section]]:
        """Each with the number of its first word."""

        def part(numbers: range) -> tuple[tuple[Encoded, int], ...]:
            return tuple((self._chunks[number], self._placed[number].edge) for number in numbers)

        return [
            (self._placed[plan.own[0]].first, Section(*map(part, plan))) for plan in self._plans
        ]

    def outputs(self) -> Iterator[tuple[int, Section, Floats, Floats]]:
        """Each section, with its first word's number, its words' logits and their features."""

        def read(section: Section) -> tuple[Floats, Floats]:
            self._check_cancelled()
            return section.read(self._graphs)

        for first, section in self.sections():
            yield first, section, *self._cache.sections.get(section, read)

    def markers(self, personal: Lexicon | None) -> Iterator[Marker]:
        shipped = ((self._placed[n], encoded.markers) for n, encoded in self._chunks.items())
        return markers_in(self._prose, shipped, personal)

    @property
    def _chunks(self) -> dict[int, Encoded]:
        # No cached_property: in Python 3.11 all instances share its lock, and a reading that
        # stands still for another thread would keep that very thread out.
        if not self._known:
            numbers = sorted({number for plan in self._plans for part in plan for number in part})
            encoded = self._encoded([self._placed[number] for number in numbers])
            self._known = dict(zip(numbers, encoded, strict=True))
        return self._known

    def _encoded(self, places: Sequence[ChunkAt]) -> list[Encoded]:
        return self._cache.chunks.get_all(
            [place.chunk for place in places],
            lambda missing: (
                (e.chunk, e) for e in self._encoding.encode(missing, self._check_cancelled)
            ),
        )
