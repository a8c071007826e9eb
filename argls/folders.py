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
