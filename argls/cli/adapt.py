"""`argls adapt`"""

from typing import Annotated

import typer

from argls.cli.console import complain, progress_bar
from argls.cli.options import DeviceOption, ProfileName
from argls.devices import Device
from argls.workspace import adapting


def adapt(
    profile: ProfileName = "default",
    rollback: Annotated[
        bool, typer.Option("--rollback", help="Go back to the model before.")
    ] = False,
    device: DeviceOption = Device.AUTO,
    epochs: Annotated[
        int, typer.Option(min=1, help="Passes over the corrected essays.")
    ] = adapting.EPOCHS,
) -> None:
    """Fine-tune the model on your corrections. It goes live only if it does better."""
    if rollback:
        print(adapting.roll_back(profile).message)
        return
    with progress_bar() as bar:
        task = bar.add_task("Adapting", total=1)
        outcome = adapting.adapt(
            profile, epochs, device, complain, lambda share: bar.update(task, completed=share)
        )
    print(outcome.message)
