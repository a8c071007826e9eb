"""What a teacher's corrections add up to."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from argls.annotations.corrections import Correction, Tag
from argls.annotations.placing import Anchored
from argls.annotations.store import Store
from argls.argument.elements import Element
from argls.errors import InputError
from argls.markers.lexicon import Lexicon
from argls.markers.stems import COMMON_WORDS
from argls.prose import read_prose
from argls.submissions.finding import Submission

_FEWEST_DOCUMENTS, _LEAST_AGREEMENT = 3, 0.8


@dataclass(frozen=True)
class Listed:
    document: int | None
    path: Path | None
    correction: Correction
    stale: bool


def listing(store: Store) -> Iterator[Listed]:
    """Stale is judged on the file as it is now, or, if it is gone, as it was last seen."""
    for stored in store.documents():
        text, syntax = stored.text, stored.syntax
        if stored.path and os.path.isfile(stored.path):
            with suppress(InputError):
                text, syntax, *_ = Submission(stored.path, stored.path).read()
        stale = Anchored(read_prose(text, syntax), stored.corrections, text).stale
        yield from (Listed(stored.id, stored.path, c, c.id in stale) for c in stored.corrections)
    yield from (Listed(None, None, correction, False) for correction in store.loose_corrections())


def changes_by_month(store: Store) -> dict[tuple[str, str], Counter[str]]:
    """How often each label was corrected into each other, commonest first."""
    changes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for stored in store.documents():
        for correction in stored.corrections:
            if len(correction.verdicts) == 1 and isinstance(correction.verdicts[0], Tag):
                changes[correction.said, correction.outcome][f"{correction.made:%Y-%m}"] += 1
    return dict(sorted(changes.items(), key=lambda item: -item[1].total()))


def suggested_markers(store: Store, known: Lexicon) -> list[tuple[str, Element, int]]:
    """Phrases that open spans of one element in several documents, with the count of those."""
    seen: dict[tuple[str, ...], set[tuple[int, Element | None]]] = defaultdict(set)
    for stored in store.documents():
        for tag in (v for c in stored.corrections for v in c.verdicts if isinstance(v, Tag)):
            for length in range(1, min(len(tag.anchor.quote), 4) + 1):
                seen[tag.anchor.quote[:length]].add((stored.id, tag.element))
    found = {}
    for words, uses in seen.items():
        element, count = Counter(element for _, element in sorted(uses, key=str)).most_common(1)[0]
        new = not any(match.last - match.first == len(words) for match in known.find(words))
        telling = len(words) > 1 or words[0] not in COMMON_WORDS
        if (
            element
            and new
            and telling
            and count >= max(_FEWEST_DOCUMENTS, _LEAST_AGREEMENT * len(uses))
        ):
            found[words] = element, count
    # Of "critics", "critics insist" and so on, the longest that loses no document.
    shorter = {words[:-1] for words in found if found.get(words[:-1]) == found[words]}
    kept = [(" ".join(words), *found[words]) for words in found if words not in shorter]
    return sorted(kept, key=lambda row: (-row[2], row[0]))
