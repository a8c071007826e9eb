"""Scores the checklist and the findings on labelled essays, whole and with a flaw put in.

What is true is read from the labels alone, and not by the rules that are being measured.
"""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import dropwhile

from argls.analyzer import Analyzer
from argls.argument.advice import ROWS, Check, CheckCode, CheckState, Place
from argls.argument.analysis import Analysis, FindingCode
from argls.settings import DEFAULT_FINDINGS, Settings
from argls.tagger.cache import DocumentCache
from argls.training.corpora.flaws import Case, Flaw, paragraph_around
from argls.training.corpora.sides import CodedText
from argls.training.evaluation.measures import ratio

SETTINGS = Settings(findings=frozenset(FindingCode), profile=None)
EXPECTED = {
    Flaw.NO_THESIS: FindingCode.MISSING_THESIS,
    Flaw.BARE_CLAIM: FindingCode.UNSUPPORTED_CLAIM,
    Flaw.NO_EVIDENCE: FindingCode.UNSUPPORTED_CLAIM,
    Flaw.NO_ANSWER: FindingCode.UNANSWERED_COUNTER_CLAIM,
    Flaw.NO_OTHER_SIDE: FindingCode.NO_COUNTER_ARGUMENT,
    Flaw.FOREIGN_COUNTER_CLAIM: FindingCode.NO_COUNTER_ARGUMENT,
    Flaw.FOREIGN_EVIDENCE: FindingCode.OFF_TOPIC,
    Flaw.OPPOSITE_CONCLUSION: FindingCode.CONCLUSION_CHANGES_SIDE,
    Flaw.OTHER_CAMP: FindingCode.CONCLUSION_CHANGES_SIDE,
}
_SIX = tuple(dict.fromkeys(EXPECTED.values()))
_LEAST_RIGHT, _LEAST_CAUGHT = 0.8, 0.6
_CODES = {
    CheckCode.THESIS: ("T",),
    CheckCode.REASONS: ("C",),
    CheckCode.EVIDENCE: ("D", "S"),
    CheckCode.OTHER_SIDE: ("K", "Q"),
    CheckCode.ANSWER: ("R", "R*"),
    CheckCode.CONCLUSION: ("Z", "Z*"),
}


def analyses_of(analyzer: Analyzer, cases: Sequence[Case]) -> list[tuple[Case, Analysis]]:
    """The first case is the whole essay. Its edits cost only the paragraphs that they change."""
    cache = DocumentCache()
    return [
        (case, analyzer.analyze(case.text.text, settings=SETTINGS, cache=own))
        for case in cases
        for own in [deepcopy(cache) if case.flaw else cache]
    ]


def is_right(text: CodedText, code: FindingCode, place: Place) -> bool:
    """Whether the labels bear a finding out."""
    if code is FindingCode.MISSING_THESIS:
        return not _has(text, CheckCode.THESIS)
    if code is FindingCode.NO_COUNTER_ARGUMENT:
        engages = _has(text, CheckCode.OTHER_SIDE) or _has(text, CheckCode.ANSWER)
        return text.kind != "explains" and not engages
    if not (span := text.span_over(*place)):
        return False
    index = text.spans.index(span)
    paragraph, codes = paragraph_around(text, index), [own.code for own in text.spans]
    match code:
        case FindingCode.UNSUPPORTED_CLAIM:
            # The next paragraph may open with the evidence.
            near = codes[paragraph.start : paragraph.stop + 1]
            return span.code[0] == "C" and not {"D", "S"} & {own[0] for own in near}
        case FindingCode.UNANSWERED_COUNTER_CLAIM:
            after = list(dropwhile(lambda own: own[0] in "KQO", codes[index:]))
            return span.code[0] in "KQ" and not {"R", "T"} & {own[0] for own in after[:2]}
        case FindingCode.UNSUPPORTED_REBUTTAL:
            return span.code[0] == "R" and "S" not in codes[index + 1 : index + 3]
        case FindingCode.OFF_TOPIC:
            return span.code.endswith("!")
        case FindingCode.CONCLUSION_CHANGES_SIDE:
            return span.code == "Z~"


