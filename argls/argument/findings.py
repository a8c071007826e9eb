"""Says what seems to be wrong with an argument.

Each rule gives gaps with their chances, and knows no threshold. A gap becomes a finding if it is
likely enough, and if the writer has moved past the place where the missing part would go.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import assert_never

from argls.argument.advice import Place, Step, StepKind
from argls.argument.analysis import Clause, Finding, FindingCode, Span
from argls.argument.elements import EVIDENCE, OTHER_SIDE, Element
from argls.argument.structure import Structure, adding, chance_of
from argls.argument.thresholds import Thresholds

WORDING = {
    FindingCode.MISSING_THESIS: (
        "argls did not find a sentence that states your overall position.",
        "What is the one thing you want your reader to agree with?",
        "Write your thesis",
    ),
    FindingCode.UNSUPPORTED_CLAIM: (
        "argls did not find evidence for this claim.",
        "What example, fact or reason would convince someone who doubts it?",
        "Write evidence for this claim",
    ),
    FindingCode.UNANSWERED_COUNTER_CLAIM: (
        "argls did not find your answer to this point of the other side.",
        "Why does your position still hold?",
        "Write your answer",
    ),
    FindingCode.UNSUPPORTED_REBUTTAL: (
        "argls did not find evidence for this answer.",
        "What shows that the other side is mistaken?",
        "Write evidence for this answer",
    ),
    FindingCode.NO_COUNTER_ARGUMENT: (
        "argls did not find the other side in this essay.",
        "What would someone who disagrees with you say?",
        "Write the other side",
    ),
    FindingCode.OFF_TOPIC: (
        "This seems to be about something other than your thesis.",
        "What does it show about your point, or what could you use instead?",
        "Rework this passage",
    ),
    FindingCode.CONCLUSION_CHANGES_SIDE: (
        "Your conclusion seems to take the other side from your thesis.",
        "Which of the two do you believe?",
        "Rework your conclusion",
    ),
}
"""For each: what was seen, a question that helps, and the title of the step that helps to write."""

_BODY_WITHOUT_THESIS = 600  # characters
_STRAYING = 0.25
"""From this chance on, neighbouring clauses are one passage that may be off the topic."""


@dataclass(frozen=True, slots=True)
class Gap:
    code: FindingCode
    place: Place
    """Where it is shown."""
    extent: Place
    """All the words that it is about."""
    chance: float
    due: bool = True


def gaps(structure: Structure) -> Iterator[Gap]:
    if structure.spans:
        yield missing_thesis(structure)
        yield no_counter_argument(structure)
        yield from unsupported_claims(structure)
        yield from unanswered_counter_claims(structure)
        yield from unsupported_rebuttals(structure)
        yield from off_topic(structure)
        yield from conclusion_changes_side(structure)


def raised(structure: Structure, thresholds: Thresholds) -> list[Gap]:
    """The gaps to tell of, in the order of the text. A reviewed essay gets no new ones."""
    if structure.analysis.reviewed:
        likely = _still_standing(structure)
    else:
        likely = (gap for gap in gaps(structure) if gap.due and gap.chance >= thresholds[gap.code])
    return sorted(
        (
            gap
            for gap in likely
            if not (structure.analysis.unread and gap.code.says_missing)
            and not structure.is_dismissed(gap.code, gap.extent)
        ),
        key=lambda gap: (not gap.code.about_the_essay, gap.place),
    )


def finding_of(structure: Structure, gap: Gap) -> Finding:
    statement, question, _ = WORDING[gap.code]
    step = writing_step(structure, gap.code, gap.extent)
    return Finding(gap.code, *gap.place, f"{statement} {question}", step)


def writing_step(structure: Structure, code: FindingCode, extent: Place = (0, 0)) -> Step:
    _, question, title = WORDING[code]
    if code is FindingCode.NO_COUNTER_ARGUMENT:
        return structure.before_the_conclusion(title, question)
    if code is FindingCode.MISSING_THESIS:
        lead = structure.spans[0] if len(structure.sentences) == 1 and structure.spans else None
        extent = (lead.start, lead.end) if lead else structure.paragraph(0)
    return Step(StepKind.WRITE if code.says_missing else StepKind.REVISE, *extent, title, question)


def missing_thesis(structure: Structure) -> Gap:
    spans = structure.spans
    has_body = (
        len(structure.sentences) >= 3
        and spans[-1].end - spans[0].start > _BODY_WITHOUT_THESIS
        and any(span.element in EVIDENCE for span in spans)
    )
    due = structure.finished or has_body
    return _on(structure, FindingCode.MISSING_THESIS, spans[0], 1 - structure.has_thesis, due)


def no_counter_argument(structure: Structure) -> Gap:
    """An answer shows that the other side is there, even if its words were passed over."""
    absent = 1 - structure.peak(chance_of(*OTHER_SIDE, Element.REBUTTAL))
    takes_a_side = 1 if structure.thesis else structure.has_thesis
    chance = absent * takes_a_side * structure.needs_other_side
    span = structure.thesis or structure.spans[0]
    return _on(structure, FindingCode.NO_COUNTER_ARGUMENT, span, chance, structure.finished)


def unsupported_claims(structure: Structure) -> Iterator[Gap]:
    spans, is_evidence = structure.spans, chance_of(*EVIDENCE)
    # Evidence that is off the topic has a finding of its own.
    settled = {
        paragraph
        for span in spans
        if span.element in (*EVIDENCE, Element.CONCLUSION)
        or (not span.thesis and _is_backed(structure, span))
        for paragraph in span.paragraphs
    }
    # Reasons that stand beside the thesis are backed by the body, if it has any evidence.
    announced = set(structure.previews)
    if thesis := structure.thesis:
        announced |= {span.id for span in spans if span.paragraphs[0] == thesis.paragraphs[-1]}
    has_evidence = any(span.element in EVIDENCE for span in spans)

    @cache
    def likeliest_evidence(paragraph: int) -> list[Clause]:
        return sorted(structure.within(*structure.paragraph(paragraph)), key=is_evidence)[-5:]

    told = set[Place]()
    for span in spans:
        if (
            span.element is not Element.CLAIM
            or span.thesis
            or (has_evidence and span.id in announced)
            or not settled.isdisjoint(span.paragraphs)
            or (sentence := structure.sentence_at(span.start)) in told
        ):
            continue
        told.add(sentence)
        start, end = structure.opening_of(span)
        beside = (
            is_evidence(clause)
            for paragraph in span.paragraphs
            for clause in likeliest_evidence(paragraph)
            if clause.end <= start or end <= clause.start
        )
        chance = structure.peak(adding(chance_of(Element.CLAIM)), start, end)
        # The next paragraph may open with the evidence.
        after = span.paragraphs[-1] + 1
        has_more = after <= spans[-1].paragraphs[-1]
        following = structure.within(*structure.paragraph(after)) if has_more else ()
        chance *= 1 - max((*beside, *map(is_evidence, following[:1])), default=0)
        due = structure.finished or (structure.is_past(span) and span.id not in announced)
        yield _on(structure, FindingCode.UNSUPPORTED_CLAIM, span, chance, due)


def unanswered_counter_claims(structure: Structure) -> Iterator[Gap]:
    """One for a whole run of the other side's points, since one answer may meet them all."""
    spans, thesis = structure.spans, structure.thesis
    for run in structure.opposition:
        points = [span for span in run if span.element is Element.COUNTER_CLAIM]
        following = spans[run[-1].id + 1 : run[-1].id + 3]
        if (
            not points
            or any(_is_answered(structure, span) for span in points)
            or any(span.element is Element.REBUTTAL for span in following)
            # In "Some say this, but I say that", the thesis is the answer.
            or (thesis and (thesis.id == run[-1].id + 1 or thesis.paragraphs == run[-1].paragraphs))
        ):
            continue
        extent = run[0].start, run[-1].end
        reach = following[-1].end if following else len(structure.analysis.text)
        answered = structure.peak(chance_of(Element.REBUTTAL), extent[0], reach)
        answered = max(answered, unasked_answer(structure, run)[0])
        chance = structure.peak(chance_of(*OTHER_SIDE), *extent) * (1 - answered)
        place, due = structure.opening_of(points[0]), structure.is_past(run[-1])
        yield Gap(FindingCode.UNANSWERED_COUNTER_CLAIM, place, extent, chance, due)


