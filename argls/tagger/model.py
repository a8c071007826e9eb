"""A model folder: the tagger's graphs, the scorers fitted to their output, and any side model."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import cattrs
import numpy as np

from argls.errors import MALFORMED, InputError, ModelError
from argls.folders import shipped_model
from argls.tagger.confidence import Confidence
from argls.tagger.decoding import SpanScorer
from argls.tagger.fusion import Fusion
from argls.tagger.genre import GenreScorer
from argls.tagger.graphs import DOCUMENT, Graphs
from argls.tagger.sides.graphs import WEIGHTS, SideGraphs
from argls.toml_file import read_toml

FORMAT = 1
SIDES_FORMAT = 1
"""It changes with how a side model is fed, which its graphs cannot check."""
SCORERS, SIDES, FUSION, CONFIDENCE = "scorers.json", "sides", "fusion.toml", "confidence.json"
_FORMAT_FILE = "format.json"
_SUFFIXES = (".onnx", ".npy", ".npz", WEIGHTS, ".json", ".tsv")

SHIPPED = shipped_model("tagger")


@dataclass(frozen=True)
class Scorers:
    spans: SpanScorer
    genre: GenreScorer | None
    lineage: str = ""
    """Set when the scorers are fitted again to the same weights."""

    def write(self, folder: Path) -> None:
        record = {"format": FORMAT, **asdict(self)}
        text = json.dumps(record, default=lambda array: array.astype(float).round(5).tolist())
        (folder / SCORERS).write_text(text + "\n", encoding="utf-8")

    @staticmethod
    def read(folder: Path) -> "Scorers":
        try:
            record = json.loads((folder / SCORERS).read_bytes())
            _check_format(record, FORMAT)
            spans = {field.name: record["spans"][field.name] for field in fields(SpanScorer)}
            return Scorers(
                SpanScorer(**_with_arrays(spans)),
                record["genre"] and GenreScorer(**_with_arrays(record["genre"])),
                record.get("lineage", ""),
            )
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ModelError(f"the model in {folder} cannot be loaded: {error}") from error


@dataclass(frozen=True)
class SideModel:
    graphs: SideGraphs
    fusion: Fusion
    confidence: Confidence

    @staticmethod
    def load(folder: Path, threads: int) -> "SideModel":
        try:
            _check_format(json.loads((folder / _FORMAT_FILE).read_bytes()), SIDES_FORMAT)
            fusion = read_toml(folder / FUSION, Fusion)
            confidence = cattrs.structure(
                json.loads((folder / CONFIDENCE).read_bytes()), Confidence
            )
        except (OSError, InputError, cattrs.BaseValidationError, *MALFORMED) as error:
            raise ModelError(f"the model in {folder} cannot be loaded: {error}") from error
        return SideModel(SideGraphs(folder, threads), fusion, confidence)

    def for_adapted(self) -> "SideModel":
        """That the side model differs from a teacher's labels must put no doubt on them."""
        return SideModel(self.graphs, self.fusion.for_adapted(), Confidence())


def write_defaults(folder: Path) -> None:
    """What a side model needs beside its graphs, before anything is fitted to them."""
    record = json.dumps({"format": SIDES_FORMAT})
    (folder / _FORMAT_FILE).write_text(record + "\n", encoding="utf-8")
    (folder / FUSION).touch()
    write_confidence(Confidence(), folder)


def write_confidence(confidence: Confidence, folder: Path) -> None:
    (folder / CONFIDENCE).write_text(json.dumps(asdict(confidence)) + "\n", encoding="utf-8")


@dataclass(frozen=True, eq=False)
class Model:
    graphs: Graphs
    scorers: Scorers
    folder: Path
    sides: SideModel | None
    identity: str
    """A hash of every file that a label depends on."""
    base: "Model | None" = None
    """The model that it was adapted from."""

    @cached_property
    def lineage(self) -> str:
        """Names the tagger's weights alone, on which habits and adapted models are built."""
        return self.scorers.lineage or self.lineage_of(self.folder)

    @staticmethod
    def read_lineage(folder: Path = SHIPPED) -> str:
        """The same, without loading the graphs."""
        return Scorers.read(folder).lineage or Model.lineage_of(folder)

    @staticmethod
    def lineage_of(folder: Path) -> str:
        """Any training moves the document stage, so that stands for all the weights."""
        files = (folder / DOCUMENT).read_bytes() + (folder / SCORERS).read_bytes()
        return hashlib.sha256(files).hexdigest()

    @staticmethod
    def load(folder: Path = SHIPPED, threads: int = 1) -> "Model":
        scorers = Scorers.read(folder)
        sides = SideModel.load(folder / SIDES, threads) if (folder / SIDES).is_dir() else None
        return Model(Graphs(folder, threads), scorers, folder, sides, _digest(folder))

    def adapted(self, folder: Path) -> "Model":
        sides = self.sides and self.sides.for_adapted()
        scorers = replace(self.scorers, lineage="")
        graphs = Graphs(folder, self.graphs.threads)
        return Model(graphs, scorers, folder, sides, _digest(folder, self.identity), self)


def _check_format(record: Mapping[str, Any], ours: int) -> None:
    if record["format"] != ours:
        raise ValueError(f"it has format {record['format']}, and this argls reads {ours}")


def _digest(folder: Path, base: str = "") -> str:
    digest = hashlib.sha256(base.encode())
    for path in sorted(folder.rglob("*")):
        if path.suffix in _SUFFIXES or path.name == FUSION:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _with_arrays(record: Mapping[str, Any]) -> dict[str, Any]:
    return {k: np.array(v, np.float32) if isinstance(v, list) else v for k, v in record.items()}
