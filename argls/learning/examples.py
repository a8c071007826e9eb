"""Gets the examples of a store, with the tagger's features cached on disk."""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from uuid import uuid4
from zipfile import BadZipFile

import numpy as np

from argls.annotations.placing import Anchored
from argls.annotations.store import Store, Stored
from argls.learning.features import WordFeatures, word_features
from argls.learning.learner import Example, example_of
from argls.tagger.model import Model

MOST_EXAMPLES = 200
"""Only the documents that were corrected last are learned from, which bounds time and cache."""


class Examples:
    """Used by one thread at a time."""

    def __init__(self, store: Store, cache: Path) -> None:
        self._store, self._cache = store, cache
        self._known: dict[tuple[str, int, tuple[int, int]], Example | None] = {}

    def current(self, model: Model) -> list[Example]:
        """Oldest first."""
        histories = self._store.histories(labelled=True)
        recent = set(sorted(histories, key=lambda text: histories[text][1])[-MOST_EXAMPLES:])
        keys = [(model.identity, t, history) for t, history in histories.items() if t in recent]
        self._known = {
            key: self._known[key]
            if key in self._known
            else self.example(model, self._store.stored(key[1]))
            for key in keys
        }
        self.keep_only(recent)
        return [example for example in self._known.values() if example]

    def example(self, model: Model, stored: Stored | None) -> Example | None:
        if stored is None:
            return None
        # A confirmation shows no habit, and must not move a label anywhere.
        gold = [s for s in Anchored(stored.prose, stored.corrections).gold if not s.confirms]
        return example_of(self._features(model, stored), gold) if gold else None

    def keep_only(self, texts: Collection[int]) -> None:
        names = {str(text) for text in texts}
        for path in self._cache.glob("*.npz*"):
            if path.name.partition(".")[0] not in names:
                with suppress(OSError):
                    path.unlink()

    def _features(self, model: Model, stored: Stored) -> WordFeatures:
        """A cache error is a miss. The file holds numbers only, and nothing in it is unpickled."""
        path = self._cache / f"{stored.id}.{model.identity[:12]}.npz"
        words = repr((model.identity, [(p.words, p.after_break) for p in stored.prose.paragraphs]))
        key = hashlib.sha256(words.encode()).hexdigest()
        with (
            suppress(OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile),
            np.load(path) as saved,
        ):
            if saved["key"] == key:
                return WordFeatures(**{name: saved[name] for name in saved if name != "key"})
        read = word_features(model, stored.prose)
        unfinished = path.with_name(f"{path.name}.{uuid4().hex}")
        with suppress(OSError):
            self._cache.mkdir(mode=0o700, parents=True, exist_ok=True)
            with unfinished.open("wb") as file:
                np.savez(file, key=key, **asdict(read))
            unfinished.replace(path)
        return read
