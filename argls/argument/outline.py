"""The argument as trees, in which each span stands under the one that it supports or attacks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from argls.argument.graph import Relation


@dataclass(frozen=True)
class Branch:
    span: int
    link: Relation | None
    """The link to the span that it stands under. A root has none."""
    branches: list["Branch"] = field(default_factory=list)


def outline(spans: Sequence[int], links: Iterable[Relation]) -> list[Branch]:
    """Each of the shown spans once, under its first target that is shown, in their own order.

    A span whose target is hidden is a root: under the next target up, a rebuttal would seem to
    attack the thesis. A ring of links, which a parse may have, is cut at its first span.
    """
    unplaced, first = set(spans), dict[int, Relation]()
    for link in links:
        if link.target in unplaced:
            first.setdefault(link.source, link)
    below = defaultdict(list)
    for span in filter(first.__contains__, spans):
        below[first[span].target].append(span)

    def branch(span: int, link: Relation | None) -> Branch:
        unplaced.remove(span)
        return Branch(span, link, [branch(s, first[s]) for s in below[span] if s in unplaced])

    roots = (*(span for span in spans if span not in first), *spans)
    return [branch(span, None) for span in roots if span in unplaced]


def walk(branches: Iterable[Branch], depth: int = 0) -> Iterator[tuple[int, Branch]]:
    """Each branch with its depth, before those under it."""
    for branch in branches:
        yield depth, branch
        yield from walk(branch.branches, depth + 1)
