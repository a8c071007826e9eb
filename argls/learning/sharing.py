"""What a profile has learned, as one file for a colleague or a class.

It is JSON with labels, numbers and marker phrases: no essay, no path, no name, and nothing that
runs.
"""

import json
from pathlib import Path
from typing import Any

from argls.annotations.actions import marker_correction
from argls.argument.elements import Element
from argls.errors import MALFORMED, InputError
from argls.learning.habits import Habit, from_format_1, from_record, to_record
from argls.learning.profile import Profile
from argls.prose.files import read_text
from argls.tagger.model import Model

FORMAT = 2
_MOST_MARKERS = 5000


def export_profile(profile: Profile, base: Model) -> str:
    """Habits are fitted over the shipped model, which is what the receiver has."""
    habits = [to_record(habit) for habit in profile.habits(base)]
    markers = {marker.phrase: marker.element for marker in profile.store.markers()}
    return json.dumps({"format": FORMAT, "markers": markers, "habits": habits})


def import_profile(profile: Profile, path: Path) -> tuple[int, list[Habit]]:
    """The count of the file's markers, and its habits."""
    try:
        shared = json.loads(read_text(path))
        habits = _habits_of(shared)
        if len(shared["markers"]) > _MOST_MARKERS:
            raise ValueError(f"it has more than {_MOST_MARKERS} markers")
        markers = [marker_correction(p, Element(e)) for p, e in shared["markers"].items()]
    except (InputError, *MALFORMED) as error:
        raise InputError(f"{path} is no argls profile: {error}") from error
    known = {marker.phrase for marker in profile.store.markers()}
    profile.store.add([(None, [marker for marker in markers if marker.input not in known])])
    profile.import_habits(habits)
    return len(markers), habits


def _habits_of(shared: Any) -> list[Habit]:
    if shared["format"] == 1:
        return from_format_1(shared["habits"], str(shared["model"]))
    if shared["format"] != FORMAT:
        raise ValueError(f"it has format {shared['format']}, and this argls reads up to {FORMAT}")
    habits = [from_record(record, imported=True) for record in shared["habits"]]
    return list({habit.names: habit for habit in habits}.values())
