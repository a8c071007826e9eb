"""Component-F1 and Relation-F1: micro F1 on exact spans, in the two definitions in use."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable

from argls.argument.graph import Graph
from argls.training.evaluation.measures import ratio

Items = tuple[set[Hashable], set[Hashable]]
"""The components of a graph, and its relations."""
_TOKEN = re.compile(r"\w+|\S")


def spans_of(graph: Graph[str]) -> list[tuple[int, int, str]]:
    """What two graphs must agree on, for a span to be the same."""
    return [(span.start, span.end, span.element) for span in graph.spans]


def morio_items(text: str, graph: Graph[str]) -> Items:
    """Morio et al. (2022): spans of characters, and the links as the corpus gives them."""
    spans = spans_of(graph)
    return set(spans), {(spans[r.source][:2], spans[r.target][:2], r.type) for r in graph.relations}


def eger_items(text: str, graph: Graph[str]) -> Items:
    """Eger et al. (2017): spans of tokens, and a relation from every component.

    A claim links to the last major claim with its stance, and what has no link links to the root.
    """
    tokens = [found.span() for found in _TOKEN.finditer(text)]
    spans = [
        (bisect_right(tokens, start, key=lambda t: t[1]), bisect_left(tokens, (end, 0)))
        for start, end, _ in spans_of(graph)
    ]
    majors = [spans[span.id] for span in graph.spans if span.element == "major_claim"]
    components: set[Hashable] = set()
    relations: set[Hashable] = set()
    for span, component in zip(spans, graph.spans, strict=True):
        type, stance, major = component.element, "", None
        if type in ("claim_for", "claim_against"):
            type, stance, major = "claim", type, majors[-1] if majors else None
        links: list[object] = [(spans[r.target], r.type) for r in graph.links_from(component)]
        components.add((span, type))
        relations |= {(span, type, link) for link in links or [(major, stance)]}
    return components, relations


class GraphScores:
    def __init__(self) -> None:
        self._right, self._total = Counter[str](), Counter[str]()

    def add(self, text: str, wanted: Graph[str], given: Graph[str]) -> None:
        for scorer, items_of in (("Morio", morio_items), ("Eger", eger_items)):
            sides = zip(items_of(text, wanted), items_of(text, given), strict=True)
            for kind, (gold, found) in zip(("Component", "Relation"), sides, strict=True):
                self._right[f"{kind}-F1, {scorer}"] += 2 * len(gold & found)
                self._total[f"{kind}-F1, {scorer}"] += len(gold) + len(found)

    def figures(self) -> dict[str, float]:
        return {name: 100 * ratio(self._right[name], total) for name, total in self._total.items()}
