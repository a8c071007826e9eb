"""Adapting a profile's model, and taking that back, for the command line and the server alike."""

from dataclasses import dataclass

from argls.devices import Device, Task
from argls.errors import InputError
from argls.extras import require_extra
from argls.workspace.jobs import OnNote, OnProgress

EPOCHS = 10


@dataclass(frozen=True)
class Outcome:
    message: str
    live: bool = False
    """A new model has gone live."""


def adapt(name: str, epochs: int, device: Device, _: OnNote, on_progress: OnProgress) -> Outcome:
    from argls.learning.dataset import corrected_essays
    from argls.learning.profile import Profile

    profile = Profile(name)
    essays = corrected_essays(profile)
    require_extra("train")
    from argls.training.adapting.adapt import adapt_profile

    outcome = adapt_profile(profile, essays, epochs, device.resolved(Task.ADAPTING), on_progress)
    return Outcome(outcome.message, outcome.live)


def roll_back(name: str, *_: object) -> Outcome:
    from argls.learning.profile import Profile
    from argls.tagger.model import Model

    profile, lineage = Profile(name), Model.read_lineage()
    if retired := profile.adapted.retired(lineage):
        message = f"The profile {name} no longer keeps its model for another version of argls."
    else:
        message = f"The profile {name} is back on the model before."
    if not profile.adapted.roll_back(len(retired) or 1):
        raise InputError(f"the profile {name} has no adapted model")
    profile.store.touch()
    return Outcome(message)
