"""argls shows the structure of an argument: its claims, its evidence, and what they answer."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from argls.analyzer import Analyzer
    from argls.argument.advice import Check, CheckCode, CheckState
    from argls.argument.analysis import (
        Analysis,
        Finding,
        FindingCode,
        Marker,
        Quiet,
        Relation,
        Span,
    )
    from argls.argument.elements import Element, RelationType
    from argls.errors import ArglsError
    from argls.settings import Settings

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

_HOMES = (
    "errors",
    "argument.elements",
    "argument.advice",
    "argument.analysis",
    "settings",
    "analyzer",
)


def __getattr__(name: str) -> object:
    """Imports on first use, so that `argls --help` does not wait for onnxruntime."""
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"argls.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module 'argls' has no attribute {name!r}")
