"""Keeps the encoders' output on disk between batch runs. A cache error is a miss."""

import hashlib
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from typing import Any

import diskcache
import numpy as np
from numpy.typing import NDArray

from argls.folders import cache_folder

Array = NDArray[Any]

_LARGEST = 500_000_000
_FAULTS = (sqlite3.Error, OSError, ValueError, TypeError, EOFError, diskcache.Timeout)


class _BytesOnly(diskcache.Disk):  # type: ignore[misc]
    """By default diskcache unpickles, or opens any file, as a row tells it to."""

    def fetch(self, mode: int, filename: str | None, value: Any, read: bool) -> bytes:
        if mode != diskcache.core.MODE_RAW:
            raise ValueError("not plain bytes")
        return bytes(value)

    def remove(self, file_path: str) -> None:
        """No row of ours has a file."""


class DiskCache:
    """Rows hold numbers under a hash, and no text."""

    def get(self, key: object, lengths: Sequence[int]) -> Sequence[Array] | None:
        """The arrays that were put under the key, if they are as long as they should be."""
        with suppress(*_FAULTS):
            if self._cache is not None and (data := self._cache.get(_hashed(key))):
                stream = BytesIO(data)
                arrays = [np.load(stream) for _ in lengths]
                if list(map(len, arrays)) == list(lengths):
                    return arrays
        return None

    def put(self, key: object, arrays: Iterable[Array]) -> None:
        stream = BytesIO()
        for array in arrays:
            np.save(stream, array)
        with suppress(*_FAULTS):
            if self._cache is not None:
                self._cache.set(_hashed(key), stream.getvalue())

    @cached_property
    def _cache(self) -> Any:
        with suppress(*_FAULTS):
            return _open()
        return None


def clear_disk_cache() -> None:
    """Its rows cannot be traced to their essays, so forgetting one clears them all."""
    for path in (cache_folder() / "features").glob("cache.db*"):
        path.unlink(missing_ok=True)


def _open() -> Any:
    folder = cache_folder() / "features"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Each row is read once in a run, so holding pages in memory would only make that grow.
    return diskcache.Cache(
        folder,
        timeout=5,
        disk=_BytesOnly,
        size_limit=_LARGEST,
        disk_min_file_size=1 << 30,
        sqlite_mmap_size=0,
        sqlite_cache_size=256,
    )


def _hashed(key: object) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()
