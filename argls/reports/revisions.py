"""The passages that were added, cut and rewritten between two drafts. No label has a say in it."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import StrEnum
from itertools import groupby

from argls.markers.stems import bare, content_stems
from argls.prose import Prose

_ALIKE, _CONTAINED = 0.4, 0.7
_PHRASE = 7
_TOO_COMMON = 200
_FEWEST_TO_JUDGE, _LEAST_SHARED = 60, 0.1
_LONGEST_DIFFERENCE = 1000
_MOST_GROWTH = 3
"""New words in the place of old ones rewrite them, unless there are this many times as many."""


class Fate(StrEnum):
    KEPT = "kept"
    REWRITTEN = "rewritten"
    ALONE = "alone"
    """Added, if it is in the later draft, and cut, if in the earlier."""


@dataclass(eq=False)
class Sentence:
    index: int
    paragraph: int
    start: int
    end: int
    words: Sequence[str]
    stems: frozenset[str]
    counterparts: list["Sentence"] = field(default_factory=list, repr=False)
    """What stands for it in the other draft."""

    @property
    def fate(self) -> Fate:
        if not self.counterparts:
            return Fate.ALONE
        return Fate.KEPT if self.counterparts[0].words == self.words else Fate.REWRITTEN


def align(before: Prose, after: Prose) -> tuple[list[Sentence], list[Sentence]]:
    """The sentences of both drafts. One that only moved is kept."""
    old, new = _sentences(before), _sentences(after)
    _pair_same(old, new)
    changed = _alone(old), _alone(new)
    _pair_alike(*changed)
    _pair_by_phrase(*changed)
    _pair_joined(old)
    _pair_joined(new)
    _pair_in_place(old, new)
    return old, new


def are_alike(one: Sequence[Sentence], other: Sequence[Sentence]) -> bool:
    own, its = ({stem for sentence in run for stem in sentence.stems} for run in (one, other))
    return 2 * len(own & its) >= _ALIKE * (len(own) + len(its))


def are_unrelated(before: Prose, after: Prose) -> bool:
    """They share next to no three words in a row, and may be two students' essays."""
    one, other = (
        {run for paragraph in prose.paragraphs for run in _ngrams(paragraph.words, 3)}
        for prose in (before, after)
    )
    fewest = min(len(one), len(other))
    return fewest >= _FEWEST_TO_JUDGE and len(one & other) < _LEAST_SHARED * fewest


def passages(sentences: Sequence[Sentence], fate: Fate) -> Iterator[list[Sentence]]:
    """The runs of sentences with this fate, each within one paragraph."""
    for (_, its), run in groupby(sentences, lambda sentence: (sentence.paragraph, sentence.fate)):
        if its is fate:
            yield list(run)


def counterparts(sentences: Sequence[Sentence]) -> list[Sentence]:
    return sorted({c for s in sentences for c in s.counterparts}, key=lambda other: other.index)


def within(sentences: Sequence[Sentence], start: int, end: int) -> Sequence[Sentence]:
    first = bisect_right(sentences, start, key=lambda sentence: sentence.end)
    return sentences[first : bisect_left(sentences, end, key=lambda sentence: sentence.start)]


def differences(before: str, after: str) -> Iterator[tuple[str, str, str]]:
    """In turn: words that went, the words that came for them, and then words that stayed."""
    old, new = before.split(), after.split()
    blocks = []
    if max(len(old), len(new)) <= _LONGEST_DIFFERENCE:
        # A lone shared word would only chop two different phrases up.
        matches = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
        blocks = [(a, b, size) for a, b, size in matches if size > 1]
    i = j = 0
    for a, b, size in (*blocks, (len(old), len(new), 0)):
        yield " ".join(old[i:a]), " ".join(new[j:b]), " ".join(old[a : a + size])
        i, j = a + size, b + size


def _sentences(prose: Prose) -> list[Sentence]:
    found = (
        (number, p.word_start(first), p.word_end(last - 1), p.words[first:last])
        for number, p in enumerate(prose.paragraphs)
        for first, last in p.wording.sentences()
    )
    return [Sentence(index, *it, content_stems(it[-1])) for index, it in enumerate(found)]


