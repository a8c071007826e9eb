"""What a tagger says of a text, as plain values. Offsets count code points."""

from dataclasses import dataclass

from argls.argument.analysis import Clause, Marker, Quiet, Span


@dataclass(frozen=True)
class Tagging:
    spans: tuple[Span, ...] = ()
    markers: tuple[Marker, ...] = ()
    clauses: tuple[Clause, ...] = ()
    has_thesis: float = 1.0
    """The chance that the text states a position at all."""
    explains: float = 0.0
    """The chance that it answers a question that has no other side."""
    quiet: Quiet | None = None
    warning: str | None = None