def unasked_answer(structure: Structure, run: list[Span]) -> tuple[float, Span | None]:
    """The claim after a run that a person labelled, and the chance that it answers that run.

    The tagger may not have seen the other side there, and then had no cause to see an answer.
    """
    after = structure.spans[run[-1].id + 1 : run[-1].id + 2]
    for span in after if any(own.corrected for own in run) else ():
        sure = span.corrected or span.thesis or structure.analysis.reviewed
        if span.element is Element.CLAIM and not sure:
            return 0.55, span
    return 0, None


def unsupported_rebuttals(structure: Structure) -> Iterator[Gap]:
    spans = structure.spans
    for span in spans:
        if span.element is Element.REBUTTAL and not _is_backed(structure, span):
            until = spans[min(span.id + 1, len(spans) - 1)].end
            chance = structure.peak(chance_of(Element.REBUTTAL), span.start, span.end)
            chance *= 1 - structure.peak(chance_of(*EVIDENCE), span.start, until)
            due = structure.is_past(span)
            yield _on(structure, FindingCode.UNSUPPORTED_REBUTTAL, span, chance, due)


def off_topic(structure: Structure) -> Iterator[Gap]:
    for run in straying_runs(structure):
        chance = max(map(_strays, run))
        first = next(clause for clause in run if _strays(clause) >= 0.8 * chance)
        place = structure.sentence_at(first.start)
        extent = min(place[0], run[0].start), max(place[1], run[-1].end)
        yield Gap(FindingCode.OFF_TOPIC, place, extent, chance)


