"""The checklist and the outline by paragraph, with the commands that their actions run."""

from collections.abc import Iterable, Iterator
from typing import Any

from argls.argument.advice import Check, CheckCode, CheckState, ParagraphSummary, Step, StepKind
from argls.argument.analysis import Analysis
from argls.argument.elements import Element
from argls.reports.phrases import role_of, shortened
from argls.server.features.corrections import CORRECT, SET_SIDE
from argls.server.features.writing import WRITE, Where
from argls.server.snapshot import Snapshot
from argls.submissions import WORKSPACE

_COMMANDS: dict[StepKind, tuple[str, dict[str, object]]] = {
    StepKind.WRITE: (WRITE, {"place": Where.SENTENCE}),
    StepKind.WRITE_PARAGRAPH: (WRITE, {"place": Where.PARAGRAPH}),
    StepKind.REVISE: (WRITE, {"place": Where.START}),
    StepKind.THESIS: (CORRECT, {"element": Element.CLAIM, "thesis": True}),
    StepKind.OTHER_SIDE: (SET_SIDE, {"side": "other"}),
    StepKind.OWN_SIDE: (SET_SIDE, {"side": "own"}),
    StepKind.CLAIM: (CORRECT, {"element": Element.CLAIM}),
    StepKind.DATA: (CORRECT, {"element": Element.DATA}),
    StepKind.REBUTTAL: (CORRECT, {"element": Element.REBUTTAL}),
    StepKind.CONCLUSION: (CORRECT, {"element": Element.CONCLUSION}),
}


def commands_of(snapshot: Snapshot, steps: Iterable[Step]) -> Iterator[dict[str, Any]]:
    """As LSP commands. A teacher is not asked to write in a student's essay."""
    is_a_students = snapshot.analysis.reviewed or WORKSPACE in snapshot.uri.split("/")
    for step in steps:
        if step.question and is_a_students:
            continue
        name, more = _COMMANDS[step.kind]
        title, arguments = step.title, snapshot.arguments_at(step.start, step.end) | more
        if name == WRITE:
            arguments["question"] = step.question
        elif name == CORRECT:
            title += f": \u201c{_excerpt(snapshot, (step.start, step.end), 50)}\u201d"
        yield {"title": title, "command": name, "arguments": [arguments]}


def check_fields(snapshot: Snapshot, check: Check) -> dict[str, Any]:
    """What `argls/analysis` adds to a check."""
    return {
        "stateLabel": check.state.label,
        "range": check.place and snapshot.lines.plain_range(*check.place),
        "excerpt": _excerpt(snapshot, check.place) if check.place else "",
        "actions": list(commands_of(snapshot, check.steps)),
    }


def paragraph_fields(snapshot: Snapshot, paragraph: ParagraphSummary) -> dict[str, Any]:
    """What `argls/analysis` adds to a line of the outline by paragraph."""
    return {
        "label": role_of(paragraph, snapshot.settings),
        "sideLabel": paragraph.side.label,
        "range": snapshot.lines.plain_range(paragraph.start, paragraph.end),
        "excerpt": _excerpt(snapshot, paragraph.point),
        "actions": list(commands_of(snapshot, paragraph.steps)),
    }


def answers(analysis: Analysis, start: int, end: int) -> Iterator[Step]:
    """What answers the checklist's questions about the words here."""
    for check in analysis.checks:
        own = [s for s in check.steps if not s.question and s.start <= end and start <= s.end]
        yield from own
        asks = check.state in (CheckState.UNSURE, CheckState.MISSING)
        if check.code is CheckCode.THESIS and asks and not own and start == end:
            sentences = (place for line in _paragraphs(analysis, start) for place in line.sentences)
            here = [place for place in sentences if place[0] <= start <= place[1]]
            yield from (Step(StepKind.THESIS, *place, "This is the thesis") for place in here[:1])


def side_changes(analysis: Analysis, offset: int) -> Iterator[Step]:
    return (step for line in _paragraphs(analysis, offset) for step in line.steps)


def _paragraphs(analysis: Analysis, offset: int) -> Iterator[ParagraphSummary]:
    return (line for line in analysis.paragraphs if line.start <= offset <= line.end)


def _excerpt(snapshot: Snapshot, place: tuple[int, int], length: int = 120) -> str:
    return shortened(snapshot.analysis.text[slice(*place)], length)
