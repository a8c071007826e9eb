"""`argls profile`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from argls.cli.console import complain, write_new
from argls.cli.options import NewFile, ProfileName, open_profile

if TYPE_CHECKING:
    from argls.tagger.labels import Label

app = typer.Typer(help="List profiles, drop a habit, and share what one has learned.")
From = Annotated[str, typer.Argument(metavar="FROM", help="The label that the habit changes.")]
To = Annotated[str, typer.Argument(metavar="TO", help="What it makes of that label.")]


@app.command("list")
def list_profiles() -> None:
    """List the profiles, with what each has learned."""
    from argls.learning.phrases import origin_of, retirement_advice
    from argls.learning.profile import Profile
    from argls.tagger.model import Model

    base = Model.load()
    for profile in Profile.all():
        histories, model = profile.store.histories(), profile.model_from(base)
        count = sum(count for count, _ in histories.values())
        markers = len(profile.store.markers())
        essays = len({d for text, d in profile.store.text_ids().items() if text in histories})
        print(f"{profile.name}: {count} corrections in {essays} essays, {markers} markers")
        for habit in profile.habits(model):
            print(f"  habit: {_change(habit.names)} ({origin_of(habit, model.lineage)})")
        for names in profile.dropped_habits():
            print(f"  dropped habit: {_change(names)}")
        if model is not base:
            print("  uses an adapted model")
        elif profile.has_retired_model():
            print(f"  {retirement_advice(profile.name)}")


@app.command()
def drop(said: From, target: To, profile: ProfileName = "default") -> None:
    """Stop following a habit for good, as in `drop claim evidence`. Your corrections stay."""
    from argls.tagger.model import Model

    opened, labels = open_profile(profile).require(), _labels(said, target)
    habit = opened.drop_habit(*labels, opened.habits(opened.model_from(Model.load())))
    print(f"dropped the habit {_change(habit.names)}")


@app.command()
def restore(said: From, target: To, profile: ProfileName = "default") -> None:
    """Allow a habit that you dropped again."""
    open_profile(profile).require().restore_habit(*_labels(said, target))
    print(f"restored the habit {_change((said, target))}")


@app.command()
def export(out: NewFile = None, profile: ProfileName = "default") -> None:
    """Write what was learned, with no student text in it."""
    from argls.learning.sharing import export_profile
    from argls.tagger.model import Model

    write_new(out, [export_profile(open_profile(profile).require(), Model.load())])


@app.command("import")
def import_shared(file: Path, profile: ProfileName = "default") -> None:
    """Take over a colleague's markers and habits. Your own corrections stay, and come first."""
    from argls.learning.sharing import import_profile

    opened = open_profile(profile)
    markers, habits = import_profile(opened, file)
    dropped = [habit.names for habit in habits if habit.names in opened.dropped_habits()]
    print(f"{markers} markers and {len(habits) - len(dropped)} habits in the profile {profile}")
    for names in dropped:
        complain(f"you have dropped the habit {_change(names)}; argls profile restore allows it")


def _labels(*names: str) -> "tuple[Label, Label]":
    from argls.learning.habits import label_named

    said, target = (label_named(name.replace(" ", "_")) for name in names)
    return said, target


def _change(names: tuple[str, str]) -> str:
    return " -> ".join(names).replace("_", " ")
