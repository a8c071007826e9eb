"""argls shows the structure of an argument: its claims, its evidence, and what they answer."""

from typing import TYPE_CHECKING

from argls.argument.advice import Check, CheckCode, CheckState
from argls.argument.analysis import Analysis, Finding, FindingCode, Marker, Quiet, Relation, Span
from argls.argument.elements import Element, RelationType
from argls.errors import ArglsError
from argls.settings import Settings

if TYPE_CHECKING:
    from argls.analyzer import Analyzer

__version__ = "0.1.0"
__all__ = [
    "Analysis",
    "Analyzer",
    "ArglsError",
    "Check",
    "CheckCode",
    "CheckState",
    "Element",
    "Finding",
    "FindingCode",
    "Marker",
    "Quiet",
    "Relation",
    "RelationType",
    "Settings",
    "Span",
]


def __getattr__(name: str) -> object:
    """Imports the analyzer on first use, so that `argls --help` does not wait for onnxruntime."""
    if name != "Analyzer":
        raise AttributeError(f"module 'argls' has no attribute {name!r}")
    from argls.analyzer import Analyzer

    return Analyzer
