"""Chooses how likely a gap must be before a writer is told of it."""

from collections import defaultdict
from collections.abc import Sequence

from argls.analyzer import relations_of
from argls.argument.analysis import FindingCode
from argls.argument.findings import gaps, is_due
from argls.tagger.decoding import SpanScorer, decode
from argls.tagger.reading import Tagging
from argls.training.calibration.cases import Case, Form
from argls.training.evaluation.human_gaps import agreeing, human_gaps

# A little above what the test for a finding asks, since other essays will differ.
_PRECISION = defaultdict(lambda: 0.85, {FindingCode.NO_COUNTER_ARGUMENT: 0.94})
_MOST_FALSE_THESIS_ALARMS = 0.006
_FEWEST_RAISED = 10


def fit_thresholds(cases: Sequence[Case], scorer: SpanScorer) -> dict[FindingCode, float]:
    whole = [case for case in cases if case.form is Form.WHOLE]
    raised: dict[FindingCode, list[tuple[float, bool]]] = {code: [] for code in FindingCode}
    for case in whole:
        found, prose = case.candidates, case.prose
        spans = decode(found, scorer.judge(found), scorer)
        tagging = Tagging(prose, spans, found.cuts[:-1], found.clauses)
        human = human_gaps(case.essay, prose)
        for gap in gaps(tagging.spans, relations_of(prose, tagging.spans), len(case.essay.text)):
            if is_due(gap, tagging.spans, len(prose.paragraphs)):
                right = agreeing(gap.code, gap.span.start, gap.span.end, human) is not None
                raised[gap.code].append((gap.chance(tagging), right))
    return {
        code: _threshold(code, sorted(raised[code], reverse=True), len(whole)) for code in raised
    }


def _threshold(code: FindingCode, raised: Sequence[tuple[float, bool]], essays: int) -> float:
    """The lowest chance that is safe enough; failing that, the one with the best precision."""
    safe, ranked = [], [(0.0, 1.0)]
    wrong = 0
    for count, (chance, right) in enumerate(raised, 1):
        wrong += not right
        if code is FindingCode.MISSING_THESIS:
            safe += [chance] * (wrong <= _MOST_FALSE_THESIS_ALARMS * essays)
        elif count >= _FEWEST_RAISED:
            safe += [chance] * (1 - wrong / count >= _PRECISION[code])
            ranked.append((1 - wrong / count, chance))
    return round(min(safe, default=max(ranked)[1]), 4)
