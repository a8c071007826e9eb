"""Words for what a profile has learned, the same in a terminal and in an editor."""

from argls.argument.elements import Element
from argls.learning.habits import NAMES, Habit
from argls.settings import Settings
from argls.tagger.labels import Label


def change_of(habit: Habit, settings: Settings) -> str:
    return f"{_name(habit.said, settings)} \u2192 {_name(habit.target, settings)}"


def origin_of(habit: Habit, lineage: str) -> str:
    if not habit.imported:
        return f"from about {habit.corrections} of your corrections"
    return "imported" if habit.acts_on(lineage) else "imported, but too rare to act on this model"


def retirement_of(profile: str) -> str:
    return (
        f"the adapted model of the profile {profile} was made for another version of argls, and is "
        "not in use; your corrections, habits and markers still are"
    )


def retirement_advice(profile: str) -> str:
    command = "argls adapt" if profile == "default" else f"argls adapt --profile {profile}"
    return f"{retirement_of(profile)}; {command} adapts again, and with --rollback removes it"


def _name(label: Label, settings: Settings) -> str:
    if label is Label.OTHER:
        return "no label"
    if label is Label.EVIDENCE:
        return settings.names.get(Element.DATA, "evidence")
    return settings.names.get(NAMES[label], NAMES[label].replace("_", " "))
