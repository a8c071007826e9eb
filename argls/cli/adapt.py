"""`argls adapt`"""

import json
from typing import Annotated

import typer

from argls.cli.console import progress_bar, require_training_extra
from argls.cli.options import ProfileName, open_profile
from argls.cli.train import Device
from argls.errors import InputError

EPOCHS = 10


def adapt(
    profile: ProfileName = "default",
    rollback: Annotated[
        bool, typer.Option("--rollback", help="Go back to the model before.")
    ] = False,
    device: Annotated[Device, typer.Option()] = Device.CPU,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the corrected essays.")] = EPOCHS,
    for_editor: Annotated[bool, typer.Option("--for-editor", hidden=True)] = False,
) -> None:
    """Fine-tune the model on your corrections. It goes live only if it does better."""
    opened = open_profile(profile)
    if rollback:
        if not opened.adapted.roll_back():
            raise InputError(f"the profile {profile} has no adapted model")
        opened.store.touch()
        message = f"The profile {profile} is back on the model before."
        print(json.dumps({"message": message}) if for_editor else message)
        return
    from argls.adaptation.material import corrected_essays

    essays = corrected_essays(opened)
    require_training_extra()
    if for_editor:
        _end_with_editor()
    from argls.training.adapting.adapt import adapt_profile

    with progress_bar() as bar:
        task = bar.add_task("Adapting", total=100)

        def tell(share: float) -> None:
            bar.update(task, completed=round(100 * share))
            if for_editor:
                print(json.dumps({"progress": share}), flush=True)

        outcome = adapt_profile(opened, essays, epochs, device, tell)
    print(
        json.dumps({"message": outcome.message, "live": outcome.live})
        if for_editor
        else outcome.message
    )


def _end_with_editor() -> None:
    """The server holds our stdin, which closes however the server ends."""
    import os
    import threading

    def watch() -> None:
        os.read(0, 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