def row_is_right(text: CodedText, analysis: Analysis, check: Check) -> bool:
    """A row that is found must also point at the right words."""
    if check.state is CheckState.MISSING:
        if check.code is CheckCode.OTHER_SIDE and text.kind == "explains":
            return False
        return not _has(text, check.code)
    spans = (analysis.spans[id] for id in check.spans)
    under = filter(None, (text.span_over(span.start, span.end) for span in spans))
    return any(_is(span.code, check.code) for span in under)


def is_sound(case: Case) -> bool:
    """A real essay with a thesis, reasons and evidence. It may well lack the other side."""
    needed = CheckCode.THESIS, CheckCode.REASONS, CheckCode.EVIDENCE
    return not case.flaw and all(_has(case.text, code) for code in needed)


def _is(code: str, row: CheckCode) -> bool:
    return code in _CODES[row] or (row is CheckCode.THESIS and code.endswith("*"))


def _has(text: CodedText, row: CheckCode) -> bool:
    return any(_is(span.code, row) for span in text.spans)


@dataclass
class AdviceScores:
    on: frozenset[FindingCode] = DEFAULT_FINDINGS
    counts: Counter[tuple[str, ...]] = field(default_factory=Counter)

    def add(self, case: Case, analysis: Analysis) -> None:
        form = "edited" if case.flaw else "whole"
        self._count(form, "texts", right=not analysis.quiet)
        for check in analysis.checks:
            right = row_is_right(case.text, analysis, check)
            for scope in ("all", form, check.code):
                self._count(scope, check.state, right=right)
                self._count(scope, "rows")
        verdicts = [
            (finding.code, is_right(case.text, finding.code, (finding.start, finding.end)))
            for finding in analysis.findings
        ]
        for code, right in verdicts:
            self._count(code, "raised", right=right)
            self._count(code, form, right=right)
        if case.flaw:
            caught = (EXPECTED[case.flaw], True) in verdicts
            self._count(EXPECTED[case.flaw], "plain", right=caught)
            self._count(case.flaw, "plain", right=caught)
        if is_sound(case):
            false = {code for code, right in verdicts if not right}
            self._count("sound", "on", right=bool(false & self.on))
            self._count("sound", "six", right=not false.isdisjoint(_SIX))

    def figures(self) -> dict[str, float]:
        counts, share = self.counts, self._share
        figures: dict[str, float] = {
            "essays": counts["whole", "texts"],
            "edits of them": counts["edited", "texts"],
            "essays with a checklist": share("whole", "texts"),
        }
        for scope in ("all", "whole", *ROWS):
            name = {"all": "rows", "whole": "rows of whole essays"}.get(scope, f"{scope} rows")
            for state in (CheckState.FOUND, CheckState.MISSING):
                figures[f"{name}: called {state}"] = counts[scope, state]
                figures[f"{name}: {state} is right"] = share(scope, state)
            figures[f"{name}: unsure"] = ratio(counts[scope, "unsure"], counts[scope, "rows"])
        for code in FindingCode:
            figures[f"{code}: raised"] = counts[code, "raised"]
            figures[f"{code}: right when raised"] = share(code, "raised")
            figures[f"{code}: raised on whole essays"] = counts[code, "whole"]
            figures[f"{code}: right on whole essays"] = share(code, "whole")
            if code in _SIX:
                figures[f"{code}: plain cases"] = counts[code, "plain"]
                figures[f"{code}: plain cases caught"] = share(code, "plain")
        given = (flaw for flaw in Flaw if counts[flaw, "plain"])
        figures |= {f"caught, {flaw}": share(flaw, "plain") for flaw in given}
        passing = [
            code
            for code in _SIX
            if share(code, "raised") >= _LEAST_RIGHT and share(code, "plain") >= _LEAST_CAUGHT
        ]
        return figures | {
            "of the six findings, those that pass": len(passing),
            "of the six findings, those on by default": len(self.on.intersection(_SIX)),
            "sound essays": counts["sound", "on"],
            "sound essays with a false finding, of those on": share("sound", "on"),
            "sound essays with a false finding, of all six": share("sound", "six"),
        }

    def _count(self, *key: str, right: bool = False) -> None:
        self.counts[key] += 1
        self.counts[*key, "right"] += right

    def _share(self, *key: str) -> float:
        return ratio(self.counts[*key, "right"], self.counts[key])
