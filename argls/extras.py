"""The optional parts of an install."""

import re
import sys
from importlib.util import find_spec
from typing import Literal

from argls.errors import ArglsError


def require_extra(extra: Literal["train", "generator", "gpu"]) -> None:
    """Names the packages themselves, because the name argls is not ours on PyPI."""
    from importlib.metadata import requires

    requirements = (line.partition(";") for line in requires("argls") or ())
    wanted = [package.strip() for package, _, marker in requirements if extra in marker]
    if missing := [f'"{p}"' for p in wanted if not find_spec(re.split(r"\W", p)[0])]:
        command = f'"{sys.executable}" -m pip install {" ".join(missing)}'
        name = "training" if extra == "train" else extra
        raise ArglsError(f"this needs the {name} extra; install it with: {command}")