def _ngrams(words: Sequence[str], size: int) -> list[tuple[str, ...]]:
    plain = tuple(map(bare, words))
    return [plain[at : at + size] for at in range(len(plain) - size + 1)]


def _alone(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [sentence for sentence in sentences if not sentence.counterparts]


def _pair(one: Sentence, other: Sentence) -> None:
    one.counterparts.append(other)
    other.counterparts.append(one)


def _pair_same(old: Sequence[Sentence], new: Sequence[Sentence]) -> None:
    waiting = defaultdict[Sequence[str], deque[Sentence]](deque)
    for sentence in old:
        waiting[sentence.words].append(sentence)
    for sentence in new:
        if same := waiting[sentence.words]:
            _pair(same.popleft(), sentence)


def _pair_alike(old: Sequence[Sentence], new: Sequence[Sentence]) -> None:
    """Sentences that were reworded, split or joined, wherever they now stand."""
    holders = defaultdict(list)
    for sentence in old:
        for stem in sentence.stems:
            holders[stem].append(sentence)
    sharing = [
        (-2 * shared / (len(a.stems) + len(b.stems)), a.index, b.index, shared, a, b)
        for b in new
        for a, shared in Counter(a for s in b.stems for a in holders[s][:_TOO_COMMON]).items()
        if shared >= _ALIKE * min(len(a.stems), len(b.stems))
    ]
    sharing.sort()
    # One to one, since every sentence of an essay shares the words of its topic.
    for unlikeness, _, _, _, a, b in sharing:
        if -unlikeness >= _ALIKE and not a.counterparts and not b.counterparts:
            _pair(a, b)
    for _, _, _, shared, a, b in sharing:
        if any(not s.counterparts and shared >= max(_CONTAINED * len(s.stems), 3) for s in (a, b)):
            _pair(a, b)


def _pair_by_phrase(old: Sequence[Sentence], new: Sequence[Sentence]) -> None:
    """A clause may move into a sentence that is otherwise new."""
    holders = {phrase: sentence for sentence in old for phrase in _ngrams(sentence.words, _PHRASE)}
    for sentence in new:
        for other in filter(None, map(holders.get, _ngrams(sentence.words, _PHRASE))):
            if not (sentence.counterparts and other.counterparts):
                _pair(other, sentence)


def _pair_joined(sentences: Sequence[Sentence]) -> None:
    """One with too few words of weight to be alike, which the other draft joins to a neighbour."""
    for sentence in _alone(sentences):
        near = sentences[max(sentence.index - 1, 0) : sentence.index + 2]
        for other in counterparts([s for s in near if s.fate is Fate.REWRITTEN]):
            own, its = set(_ngrams(sentence.words, 2)), _ngrams(other.words, 2)
            if len(own.intersection(its)) > _CONTAINED * len(own):
                _pair(sentence, other)


def _pair_in_place(old: Sequence[Sentence], new: Sequence[Sentence]) -> None:
    """Sentences in wholly other words, between the same neighbours as those that went."""
    gaps = list(_gaps(old))
    after = {gap[0].index - 1: gap for gap in gaps}
    before = {gap[-1].index + 1: gap for gap in gaps}
    for gap in list(_gaps(new)):
        above, below = gap[0].index - 1, gap[-1].index + 1
        previous = counterparts([new[above]])[-1].index if above >= 0 else -1
        following = counterparts([new[below]])[0].index if below < len(new) else len(old)
        for gone in (after.get(previous), before.get(following)):
            if gone and not gone[0].counterparts and _are_of_a_size(gone, gap):
                # Each is paired with the one that stands as far into the other passage.
                for step in range(most := max(len(gone), len(gap))):
                    _pair(gone[step * len(gone) // most], gap[step * len(gap) // most])
                break


def _gaps(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    runs = groupby(sentences, lambda sentence: not sentence.counterparts)
    return (list(run) for alone, run in runs if alone)


def _are_of_a_size(one: Sequence[Sentence], other: Sequence[Sentence]) -> bool:
    least, most = sorted(sum(len(sentence.words) for sentence in run) for run in (one, other))
    return most < _MOST_GROWTH * least
