"""Reads essays with PERSUADE's labels: JSON lines, or the folder that Kaggle hands out."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import inf
from pathlib import Path

from argls.errors import InputError
from argls.prose import Prose, Syntax, read_prose
from argls.tagger.labels import CORPUS_NAMES, Label
from argls.training.corpora.json_lines import json_lines

_LABELS = {name: label for label, name in CORPUS_NAMES.items()}


@dataclass(frozen=True, slots=True, order=True)
class LabelledSpan:
    start: int
    end: int
    label: Label


@dataclass(frozen=True, slots=True)
class Essay:
    id: str
    text: str
    spans: tuple[LabelledSpan, ...]
    topic: str = ""
    suspect_offsets: bool = False
    syntax: Syntax = Syntax.PLAIN
    partial: bool = False
    """Words outside its spans are unknown, as in a teacher's corrections, and not OTHER."""

    def prose(self) -> Prose:
        return read_prose(self.text, self.syntax)


def read_essays(path: Path) -> list[Essay]:
    """The essays of a `.jsonl` or `.jsonl.gz` file, or of Kaggle's `train.csv` or its folder."""
    if path.is_dir():
        path = path / "train.csv"
    try:
        essays = list(_read_kaggle(path) if path.suffix == ".csv" else _read_json_lines(path))
    except OSError as error:
        raise InputError(f"{error.filename or path}: {error.strerror or error}") from error
    except KeyError as error:
        raise InputError(f"{path}: expected a field or column named {error}") from error
    except (ValueError, TypeError, EOFError) as error:
        raise InputError(f"{path}: {error}") from error
    if not essays:
        raise InputError(f"{path}: holds no essays")
    return essays


def read_whole_essays(path: Path) -> list[Essay]:
    """For work that takes every word outside a span to be no part of the argument."""
    essays = read_essays(path)
    if any(essay.partial for essay in essays):
        raise InputError(f"{path}: its essays are only partly labelled, and this needs whole ones")
    return essays


def _read_json_lines(path: Path) -> Iterator[Essay]:
    for number, row in json_lines(path):
        name = str(row.get("id", number)) if isinstance(row, dict) else str(number)
        spans = _spans(name, ((s["start"], s["end"], s["label"]) for s in row["spans"]))
        if not isinstance(row["text"], str):
            raise ValueError(f"essay {name} has no text")
        if any(span.end > len(row["text"]) + 2 for span in spans):
            raise ValueError(f"essay {name} has a span that ends after its text")
        topic = str(row.get("topic", ""))
        suspect, partial = bool(row.get("suspect_offsets")), bool(row.get("partial"))
        if not partial:
            spans = tuple(span for span in spans if span.label is not Label.OTHER)
        syntax = Syntax(row.get("syntax", "plain"))
        yield Essay(name, row["text"], spans, topic, suspect, syntax, partial)


def _read_kaggle(table: Path) -> Iterator[Essay]:
    rows: dict[str, list[tuple[float, float, str]]] = defaultdict(list)
    with table.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            start, end = float(row["discourse_start"]), float(row["discourse_end"])
            rows[row["id"]].append((start, end, row["discourse_type"]))
    for name, spans in rows.items():
        text = (table.with_suffix("") / f"{name}.txt").read_text(encoding="utf-8-sig")
        yield Essay(name, text, _spans(name, spans))


def _spans(essay: str, rows: Iterable[tuple[float, float, str]]) -> tuple[LabelledSpan, ...]:
    spans = []
    for start, end, label in rows:
        if label not in _LABELS:
            raise ValueError(f"essay {essay} has the label {label!r}; use {', '.join(_LABELS)}")
        if (
            not all(isinstance(at, int | float) for at in (start, end))
            or not 0 <= start <= end < inf
        ):
            raise ValueError(f"essay {essay} has a span from {start!r} to {end!r}")
        spans.append(LabelledSpan(int(start), int(end), _LABELS[label]))
    return tuple(sorted(spans))
