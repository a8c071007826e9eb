"""What changed from one draft to the next: first what is certain, and then what is sure enough.

Labels flicker on words that nobody touched. So a span counts as gained only if its sentences were
added, and as lost only if they were cut.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from argls.argument.advice import CheckCode, CheckState
from argls.argument.analysis import Analysis, Comment, Span
from argls.argument.elements import Element
from argls.argument.relations import previews
from argls.prose import Prose
from argls.reports.phrases import name_of, one_line
from argls.reports.revisions import (
    Fate,
    Sentence,
    align,
    are_alike,
    are_unrelated,
    counterparts,
    passages,
    within,
)
from argls.settings import Settings

_MOSTLY = 0.8


class Rewrite(NamedTuple):
    before: str
    after: str


class Outcome(StrEnum):
    """What became of the words that a comment was on. Whether that answers it, a person judges."""

    REWRITTEN = "rewritten"
    CUT = "cut"
    ADDED_TO = "added to"
    UNCHANGED = "not changed"


class FollowUp(NamedTuple):
    quote: str
    comment: str
    outcome: Outcome
    now: str = ""
    """The words that took the place of those quoted, or were added to them."""


@dataclass(frozen=True)
class Change:
    gained: Counter[str] = field(default_factory=Counter)
    """The names of elements, each with a count."""
    lost: Counter[str] = field(default_factory=Counter)
    unrelated: bool = False
    """The two texts have next to nothing in common, and may not be one student's."""
    added: Sequence[str] = ()
    cut: Sequence[str] = ()
    rewritten: Sequence[Rewrite] = ()
    thesis: Rewrite | None = None
    """None unless argls is sure which sentences to show."""
    follow_ups: Sequence[FollowUp] = ()
    partial: bool = False
    """Some of a draft was not read, so what seems added or cut may have been there all along."""

    @property
    def summary(self) -> str:
        """Such as "2 passages added, 1 rewritten"."""
        if self.unrelated:
            return "little in common with the draft before"
        sizes = {"added": len(self.added), "cut": len(self.cut), "rewritten": len(self.rewritten)}
        counts = [(size, verb) for verb, size in sizes.items() if size]
        if not counts:
            return "no change in what was read" if self.partial else "no sentence changed"
        (size, verb), *rest = counts
        first = f"{size} {'passage' if size == 1 else 'passages'} {verb}"
        return ", ".join([first, *(f"{size} {verb}" for size, verb in rest)])

    @property
    def acted_on(self) -> int:
        return sum(item.outcome is not Outcome.UNCHANGED for item in self.follow_ups)


@dataclass(frozen=True)
class _Draft:
    analysis: Analysis
    sentences: Sequence[Sentence]
    settings: Settings

    def words(self, sentences: Sequence[Sentence]) -> str:
        return one_line(" ".join(self.analysis.text[s.start : s.end] for s in sentences))

    def around(self, item: Span | Comment) -> Sequence[Sentence]:
        return within(self.sentences, item.start, item.end)

    def alone(self) -> list[str]:
        return list(map(self.words, passages(self.sentences, Fate.ALONE)))

    def is_sure(self, span: Span) -> bool:
        if self.analysis.reviewed or span.corrected:
            return True
        return not self.settings.is_uncertain(span) and span.id in self._found

    @cached_property
    def _found(self) -> set[int]:
        rows = (check for check in self.analysis.checks if check.state is CheckState.FOUND)
        return {id for check in rows for id in check.spans}

    def is_alone(self, span: Span) -> bool:
        lone = (s for s in self.around(span) if s.fate is Fate.ALONE)
        size = sum(min(s.end, span.end) - max(s.start, span.start) for s in lone)
        return size > _MOSTLY * (span.end - span.start)

    def says(self, code: CheckCode, *states: CheckState) -> bool:
        return any(check.code is code and check.state in states for check in self.analysis.checks)

    def thesis(self) -> Sequence[Sentence]:
        span = self.analysis.thesis
        return self.around(span) if span and self.says(CheckCode.THESIS, CheckState.FOUND) else ()

    def names(self, spans: Sequence[Span]) -> Counter[str]:
        return Counter(name_of(span, self.settings) for span in spans if self.settings.shows(span))


