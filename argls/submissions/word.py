"""Reads .docx with its tracked changes accepted. Headers, notes and comments are other parts."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import docx
from docx.document import Document
from docx.oxml.ns import qn

from argls.submissions.parts import Part, Role, boxed, row_of

Node = Any
"""An element of the document's XML."""

_TEXT, _RUN, _PARAGRAPH, _TABLE, _ROW, _CELL, _VALUE = (
    qn(f"w:{name}") for name in ("t", "r", "p", "tbl", "tr", "tc", "val")
)
# The same drawing once more, for older programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_GONE = frozenset(map(qn, ("w:del", "w:moveFrom", "w:pPr", "w:sdtPr"))) | {_FALLBACK}
_FORMULAS = frozenset(map(qn, ("m:oMath", "m:oMathPara")))
_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
LEGEND = "argls-legend"
"""The tag of the content control that holds the legend of a copy that was handed back."""
_DANGLING = re.compile(rb'<Relationship [^<>]*Target="[./]*NULL"[^<>]*/>')
_NOT_BODY = ("heading", "title", "subtitle", "caption", "toc")


@dataclass(frozen=True)
class Written(Part):
    pieces: list[tuple[Node, int]] = field(default_factory=list)
    """What makes up the text, with the length of each: children of runs, and formulas."""


def open_word(data: bytes) -> Document:
    try:
        return docx.Document(BytesIO(data))
    except KeyError:
        # Some programs leave a link to a picture that is gone. Word passes over it.
        with ZipFile(BytesIO(data)) as package, ZipFile(mended := BytesIO(), "w") as copy:
            for name in package.namelist():
                part = package.read(name)
                copy.writestr(name, _DANGLING.sub(b"", part) if name.endswith(".rels") else part)
        return docx.Document(mended)


def read_word(data: bytes) -> Iterator[Part]:
    return parts_of(open_word(data))


def parts_of(document: Document) -> Iterator[Part]:
    names = {
        style.get(qn("w:styleId")): name.get(_VALUE, "").lower()
        for style in document.styles.element.iterchildren(qn("w:style"))
        for name in style.iterchildren(qn("w:name"))
    }
    return _parts(document.element.body, names)


def is_legend(node: Node) -> bool:
    return bool(node.tag == qn("w:sdt") and _value(node, "w:sdtPr/w:tag") == LEGEND)


def _parts(container: Node, styles: Mapping[str, str]) -> Iterator[Part]:
    held: list[tuple[Node, str]] = []
    for block in _within(container, _PARAGRAPH, _TABLE):
        if block.tag == _TABLE:
            for row in _within(block, _ROW):
                if not _has(row, "w:trPr/w:del"):
                    yield from row_of([list(_parts(c, styles)) for c in _within(row, _CELL)])
            continue
        held += _pieces(block)
        # A paragraph whose mark was deleted runs on into the next.
        if not (_has(block, "w:pPr/w:rPr/w:del") or _has(block, "w:pPr/w:rPr/w:moveFrom")):
            yield _written(held, _role(block, styles))
            held = []
        for box in _within(block, qn("w:txbxContent")):
            yield from boxed(list(_parts(box, styles)))
    yield _written(held, Role.TEXT)


def _written(pieces: list[tuple[Node, str]], role: Role) -> Written:
    sizes = [(node, len(text)) for node, text in pieces]
    return Written("".join(text for _, text in pieces), role, sizes)


def _pieces(paragraph: Node) -> Iterator[tuple[Node, str]]:
    for run in _within(paragraph, _RUN, *_FORMULAS):
        if run.tag in _FORMULAS:
            written = "".join(node.text or "" for node in run.iter(qn("m:t")))
            yield run, "${}$".format("".join(written.split()))
        elif not _has(run, "w:rPr/w:vanish"):
            for node in run:
                if text := node.text if node.tag == _TEXT else _CHARACTERS.get(node.tag):
                    # A line end inside a text node is only space.
                    yield node, text.replace("\n", " ") if node.tag == _TEXT else text


def _role(paragraph: Node, styles: Mapping[str, str]) -> Role:
    style = styles.get(_value(paragraph, "w:pPr/w:pStyle") or "", "")
    if style.startswith(_NOT_BODY) or _value(paragraph, "w:pPr/w:outlineLvl") not in (None, "9"):
        return Role.HEADING
    numbered = _value(paragraph, "w:pPr/w:numPr/w:numId") not in (None, "0")
    return Role.ITEM if numbered or style.startswith(("list bullet", "list number")) else Role.TEXT


def _within(node: Node, *tags: str) -> Iterator[Node]:
    """The outermost such elements, through links, insertions and other wrappers."""
    for child in node:
        if child.tag in tags:
            yield child
        elif child.tag not in _GONE and not is_legend(child):
            yield from _within(child, *tags)


def _value(node: Node, path: str) -> str | None:
    """None if there is no such element, and empty if it has no value."""
    for name in path.split("/"):
        if (node := node.find(qn(name))) is None:
            return None
    return str(node.get(_VALUE, ""))


def _has(node: Node, path: str) -> bool:
    return _value(node, path) not in (None, "0", "false", "off")
