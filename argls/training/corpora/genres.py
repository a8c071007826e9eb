"""Reads texts that are known to be arguments, or known not to be."""

from dataclasses import dataclass
from pathlib import Path

from argls.errors import InputError
from argls.training.corpora.json_lines import json_lines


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
                texts += [GenreText(r["kind"], r["text"], argument) for _, r in json_lines(path)]
            except (OSError, ValueError, KeyError, TypeError) as error:
                raise InputError(
                    f'{path}: each line must be {{"kind", "text"}}: {error}'
                ) from error
    if not texts:
        raise InputError(f"{folder}: holds no arguments*.jsonl or others*.jsonl")
    return texts
