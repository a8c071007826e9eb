"""The outline by paragraph: each one's point, its side, and what backs it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from argls.argument.advice import ParagraphSummary, Side
from argls.argument.analysis import FindingCode, Span
from argls.argument.checks import plural, side_steps
from argls.argument.elements import EVIDENCE, OTHER_SIDE, Element
from argls.argument.findings import Gap
from argls.argument.structure import Structure
from argls.argument.weighing import reasons_of

_STATEMENTS = (Element.CLAIM, Element.COUNTER_CLAIM, Element.REBUTTAL)
_FLAWS = {
    FindingCode.OFF_TOPIC: "strays from the topic",
    FindingCode.CONCLUSION_CHANGES_SIDE: "changes side",
}


def paragraph_summaries(structure: Structure, gaps: Sequence[Gap]) -> Iterator[ParagraphSummary]:
    """`gaps` are those that were raised."""
    spans, flaws = defaultdict(list), defaultdict(set)
    for span in structure.spans:
        for index in span.paragraphs:
            spans[index].append(span)
    for gap in gaps:
        flaws[structure.paragraph_at(gap.place[0])].add(gap.code)
    answered = {
        span.id
        for run in structure.opposition
        if any(_sources(structure, own, Element.REBUTTAL) for own in run)
        for span in run
    }
    for index, sentences in enumerate(structure.sentences):
        place, point = structure.paragraph(index), min(spans[index], key=_rank, default=None)
        turned = FindingCode.CONCLUSION_CHANGES_SIDE in flaws[index]
        side = Side.OTHER if turned else _side(spans[index])
        if side is Side.OWN and structure.finished and not structure.thesis:
            side = Side.NEITHER
        backing = _sources(structure, point, *EVIDENCE) if point else []
        notes = [*_notes(structure, index, point, backing)] if point else []
        if point and point.id in answered:
            notes.append("answered")
        elif FindingCode.UNANSWERED_COUNTER_CLAIM in flaws[index]:
            notes.append("no answer found")
        notes += (note for code, note in _FLAWS.items() if code in flaws[index])
        other, own = side_steps(place)
        labelled = {span.element in OTHER_SIDE for span in spans[index]}
        yield ParagraphSummary(
            index + 1,
            *place,
            role="" if not point else "thesis" if point.thesis else point.element,
            point=structure.opening_of(point)
            if point and point.start >= place[0]
            else sentences[0],
            side=side,
            backing=tuple(span.id for span in backing),
            note=", ".join(notes),
            steps=(other, own) if len(labelled) == 2 else (own,) if True in labelled else (other,),
            sentences=tuple(sentences),
        )


def _rank(span: Span) -> tuple[bool, ...]:
    """The lowest makes its paragraph's point."""
    kinds = ((Element.CONCLUSION,), _STATEMENTS, EVIDENCE)
    return not span.thesis, *(span.element not in kind for kind in kinds)


def _side(spans: Sequence[Span]) -> Side:
    opposing = {span.element in OTHER_SIDE for span in spans if span.element is not Element.LEAD}
    if len(opposing) == 2:
        return Side.BOTH
    return Side.NEITHER if not opposing else Side.OTHER if True in opposing else Side.OWN


def _sources(structure: Structure, target: Span, *elements: Element) -> list[Span]:
    linked = (structure.spans[link.source] for link in structure.analysis.links_to(target))
    return [span for span in linked if span.element in elements]


def _notes(structure: Structure, index: int, point: Span, backing: Sequence[Span]) -> Iterator[str]:
    if point.thesis:
        if reasons := reasons_of(structure):
            yield plural(len(reasons), "reason")
    elif point.element in EVIDENCE:
        if link := structure.analysis.link_from(point):
            yield f"backs paragraph {structure.spans[link.target].paragraphs[0] + 1}"
    elif point.element in _STATEMENTS:
        clauses = structure.within(point.start, point.end)
        if point.element is Element.CLAIM and min((c.restates for c in clauses), default=0) > 0.5:
            yield "repeats the thesis"
        if any(index in span.paragraphs for span in backing):
            yield "has evidence"
        elif backing:
            yield f"evidence in paragraph {backing[0].paragraphs[0] + 1}"
        elif point.element is not Element.COUNTER_CLAIM and not structure.analysis.unread:
            yield "no evidence found"
