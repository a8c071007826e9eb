"""What a profile has learned, as one file for a colleague or a class.

It is JSON with numbers and marker phrases: no essay, no path, no name, and nothing that runs.
"""

import json
from pathlib import Path

from argls.annotations.actions import marker_correction
from argls.argument.elements import Element
from argls.errors import InputError
from argls.learning.profile import INHERITED, Profile
from argls.prose.files import read_text
from argls.tagger.habits import habits_from_record, habits_to_record
from argls.tagger.model import Model

FORMAT = 1
_MOST_MARKERS = 5000


def export_profile(profile: Profile, base: Model) -> str:
    """Habits are fitted over the shipped model, which is what the receiver has."""
    habits = habits_to_record(profile.habits_from(profile.examples.current(base), base))
    markers = {marker.phrase: marker.element for marker in profile.store.markers()}
    return json.dumps(
        {"format": FORMAT, "model": base.lineage, "markers": markers, "habits": habits}
    )


def import_profile(profile: Profile, path: Path, base: Model) -> tuple[int, int | None]:
    """The counts of markers and habits taken over; habits of another model count as None."""
    try:
        shared = json.loads(read_text(path))
        if shared["format"] != FORMAT:
            raise ValueError(f"it has format {shared['format']}, and this argls reads {FORMAT}")
        if len(shared["markers"]) > _MOST_MARKERS:
            raise ValueError(f"it has more than {_MOST_MARKERS} markers")
        markers = [marker_correction(p, Element(e)) for p, e in shared["markers"].items()]
        fits = shared["model"] == base.lineage
        habits = habits_from_record(shared["habits"]) if fits else {}
    except (InputError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path} is no argls profile: {error}") from error
    known = {marker.phrase for marker in profile.store.markers()}
    profile.store.add([(None, [marker for marker in markers if marker.input not in known])])
    merged = habits_to_record(profile.habits_from((), base) | habits)
    profile.store.set_fact(INHERITED, json.dumps({base.lineage: merged}))
    return len(markers), len(habits) if fits else None