def straying_runs(structure: Structure) -> Iterator[list[Clause]]:
    for index in range(len(structure.sentences)):
        clauses = structure.within(*structure.paragraph(index))
        runs = groupby(clauses, lambda clause: _strays(clause) >= _STRAYING)
        yield from (list(run) for strays, run in runs if strays)


def conclusion_changes_side(structure: Structure) -> Iterator[Gap]:
    """A conclusion that gives the other side its due, and then restates the thesis, does not.

    Words that turn against the thesis are seldom labelled a conclusion, so any in the last
    paragraph count.
    """
    closing, thesis = structure.closing, structure.thesis
    start, end = (closing[0].start, closing[-1].end) if closing else structure.paragraph(-1)
    clauses = structure.within(max(start, thesis.end), end) if thesis else ()
    if turn := max(clauses, key=lambda clause: clause.turns, default=None):
        place = structure.sentence_at(turn.start)
        holds = structure.peak(lambda clause: clause.restates * (1 - clause.turns), place[1], end)
        chance = turn.turns * (1 - holds)
        yield Gap(FindingCode.CONCLUSION_CHANGES_SIDE, place, (start, end), chance)


def _still_standing(structure: Structure) -> Iterator[Gap]:
    """The findings of the review, but for those that the teacher's corrections have settled."""
    corrected = [span for span in structure.spans if span.corrected]
    for code, place in structure.reviewed_findings:
        span = structure.analysis.span_at(place[0])
        element = span.element if span and not span.thesis else None
        match code:
            case FindingCode.MISSING_THESIS:
                stands = not any(own.thesis for own in corrected)
            case FindingCode.NO_COUNTER_ARGUMENT:
                stands = not any(s.element in (*OTHER_SIDE, Element.REBUTTAL) for s in corrected)
            case FindingCode.UNSUPPORTED_CLAIM:
                stands = element is Element.CLAIM and not _is_backed(structure, span)
            case FindingCode.UNSUPPORTED_REBUTTAL:
                stands = element is Element.REBUTTAL and not _is_backed(structure, span)
            case FindingCode.UNANSWERED_COUNTER_CLAIM:
                run = next((run for run in structure.opposition if span in run), [])
                stands = bool(run) and not any(_is_answered(structure, own) for own in run)
            case FindingCode.OFF_TOPIC:
                stands = not (span and span.corrected)
            case FindingCode.CONCLUSION_CHANGES_SIDE:
                stands = not (span and span.corrected) or span.element is Element.CONCLUSION
            case _:
                assert_never(code)
        if stands:
            yield Gap(code, place, (place[0], max(place[1], span.end if span else 0)), 1)


def _strays(clause: Clause) -> float:
    """An opening may start far from its topic."""
    return clause.off_topic * (1 - clause.elements.get(Element.LEAD, 0))


def _on(structure: Structure, code: FindingCode, span: Span, chance: float, due: bool) -> Gap:
    return Gap(code, structure.opening_of(span), (span.start, span.end), chance, due)


def _is_backed(structure: Structure, span: Span | None) -> bool:
    links = structure.analysis.links_to(span) if span else ()
    return any(structure.spans[link.source].element in EVIDENCE for link in links)


def _is_answered(structure: Structure, span: Span) -> bool:
    links = structure.analysis.links_to(span)
    return any(structure.spans[link.source].element is Element.REBUTTAL for link in links)
