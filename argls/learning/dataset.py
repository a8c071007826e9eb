"""The corrected essays that `argls adapt` learns from."""

from collections.abc import Sequence
from dataclasses import dataclass

from argls.annotations.placing import Anchored, GoldSpan
from argls.annotations.store import Stored
from argls.errors import InputError
from argls.learning.profile import Profile
from argls.prose import Prose

_FEWEST_DOCUMENTS, _MOST_DOCUMENTS = 5, 60
_LONGEST_DOCUMENT = 3000


@dataclass(frozen=True)
class Corrected:
    stored: Stored
    prose: Prose
    gold: Sequence[GoldSpan]


def corrected_essays(profile: Profile) -> list[Corrected]:
    documents: list[Corrected] = []
    for stored in profile.store.texts():
        prose, made = stored.prose, stored.corrections
        if prose.word_count <= _LONGEST_DOCUMENT and (gold := Anchored(prose, made).gold):
            documents = [*documents[1 - _MOST_DOCUMENTS :], Corrected(stored, prose, gold)]
    if (count := len({corrected.stored.document for corrected in documents})) < _FEWEST_DOCUMENTS:
        raise InputError(
            f"adapting needs corrected labels in {_FEWEST_DOCUMENTS} essays, and the profile "
            f"{profile.name} has them in {count}"
        )
    return documents
