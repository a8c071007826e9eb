"""Words for annotations that have no place, the same in a terminal and in an editor."""

from collections.abc import Sequence
from dataclasses import asdict

from argls.argument.analysis import Unplaced
from argls.reports.phrases import one_line, shortened


def described(annotation: Unplaced) -> str:
    """Such as: comment "Why?" on "Cars are bad" (its words have changed)."""
    says = f' "{one_line(annotation.text)}"' if annotation.kind != "review" else ""
    words = f' on "{shortened(annotation.quote, 60)}"' if annotation.quote else ""
    return f"{annotation.kind}{says}{words} ({annotation.cause})"


def unplaced_phrase(annotations: Sequence[Unplaced]) -> str:
    return "not placed: " + "; ".join(map(described, annotations)) if annotations else ""


def unplaced_record(annotation: Unplaced) -> dict[str, object]:
    return asdict(annotation) | {"message": described(annotation)}
