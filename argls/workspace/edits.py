"""Where a text has changed, and where its old offsets are now."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from argls.argument.analysis import Clause, Comment, Finding, Marker, Span

Item = TypeVar("Item", Span, Marker, Finding, Comment, Clause)

_MOST_LINES = 200
_FARTHEST_SLIDE = 60


class Edit(NamedTuple):
    """What stood between the old offsets was replaced by what stands between the new ones."""

    old_start: int
    old_end: int
    start: int
    end: int

    @property
    def growth(self) -> int:
        return self.end - self.start - (self.old_end - self.old_start)

    @property
    def size(self) -> int:
        return max(self.end - self.start, self.old_end - self.old_start)


@dataclass(frozen=True)
class Changes:
    """Edits in the order of the text, no two of which touch."""

    edits: tuple[Edit, ...] = ()

    @staticmethod
    def between(old: str, new: str) -> "Changes":
        """One edit, or one a line where several cursors or a replacement have changed several."""
        whole = _edit(old, new, 0, 0)
        old_lines = old[whole.old_start : whole.old_end].split("\n")
        lines = new[whole.start : whole.end].split("\n")
        if len(lines) == 1 or len(lines) != len(old_lines):
            return Changes((whole,))
        edits, old_at, at = [], whole.old_start, whole.start
        for old_line, line in zip(old_lines, lines, strict=True):
            if old_line != line:
                edits.append(_edit(old_line, line, old_at, at))
            old_at, at = old_at + len(old_line) + 1, at + len(line) + 1
        return Changes(tuple(edits) if len(edits) <= _MOST_LINES else (whole,))

    def then(self, later: "Changes") -> "Changes":
        """From the text before these changes to that after the later ones."""
        changes = self
        for edit in later.edits:
            changes = changes._with(edit.start, edit.end - edit.growth, edit.growth)
        return changes

    def start_of(self, offset: int) -> int:
        """Where something starts that started at this offset. What was typed there is before it."""
        if not (index := bisect_right(self.edits, offset, key=lambda edit: edit.old_start)):
            return offset
        edit = self.edits[index - 1]
        return edit.end + max(offset - edit.old_end, 0)

    def end_of(self, offset: int) -> int:
        """Where something ends that ended at this offset. What was typed there is after it."""
        if not (index := bisect_left(self.edits, offset, key=lambda edit: edit.old_start)):
            return offset
        edit = self.edits[index - 1]
        return edit.end + offset - edit.old_end if offset > edit.old_end else edit.start

    def origin_of(self, start: int, end: int) -> tuple[int, int]:
        """Old offsets around all that is now between these."""
        back = Changes(tuple(Edit(e.start, e.end, e.old_start, e.old_end) for e in self.edits))
        return back.end_of(start), back.start_of(end)

    def moved(self, items: Iterable[Item]) -> Iterator[Item]:
        """Those that still have any words, in their new places."""
        for item in items:
            start, end = self.start_of(item.start), self.end_of(item.end)
            if (start, end) == (item.start, item.end):
                yield item
            elif start < end:
                yield replace(item, start=start, end=end)

    def _with(self, start: int, end: int, growth: int) -> "Changes":
        """After one more edit, of what now stands between these offsets."""
        first = bisect_left(self.edits, start, key=lambda edit: edit.end)
        last = bisect_right(self.edits, end, key=lambda edit: edit.start)
        if first < last:
            start, end = min(start, self.edits[first].start), max(end, self.edits[last - 1].end)
        before, through = (sum(edit.growth for edit in self.edits[:n]) for n in (first, last))
        merged = Edit(start - before, end - through, start, end + growth)
        after = (e._replace(start=e.start + growth, end=e.end + growth) for e in self.edits[last:])
        return Changes((*self.edits[:first], merged, *after))


def _edit(old: str, new: str, old_at: int, at: int) -> Edit:
    """The one edit between two texts that stand at these offsets."""
    start = _common_start(old, new)
    shared = _common_end(old, new, min(len(old), len(new)) - start)
    old_end, end = len(old) - shared, len(new) - shared
    if start in (old_end, end):
        slide = _slide(new if end > old_end else old, start, max(old_end, end))
        start, old_end, end = start - slide, old_end - slide, end - slide
    return Edit(old_at + start, old_at + old_end, at + start, at + end)


def _common_start(old: str, new: str) -> int:
    low, high = 0, min(len(old), len(new))
    while low < high:
        middle = (low + high + 1) // 2
        same = new.startswith(old[low:middle], low)
        low, high = (middle, high) if same else (low, middle - 1)
    return low


def _common_end(old: str, new: str, most: int) -> int:
    low, high = 0, most
    while low < high:
        middle = (low + high + 1) // 2
        same = new.endswith(old[len(old) - middle : len(old) - low], 0, len(new) - low)
        low, high = (middle, high) if same else (low, middle - 1)
    return low


def _slide(text: str, start: int, end: int) -> int:
    """How far back an insertion or a removal can lie just as well, to start with a sentence.

    Cutting the first sentence of "It rains. It pours." should not count as cutting "rains. It ".
    """
    for slide in range(min(start, _FARTHEST_SLIDE) + 1):
        before = text[max(start - slide - 2, 0) : start - slide]
        if not before or before.endswith(("\n", ". ", "? ", "! ")):
            return slide
        if before[-1] != text[end - slide - 1]:
            break
    return 0