def change_between(
    before: tuple[Analysis, Prose], after: tuple[Analysis, Prose], settings: Settings
) -> Change:
    if are_unrelated(before[1], after[1]):
        return Change(unrelated=True)
    earlier, later = align(before[1], after[1])
    old, new = _Draft(before[0], earlier, settings), _Draft(after[0], later, settings)
    partial = bool(old.analysis.unread or new.analysis.unread)
    labelled = old.analysis.argumentative and new.analysis.argumentative and not partial
    return Change(
        gained=_only_in(new, old) if labelled else Counter(),
        lost=_lost(old, new) if labelled else Counter(),
        added=() if old.analysis.unread else new.alone(),
        cut=() if new.analysis.unread else old.alone(),
        rewritten=[
            Rewrite(old.words(counterparts(passage)), new.words(passage))
            for passage in passages(later, Fate.REWRITTEN)
        ],
        thesis=_thesis(old, new),
        follow_ups=list(_follow_ups(old, new)),
        partial=partial,
    )


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} ({count})" if count > 1 else name for name, count in counts.items())


def _lost(old: _Draft, new: _Draft) -> Counter[str]:
    """What was added may do the work of what was cut, unless the checklist now misses it."""
    lost = _only_in(old, new)
    if not new.alone():
        return lost
    sought = {id: check.code for check in old.analysis.checks for id in check.spans}
    gone = [
        span
        for span in old.analysis.spans
        if span.id in sought and new.says(sought[span.id], CheckState.MISSING)
    ]
    return lost & old.names(gone)


def _only_in(draft: _Draft, other: _Draft) -> Counter[str]:
    """The sure spans in passages that the other draft lacks, as far as it has fewer in all."""

    def counts(span: Span) -> bool:
        # An essay has one of each of these, so a new one most often takes the place of another.
        if span.thesis:
            return other.says(CheckCode.THESIS, CheckState.MISSING)
        if span.element is Element.CONCLUSION:
            return other.says(CheckCode.CONCLUSION, CheckState.MISSING, CheckState.LATER)
        # Evidence takes its side from the statement before it, which may have flickered.
        if span.element in (Element.COUNTER_DATA, Element.REBUTTAL_DATA):
            link = draft.analysis.link_from(span)
            return bool(link and draft.is_alone(draft.analysis.spans[link.target]))
        # A reason that the introduction only announces stands in the body too.
        return span.element is not Element.LEAD and span not in announced

    announced = previews(draft.analysis.spans)
    own = [s for s in draft.analysis.spans if draft.is_sure(s) and draft.is_alone(s) and counts(s)]
    theirs = list(filter(other.is_alone, other.analysis.spans))
    surplus = draft.names(draft.analysis.spans) - other.names(other.analysis.spans)
    return (draft.names(own) - other.names(theirs)) & surplus


def _thesis(old: _Draft, new: _Draft) -> Rewrite | None:
    """One sure thesis is followed through the text, whatever its label in the other draft."""
    was, now = old.thesis(), new.thesis()
    if not (was and now):
        was, now = (counterparts(now), now) if now else (was, counterparts(was))
        # Other words in its place need not be a thesis.
        if not are_alike(was, now):
            return None
    elif set(now).isdisjoint(counterparts(was)):
        # Where either sentence stands in both drafts, it may be just the label that moved.
        if counterparts([*was, *now]):
            return None
    else:
        was = counterparts(now)
    return Rewrite(old.words(was), new.words(now)) if was and now else None


def _follow_ups(old: _Draft, new: _Draft) -> Iterator[FollowUp]:
    whole = one_line(new.analysis.text) if old.analysis.comments else ""
    for comment in old.analysis.comments:
        quote, was = one_line(old.analysis.text_of(comment)), old.around(comment)
        now = counterparts(was)
        if not was:
            outcome = Outcome.UNCHANGED if quote in whole else Outcome.REWRITTEN
        elif not now:
            if new.analysis.unread:
                continue
            outcome = Outcome.CUT
        elif any(s.fate is not Fate.KEPT for s in was) and quote not in new.words(now):
            outcome = Outcome.REWRITTEN
        else:
            now = _added_near(now[-1], new.sentences)
            outcome = Outcome.ADDED_TO if now else Outcome.UNCHANGED
        yield FollowUp(quote, comment.text, outcome, new.words(now))


def _added_near(sentence: Sentence, sentences: Sequence[Sentence]) -> list[Sentence]:
    """The first passage added in the rest of its paragraph, or else a new paragraph beside it."""
    paragraph = sentence.paragraph
    rest = [s for s in sentences[sentence.index + 1 :] if s.paragraph == paragraph]
    neighbours = ([s for s in sentences if s.paragraph == paragraph + step] for step in (1, -1))
    new = (run for run in neighbours if run and all(s.fate is Fate.ALONE for s in run))
    return next(passages(rest, Fate.ALONE), None) or next(new, [])
