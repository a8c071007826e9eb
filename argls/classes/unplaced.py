"""What a teacher said that has no place in a class as it is now."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from argls.annotations.placing import Anchored
from argls.annotations.register import Member
from argls.argument.analysis import Unplaced
from argls.classes.enrolment import Class
from argls.learning.profile import Profile
from argls.prose import Prose
from argls.reports.unplaced import unplaced_phrase


def of_absent(members: Sequence[Member], profile: str | None) -> Iterator[tuple[str, Unplaced]]:
    """What was said about submissions that have no file now, each with its student's name."""
    if not (members and profile):
        return
    store = Profile(profile).store
    for member in members:
        for annotation in Anchored(Prose(()), store.corrections_in(member.submission)).unplaced:
            yield member.name, replace(annotation, cause="its file is no longer in the class")


def absence_notes(entered: Class, profile: str | None) -> Iterator[str]:
    for student, annotation in of_absent(entered.absent, profile):
        yield f"{student}: {unplaced_phrase([annotation])}"
    yield from displacement_notes(entered, profile)


def displacement_notes(entered: Class, profile: str | None) -> Iterator[str]:
    if any(of_absent(entered.displaced, profile)):
        yield (
            "these are other essays than in your earlier download, so they are a new assignment; "
            "argls corrections list shows what you said about the earlier ones"
        )
