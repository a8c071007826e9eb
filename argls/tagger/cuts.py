"""Cuts a long run into bounded parts at places that the content chooses."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate


def bounded_parts(
    sizes: Sequence[int], rank: Callable[[int], int], limit: int
) -> Iterator[tuple[int, int]]:
    """Ranges of items, each of at most `limit` in size unless it is a single item.

    A range that is too large is cut before its item of lowest rank, away from its ends. An edit
    therefore leaves the cuts elsewhere in place, which cuts at fixed counts would not.
    """
    reach = [0, *accumulate(sizes)]
    ranks = [rank(index) for index in range(len(sizes))] if reach[-1] > limit else []
    pending = [(0, len(sizes))] if sizes else []
    while pending:
        first, last = pending.pop()
        size = reach[last] - reach[first]
        if size <= limit or last - first == 1:
            yield first, last
            continue
        # The second bound keeps the depth logarithmic when all ranks are equal.
        margin = max(limit // 4, size // 16)
        inner = range(first + 1, last)
        central = [i for i in inner if reach[first] + margin <= reach[i] <= reach[last] - margin]
        cut = min(central or inner, key=ranks.__getitem__)
        pending += (cut, last), (first, cut)


def rank_of(words: Sequence[str]) -> int:
    """A stable, arbitrary number below 2**32 for the place where these words begin."""
    return zlib.crc32(" ".join(words).encode())
