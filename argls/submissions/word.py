"""Reads .docx with its tracked changes accepted. Headers, notes and comments are other parts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from io import BytesIO
from pathlib import PurePath
from typing import Any

import docx
from docx.document import Document
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.shared import Inches

from argls.errors import InputError
from argls.prose.statements import holds_prose
from argls.submissions.extraction import extract
from argls.submissions.packages import mended
from argls.submissions.parts import Footnote, Inserted, Part, Role, boxed, omitted, picture, row_of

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
_CHUNK, _EXTENT, _DIAGRAM = qn("w:altChunk"), qn("wp:extent"), qn("dgm:relIds")
_NOTES = qn("w:footnoteReference"), qn("w:endnoteReference")
_OLD_PICTURE = "{urn:schemas-microsoft-com:vml}imagedata"
_OBJECT = "{urn:schemas-microsoft-com:office:office}OLEObject"
_EMBEDDED_TEXTS = ("Word", "Acro", "Package")
_WEB_ARCHIVES = ("message/rfc822", "multipart/related")
LEGEND = "argls-legend"
"""The tag of the content control that holds the legend of a copy that was handed back."""
_NOT_BODY = ("heading", "title", "subtitle", "caption", "toc")


@dataclass(frozen=True)
class Written(Part):
    pieces: list[tuple[Node, int]] = field(default_factory=list)
    """What makes up the text, with the length of each: children of runs, and formulas."""


@dataclass(frozen=True)
class _Context:
    styles: Mapping[str, str]
    related: Mapping[str, Any]
    """The package's other parts, by the id of the link to each."""


def open_word(data: bytes) -> Document:
    try:
        return docx.Document(BytesIO(data))
    except (KeyError, ValueError):
        return docx.Document(mended(data))


def read_word(data: bytes) -> Iterator[Part]:
    return parts_of(open_word(data))


def parts_of(document: Document) -> Iterator[Part]:
    names = {
        style.get(qn("w:styleId")): name.get(_VALUE, "").lower()
        for style in document.styles.element.iterchildren(qn("w:style"))
        for name in style.iterchildren(qn("w:name"))
    }
    return _parts(document.element.body, _Context(names, document.part.related_parts))


def is_legend(node: Node) -> bool:
    return bool(node.tag == qn("w:sdt") and _value(node, "w:sdtPr/w:tag") == LEGEND)


def _parts(container: Node, context: _Context) -> Iterator[Part]:
    held: list[tuple[Node, str]] = []
    for block in _within(container, _PARAGRAPH, _TABLE, _CHUNK):
        if block.tag == _CHUNK:
            yield from _inserted(context.related.get(block.get(qn("r:id"))))
            continue
        if block.tag == _TABLE:
            for row in _within(block, _ROW):
                if not _has(row, "w:trPr/w:del"):
                    yield from row_of([list(_parts(c, context)) for c in _within(row, _CELL)])
            continue
        held += _pieces(block)
        # A paragraph whose mark was deleted runs on into the next.
        if not (_has(block, "w:pPr/w:rPr/w:del") or _has(block, "w:pPr/w:rPr/w:moveFrom")):
            yield _written(held, _role(block, context.styles))
            held = []
        for box in _within(block, qn("w:txbxContent")):
            yield from boxed(list(_parts(box, context)))
        yield from _omissions(block, context)
        yield from (Footnote(note="") for _ in _within(block, *_NOTES))
    yield _written(held, Role.TEXT)


def _inserted(chunk: Any) -> Iterator[Part]:
    """A whole file that Word converts as it opens the document. Web apps write these."""
    if chunk is None:
        yield omitted("an inserted document", "it is missing from the file")
        return
    name, data = "page.html" if "html" in chunk.content_type else chunk.partname, chunk.blob
    if chunk.content_type in _WEB_ARCHIVES:
        page: Any = message_from_bytes(data, policy=policy.default).get_body(("html",))
        name, data = "page.html", page.get_payload(decode=True) if page else data
    try:
        read = extract(PurePath(name), data)
    except InputError as error:
        yield omitted("an inserted document", str(error).partition(":")[0])
        return
    yield Inserted(read.text)
    yield from (omitted(item.what, item.cause) for item in read.unread)


def _omissions(paragraph: Node, context: _Context) -> Iterator[Part]:
    for node in _within(paragraph, _EXTENT, _OLD_PICTURE, _DIAGRAM, _OBJECT, qn("w:subDoc")):
        if node.tag == _EXTENT:
            if next(node.getparent().iter(qn("pic:pic")), None) is not None:
                yield picture(int(node.get("cx", 0)) * int(node.get("cy", 0)) / Inches(1) ** 2)
        elif node.tag == _OLD_PICTURE:
            yield picture()
        elif node.tag == _DIAGRAM:
            diagram = context.related.get(node.get(qn("r:dm")))
            lines = parse_xml(diagram.blob).iter(qn("a:p")) if diagram else ()
            if any(holds_prose("".join(line.itertext())) for line in lines):
                yield omitted("a SmartArt diagram", "it holds sentences, and is a drawing")
        elif node.tag != _OBJECT or node.get("ProgID", "").startswith(_EMBEDDED_TEXTS):
            yield omitted("an attached document", "it is a file of its own")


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
                for base in node.findall(qn("w:rubyBase")):
                    yield from _pieces(base)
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
        elif child.tag not in _GONE and not is_legend(child) and not _is_placeholder(child):
            yield from _within(child, *tags)


def _is_placeholder(node: Node) -> bool:
    """A template's own words, where nothing has been typed yet."""
    return node.tag == qn("w:sdt") and _has(node, "w:sdtPr/w:showingPlcHdr")


def _value(node: Node, path: str) -> str | None:
    """None if there is no such element, and empty if it has no value."""
    for name in path.split("/"):
        if (node := node.find(qn(name))) is None:
            return None
    return str(node.get(_VALUE, ""))


def _has(node: Node, path: str) -> bool:
    return _value(node, path) not in (None, "0", "false", "off")
