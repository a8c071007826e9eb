"""Measures a lexicon on essays that had no part in mining it."""

from collections import Counter
from collections.abc import Sequence

from argls.markers.lexicon import Lexicon
from argls.training.corpora.persuade import Essay
from argls.training.mining.sentences import Spread, holds, labelled_sentences, spreads


def lexicon_scores(lexicon: Lexicon, essays: Sequence[Essay]) -> dict[str, float]:
    """A phrase that never occurs in the essays counts as not holding."""
    sentences = list(labelled_sentences(essays))
    general, found = Spread(sentences), spreads(sentences, {entry.key for entry in lexicon.entries})
    scores: dict[str, float] = {}
    for origin, count in Counter(entry.origin for entry in lexicon.entries).items():
        entries = [entry for entry in lexicon.entries if entry.origin == origin]
        held = sum(holds(found[e.key].share(e.element), general.share(e.element)) for e in entries)
        scores |= {f"{origin} markers": count, f"{origin} markers that hold": held / count}
    seeds = Lexicon(entry for entry in lexicon.entries if entry.origin == "expert")
    for name, phrases in (("expert markers", seeds), ("all markers", lexicon)):
        covered = sum(bool(phrases.find(sentence.words)) for sentence in sentences)
        scores[f"sentences covered by {name}"] = covered / max(len(sentences), 1)
    return scores
