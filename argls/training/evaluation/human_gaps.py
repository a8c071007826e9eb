"""The test for a finding: the same rule, run over the human labels."""

from collections.abc import Sequence

from argls.argument.analysis import FindingCode
from argls.argument.findings import Gap, gaps
from argls.assembly import relations_of
from argls.prose import Prose
from argls.tagger.spans import spans_of
from argls.training.corpora.persuade import Essay
from argls.training.tagger.examples import human_spans


def human_gaps(essay: Essay, prose: Prose) -> list[Gap]:
    spans = spans_of(prose, human_spans(essay, prose))
    return list(gaps(spans, relations_of(prose, spans), len(essay.text)))


def agreeing(code: FindingCode, start: int, end: int, human: Sequence[Gap]) -> Gap | None:
    """The human gap of this code, on overlapping words unless it is about the whole essay."""
    return next(
        (
            gap
            for gap in human
            if gap.code is code
            and (code.about_the_essay or (gap.span.start < end and start < gap.span.end))
        ),
        None,
    )
