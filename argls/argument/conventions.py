"""Two ways to name the same argument."""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum

from argls.argument.advice import StepKind
from argls.argument.analysis import Analysis, FindingCode, Relation
from argls.argument.elements import FRAME, Element


class Convention(StrEnum):
    PERSUADE = "persuade"
    """A reason is a claim of its own."""
    STRICT = "strict"
    """Only the position is a claim, reasons are data, and the frame is left out."""


def in_convention(analysis: Analysis, convention: Convention) -> Analysis:
    if convention is Convention.PERSUADE:
        return analysis
    kept = [span for span in analysis.spans if span.element not in FRAME]
    ids = {span.id: index for index, span in enumerate(kept)}
    reasons = {span.id for span in kept if span.element is Element.CLAIM and not span.thesis}
    # Data is no target in the grammar, so what bore on a reason now bears on the thesis.
    targets = {old: new for old, new in ids.items() if old not in reasons}
    if analysis.thesis:
        targets |= dict.fromkeys(reasons, ids[analysis.thesis.id])
    relations = tuple(
        Relation(ids[link.source], targets[link.target], link.type)
        for link in analysis.relations
        if link.target in targets
    )
    spans = tuple(
        replace(span, id=ids[span.id], element=Element.DATA if span.id in reasons else span.element)
        for span in kept
    )
    findings = tuple(f for f in analysis.findings if f.code is not FindingCode.UNSUPPORTED_CLAIM)

    def renumbered(old: Iterable[int]) -> tuple[int, ...]:
        return tuple(ids[id] for id in old if id in ids)

    checks = tuple(
        # A claim other than the thesis cannot be asked for here.
        replace(
            check,
            spans=renumbered(check.spans),
            steps=tuple(step for step in check.steps if step.kind is not StepKind.CLAIM),
        )
        for check in analysis.checks
    )
    paragraphs = tuple(
        replace(
            paragraph,
            role=Element.DATA if paragraph.role == Element.CLAIM else paragraph.role,
            backing=renumbered(paragraph.backing),
        )
        for paragraph in analysis.paragraphs
    )
    return replace(
        analysis,
        spans=spans,
        relations=relations,
        findings=findings,
        checks=checks,
        paragraphs=paragraphs,
    )
