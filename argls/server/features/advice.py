"""The checklist and the outline by paragraph, with the commands that their actions run."""

from typing import Any

from argls.argument.advice import Check, ParagraphSummary, Step, StepKind
from argls.argument.elements import Element
from argls.reports.phrases import role_of, shortened
from argls.server.features.corrections import CORRECT
from argls.server.snapshot import Snapshot

WRITE, SET_SIDE = "argls.write", "argls.setSide"

_COMMANDS: dict[StepKind, tuple[str, dict[str, object]]] = {
    StepKind.WRITE: (WRITE, {"place": "sentence"}),
    StepKind.WRITE_PARAGRAPH: (WRITE, {"place": "paragraph"}),
    StepKind.REVISE: (WRITE, {"place": "start"}),
    StepKind.THESIS: (CORRECT, {"element": Element.CLAIM, "thesis": True}),
    StepKind.OTHER_SIDE: (SET_SIDE, {"side": "other"}),
    StepKind.OWN_SIDE: (SET_SIDE, {"side": "own"}),
    StepKind.CLAIM: (CORRECT, {"element": Element.CLAIM}),
    StepKind.DATA: (CORRECT, {"element": Element.DATA}),
    StepKind.REBUTTAL: (CORRECT, {"element": Element.REBUTTAL}),
    StepKind.CONCLUSION: (CORRECT, {"element": Element.CONCLUSION}),
}


def command_of(snapshot: Snapshot, step: Step) -> dict[str, Any]:
    """An LSP command."""
    name, more = _COMMANDS[step.kind]
    title, where = step.title, snapshot.lines.plain_range(step.start, step.end)
    argument = {"uri": snapshot.uri, "version": snapshot.version, "range": where, **more}
    if name == WRITE:
        argument["question"] = step.question
    elif name == CORRECT:
        title += f": \u201c{_excerpt(snapshot, (step.start, step.end), 50)}\u201d"
    return {"title": title, "command": name, "arguments": [argument]}


def check_fields(snapshot: Snapshot, check: Check) -> dict[str, Any]:
    """What `argls/analysis` adds to a check."""
    return {
        "stateLabel": check.state.label,
        "range": check.place and snapshot.lines.plain_range(*check.place),
        "excerpt": _excerpt(snapshot, check.place) if check.place else "",
        "actions": [command_of(snapshot, step) for step in check.steps],
    }


def paragraph_fields(snapshot: Snapshot, paragraph: ParagraphSummary) -> dict[str, Any]:
    """What `argls/analysis` adds to a line of the outline by paragraph."""
    return {
        "label": role_of(paragraph, snapshot.settings),
        "sideLabel": paragraph.side.label,
        "range": snapshot.lines.plain_range(paragraph.start, paragraph.end),
        "excerpt": _excerpt(snapshot, paragraph.point),
        "actions": [command_of(snapshot, step) for step in paragraph.steps],
    }


def _excerpt(snapshot: Snapshot, place: tuple[int, int], length: int = 120) -> str:
    return shortened(snapshot.analysis.text[slice(*place)], length)
