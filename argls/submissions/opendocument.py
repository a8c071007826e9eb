"""Reads .odt. Deleted text is kept apart from the body there, so changes come out accepted."""

import re
from collections.abc import Iterator
from io import BytesIO

from odfdo import Document, Element

from argls.submissions.parts import Footnote, Part, Role, boxed, picture, row_of

_APART = (
    "text:note",
    "text:tracked-changes",
    "text:table-of-content",
    "text:bibliography-source",
    "text:placeholder",
    "office:annotation",
    "draw:",
)
_CHARACTERS = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_NOT_BODY = ("Title", "Subtitle", "Heading", "Caption")
_IN_AN_INCH = {"in": 1, "cm": 2.54, "mm": 25.4, "pt": 72}
_LENGTH = re.compile(r"(\d*\.?\d+)(in|cm|mm|pt)")


def read_opendocument(data: bytes) -> Iterator[Part]:
    document = Document(BytesIO(data))
    # Direct formatting puts a style of its own between a paragraph and the named style.
    parents = {
        style.get_attribute_string("style:name"): style.get_attribute_string(
            "style:parent-style-name"
        )
        for style in document.content.get_elements("//style:style")
    }

    def parts(container: Element, role: Role) -> Iterator[Part]:
        for block in container.children:
            if block.tag in ("text:p", "text:h"):
                style = block.get_attribute_string("text:style-name")
                named = parents.get(style) or style or ""
                heading = block.tag == "text:h" or named.startswith(_NOT_BODY)
                yield Part(_text_of(block), Role.HEADING if heading else role)
                yield from _footnotes_in(block)
                for drawing in _drawings_in(block):
                    yield from drawn(drawing)
            elif block.tag.startswith("draw:"):
                yield from drawn(block)
            elif block.tag == "table:table-row":
                yield from row_of([list(parts(cell, role)) for cell in block.children])
            elif not block.tag.startswith(_APART):
                yield from parts(block, Role.ITEM if block.tag == "text:list-item" else role)

    def drawn(drawing: Element) -> Iterator[Part]:
        """A frame, a shape or a group of them, any of which may hold paragraphs."""
        if drawing.get_elements("draw:image"):
            width, height = (_inches(drawing, side) for side in ("svg:width", "svg:height"))
            yield picture(width * height)
        else:
            yield from boxed(list(parts(drawing, Role.TEXT)))

    return parts(document.body, Role.TEXT)


def _drawings_in(element: Element) -> Iterator[Element]:
    for child in element.children:
        if child.tag.startswith("draw:"):
            yield child
        elif not child.tag.startswith(_APART):
            yield from _drawings_in(child)


def _inches(frame: Element, side: str) -> float:
    length = _LENGTH.fullmatch(frame.get_attribute_string(side) or "")
    return float(length[1]) / _IN_AN_INCH[length[2]] if length else 0


def _footnotes_in(paragraph: Element) -> Iterator[Footnote]:
    before = ""
    for piece in _pieces(paragraph):
        if isinstance(piece, str):
            before = before[-200:] + piece
        else:
            note = " ".join(map(_text_of, piece.get_elements("text:note-body//text:p")))
            yield Footnote(note=note, after=before)


def _text_of(element: Element) -> str:
    return "".join(piece for piece in _pieces(element) if isinstance(piece, str))


def _pieces(element: Element) -> Iterator[str | Element]:
    """The running text, and the footnotes in it."""
    # A line end in the XML is only space.
    yield _CHARACTERS.get(element.tag) or (element.text or "").replace("\n", " ")
    for child in element.children:
        if child.tag == "text:note":
            yield child
        elif not child.tag.startswith(_APART):
            yield from _pieces(child)
        yield (child.tail or "").replace("\n", " ")
