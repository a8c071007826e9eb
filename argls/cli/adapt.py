"""`argls adapt`"""

from collections.abc import Callable
from typing import Annotated

import typer

from argls.cli.console import progress_bar
from argls.cli.options import DeviceOption, ProfileName, open_profile
from argls.devices import Device
from argls.errors import InputError
from argls.extras import require_extra

EPOCHS = 10


def adapt(
    profile: ProfileName = "default",
    rollback: Annotated[
        bool, typer.Option("--rollback", help="Go back to the model before.")
    ] = False,
    device: DeviceOption = Device.AUTO,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the corrected essays.")] = EPOCHS,
) -> None:
    """Fine-tune the model on your corrections. It goes live only if it does better."""
    if rollback:
        print(roll_back(profile))
        return
    with progress_bar() as bar:
        task = bar.add_task("Adapting", total=100)
        outcome = run_adapting(
            profile, epochs, device, lambda share: bar.update(task, completed=round(100 * share))
        )
    print(outcome["message"])


def roll_back(profile: str) -> str:
    opened = open_profile(profile)
    if not opened.adapted.roll_back():
        raise InputError(f"the profile {profile} has no adapted model")
    opened.store.touch()
    return f"The profile {profile} is back on the model before."


def run_adapting(
    profile: str, epochs: int, device: Device, tell: Callable[[float], None]
) -> dict[str, object]:
    from argls.learning.dataset import corrected_essays

    opened = open_profile(profile)
    essays = corrected_essays(opened)
    require_extra("train")
    from argls.training.adapting.adapt import adapt_profile

    outcome = adapt_profile(opened, essays, epochs, device.resolved(), tell)
    return {"message": outcome.message, "live": outcome.live}
