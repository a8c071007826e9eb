"""What a teacher's corrections add up to."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from argls.annotations.corrections import Correction, Tag
from argls.annotations.paths import (
    has_no_rival,
    is_in_archive,
    is_under,
    key_of,
    path_of,
    shared_ending,
)
from argls.annotations.placing import Anchored
from argls.annotations.register import reading_register
from argls.annotations.store import Draft, Store
from argls.argument.elements import Element
from argls.errors import InputError
from argls.markers.lexicon import Lexicon
from argls.markers.stems import COMMON_WORDS
from argls.submissions.finding import Submission, find

_FEWEST_DOCUMENTS, _LEAST_AGREEMENT = 3, 0.8


@dataclass(frozen=True)
class Listed:
    document: int | None
    path: Path | None
    correction: Correction
    stale: bool


def listing(store: Store) -> Iterator[Listed]:
    """Stale is judged on the newest file, or, if that is gone, on the last annotated text."""
    for document in reversed(store.documents()):
        if not (texts := list(store.texts(document.id))):
            continue
        made = sorted(
            (c for stored in texts for c in stored.corrections), key=lambda c: c.made.timestamp()
        )
        path, syntax, text = texts[-1].path, texts[-1].syntax, texts[-1].text
        with reading_register() as register:
            files = register.files_of(document.submission or "")
        paths = [path_of(file.path) for file in sorted(files, key=lambda f: (f.draft, f.imported))]
        if there := [p for p in (path, *paths) if p and os.path.isfile(p)]:
            with suppress(InputError):
                text, syntax, *_ = Submission(there[-1], there[-1]).read()
                path = there[-1] if path not in there else path
        draft = Draft(there[-1] if there else None, syntax, text)
        placed = {c.id: c for c in store.corrections_of(draft)} if there else {}
        stale = Anchored(draft.prose, [placed.get(c.id, c) for c in made], text).stale
        yield from (Listed(document.id, path, c, c.id in stale) for c in made)
    yield from (Listed(None, None, correction, False) for correction in store.loose_corrections())


def documents_under(store: Store, path: Path) -> set[int]:
    """Also one that was moved or unpacked here since, if this is the very same text."""
    root, documents, found = key_of(path), store.documents(), set()
    with reading_register() as register:
        submissions = register.submissions_under(root)
        names = {
            d.id: [d.path, *register.linked_paths(d.path)] if d.path else [] for d in documents
        }
    for document in documents:
        if document.submission in submissions or any(is_under(n, root) for n in names[document.id]):
            found.add(document.id)
    for essay in find(path) if documents else ():
        with suppress(InputError):
            if isinstance(essay, Submission):
                text, syntax, *_ = essay.read()
                draft = Draft(essay.path, syntax, text)
                found.update(d.id for d in [store.owner_of(draft).document] if d)
                found.update(
                    document.id
                    for document in documents
                    if document.fingerprint == draft.fingerprint and not document.submission
                    for name in names[document.id]
                    if is_in_archive(name) and (old := path_of(name))
                    if shared_ending(old, essay.path) >= len(essay.name.parts)
                    if has_no_rival(old, essay.path)
                )
    return found


def changes_by_month(store: Store) -> dict[tuple[str, str], Counter[str]]:
    """How often each label was corrected into each other, commonest first."""
    changes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for stored in store.texts():
        for correction in stored.corrections:
            if len(correction.verdicts) == 1 and isinstance(correction.verdicts[0], Tag):
                changes[correction.said, correction.outcome][f"{correction.made:%Y-%m}"] += 1
    return dict(sorted(changes.items(), key=lambda item: -item[1].total()))


def suggested_markers(store: Store, known: Lexicon) -> list[tuple[str, Element, int]]:
    """Phrases that open spans of one element in several documents, with the count of those."""
    seen: dict[tuple[str, ...], set[tuple[int, Element | None]]] = defaultdict(set)
    for stored in store.texts():
        for tag in (v for c in stored.corrections for v in c.verdicts if isinstance(v, Tag)):
            for length in range(1, min(len(tag.anchor.quote), 4) + 1):
                seen[tag.anchor.quote[:length]].add((stored.document, tag.element))
    found = {}
    for words, uses in seen.items():
        element, count = Counter(element for _, element in sorted(uses, key=str)).most_common(1)[0]
        new = not any(match.last - match.first == len(words) for match in known.find(words))
        telling = len(words) > 1 or words[0] not in COMMON_WORDS
        agreed = count >= max(_FEWEST_DOCUMENTS, _LEAST_AGREEMENT * len(uses))
        if element and new and telling and agreed:
            found[words] = element, count
    # Of "critics", "critics insist" and so on, the longest that loses no document.
    shorter = {words[:-1] for words in found if found.get(words[:-1]) == found[words]}
    kept = [(" ".join(words), *found[words]) for words in found if words not in shorter]
    return sorted(kept, key=lambda row: (-row[2], row[0]))
