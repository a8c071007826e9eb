"""The links between spans: by rule, and as a person has set them."""

from collections.abc import Iterator, Sequence

from argls.annotations.propagation import overlapping
from argls.argument.advice import Place
from argls.argument.analysis import Relation, Span
from argls.argument.elements import GRAMMAR
from argls.argument.relations import link, may_link
from argls.markers.stems import content_stems
from argls.prose import Prose

CorrectedLink = tuple[Place, Place | None]
"""The offsets of its source, and of its target if it has one."""


def relations_of(
    prose: Prose, spans: Sequence[Span], corrected: Sequence[CorrectedLink] = ()
) -> tuple[Relation, ...]:
    ruled = link(spans, lambda s: content_stems(prose.words(*prose.words_within(s.start, s.end))))
    targets = {relation.source: relation.target for relation in ruled}
    return tuple(
        Relation(source, target, GRAMMAR[spans[source].element][0])
        for source, target in sorted((targets | targets_of(spans, corrected)).items())
        if target is not None
    )


def targets_of(spans: Sequence[Span], corrected: Sequence[CorrectedLink]) -> dict[int, int | None]:
    """By the source's id. A link that the grammar no longer allows is passed over."""
    targets: dict[int, int | None] = {}
    for origin, target in corrected:
        for source in _spans_on(spans, origin):
            if target is None:
                targets[source.id] = None
            elif fitting := [s for s in _spans_on(spans, target) if may_link(source, s)]:
                targets[source.id] = max(fitting, key=lambda s: s.end - s.start).id
    return targets


def _spans_on(spans: Sequence[Span], offsets: Place) -> Iterator[Span]:
    """The span that stood there, or the parts that it has been split into."""
    start, end = offsets
    for span in overlapping(spans, start, end):
        shared = min(end, span.end) - max(start, span.start)
        if 2 * shared > min(end - start, span.end - span.start):
            yield span
