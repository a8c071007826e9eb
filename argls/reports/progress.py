"""What a draft gained and lost since the one before it.

A label can change when nothing but the wording has. So a span counts as gained only if its
sentences are new, and as lost only if its sentences are gone.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from argls.argument.analysis import Analysis, Span
from argls.markers.stems import content_stems
from argls.prose import Prose
from argls.reports.phrases import name_of
from argls.settings import Settings

_ALIKE, _CONTAINED = 0.3, 0.7
_TOO_COMMON = 200


@dataclass(frozen=True)
class Change:
    """The names of elements, each with a count."""

    gained: Counter[str]
    lost: Counter[str]
    unrelated: bool = False
    """The two texts have next to nothing in common, and may not be one student's."""


@dataclass(frozen=True)
class _Sentence:
    start: int
    end: int
    stems: frozenset[str]


def change_between(
    before: tuple[Analysis, Prose], after: tuple[Analysis, Prose], settings: Settings
) -> Change:
    old, new = _sentences(before[1]), _sentences(after[1])
    kept_old, kept_new = _counterparts(old, new)
    lost = _spans_in(before[0], [s for i, s in enumerate(old) if i not in kept_old], settings)
    gained = _spans_in(after[0], [s for i, s in enumerate(new) if i not in kept_new], settings)

    # A passage that was put in wholly other words is one span lost and a like one gained.
    def alike(one: Span, other: Span) -> bool:
        return name_of(one, settings) == name_of(other, settings)

    def doubtful(one: Span, other: Span) -> bool:
        return settings.is_uncertain(one) or settings.is_uncertain(other)

    for same in (alike, doubtful):
        for span in list(gained):
            if twin := next((other for other in lost if same(span, other)), None):
                gained.remove(span)
                lost.remove(twin)
    names = [Counter(name_of(span, settings) for span in spans) for spans in (gained, lost)]
    return Change(names[0], names[1])


def _sentences(prose: Prose) -> list[_Sentence]:
    return [
        _Sentence(p.word_start(first), p.word_end(last - 1), content_stems(p.words[first:last]))
        for p in prose.paragraphs
        for first, last in p.wording.sentences()
    ]


def _counterparts(old: Sequence[_Sentence], new: Sequence[_Sentence]) -> tuple[set[int], set[int]]:
    """The sentences of each draft that the other has too, reworded, moved, split or joined."""
    holders = defaultdict(list)
    for index, sentence in enumerate(old):
        for stem in sentence.stems:
            holders[stem].append(index)
    kept_old = {index for index, sentence in enumerate(old) if not sentence.stems}
    kept_new = {index for index, sentence in enumerate(new) if not sentence.stems}
    pairs, inside_old, inside_new = [], set(), set()
    for b, sentence in enumerate(new):
        sharing = Counter(a for stem in sentence.stems for a in holders[stem][:_TOO_COMMON])
        for a, shared in sharing.items():
            if (likeness := 2 * shared / (len(old[a].stems) + len(sentence.stems))) >= _ALIKE:
                pairs.append((-likeness, a, b))
                inside_old |= {a} if shared >= _CONTAINED * len(old[a].stems) else set()
                inside_new |= {b} if shared >= _CONTAINED * len(sentence.stems) else set()
    # One to one, since every sentence of an essay shares the words of its topic.
    for _, a, b in sorted(pairs):
        if a not in kept_old and b not in kept_new:
            kept_old.add(a)
            kept_new.add(b)
    return kept_old | inside_old, kept_new | inside_new


def _spans_in(analysis: Analysis, sentences: Sequence[_Sentence], settings: Settings) -> list[Span]:
    """Those that lie for the most part in these sentences."""
    covered = Counter[Span]()
    for sentence in sentences:
        first = analysis.span_at(sentence.start)
        for span in analysis.spans[first.id if first else 0 :]:
            if span.start >= sentence.end:
                break
            covered[span] += max(min(span.end, sentence.end) - max(span.start, sentence.start), 0)
    return [
        s for s, size in covered.items() if settings.shows(s) and size > 0.6 * (s.end - s.start)
    ]


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} ({count})" if count > 1 else name for name, count in counts.items())
