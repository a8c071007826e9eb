"""`argls profile`"""

from pathlib import Path

import typer

from argls.cli.console import complain, write_new
from argls.cli.options import NewFile, ProfileName, open_profile

app = typer.Typer(help="List profiles, and share what one has learned.")


@app.command("list")
def list_profiles() -> None:
    """List the profiles, with what each has learned."""
    from argls.learning.profile import Profile
    from argls.tagger.model import Model

    base = Model.load()
    for profile in Profile.all():
        histories, model = profile.store.histories(), profile.model_from(base)
        count = sum(count for count, _ in histories.values())
        markers = len(profile.store.markers())
        essays = len({d for text, d in profile.store.text_ids().items() if text in histories})
        print(f"{profile.name}: {count} corrections in {essays} essays, {markers} markers")
        for said, habit in profile.habits(model).items():
            targets = " or ".join(target.name for target in habit.targets)
            print(f"  habit: {said.name} -> {targets}".lower().replace("_", " "))
        if model is not base:
            print("  uses an adapted model")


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
    from argls.tagger.model import Model

    markers, habits = import_profile(open_profile(profile), file, Model.load())
    print(f"{markers} markers and {habits or 0} habits in the profile {profile}")
    if habits is None:
        complain("its habits belong to another version of the model; ask for a new export")
