"""The public texts that the side labels point into, each under a stable id."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

from markdown_it import MarkdownIt

from argls.training.corpora.json_lines import json_lines

Texts = Iterator[tuple[str, str]]
"""Each text behind its id."""


def read_lines(path: Path) -> Texts:
    """JSON lines with `id` and `text`, as ELLIPSE and PERSUADE are kept."""
    return ((record["id"], record["text"]) for _, record in json_lines(path))


def read_cdcp(folder: Path) -> Texts:
    for path in sorted(folder.rglob("[0-9]*.txt")):
        yield path.stem, path.read_text(encoding="utf-8")


def read_micusp(folder: Path) -> Texts:
    """The paragraphs of each paper's main part, without its notes."""
    for path in sorted(folder.rglob("*.xml")):
        main = ElementTree.parse(path).iterfind(".//body/div[@type='main']//p")
        yield path.stem, _joined(map(_without_notes, main))


def read_rfcs(folder: Path) -> Texts:
    """The paragraphs in which a proposal argues, without those that specify it."""
    for path in sorted(folder.glob("*.md")):
        yield path.stem, _joined(_arguing_paragraphs(path.read_text(encoding="utf-8")))


READERS: dict[str, Callable[[Path], Texts]] = {
    "ellipse": read_lines,
    "persuade": read_lines,
    "cdcp": read_cdcp,
    "micusp": read_micusp,
    "rfcs": read_rfcs,
}


def _without_notes(element: ElementTree.Element) -> str:
    inner = (
        ("" if child.tag in ("note", "p") else _without_notes(child)) + (child.tail or "")
        for child in element
    )
    return (element.text or "") + "".join(inner)


def _arguing_paragraphs(markdown: str) -> Iterator[str]:
    tokens, arguing = MarkdownIt().parse(markdown), False
    for opening, token in pairwise(tokens):
        if opening.type == "heading_open" and opening.tag in ("h1", "h2"):
            arguing = bool(re.match("summary|motiv|drawb|altern|rationale", token.content.lower()))
        elif opening.type == "paragraph_open" and arguing:
            yield "".join(" " if c.type == "softbreak" else c.content for c in token.children or ())


def _joined(paragraphs: Iterator[str]) -> str:
    return "\n\n".join(" ".join(words) for text in paragraphs if (words := text.split()))
