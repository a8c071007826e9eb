"""A model folder: the two graphs, and the small scorers that were fitted to their output."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from argls.errors import ModelError
from argls.folders import shipped_model
from argls.tagger.decoding import SpanScorer
from argls.tagger.genre import GenreScorer
from argls.tagger.graphs import DOCUMENT, Graphs

FORMAT = 1
SCORERS = "scorers.json"

SHIPPED = shipped_model("tagger")


@dataclass(frozen=True)
class Scorers:
    spans: SpanScorer
    genre: GenreScorer | None

    def write(self, folder: Path) -> None:
        fields = {"format": FORMAT, **asdict(self)}
        text = json.dumps(fields, default=lambda array: array.astype(float).round(5).tolist())
        (folder / SCORERS).write_text(text + "\n", encoding="utf-8")

    @staticmethod
    def read(folder: Path) -> "Scorers":
        try:
            fields = json.loads((folder / SCORERS).read_bytes())
            if fields["format"] != FORMAT:
                raise ValueError(f"it has format {fields['format']}, and this argls reads {FORMAT}")
            return Scorers(
                SpanScorer(**_with_arrays(fields["spans"])),
                fields["genre"] and GenreScorer(**_with_arrays(fields["genre"])),
            )
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ModelError(f"the model in {folder} cannot be loaded: {error}") from error


@dataclass(frozen=True, eq=False)
class Model:
    graphs: Graphs
    scorers: Scorers
    folder: Path

    @cached_property
    def identity(self) -> str:
        return self.identity_of(self.folder)

    @staticmethod
    def identity_of(folder: Path) -> str:
        """A hash that differs after any training, which always moves the document stage."""
        return hashlib.sha256(
            (folder / DOCUMENT).read_bytes() + (folder / SCORERS).read_bytes()
        ).hexdigest()

    @staticmethod
    def load(folder: Path = SHIPPED, threads: int = 1) -> "Model":
        scorers = Scorers.read(folder)
        return Model(Graphs(folder, threads), scorers, folder)


def _with_arrays(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {k: np.array(v, np.float32) if isinstance(v, list) else v for k, v in fields.items()}
