"""Where argls keeps things on this machine."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    home = os.environ.get("ARGLS_HOME")
    return Path(home) / "cache" if home else platformdirs.user_cache_path("argls", appauthor=False)


def data_folder() -> Path:
    home = os.environ.get("ARGLS_HOME")
    return Path(home) / "data" if home else platformdirs.user_data_path("argls", appauthor=False)


def shipped_model(name: str) -> Path:
    """A wheel holds the models inside the package, and a checkout holds them beside it."""
    package = Path(__file__).parent
    return (package if (package / "models").is_dir() else package.parent) / "models" / name
