"""Texts whose sentences are labelled with their element and side, as in corpora/sides."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from argls.argument.elements import Element
from argls.argument.graph import Graph, Span
from argls.errors import InputError
from argls.prose import Syntax, read_prose
from argls.training.corpora.sources import READERS, read_lines
from argls.training.corpora.splits import AAEC_SPLITS
from argls.training.corpora.trees import read_trees

ELEMENTS = dict(zip("CDKQRSLZ", Element, strict=True)) | {"T": Element.CLAIM}
_CODES = dict(zip(Element, "CDKQRSLZ", strict=True))
_REVERSED = dict(zip("CDKQ", "KQCD", strict=True))


class CodedSpan(NamedTuple):
    start: int
    end: int
    code: str
    """One of LTCDKQRSZO. Then * restates the position, ~ states its opposite, and ! digresses."""

    @property
    def states_position(self) -> bool:
        return self.code == "T" or self.code.endswith("*")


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

    def reversed(self) -> "CodedText":
        """With the opposite thesis and conclusion. It must have a `reversed_ending`."""
        text, spans, done = "", [], 0
        for start, end, code in self.spans:
            own = self.text[start:end]
            words = {"T": self.opposite, "Z": self.reversed_ending}.get(code[0], own)
            text, done = text + self.text[done:start], end
            spans.append(CodedSpan(len(text), len(text + words), _REVERSED.get(code, code)))
            text += words
        position, opposite = self.opposite, self.position
        return replace(self, text=text, spans=tuple(spans), position=position, opposite=opposite)

    def span_over(self, start: int, end: int) -> CodedSpan | None:
        """The span that covers most of these offsets, if any reaches into them."""
        cover = Counter({s: min(end, s.end) - max(start, s.start) for s in self.spans})
        return next((span for span, shared in cover.most_common(1) if shared > 0), None)


def topic_weights(texts: Sequence[CodedText]) -> list[float]:
    """A hundred texts on one prompt count as much as ten on topics of their own."""
    sizes = Counter(text.topic for text in texts)
    return [sizes[text.topic] ** -0.5 for text in texts]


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


def read_sided(path: Path, sources: Mapping[str, Path], split: str) -> list[CodedText]:
    """One split of any corpus that has sides."""
    if not path.is_dir():
        texts = _read_with_elements(path)
    elif (path / AAEC_SPLITS).exists():
        texts = list(map(_coded_tree, read_trees(path, split)))
    else:
        texts = [text for text in read_coded(path, sources) if text.split == split]
    if not texts:
        raise InputError(f"{path}: has no {split} texts, or their --source is not named")
    return texts


def _read_with_elements(path: Path) -> list[CodedText]:
    """JSON lines with `text`, and `spans` as `argls analyze` gives them, with any `restates`."""

    def coded(span: Mapping[str, Any]) -> CodedSpan:
        code = "T" if span.get("thesis") else _CODES[Element(span["element"])]
        return CodedSpan(span["start"], span["end"], f"{code}*" if span.get("restates") else code)

    try:
        return [
            CodedText(r["id"], r["text"], tuple(map(coded, r["spans"])), r.get("kind", "argues"))
            for r in map(json.loads, path.read_bytes().splitlines())
        ]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f'{path}: each line must be {{"id", "text", "spans"}}: {error}') from error


def _coded_tree(tree: Graph) -> CodedText:
    """Only the paragraphs between the first and the last have sides."""
    title = tree.text.find("\n\n")
    paragraphs = [p for p in read_prose(tree.text, Syntax.PLAIN).paragraphs if p.start > title]

    def code(unit: Span) -> str:
        if not tree.link_from(unit):
            return "T"
        if unit.start < paragraphs[0].end:
            return "L"
        return "Z" if unit.start >= paragraphs[-1].start else _CODES[unit.element]

    spans = (CodedSpan(unit.start, unit.end, code(unit)) for unit in tree.spans)
    return CodedText("", tree.text, tuple(spans))


def _joined(path: Path, texts: Mapping[str, str]) -> Iterator[CodedText]:
    for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        text = texts.get(record["id"], "")
        if record.pop("crc32") != zlib.crc32(text.encode()):
            raise InputError(f"{path.stem} lacks the text {record['id']} as it was labelled")
        yield CodedText(**record | {"text": text, "source": path.stem, "spans": _spans(record)})


def _spans(record: Mapping[str, Sequence[tuple[int, int, str]]]) -> tuple[CodedSpan, ...]:
    return tuple(CodedSpan(*span) for span in record["spans"])
