"""Applies what a teacher has taught to what the models found."""

from collections.abc import Iterator, Sequence

from argls.argument.elements import EVIDENCE
from argls.markers.lexicon import Lexicon
from argls.markers.stems import bare
from argls.tagger.decoding import WordSpan
from argls.tagger.habits import Personalisation
from argls.tagger.labelling import Labelled
from argls.tagger.labels import Label, label_of
from argls.tagger.revising import overlaid
from argls.tagger.sections import Section
from argls.tagger.sides.outputs import Side

_TURNS = frozenset({"but", "however", "yet"})
_OPENING_WORDS = 4


def personalised(sections: Sequence[Labelled], taught: Personalisation) -> list[WordSpan]:
    """The spans of the whole document."""
    found: list[WordSpan] = []
    for part in sections:
        spans = taught.restyle(part.spans, part.features, part.section.edges)
        for opened in _opened(part.section, taught.markers) if taught.markers else ():
            spans = _with_opened(spans, opened)
        found += (s._replace(first=part.first + s.first, last=part.first + s.last) for s in spans)
    return found


def _opened(section: Section, markers: Lexicon) -> Iterator[WordSpan]:
    """A personal marker labels the rest of its sentence, up to a turn such as "but"."""
    base = 0
    for encoded, _ in section.own:
        chunk = encoded.chunk
        for match in chunk.markers(markers):
            start, end = next(at for at in chunk.sentences() if at[1] >= match.last)
            turns = (i for i in range(match.last + 2, end) if bare(chunk.words[i]) in _TURNS)
            first = start if match.first - start < _OPENING_WORDS else match.first
            element = match.entry.element
            side = Side(EVIDENCE.index(element)) if element in EVIDENCE else None
            yield WordSpan(base + first, base + next(turns, end), label_of(element, False), 1, side)
        base += len(chunk.words)


def _with_opened(spans: list[WordSpan], opened: WordSpan) -> list[WordSpan]:
    """The thesis stays, and the evidence that comes next takes the new span's side."""
    under = [span for span in spans if span.first < opened.last and opened.first < span.last]
    if any(span.label is Label.THESIS for span in under):
        return spans
    if [(span.label, span.side) for span in under] == [(opened.label, opened.side)]:
        return [span._replace(confidence=1.0) if span in under else span for span in spans]
    spans = overlaid(spans, opened)
    after = spans.index(opened) + 1
    if opened.label is not Label.EVIDENCE:
        spans[after : after + 1] = (span._replace(side=None) for span in spans[after : after + 1])
    return spans
