"""Makes the hard cases common, by cutting and splicing labelled texts."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, islice
from random import Random

from argls.tagger.sides.outputs import Kind, Role, Side
from argls.training.sides.examples import Example, Paragraph, Sentence, example_of, words_of

_OPENING_WORDS = 600
_STRETCHES = (450, 450, 600, 600, 900, 1500)
"""In words."""
_CLOSERS = ("", "", "In conclusion,", "Overall,", "So", "To sum up,", "All in all,", "In the end,")
_BODY = (Role.STATEMENT, Role.EVIDENCE)
# With these words a sentence speaks for the writer, and cannot be lent to the other side.
_OWN_VOICE = frozenset({"i", "my", "me", "i'm", "should", "shouldn't", "must", "reason", "why"})


@dataclass(frozen=True)
class Augmentation:
    """The share of texts that get each change, of those that it suits."""

    trim: float = 0.0
    """Long runs of evidence are cut short, since they cost the most and teach the least."""
    reverse: float = 0.0
    """The opposite thesis and conclusion, over a body that has no signposts."""
    other_side: float = 0.0
    """A paragraph from a text that disagrees, put in with no signpost."""
    same_side: float = 0.0
    """The same from a text that agrees, so that a change of voice tells nothing."""
    other_conclusion: float = 0.0
    """One from another text on the topic, or the position or its opposite in other words."""
    off_topic: float = 0.0
    no_thesis: float = 0.0
    thesis_last: float = 0.0
    thesis_in_body: float = 0.0
    no_evidence: float = 0.0
    no_answer: float = 0.0
    draft: float = 0.0


class Augmenter:
    def __init__(self, examples: Sequence[Example], shares: Augmentation) -> None:
        self._examples, self._shares = examples, shares
        self._camps: dict[tuple[str, int], list[Example]] = defaultdict(list)
        for example in examples:
            if example.source.camp:
                self._camps[example.source.topic, example.source.camp].append(example)

    def __call__(self, example: Example, chance: Random) -> Example:
        shares = self._shares
        changes: Sequence[tuple[float, Callable[[Example, Random], Example]]] = (
            (shares.reverse, _reversed),
            (shares.trim, _trimmed),
            (1, _section),
            (shares.other_side, lambda e, c: self._borrow(e, c, Side.OPPONENT)),
            (shares.same_side, lambda e, c: self._borrow(e, c, Side.WRITER)),
            (shares.other_conclusion, self._other_conclusion),
            (shares.no_evidence, _without_evidence),
            (shares.no_answer, lambda e, _: _without(e, lambda s: s.side is Side.ANSWER)),
            (shares.off_topic, self._digress),
            (shares.thesis_last, _thesis_last),
            (shares.thesis_in_body, _thesis_in_body),
            (shares.no_thesis, lambda e, _: without_thesis(e)),
            (shares.draft, _draft),
        )
        for share, change in changes:
            if chance.random() < share and (changed := change(example, chance)).paragraphs:
                example = changed
        return example

    def donor(self, example: Example, chance: Random, side: Side) -> Example | None:
        camp = example.source.camp * (1 if side is Side.WRITER else -1)
        donors = self._camps.get((example.source.topic, camp))
        donor = chance.choice(donors) if donors and example.thesis else None
        return donor if donor and donor.source is not example.source else None

    def _borrow(self, example: Example, chance: Random, side: Side) -> Example:
        donor = self.donor(example, chance, side)
        lent = [
            kept[: chance.randint(2, 6)]
            for paragraph in (donor.paragraphs if donor else ())
            if all(s.role in _BODY and s.side is Side.WRITER for s in paragraph)
            and (kept := [s for s in paragraph if _is_impersonal(s)])
            and kept[0].role is Role.STATEMENT
        ]
        if not lent:
            return example
        borrowed = tuple(replace(s, side=side) for s in chance.choice(lent))
        return _with_paragraph(example, borrowed, chance)

    def _other_conclusion(self, example: Example, chance: Random) -> Example:
        side = chance.choice((Side.OPPONENT, Side.WRITER))
        donor = self.donor(example, chance, side)
        lent = donor.paragraphs[-1] if donor and chance.random() < 0.6 else ()
        if not any(s.restates for s in lent) or any(s.role is not Role.CONCLUSION for s in lent):
            lent = _reworded_ending(example, chance, side)
        if not lent or not example.thesis:
            return example
        ending = tuple(
            replace(s, side=side, restates=side is Side.WRITER) if s.restates else s for s in lent
        )
        body = _without(example, lambda s: s.role is Role.CONCLUSION)
        return replace(example, paragraphs=(*body.paragraphs, ending))

    def _digress(self, example: Example, chance: Random) -> Example:
        """An objection, or some evidence, from a text on another topic."""
        donor = chance.choice(self._examples)
        if donor.source.topic == example.source.topic:
            return example
        strays = [
            tuple(replace(s, off_topic=True) for s in paragraph) for paragraph in donor.paragraphs
        ]
        objections = [p[:4] for p in strays if p[0].side is Side.OPPONENT]
        if objections and chance.random() < 0.5:
            return _with_paragraph(example, chance.choice(objections), chance)
        runs = [run for p in strays if (run := [s for s in p if s.role is Role.EVIDENCE])]
        places = [i for i, p in enumerate(example.paragraphs) if p[-1].role is Role.EVIDENCE]
        if not runs or not places:
            return example
        place = chance.choice(places)
        host = example.paragraphs[place]
        first = next(i for i, s in enumerate(host) if s.role is Role.EVIDENCE)
        kept = host[: chance.choice((first, chance.randint(first, len(host))))]
        stray = [replace(s, side=host[-1].side) for s in chance.choice(runs)]
        return _replaced(example, place, (*kept, *stray[: chance.randint(1, 4)]))


def without_thesis(example: Example) -> Example:
    return _without(example, lambda s: s.restates or s.turns)


def _reworded_ending(example: Example, chance: Random, side: Side) -> Paragraph:
    words = example.position if side is Side.WRITER else example.opposite
    if not words:
        return ()
    if closer := words_of(chance.choice(_CLOSERS)):
        words = (*closer, words[0] if words[0] == "I" else words[0].lower(), *words[1:])
    rest = [s for s in example.paragraphs[-1] if s.role is Role.CONCLUSION and s.side is None]
    return (Sentence(words, Role.CONCLUSION, restates=True), *rest[: chance.choice((0, 0, 3))])


def _trimmed(example: Example, chance: Random) -> Example:
    def short(paragraph: Paragraph) -> Iterator[Sentence]:
        for (role, _), run in groupby(paragraph, lambda s: (s.role, s.side)):
            yield from islice(run, chance.randint(1, 4) if role is Role.EVIDENCE else None)

    return replace(example, paragraphs=tuple(tuple(short(p)) for p in example.paragraphs))


def _reversed(example: Example, chance: Random) -> Example:
    return example_of(example.source.reversed()) if example.source.reversed_ending else example


def _section(example: Example, chance: Random) -> Example:
    """Of a long paper: its opening up to an early thesis, one stretch of its body, and its ending.

    The other side is rare in such papers, so half of the stretches are sure to take some of it in.
    """
    length = chance.choice(_STRETCHES)
    if example.word_count < length + _OPENING_WORDS:
        return example
    paragraphs = example.paragraphs
    ends = list(accumulate(sum(len(s.words) for s in p) for p in paragraphs))
    theses = [i for i, p in enumerate(paragraphs) if any(s.role is Role.THESIS for s in p)]
    opening = max((i for i in theses if ends[i] <= _OPENING_WORDS), default=0)
    opposing = [i for i, p in enumerate(paragraphs) if any(s.side is Side.OPPONENT for s in p)]
    inside = chance.choice(opposing if opposing and chance.random() < 0.5 else range(len(ends)))
    start = ends[inside] - chance.randint(1, length)
    stretch = range(bisect_right(ends, start), bisect_right(ends, start + length))
    kept = {*range(opening + 1), *theses, *stretch, inside, len(ends) - 1}
    return replace(example, paragraphs=tuple(paragraphs[index] for index in sorted(kept)))


def _without(example: Example, unwanted: Callable[[Sentence], bool]) -> Example:
    kept = (tuple(s for s in paragraph if not unwanted(s)) for paragraph in example.paragraphs)
    return replace(example, paragraphs=tuple(filter(None, kept)))


def _without_evidence(example: Example, chance: Random) -> Example:
    share = chance.choice((0.3, 0.6, 1))
    bare = (
        tuple(s for s in p if s.role is not Role.EVIDENCE)
        if p[0].role is Role.STATEMENT and chance.random() < share
        else p
        for p in example.paragraphs
    )
    return replace(example, paragraphs=tuple(bare))


def _thesis_last(example: Example, chance: Random) -> Example:
    """The conclusion's restatement becomes the first statement of the position."""
    rest = _without(example, lambda s: s.restates and s.role is not Role.CONCLUSION)
    late = next((s for s in rest.sentences if s.restates), None)
    if not late or example.kind is not Kind.ARGUES:
        return example
    thesis = Sentence(late.words, Role.THESIS, restates=True)
    paragraphs = (tuple(thesis if s is late else s for s in p) for p in rest.paragraphs)
    return replace(example, paragraphs=tuple(paragraphs))


