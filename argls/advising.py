"""Adds the findings, the checklist and the outline by paragraph to an analysis. It is pure."""

from dataclasses import replace

from argls.annotations.placing import Anchored
from argls.argument.analysis import Analysis, FindingCode
from argls.argument.assignment import Assignment
from argls.argument.checks import checklist
from argls.argument.findings import finding_of, raised, straying_runs
from argls.argument.paragraphs import paragraph_summaries
from argls.argument.requirements import required_checks
from argls.argument.structure import Structure, overruled
from argls.argument.tagging import Tagging
from argls.argument.thresholds import THRESHOLDS, Thresholds
from argls.markers.stems import content_stems
from argls.prose import Prose


def advised(
    structure: Structure, codes: frozenset[FindingCode], thresholds: Thresholds = THRESHOLDS
) -> Analysis:
    """`codes` are the findings that are on. The checklist is the same whichever they are."""
    gaps = raised(structure, thresholds)
    rows = {row.code: row for row in checklist(structure, gaps, thresholds)}
    required = required_checks(structure, rows, thresholds, lambda t: content_stems(t.split()))
    shown = [gap for gap in gaps if gap.code in codes]
    return replace(
        structure.analysis,
        findings=tuple(finding_of(structure, gap) for gap in shown),
        checks=(*rows.values(), *required),
        paragraphs=tuple(paragraph_summaries(structure, shown)),
    )


def structure_of(
    analysis: Analysis, prose: Prose, tagging: Tagging, anchored: Anchored, assignment: Assignment
) -> Structure:
    """What a person said outranks every chance, and a reviewed essay owes the tagger nothing."""
    structure = Structure(
        analysis,
        [paragraph.sentences() for paragraph in prose.paragraphs],
        tagging.clauses,
        tagging.has_thesis,
        tagging.explains,
        prose.word_count,
        assignment,
        [(code, place and prose.offsets(*place)) for code, place in anchored.dismissals],
        has_footnotes=prose.has_footnotes,
    )
    if frozen := anchored.frozen:
        return replace(
            structure,
            clauses=overruled((), analysis.spans),
            has_thesis=float(bool(analysis.thesis)),
            explains=float(frozen.explains),
            reviewed_findings=[(code, prose.offsets(*place)) for code, place in frozen.findings],
            reviewed_missing=frozenset(frozen.missing),
        )
    on_topic = {
        clause.start
        for run in (straying_runs(structure) if structure.dismissed else ())
        if structure.is_dismissed(FindingCode.OFF_TOPIC, (run[0].start, run[-1].end))
        for clause in run
    }
    clauses = [replace(c, off_topic=0) if c.start in on_topic else c for c in tagging.clauses]
    left_out = (prose.offsets(span.first, span.last) for span in anchored.gold if not span.element)
    return replace(
        structure,
        clauses=overruled(clauses, (span for span in analysis.spans if span.corrected), left_out),
        has_thesis=1 if anchored.thesis else tagging.has_thesis,
    )
