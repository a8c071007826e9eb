"""Texts whose sentences are labelled with their element and side, as in corpora/sides."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from argls.errors import InputError
from argls.training.corpora.sources import READERS, read_lines


class CodedSpan(NamedTuple):
    start: int
    end: int
    code: str
    """One of LTCDKQRSZO, with a * after it if the span restates the position."""


@dataclass(frozen=True)
class CodedText:
    id: str
    text: str
    spans: tuple[CodedSpan, ...]
    kind: str = "argues"
    source: str = ""
    split: str = "train"
    topic: str = ""
    position: str = ""
    """The writer's position in other words, and then its opposite."""
    opposite: str = ""
    camp: int = 0
    """1 or -1: texts on one topic agree if their camps are equal. 0 is unknown."""
    reversed_ending: str = ""
    """If the body reads as well under the opposite thesis, the conclusion that goes with that."""

    def span_over(self, start: int, end: int) -> CodedSpan | None:
        """The span that covers most of these offsets, if any reaches into them."""
        cover = Counter({s: min(end, s.end) - max(start, s.start) for s in self.spans})
        return next((span for span, shared in cover.most_common(1) if shared > 0), None)


def read_coded(folder: Path, sources: Mapping[str, Path]) -> list[CodedText]:
    """The labels in `folder`, each with its text. A source with no path is left out."""
    if unknown := sources.keys() - READERS.keys():
        raise InputError(f"{min(unknown)} is no source; there are {', '.join(READERS)}")
    texts = {name: dict(READERS[name](path)) for name, path in sources.items()}
    own = sorted((folder.parent / "essays").glob("*.jsonl"))
    texts["essays"] = texts["written"] = {
        name: text for path in own for name, text in read_lines(path)
    }
    return [
        coded
        for source, known in texts.items()
        for coded in _joined(folder / f"{source}.jsonl", known)
    ]


def _joined(path: Path, texts: Mapping[str, str]) -> Iterator[CodedText]:
    for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        text = texts.get(record["id"], "")
        if record.pop("crc32") != zlib.crc32(text.encode()):
            raise InputError(f"{path.stem} lacks the text {record['id']} as it was labelled")
        yield CodedText(**record | {"text": text, "source": path.stem, "spans": _spans(record)})


def _spans(record: Mapping[str, Sequence[tuple[int, int, str]]]) -> tuple[CodedSpan, ...]:
    return tuple(CodedSpan(*span) for span in record["spans"])
