"""The checklist: what an essay has, what it lacks, and where argls has to ask.

`weighing.py` gives each row its chances. Here they meet the thresholds, and are put into words.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest

from argls.argument.advice import ROWS, Check, CheckCode, CheckState, Place, Step, StepKind
from argls.argument.analysis import ROW_OF, FindingCode, Span
from argls.argument.elements import OTHER_SIDE, Element
from argls.argument.findings import WORDING, Gap, unasked_answer, writing_step
from argls.argument.structure import Structure, chance_of
from argls.argument.thresholds import Thresholds
from argls.argument.weighing import SOUGHT, Weight, reasons_of, weigh

_FINDINGS = {row: finding for finding, row in ROW_OF.items()}
_MOST_CANDIDATES = 3


@dataclass(frozen=True, slots=True)
class _Wording:
    name: str
    if_found: str
    if_missing: str
    if_unsure: str
    write: str
    confirm: tuple[StepKind, str]


_WORDING = {
    CheckCode.THESIS: _Wording(
        "your thesis",
        "Is this the one thing you want your reader to agree with?",
        WORDING[FindingCode.MISSING_THESIS][1],
        "Which sentence is your thesis?",
        "Write your thesis",
        (StepKind.THESIS, "This is the thesis"),
    ),
    CheckCode.REASONS: _Wording(
        "reasons for your thesis",
        "Which reason is your strongest, and will your reader notice it?",
        "Why should someone who has not made up their mind agree with you?",
        "Is this one of your reasons?",
        "Write a reason",
        (StepKind.CLAIM, "This is a reason"),
    ),
    CheckCode.EVIDENCE: _Wording(
        "evidence for your side",
        "Would it convince someone who does not already agree?",
        "What example, fact or experience shows that you are right?",
        "Is this your evidence?",
        "Write evidence",
        (StepKind.DATA, "This is evidence"),
    ),
    CheckCode.OTHER_SIDE: _Wording(
        "the other side",
        "Would those who disagree say that you put their case fairly?",
        WORDING[FindingCode.NO_COUNTER_ARGUMENT][1],
        "Is this paragraph the other side?",
        "Write the other side",
        (StepKind.OTHER_SIDE, "This paragraph is the other side"),
    ),
    CheckCode.ANSWER: _Wording(
        "your answer to the other side",
        "Does it meet their strongest point?",
        WORDING[FindingCode.UNANSWERED_COUNTER_CLAIM][1],
        "Is this your answer?",
        "Write your answer",
        (StepKind.REBUTTAL, "This is the answer"),
    ),
    CheckCode.CONCLUSION: _Wording(
        "your conclusion",
        "Does it say why your position matters?",
        "What should your reader think or do now?",
        "Is this your conclusion?",
        "Write your conclusion",
        (StepKind.CONCLUSION, "This is the conclusion"),
    ),
}


def checklist(structure: Structure, gaps: Sequence[Gap], thresholds: Thresholds) -> list[Check]:
    """`gaps` are those that were raised, so that no row says otherwise than a finding."""
    rows: dict[CheckCode, Check] = {}
    for code in ROWS:
        weight = weigh(structure, code)
        gap = next((gap for gap in gaps if gap.code is _FINDINGS.get(code)), None)
        row = _Row(structure, thresholds, code, weight, gap)
        rows[code] = row.check(rows.get(CheckCode.OTHER_SIDE))
    return list(rows.values())


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


@dataclass(frozen=True)
class _Row:
    structure: Structure
    thresholds: Thresholds
    code: CheckCode
    weight: Weight
    gap: Gap | None

    @property
    def _wording(self) -> _Wording:
        return _WORDING[self.code]

    def check(self, other_side: Check | None) -> Check:
        code, weight, structure = self.code, self.weight, self.structure
        finding = _FINDINGS.get(code)
        own_finding = finding if finding and finding.about_the_essay else None
        if self.gap and code is CheckCode.CONCLUSION:
            statement, question, _ = WORDING[self.gap.code]
            ids, steps = _ids(structure.closing), (self._write(),)
            state = CheckState.UNSURE if structure.analysis.unread else CheckState.MISSING
            return Check(code, state, statement, question, ids, self.gap.place, steps)
        if weight.spans and weight.found >= self.thresholds[f"{code} found"]:
            return self._found()
        if own_finding and structure.is_dismissed(own_finding):
            return self._not_needed("The finding about this was dismissed.")
        if spared := self._spared(other_side):
            return spared
        due = weight.due or bool(self.gap)
        absent = weight.missing >= self.thresholds[own_finding or f"{code} missing"]
        # Only the conclusion tells that an essay is finished, so a doubt about it is worth asking.
        if not due and (absent or not (weight.spans or code is CheckCode.CONCLUSION)):
            return self._lacking(CheckState.LATER, "Your draft has not got there yet.")
        if not absent:
            return self._unsure()
        if structure.analysis.unread:
            where = "may be in a part that argls could not read."
            return self._lacking(CheckState.UNSURE, f"{self._wording.name.capitalize()} {where}")
        return self._lacking(CheckState.MISSING, self._why_missing())

    def _spared(self, other_side: Check | None) -> Check | None:
        """The row, if the essay does not call for it, or not yet."""
        structure = self.structure
        if self.code is CheckCode.OTHER_SIDE:
            if structure.assignment.other_side is False:
                return self._not_needed("The assignment does not ask for the other side.")
            if 1 - structure.needs_other_side >= self.thresholds["explains"]:
                return self._not_needed("This essay explains, and so needs no other side.")
            if not structure.thesis and self.weight.missing < self.thresholds[_FINDINGS[self.code]]:
                statement = "Which side is the other depends on your thesis."
                return Check(self.code, CheckState.LATER, statement, self._wording.if_missing)
        elif self.code is CheckCode.ANSWER and other_side and not other_side.spans:
            if other_side.state in (CheckState.LATER, CheckState.UNSURE):
                statement = "That depends on the other side."
                return Check(self.code, CheckState.LATER, statement, self._wording.if_missing)
            return self._not_needed("argls found no other side to answer.")
        return None

    def _found(self) -> Check:
        structure, spans, wording = self.structure, self.weight.spans, self._wording
        name, question, steps = wording.name, wording.if_found, ()
        if self.code is CheckCode.REASONS:
            spans = reasons_of(structure)
            name = plural(len(spans), "reason")
            if len(spans) == 1:
                question = "What else would move a reader whom this reason does not?"
        place = structure.opening_of(spans[0])
        if self.code is CheckCode.THESIS:
            place = spans[0].start, spans[0].end
        found = Check(
            self.code, CheckState.FOUND, f"argls found {name}.", question, _ids(spans), place, steps
        )
        if not self.gap or self.gap.code.about_the_essay:
            return found
        part = "for every reason" if self.code is CheckCode.EVIDENCE else "to all that it says"
        return replace(
            found,
            statement=f"argls found {name}, but not {part}.",
            question=wording.if_missing,
            steps=(self._write(),),
        )

    def _not_needed(self, statement: str) -> Check:
        return Check(self.code, CheckState.NOT_NEEDED, statement)

    def _lacking(self, state: CheckState, statement: str) -> Check:
        steps = [self._write()]
        if self.code is CheckCode.THESIS and state is not CheckState.LATER:
            steps += map(self._confirm, self._candidates())
        return Check(self.code, state, statement, self._wording.if_missing, steps=tuple(steps))

    def _why_missing(self) -> str:
        """Words that were meant for it, and do not count, must not look overlooked."""
        elements, name = SOUGHT[self.code][0], self._wording.name
        meant = [s for s in self.structure.spans if s.element in elements and not s.thesis]
        clauses = [c for span in meant for c in self.structure.within(span.start, span.end)]
        off_topic, restates = sum(c.off_topic for c in clauses), sum(c.restates for c in clauses)
        if clauses and 2 * (off_topic + restates) >= len(clauses):
            does = "is about something else" if off_topic > restates else "only repeats your thesis"
            return f"What stands in place of {name} {does}."
        return f"argls did not find {name}."

    def _unsure(self) -> Check:
        wording, places = self._wording, self._candidates()
        statement = f"argls is not sure about {wording.name}."
        if not places:
            lacking = self._lacking(CheckState.UNSURE, statement)
            is_thesis = self.code is CheckCode.THESIS
            return replace(lacking, question=wording.if_unsure) if is_thesis else lacking
        place, question = places[0], wording.if_unsure
        steps = [self._confirm(place)]
        if self.code is CheckCode.THESIS:
            steps += map(self._confirm, places[1:])
        elif self.code is CheckCode.OTHER_SIDE:
            place, part = self._passage(place)
            question = f"Is this {part} the other side?"
            steps = list(side_steps(place, part))
        ids = _ids(self.weight.spans)
        return Check(
            self.code, CheckState.UNSURE, statement, question, ids, place, (*steps, self._write())
        )

    def _candidates(self) -> list[Place]:
        """The words that are likeliest to be what the row looks for."""
        structure, chance = self.structure, SOUGHT[self.code][1]
        if self.code is CheckCode.OTHER_SIDE and not self.weight.spans:
            chance = chance_of(*OTHER_SIDE, Element.REBUTTAL)
        spans = sorted(self.weight.spans, key=lambda s: -structure.peak(chance, s.start, s.end))
        if self.code is CheckCode.ANSWER:
            spans += (s for r in structure.opposition if (s := unasked_answer(structure, r)[1]))
        places = [(span.start, span.end) for span in spans[:_MOST_CANDIDATES]]
        for clause in nlargest(2 * _MOST_CANDIDATES, structure.clauses, key=chance):
            start, end = structure.sentence_at(clause.start)
            apart = all(end <= known[0] or known[1] <= start for known in places)
            if apart and chance(clause) >= self.thresholds["worth asking"]:
                places.append((start, end))
        return places[:_MOST_CANDIDATES]

    def _passage(self, place: Place) -> tuple[Place, str]:
        """The paragraph around these words, unless the rest of it is plainly something else."""
        structure, chance = self.structure, SOUGHT[self.code][1]
        start, end = structure.paragraph(structure.paragraph_at(place[0]))
        rest = [c for c in structure.within(start, end) if c.end <= place[0] or place[1] <= c.start]
        if all(chance(clause) >= self.thresholds["worth asking"] for clause in rest):
            return (start, max(end, place[1])), "paragraph"
        return place, "passage"

    def _confirm(self, place: Place) -> Step:
        kind, title = self._wording.confirm
        return Step(kind, *place, title)

    def _write(self) -> Step:
        structure, wording = self.structure, self._wording
        if self.gap:
            return writing_step(structure, self.gap.code, self.gap.extent)
        if self.code is CheckCode.THESIS:
            return writing_step(structure, FindingCode.MISSING_THESIS)
        after: Sequence[Span] = ()
        if self.code is CheckCode.EVIDENCE:
            after = [s for s in reasons_of(structure) if s.id not in structure.previews]
        elif self.code is CheckCode.ANSWER:
            after = [run[-1] for run in reversed(structure.opposition)]
        words = wording.write, wording.if_missing
        if after:
            return Step(StepKind.WRITE, after[0].start, after[0].end, *words)
        if self.code is CheckCode.CONCLUSION:
            return Step(StepKind.WRITE_PARAGRAPH, *structure.paragraph(-1), *words)
        return structure.before_the_conclusion(*words)


def side_steps(place: Place, part: str = "paragraph") -> tuple[Step, Step]:
    return (
        Step(StepKind.OTHER_SIDE, *place, f"This {part} is the other side"),
        Step(StepKind.OWN_SIDE, *place, f"This {part} is not the other side"),
    )


def _ids(spans: Iterable[Span]) -> tuple[int, ...]:
    return tuple(span.id for span in spans)
