"""Tells of each annotation that loses its words while its document is open, once."""

from argls.annotations.phrases import staleness_of
from argls.argument.analysis import Quiet, Unplaced
from argls.server.session import Session
from argls.server.snapshot import Snapshot


def register(session: Session) -> None:
    known: dict[tuple[str, str | None], set[Unplaced]] = {}

    def analysed(snapshot: Snapshot) -> None:
        analysis = snapshot.analysis
        if snapshot.failure or analysis.quiet is Quiet.SWITCHED_OFF:
            return
        # What is unplaced from the start has its lens, and is no news at each opening.
        told = known.setdefault((snapshot.uri, snapshot.settings.profile), set(analysis.unplaced))
        if new := [item for item in analysis.unplaced if item not in told and not item.earlier]:
            told.update(new)
            more = f". The same goes for {len(new) - 1} more" if len(new) > 1 else ""
            session.show(staleness_of(new[0]) + more)

    session.on_analysed.append(analysed)
