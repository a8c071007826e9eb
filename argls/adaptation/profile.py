"""A named body of teaching, such as a class or a discipline."""

import json
import os
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from argls.adaptation.actions import marker_correction
from argls.adaptation.adapted import AdaptedModels
from argls.adaptation.imports import key_of, kin_of
from argls.adaptation.learner import Lesson, learn
from argls.adaptation.lessons import Lessons
from argls.adaptation.store import Store
from argls.argument.elements import Element
from argls.errors import InputError
from argls.folders import cache_folder, data_folder
from argls.markers.lexicon import Entry, Lexicon
from argls.prose import read_prose
from argls.settings import profile_name
from argls.submissions.finding import Submission, find
from argls.tagger.habits import NO_TASTE, Habit, Taste, habits_from_record, habits_to_record
from argls.tagger.labels import Label
from argls.tagger.model import Model

INHERITED = "inherited habits"


@dataclass(frozen=True)
class Teaching:
    """All that a profile has learned, as of one revision of its store."""

    revision: str
    model: Model
    taste: Taste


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
        self.lessons = Lessons(self.store, self._cache)
        self.last_teaching: Teaching | None = None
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

    def teaching(self, base: Model) -> Teaching:
        """Learns again if the store has changed. That takes a moment, and needs no torch."""
        with self._learning:
            revision, last = self.store.revision(), self.last_teaching
            if last and last.revision == revision:
                return last
            model, taste = base, NO_TASTE
            if revision:
                if folder := self.adapted.live(base.identity):
                    unchanged = last and last.model.identity == Model.identity_of(folder)
                    model = (
                        last.model
                        if last and unchanged
                        else Model.load(folder, base.graphs.threads)
                    )
                markers = self.marker_entries()
                taste = Taste(self._habits(model, revision), Lexicon(markers) if markers else None)
            if last and taste.same_as(last.taste):
                # The very object, so that what was decoded with it is not decoded again.
                taste = last.taste
            self.last_teaching = Teaching(revision, model, taste)
            return self.last_teaching

    def marker_entries(self) -> list[Entry]:
        return [Entry(marker.phrase, marker.element, "personal") for marker in self.store.markers()]

    def require(self) -> "Profile":
        if not self.store.revision():
            raise InputError(
                f"there is no profile {self.name}; argls profile list shows those there are"
            )
        return self

    def habits_from(self, lessons: Sequence[Lesson], model: Model) -> dict[Label, Habit]:
        """Those of the lessons, over those that were imported for this model."""
        inherited = json.loads(self.store.fact(INHERITED) or "{}").get(model.identity, {})
        return {**habits_from_record(inherited), **learn(lessons)}

    def remove_marker(self, phrase: str) -> None:
        wanted = marker_correction(phrase, Element.CLAIM).input
        if all(marker.phrase != wanted for marker in self.store.markers()):
            raise InputError(f"{wanted!r} is no personal marker of the profile {self.name}")
        self.store.remove_marker(wanted)

    def documents_at(self, paths: Iterable[Path]) -> set[int]:
        """The stored documents at or under these paths, whether or not the files still exist."""
        stored, found = self.store.paths(), set[int]()
        for path in paths:
            root = Path(os.fsdecode(key_of(path)))
            for document, at in stored.items():
                names = (at, *(Path(os.fsdecode(key)) for key in kin_of(key_of(at)))) if at else ()
                if any(name.is_relative_to(root) for name in names):
                    found.add(document)
            # One that was moved here since its last correction is known by its content.
            for essay in find(root):
                if isinstance(essay, Submission):
                    with suppress(InputError):
                        text, syntax, _ = essay.read()
                        found.update(self.store.copies_of(read_prose(text, syntax)))
        return found

    def forget(self, documents: set[int]) -> int:
        """Removes their rows and all that was learned from them. Counts the models that went."""
        # The rows go last: if this is cut short, running it again still finds the documents.
        models = self.adapted.forget(documents)
        self.lessons.keep_only(self.store.paths().keys() - documents)
        self._habits_file.unlink(missing_ok=True)
        self.store.remove(documents)
        return models

    def _habits(self, model: Model, revision: str) -> Mapping[Label, Habit]:
        key = f"{revision} {model.identity}"
        with suppress(OSError, ValueError, KeyError, TypeError):
            saved = json.loads(self._habits_file.read_bytes())
            if saved["key"] == key:
                return habits_from_record(saved["habits"])
        habits = self.habits_from(self.lessons.current(model), model)
        with suppress(OSError):
            self._cache.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._habits_file.write_text(
                json.dumps({"key": key, "habits": habits_to_record(habits)})
            )
        return habits
