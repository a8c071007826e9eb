"""Reads texts that are known to be arguments, or known not to be."""

import json
from dataclasses import dataclass
from pathlib import Path

from argls.errors import InputError


@dataclass(frozen=True, slots=True)
class GenreText:
    kind: str
    text: str
    argument: bool


def read_genres(folder: Path) -> list[GenreText]:
    """Lines of `{"kind", "text"}`, from `arguments*.jsonl` and `others*.jsonl` in the folder."""
    texts = []
    for pattern, argument in (("arguments*.jsonl", True), ("others*.jsonl", False)):
        for path in sorted(folder.glob(pattern)):
            try:
                rows = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
                texts += [GenreText(row["kind"], row["text"], argument) for row in rows]
            except (OSError, ValueError, KeyError, TypeError) as error:
                raise InputError(
                    f'{path}: each line must be {{"kind", "text"}}: {error}'
                ) from error
    if not texts:
        raise InputError(f"{folder}: holds no arguments*.jsonl or others*.jsonl")
    return texts
