"""Reads a TOML file of choices, such as a recipe, into a dataclass. An unknown key is refused."""

import tomllib
from pathlib import Path
from typing import TypeVar

import cattrs

from argls.errors import InputError

Kind = TypeVar("Kind")


def read_toml(path: Path, kind: type[Kind]) -> Kind:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return cattrs.Converter(forbid_extra_keys=True).structure(table, kind)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except cattrs.BaseValidationError as error:
        raise InputError(f"{path}: {'; '.join(cattrs.transform_error(error))}") from error
    except ValueError as error:
        raise InputError(f"{path}: {error}") from error
