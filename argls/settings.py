"""Settings, from an editor or from an `argls.toml`. None can name a program, a model or a file."""

import os
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fnmatch import fnmatchcase
from pathlib import Path, PurePath
from typing import Any, TypeVar

from argls.argument.analysis import FindingCode, Span
from argls.argument.assignment import Assignment
from argls.argument.conventions import Convention
from argls.argument.elements import Element
from argls.devices import Device
from argls.errors import InputError, Warn
from argls.prose.files import read_text

FILE_NAME = "argls.toml"

# Each of these passes the test for a finding in docs/evaluation.md.
DEFAULT_FINDINGS = frozenset(FindingCode) - {
    FindingCode.MISSING_THESIS,
    FindingCode.UNSUPPORTED_REBUTTAL,
}

_PROJECT_FILES = (
    "readme",
    "changelog",
    "license",
    "licence",
    "license-mit",
    "license-apache",
    "copying",
)
# A project's files are text. License.docx is an essay.
DEFAULT_EXCLUDE = tuple(
    f"{name}{end}"
    for name in _PROJECT_FILES
    for end in ("", ".md", ".*.md", ".markdown", ".txt", ".rst")
)

_USERS_OWN = ("profile", "learning", "device", "scheme")

Choice = TypeVar("Choice", bound=StrEnum)


class Timing(StrEnum):
    PAUSE = "pause"
    SAVE = "save"


class DeepScheme(StrEnum):
    NONE = "none"
    ABSTRCT = "abstrct"
    CDCP = "cdcp"
    MICROTEXTS = "microtexts"


@dataclass(frozen=True)
class Settings:
    threshold: float = 0.7
    elements: frozenset[Element] = frozenset(Element)
    findings: frozenset[FindingCode] = DEFAULT_FINDINGS
    timing: Timing = Timing.PAUSE
    convention: Convention = Convention.PERSUADE
    names: Mapping[str, str] = field(default_factory=dict)
    lenses: bool = True
    hints: bool = True
    profile: str | None = "default"
    """Whose corrections apply. With None, nobody's."""
    learning: bool = True
    device: Device = Device.AUTO
    scheme: DeepScheme = DeepScheme.NONE
    """The scheme in which a document is parsed in depth whenever it is saved."""
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = DEFAULT_EXCLUDE
    assignment: Assignment = field(default_factory=Assignment)

    def name_of(self, element: Element, thesis: bool = False) -> str:
        if thesis:
            return self.names.get("thesis", "thesis")
        return self.names.get(element, element.label)

    def shows(self, span: Span[str]) -> bool:
        return span.element in self.elements or not isinstance(span.element, Element)

    def is_uncertain(self, span: Span[str]) -> bool:
        """The generator's confidences are not calibrated, so the threshold says nothing of them."""
        return isinstance(span.element, Element) and span.confidence < self.threshold

    def includes(self, path: PurePath) -> bool:
        return _matches(path, self.include)

    def excludes(self, path: PurePath) -> bool:
        return _matches(path, self.exclude)

    def updated(self, values: object, warn: Warn) -> "Settings":
        """With these values laid over. A null is ignored, and so, with a warning, is a fault."""
        if values is None:
            return self
        if not isinstance(values, dict):
            warn("the settings under argls must be a table of names and values")
            return self
        settings = self
        for key, value in values.items():
            if key not in _READERS:
                warn(f"argls.{str(key)[:40]} is not a setting")
            elif value is not None:
                try:
                    settings = replace(settings, **{key: _READERS[key](value, getattr(self, key))})
                except ValueError as error:
                    warn(f"argls.{key} {error}, so it is ignored")
                    if key == "profile":
                        # Corrections meant for one class must not end up in another's profile.
                        settings = replace(settings, profile=None)
        return settings


def nearest_settings_file(folder: Path) -> Path | None:
    files = (parent / FILE_NAME for parent in (folder, *folder.parents))
    return next(filter(os.path.isfile, files), None)


