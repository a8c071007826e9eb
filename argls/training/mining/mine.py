"""Grows a lexicon: a network proposes phrases, and essays that it never saw decide."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import sqrt
from pathlib import Path
from random import Random

import torch
from rich.progress import Progress

from argls.argument.elements import Element
from argls.errors import InputError
from argls.markers.lexicon import Entry, Lexicon
from argls.training.corpora.persuade import Essay
from argls.training.mining.proposals import WordVectors, propose
from argls.training.mining.sentences import Key, Spread, holds, labelled_sentences, spreads

_FEWEST_ESSAYS = 20
_MOST_PROPOSING_ESSAYS = 2500
_FEWEST_PROPOSALS = 3
_GAIN = 1.4
"""A longer phrase must say this much more than any part of it that is already kept."""
_MARGIN = 2.9
"""In standard errors: how far above the bar a share must be."""
_DANGLING = frozenset(
    {"the", "a", "an", "and", "or", "of", "their", "your", "my", "our", "in", "i", "up"}
)


def mine(
    essays: Sequence[Essay], seeds: Lexicon, model: Path, rounds: int, seed: int, progress: Progress
) -> Lexicon:
    """The seeds and the new phrases, all with their measured shares.

    What one round keeps is known to the next, which leads to elements that have no seeds.
    """
    random = Random(seed)
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    usable = [essay for essay in essays if not essay.suspect_offsets]
    if len(usable) < _FEWEST_ESSAYS:
        raise InputError(f"mining needs at least {_FEWEST_ESSAYS} labelled essays")
    random.shuffle(usable)
    split = min(len(usable) // 3, _MOST_PROPOSING_ESSAYS)
    seen = list(labelled_sentences(progress.track(usable[:split], description="Reading")))
    held = list(labelled_sentences(progress.track(usable[split:], description="Reading held-out")))
    general, vectors = Spread(held), WordVectors(model)
    fewest = max(5, min(14, len(usable) // 400))

    found = spreads(held, {entry.key for entry in seeds.entries})
    measured = [_measured(entry, found[entry.key], general, fewest) for entry in seeds.entries]
    lexicon, proposals = seeds, dict[Key, Counter[str]]()
    for _ in progress.track(range(rounds), description="Mining"):
        proposed = propose(seen, lexicon, vectors, random)
        fresh = {
            k: c for k, c in proposed.items() if c.total() >= _FEWEST_PROPOSALS and k not in found
        }
        proposals |= fresh
        found |= spreads(held, fresh.keys())
        lexicon = Lexicon([*measured, *_kept(proposals, found, general, measured, fewest)])
    return lexicon


def _kept(
    proposals: Mapping[Key, Counter[str]],
    found: Mapping[Key, Spread],
    general: Spread,
    seeds: Sequence[Entry],
    fewest: int,
) -> list[Entry]:
    kept = {entry.key: entry for entry in seeds}
    # "other hand" is only a fragment, since nearly always it is "on the other hand".
    fragments = {
        part
        for key, spread in found.items()
        for part in (key[1:], key[:-1])
        if part in found and key[-1] not in _DANGLING and spread.count > 0.7 * found[part].count
    }
    for key in sorted(proposals.keys() - fragments, key=lambda key: (len(key), key)):
        spread = found[key]
        if key[-1] in _DANGLING or key[0] == "of" or not _is_widespread(spread, general):
            continue
        signalled = [e for e in Element if _signals(spread, general, e, fewest)]
        if not signalled:
            continue
        element = max(signalled, key=lambda e: spread.share(e) / sqrt(general.share(e)))
        parts = (key[a:b] for a in range(len(key)) for b in range(a + 1, len(key) + 1))
        rival = max(
            (kept[p].shares[element] for p in parts if p in kept and element in kept[p].signals),
            default=0,
        )
        if spread.share(element) >= _GAIN * rival:
            entry = Entry(proposals[key].most_common(1)[0][0], element, "mined")
            kept[key] = _measured(entry, spread, general, fewest)
    mined = [
        entry
        for key, entry in kept.items()
        if entry.origin == "mined"
        and entry not in seeds
        and _stands_alone(key, kept, found, general)
    ]
    return sorted(mined, key=lambda entry: (list(Element).index(entry.element), entry.phrase))


def _stands_alone(
    key: Key, kept: Mapping[Key, Entry], found: Mapping[Key, Spread], general: Spread
) -> bool:
    """Whether it still signals outside each longer marker, as "hand" does not."""
    element, spread = kept[key].element, found[key]
    longer = (found[k] for k in kept if k != key and f" {' '.join(key)} " in f" {' '.join(k)} ")
    return all(
        holds(
            (spread.elements[element] - other.elements[element])
            / max(spread.count - other.count, 1),
            general.share(element),
        )
        for other in longer
    )


def _is_widespread(spread: Spread, general: Spread) -> bool:
    """A word of one subject, such as "vehicle", is much commoner there than anywhere else."""
    rates = sorted(spread.topics[topic] / count for topic, count in general.topics.items())
    mean = sum(rates) / len(rates)
    return rates[len(rates) // 2] >= 0.55 * mean and rates[len(rates) // 4] >= 0.2 * mean


def _signals(spread: Spread, general: Spread, element: Element, fewest: int) -> bool:
    if spread.elements[element] < fewest:
        return False
    share = spread.share(element)
    if not holds(
        share - _MARGIN * sqrt(share * (1 - share) / spread.count), general.share(element)
    ):
        return False
    raised = sum(
        count
        for topic, count in spread.topics.items()
        if spread.pairs[topic, element] / count
        > 1.3 * general.pairs[topic, element] / general.topics[topic]
    )
    return raised >= 0.75 * spread.count


def _measured(entry: Entry, spread: Spread, general: Spread, fewest: int) -> Entry:
    return replace(
        entry,
        signals=frozenset(e for e in Element if _signals(spread, general, e, fewest)),
        sentences=spread.count,
        shares={element: spread.share(element) for element in Element},
    )
