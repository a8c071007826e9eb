"""A named body of teaching, such as a class or a discipline."""

import json
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from argls.annotations.actions import marker_correction
from argls.annotations.store import Store
from argls.annotations.summaries import documents_under
from argls.argument.elements import Element
from argls.errors import InputError
from argls.folders import cache_folder, data_folder
from argls.learning.adapted import AdaptedModels
from argls.learning.examples import Examples
from argls.learning.learner import Example, learn
from argls.markers.lexicon import Entry, Lexicon
from argls.settings import profile_name
from argls.tagger.habits import (
    Habit,
    Personalisation,
    habits_from_record,
    habits_to_record,
)
from argls.tagger.labels import Label
from argls.tagger.model import Model
from argls.tagger.model_tagger import ModelTagger
from argls.tagger.protocol import Tagger

INHERITED = "inherited habits"


@dataclass(frozen=True)
class ProfileState:
    """All that a profile has taught one model, as of one revision of its store."""

    revision: str
    tagger: Tagger


class Profile:
    """Reading a profile that does not exist creates nothing."""

    def __init__(self, name: str) -> None:
        try:
            self.name = profile_name(name)
        except ValueError as error:
            raise InputError(f"a profile's name {error}") from error
        self.folder = data_folder() / "profiles" / self.name
        self.store = Store(self.folder / "corrections.sqlite")
        self.adapted = AdaptedModels(self.folder / "models")
        self._cache = cache_folder() / "profiles" / self.name
        self._habits_file = self._cache / "habits.json"
        self.examples = Examples(self.store, self._cache)
        self._states: dict[str, ProfileState] = {}
        self._learning = threading.Lock()

    @staticmethod
    def all() -> list["Profile"]:
        stores = (data_folder() / "profiles").glob("*/corrections.sqlite")
        profiles = []
        for folder in sorted(store.parent for store in stores):
            # A folder such as "history (copy)" is someone's backup, and no profile.
            with suppress(InputError):
                profiles += [p for p in [Profile(folder.name)] if p.name == folder.name]
        return profiles

    def last_state(self, base: Tagger) -> ProfileState | None:
        return self._states.get(base.identity)

    def state(self, base: Tagger) -> ProfileState:
        """Learns again if the store has changed. That takes a moment, and needs no torch."""
        with self._learning:
            revision, last = self.store.revision(), self.last_state(base)
            if last and last.revision == revision:
                return last
            tagger = base
            if revision and isinstance(base, ModelTagger):
                before = last.tagger if last and isinstance(last.tagger, ModelTagger) else base
                tagger = self._personalised(base, before)
            self._states[base.identity] = state = ProfileState(revision, tagger)
            return state

    def model_from(self, base: Model) -> Model:
        """The adapted model that is live, or else the base."""
        folder = self.adapted.live(base.lineage)
        return base.adapted(folder) if folder else base

    def _personalised(self, base: ModelTagger, before: ModelTagger) -> ModelTagger:
        """What has not changed stays the very same object, so that caches keyed by it hold."""
        folder = self.adapted.live(base.model.lineage)
        unchanged = folder and before.model.lineage == Model.lineage_of(folder)
        model = before.model if unchanged else self.model_from(base.model)
        markers = self.marker_entries()
        learned = Personalisation(self.habits(model), Lexicon(markers) if markers else None)
        if learned.same_as(before.personalisation):
            learned = before.personalisation
        return replace(base, model=model, personalisation=learned)

    def marker_entries(self) -> list[Entry]:
        return [Entry(marker.phrase, marker.element, "personal") for marker in self.store.markers()]

    def require(self) -> "Profile":
        if not self.store.revision():
            raise InputError(
                f"there is no profile {self.name}; argls profile list shows those there are"
            )
        return self

    def habits_from(self, examples: Sequence[Example], model: Model) -> dict[Label, Habit]:
        """Those of the examples, over those that were imported for this model."""
        inherited = json.loads(self.store.fact(INHERITED) or "{}").get(model.lineage, {})
        return {**habits_from_record(inherited), **learn(examples)}

    def remove_marker(self, phrase: str) -> None:
        wanted = marker_correction(phrase, Element.CLAIM).input
        if all(marker.phrase != wanted for marker in self.store.markers()):
            raise InputError(f"{wanted!r} is no personal marker of the profile {self.name}")
        self.store.remove_marker(wanted)

    def documents_at(self, paths: Iterable[Path]) -> set[int]:
        """The stored documents at or under these paths, whether or not the files still exist."""
        return {document for path in paths for document in documents_under(self.store, path)}

    def forget(self, documents: set[int]) -> int:
        """Removes their rows and all that was learned from them. Counts the models that went."""
        # The rows go last: if this is cut short, running it again still finds the documents.
        known = self.store.text_ids()
        texts = {text for text, document in known.items() if document in documents}
        models = self.adapted.forget(texts)
        self.examples.keep_only(known.keys() - texts)
        self._habits_file.unlink(missing_ok=True)
        self.store.remove(documents)
        return models

    def habits(self, model: Model) -> Mapping[Label, Habit]:
        key = f"{self.store.revision()} {model.identity}"
        with suppress(OSError, ValueError, KeyError, TypeError):
            saved = json.loads(self._habits_file.read_bytes())
            if saved["key"] == key:
                return habits_from_record(saved["habits"])
        habits = self.habits_from(self.examples.current(model), model)
        with suppress(OSError):
            self._cache.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._habits_file.write_text(
                json.dumps({"key": key, "habits": habits_to_record(habits)})
            )
        return habits