def folder_settings(folder: Path, warn: Warn) -> Settings:
    """The defaults, with the nearest `argls.toml` in or above the folder laid over them."""
    if not (path := nearest_settings_file(folder)):
        return Settings()
    try:
        table = tomllib.loads(read_text(path))
    except (InputError, ValueError, RecursionError) as error:
        warn(f"{path} is ignored: {error}")
        return Settings()
    beside = {"assignment": table["assignment"]} if "assignment" in table else {}
    table = table.get("argls", table)
    if isinstance(table, dict):
        table |= beside
    # The file may have come with a student's essay.
    for key in _USERS_OWN:
        if isinstance(table, dict) and table.pop(key, None) is not None:
            warn(f"{path}: argls.{key} can be set only in the editor or on the command line")
    return Settings().updated(table, lambda fault: warn(f"{path}: {fault}"))


def layered_settings(folder: Path | None, tables: Iterable[object], warn: Warn) -> Settings:
    """The defaults, then the folder's `argls.toml`, then each table that an editor has sent."""
    settings = folder_settings(folder, warn) if folder else Settings()
    for table in tables:
        settings = settings.updated(table, warn)
    return settings


def profile_name(value: object) -> str:
    """It names a folder, so it is the same name in any case, and can lead nowhere else."""
    if not isinstance(value, str) or not re.fullmatch(r"\w([\w .-]{0,38}\w)?", value):
        raise ValueError("must be 1 to 40 letters, digits, spaces, dots and hyphens")
    return value.lower()


def _matches(path: PurePath, patterns: Iterable[str]) -> bool:
    """A pattern with a slash matches the end of the path, and one without matches the name."""
    name, whole = path.name.lower(), "/" + PurePath(os.path.abspath(path)).as_posix().lower()
    return any(
        fnmatchcase(whole, _for_whole_path(pattern))
        if "/" in pattern
        else fnmatchcase(name, pattern)
        for pattern in map(str.lower, patterns)
    )


def _for_whole_path(pattern: str) -> str:
    ending = re.sub(r"\*\*/|^\.?/", "", pattern)
    return f"*/{ending}*" if pattern.endswith("/") else f"*/{ending}"


def _threshold(value: object, _: object) -> float:
    if not isinstance(value, int | float) or not 0.5 <= value <= 0.9:
        raise ValueError("must be a number from 0.5 to 0.9")
    return value


def _flag(value: object, _: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false")
    return value


def _one_of(kind: type[Choice], value: object) -> Choice:
    if value not in list(kind):
        raise ValueError(f"takes only {', '.join(kind)}")
    return kind(str(value))


def _some_of(kind: type[Choice], value: object, current: frozenset[Choice]) -> frozenset[Choice]:
    """A list names all that are on. A table switches some, and leaves the others."""
    if isinstance(value, list):
        return frozenset(_one_of(kind, name) for name in value)
    if not isinstance(value, dict) or not all(isinstance(on, bool) for on in value.values()):
        raise ValueError("must be a list of names, or a table of true and false")
    switched = {_one_of(kind, name): on for name, on in value.items()}
    return frozenset(choice for choice in kind if switched.get(choice, choice in current))


def _names(value: object, current: Mapping[str, str]) -> dict[str, str]:
    # Lua cannot tell an empty table from an empty list.
    table = {} if value == [] else value
    if not isinstance(table, dict) or not set(table) <= {*Element, "thesis"}:
        raise ValueError(f"must be a table with keys among thesis, {', '.join(Element)}")
    for name in table.values():
        if not (isinstance(name, str) and name.strip() and name.isprintable() and len(name) <= 30):
            raise ValueError("must give names of 1 to 30 characters on one line")
    return {**current, **table}


def _patterns(value: object, _: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(pattern, str) for pattern in value):
        raise ValueError('must be a list of patterns, such as ["notes/*.md"]')
    return tuple(value)


_READERS: dict[str, Callable[[object, Any], Any]] = {
    "threshold": _threshold,
    "elements": lambda value, current: _some_of(Element, value, current),
    "findings": lambda value, current: _some_of(FindingCode, value, current),
    "timing": lambda value, _: _one_of(Timing, value),
    "convention": lambda value, _: _one_of(Convention, value),
    "names": _names,
    "lenses": _flag,
    "hints": _flag,
    "profile": lambda value, _: profile_name(value),
    "learning": _flag,
    "device": lambda value, _: _one_of(Device, value),
    "scheme": lambda value, _: _one_of(DeepScheme, value),
    "include": _patterns,
    "exclude": _patterns,
    "assignment": lambda value, current: current.updated(value),
}
