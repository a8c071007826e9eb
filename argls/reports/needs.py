"""What to teach next: the students of a class, grouped by what their essays lack."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from argls.argument.advice import CheckCode, CheckState
from argls.argument.analysis import ROW_OF, Analysis, FindingCode
from argls.reports.phrases import shortened

_LONGEST_THESIS = 600


class Need(Enum):
    """In the order in which they build on each other, each with its title and a way to teach it."""

    THESIS = "Stating a thesis", "Have each say their position in one sentence, and write it down."
    PROMPT = "Answering the prompt", "Have them put the prompt beside their thesis, and compare."
    REASONS = "Giving reasons", "Have them finish \u201cThis is so because\u2026\u201d twice."
    EVIDENCE = "Backing reasons with evidence", "Have a partner ask \u201cHow do you know?\u201d"
    TOPIC = "Keeping to the topic", "Have them say what each paragraph shows about the thesis."
    OTHER_SIDE = "Bringing in the other side", "Pair them with someone who disagrees."
    ANSWER = "Answering the other side", "Have them finish \u201cThat may be, but\u2026\u201d"
    CONCLUSION = "Concluding on their thesis", "Have them read their thesis, then their last lines."
    SOURCES = "Citing sources", "Have them mark each fact that they did not know by themselves."
    LENGTH = "Writing to length", "Have them find the paragraph that most needs more, or less."

    def __init__(self, title: str, exercise: str) -> None:
        self.title, self.exercise = title, exercise


NEEDS: dict[CheckCode | FindingCode, Need] = {
    CheckCode.THESIS: Need.THESIS,
    CheckCode.PROMPT: Need.PROMPT,
    CheckCode.REASONS: Need.REASONS,
    CheckCode.REQUIRED_REASONS: Need.REASONS,
    CheckCode.EVIDENCE: Need.EVIDENCE,
    CheckCode.OTHER_SIDE: Need.OTHER_SIDE,
    CheckCode.REQUIRED_OTHER_SIDE: Need.OTHER_SIDE,
    CheckCode.ANSWER: Need.ANSWER,
    CheckCode.CONCLUSION: Need.CONCLUSION,
    CheckCode.REQUIRED_SOURCES: Need.SOURCES,
    CheckCode.REQUIRED_WORDS: Need.LENGTH,
    FindingCode.UNSUPPORTED_REBUTTAL: Need.EVIDENCE,
    FindingCode.OFF_TOPIC: Need.TOPIC,
}
NEEDS.update((finding, NEEDS[row]) for finding, row in ROW_OF.items())


class Diagnosis(NamedTuple):
    """Where one essay stands."""

    needs: frozenset[Need] = frozenset()
    doubts: frozenset[Need] = frozenset()
    """What argls is unsure of, and the teacher should look at."""
    thesis: str = ""
    thesis_is_sure: bool = False


def diagnose(analysis: Analysis) -> Diagnosis:
    def rows(*states: CheckState) -> set[Need]:
        return {NEEDS[check.code] for check in analysis.checks if check.state in states}

    needs = rows(CheckState.MISSING) | {NEEDS[finding.code] for finding in analysis.findings}
    # What a draft has not got to may be for later, or else left out of an essay that is done.
    doubts = rows(CheckState.UNSURE, CheckState.LATER) - needs
    if Need.OTHER_SIDE not in rows(CheckState.FOUND):
        doubts -= {Need.ANSWER}
    thesis = next((check for check in analysis.checks if check.code is CheckCode.THESIS), None)
    words = analysis.text[slice(*thesis.place)] if thesis and thesis.place else ""
    sure = bool(thesis and thesis.state is CheckState.FOUND)
    return Diagnosis(frozenset(needs), frozenset(doubts), shortened(words, _LONGEST_THESIS), sure)


def by_need(diagnoses: Sequence[Diagnosis]) -> list[tuple[Need, list[int], list[int]]]:
    """Each need with the places of those who have it, and who may. The commonest comes first."""
    groups = [
        (
            need,
            [place for place, diagnosis in enumerate(diagnoses) if need in diagnosis.needs],
            [place for place, diagnosis in enumerate(diagnoses) if need in diagnosis.doubts],
        )
        for need in Need
    ]
    return sorted((group for group in groups if any(group[1:])), key=lambda g: -len(g[1]))
