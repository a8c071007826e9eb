"""The optional parts of an install."""

import re
import sys
from importlib.util import find_spec
from typing import Literal

from argls.errors import MissingExtraError

Extra = Literal["train", "generator", "gpu"]


def lacking(extra: Extra) -> list[str]:
    """The requirements of an extra that are not installed."""
    from importlib.metadata import requires

    requirements = (line.partition(";") for line in requires("argls") or ())
    wanted = [package.strip() for package, _, marker in requirements if extra in marker]
    return [package for package in wanted if not find_spec(re.split(r"\W", package)[0])]


def require_extra(extra: Extra) -> None:
    """Names the packages themselves, because the name argls is not ours on PyPI."""
    if missing := " ".join(f'"{package}"' for package in lacking(extra)):
        name = "training" if extra == "train" else extra
        command = f'"{sys.executable}" -m pip install {missing}'
        error = MissingExtraError(f"this needs the {name} extra; install it with: {command}")
        error.extra = extra
        raise error