def _thesis_in_body(example: Example, chance: Random) -> Example:
    """It opens or closes a paragraph on the writer's side, as after a long weighing of both."""
    thesis = tuple(s for s in example.sentences if s.role is Role.THESIS)
    rest = _without(example, lambda s: s.restates and s.role is not Role.CONCLUSION)
    places = [
        index
        for index, paragraph in enumerate(rest.paragraphs)
        if index and paragraph[-1].role in _BODY and paragraph[-1].side is not Side.OPPONENT
    ]
    if not thesis or not places:
        return example
    host = rest.paragraphs[place := chance.choice(places)]
    opens = host[0].side is not Side.OPPONENT and chance.random() < 0.7
    return _replaced(rest, place, (*thesis, *host) if opens else (*host, *thesis))


def _draft(example: Example, chance: Random) -> Example:
    """Cut off after any sentence, so that the end of a draft is not taken for a conclusion."""
    place = chance.randrange(len(example.paragraphs))
    last = example.paragraphs[place]
    cut = last[: chance.choice((len(last), chance.randint(1, len(last))))]
    return replace(example, paragraphs=(*example.paragraphs[:place], cut))


def _with_paragraph(example: Example, new: Paragraph, chance: Random) -> Example:
    """It goes before a paragraph of the body, or before the conclusion; first most often."""
    paragraphs = example.paragraphs
    places = [
        index
        for index, (first, *_) in enumerate(paragraphs)
        if index
        and first.side is not Side.ANSWER
        and first.role in (Role.STATEMENT, Role.CONCLUSION)
    ]
    if not places:
        return example
    place = chance.choice([places[0], *places])
    return replace(example, paragraphs=(*paragraphs[:place], new, *paragraphs[place:]))


def _replaced(example: Example, place: int, new: Iterable[Sentence]) -> Example:
    before, after = example.paragraphs[:place], example.paragraphs[place + 1 :]
    return replace(example, paragraphs=(*before, tuple(new), *after))


def _is_impersonal(sentence: Sentence) -> bool:
    return not sentence.restates and _OWN_VOICE.isdisjoint(map(str.lower, sentence.words))
