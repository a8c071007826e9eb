"""The measures themselves, shared by tuning and reporting."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from argls.tagger.decoding import WordSpan
from argls.tagger.labels import Label

Kind = TypeVar("Kind", bound=Hashable)


@dataclass
class Tally(Generic[Kind]):
    """Counts of what people marked, what argls marked, and where the two agree."""

    wanted: Counter[Kind] = field(default_factory=Counter)
    given: Counter[Kind] = field(default_factory=Counter)
    right: Counter[Kind] = field(default_factory=Counter)

    def add(self, wanted: Kind, given: Kind) -> None:
        self.wanted[wanted] += 1
        self.given[given] += 1
        self.right[wanted] += wanted == given

    def add_spans(
        self: "Tally[Label]", given: Sequence[WordSpan], wanted: Sequence[WordSpan]
    ) -> None:
        """Counts one text's spans."""
        verdicts = matched(given, wanted)
        self.wanted.update(span.label for span in wanted)
        self.given.update(span.label for span in given)
        self.right.update(span.label for span, right in zip(given, verdicts, strict=True) if right)

    def precision(self, kind: Kind) -> float:
        return ratio(self.right[kind], self.given[kind])

    def recall(self, kind: Kind) -> float:
        return ratio(self.right[kind], self.wanted[kind])

    def f1(self, kind: Kind) -> float:
        return ratio(2 * self.right[kind], self.wanted[kind] + self.given[kind])

    def macro_f1(self, kinds: Sequence[Kind]) -> float:
        return sum(map(self.f1, kinds)) / len(kinds)

    @property
    def accuracy(self) -> float:
        return ratio(self.right.total(), self.wanted.total())


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def covering(spans: Sequence[tuple[int, int, Kind]], start: int, end: int) -> Kind | None:
    """The kind of the span that covers most of these offsets; None if a gap does."""
    cover = Counter[Kind | None]()
    for span_start, span_end, kind in spans:
        cover[kind] += max(0, min(end, span_end) - max(start, span_start))
    cover[None] = end - start - cover.total()
    return cover.most_common(1)[0][0]


def matched(given: Sequence[WordSpan], wanted: Sequence[WordSpan]) -> list[bool]:
    """For each given span, whether it is right by the Feedback Prize measure.

    It has the label of a wanted span, and the two share at least half of each one's words. Matches
    are one to one.
    """
    free = list(wanted)
    verdicts = []
    for span in given:
        match = next(
            (
                other
                for other in free
                if other.label == span.label
                and 2 * (min(span.last, other.last) - max(span.first, other.first))
                >= max(span.last - span.first, other.last - other.first)
            ),
            None,
        )
        if match:
            free.remove(match)
        verdicts.append(match is not None)
    return verdicts


def calibration_error(judged: Iterable[tuple[float, bool]]) -> float:
    """Expected calibration error over ten bins of equal width."""
    excess, count = [0.0] * 10, 0
    for confidence, right in judged:
        excess[min(int(confidence * 10), 9)] += confidence - right
        count += 1
    return ratio(sum(map(abs, excess)), count)
