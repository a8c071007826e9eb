"""The corrections of one class or discipline, and all that was learned from them."""

import json
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from argls.annotations.actions import marker_correction
from argls.annotations.store import Store
from argls.annotations.summaries import documents_under
from argls.argument.elements import Element
from argls.errors import MALFORMED, InputError
from argls.folders import cache_folder, data_folder
from argls.learning.adapted import AdaptedModels
from argls.learning.examples import Examples
from argls.learning.habits import NAMES, Habit, from_format_1, from_record, relabellings, to_record
from argls.learning.learner import Example, learn
from argls.markers.lexicon import PERSONAL, Entry, Lexicon
from argls.settings import profile_name
from argls.tagger.habits import Personalisation, Relabelling
from argls.tagger.labels import Label
from argls.tagger.model import Model
from argls.tagger.model_tagger import ModelTagger
from argls.tagger.protocol import Tagger

_IMPORTED, _DROPPED = "imported habits", "dropped habits"
_IMPORTED_IN_FORMAT_1 = "inherited habits"


@dataclass(frozen=True)
class ProfileState:
    """All that a profile has taught one model, as of one revision of its store."""

    revision: str
    tagger: Tagger
    habits: Sequence[Habit] = ()
    lineage: str = ""
    """Of the model that is live."""
    retired: bool = False
    """Its adapted model was made from other weights, and is passed over."""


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
            state = ProfileState(revision, base)
            if revision and isinstance(base, ModelTagger):
                before = last.tagger if last and isinstance(last.tagger, ModelTagger) else base
                state = self._personalised(revision, base, before)
            self._states[base.identity] = state
            return state

    def model_from(self, base: Model) -> Model:
        """The adapted model that is live, or else the base."""
        folder = self.adapted.live(base.lineage)
        return base.adapted(folder) if folder else base

    def _personalised(self, revision: str, base: ModelTagger, before: ModelTagger) -> ProfileState:
        """What has not changed stays the very same object, so that caches keyed by it hold."""
        folder = self.adapted.live(base.model.lineage)
        unchanged = folder and before.model.lineage == Model.lineage_of(folder)
        model = before.model if unchanged else self.model_from(base.model)
        markers, habits = self.marker_entries(), self.habits(model)
        learned = Personalisation(
            relabellings(habits, model.lineage), Lexicon(markers) if markers else None
        )
        if learned.same_as(before.personalisation):
            learned = before.personalisation
        tagger = replace(base, model=model, personalisation=learned)
        retired = bool(self.adapted.retired(base.model.lineage))
        return ProfileState(revision, tagger, habits, model.lineage, retired)

    def has_retired_model(self) -> bool:
        return bool(self.adapted.all() and self.adapted.retired(Model.read_lineage()))

    def marker_entries(self) -> list[Entry]:
        return [Entry(marker.phrase, marker.element, PERSONAL) for marker in self.store.markers()]

    def require(self) -> "Profile":
        if not self.store.revision():
            raise InputError(
                f"there is no profile {self.name}; argls profile list shows those there are"
            )
        return self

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

    def habits(self, model: Model) -> list[Habit]:
        """Those that are in force."""
        key = f"{self.store.revision()} {model.identity}"
        with suppress(OSError, InputError, *MALFORMED):
            saved = json.loads(self._habits_file.read_bytes())
            if saved["key"] == key:
                return self._in_force([from_record(record) for record in saved["learned"]])
        learned = learn(self.examples.current(model), model.lineage)
        if self.store.revision():
            with suppress(OSError):
                self._cache.mkdir(mode=0o700, parents=True, exist_ok=True)
                records = [to_record(habit) for habit in learned]
                self._habits_file.write_text(json.dumps({"key": key, "learned": records}))
        return self._in_force(learned)

    def habits_from(self, examples: Sequence[Example], model: Model) -> dict[Label, Relabelling]:
        """As if the profile had only these examples."""
        return relabellings(self._in_force(learn(examples, model.lineage)), model.lineage)

    def import_habits(self, habits: Sequence[Habit]) -> None:
        records = [to_record(habit) for habit in _over(habits, self._imported())]
        self.store.set_fact(_IMPORTED, json.dumps(records))

    def dropped_habits(self) -> list[tuple[str, str]]:
        return [(said, target) for said, target in json.loads(self.store.fact(_DROPPED) or "[]")]

    def drop_habit(self, said: Label, target: Label, habits: Sequence[Habit]) -> Habit:
        """Drops one of these. No further correction or import brings it back."""
        names = NAMES[said], NAMES[target]
        if not (found := [habit for habit in habits if habit.names == names]):
            raise InputError(f"the profile {self.name} has no habit from {' to '.join(names)}")
        self.store.set_fact(_DROPPED, json.dumps(sorted({*self.dropped_habits(), names})))
        return found[0]

    def restore_habit(self, said: Label, target: Label) -> None:
        names, dropped = (NAMES[said], NAMES[target]), self.dropped_habits()
        if names not in dropped:
            raise InputError(f"no habit from {' to '.join(names)} was dropped in {self.name}")
        self.store.set_fact(_DROPPED, json.dumps([other for other in dropped if other != names]))

    def _in_force(self, learned: Sequence[Habit]) -> list[Habit]:
        dropped = self.dropped_habits()
        return _over(
            [habit for habit in learned if habit.names not in dropped],
            [habit for habit in self._imported() if habit.names not in dropped],
        )

    def _imported(self) -> list[Habit]:
        if records := self.store.fact(_IMPORTED):
            return [from_record(record, imported=True) for record in json.loads(records)]
        by_model = json.loads(self.store.fact(_IMPORTED_IN_FORMAT_1) or "{}")
        return [h for lineage, record in by_model.items() for h in from_format_1(record, lineage)]


def _over(habits: Sequence[Habit], others: Sequence[Habit]) -> list[Habit]:
    """The habits for one label share its words out, so they all come from one source."""
    labels = {habit.said for habit in habits}
    return [*habits, *(habit for habit in others if habit.said not in labels)]
