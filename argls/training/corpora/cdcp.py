"""Reads CDCP, with the preparation of Niculae et al. (2017) that later work is scored on."""

import json
from pathlib import Path

from argls.prose.files import read_text
from argls.training.corpora.labelled import Labelled

SUFFIX = ".ann.json"
_PRECEDENCE = ("policy", "value", "testimony", "reference", "fact")


def read_cdcp(path: Path) -> Labelled:
    """A source of several propositions becomes one, and each kind of link is made transitive."""
    name, record = path.name.removesuffix(SUFFIX), json.loads(path.read_bytes())
    offsets, labels = record["prop_offsets"], record["prop_labels"]
    given = [
        (first, last, target, kind)
        for kind in ("reason", "evidence")
        for (first, last), target in record[f"{kind}s"] or ()
    ]
    # As there, a link from several propositions is dropped if another link reaches among them.
    given = [
        (first, last, target, kind)
        for first, last, target, kind in given
        if first == last
        or not any(
            (a, b) != (first, last) and (first <= a <= b <= last or first <= other <= last)
            for a, b, other, _ in given
        )
    ]
    joined = {index for first, last, _, _ in given for index in range(first + 1, last + 1)}
    heads: list[int] = []
    components: dict[int, tuple[int, int, str]] = {}
    for index, ((start, end), label) in enumerate(zip(offsets, labels, strict=True)):
        heads.append(heads[-1] if index in joined else index)
        if before := components.get(heads[-1]):
            start, label = before[0], min(before[2], label, key=_PRECEDENCE.index)
        components[heads[-1]] = start, end, label

    links = {(heads[first], heads[target], kind) for first, _, target, kind in given}
    while more := {(a, d, k) for a, b, k in links for c, d, j in links if (b, k) == (c, j)} - links:
        links |= more
    return Labelled.of(name, read_text(path.with_name(f"{name}.txt")), components, links)
