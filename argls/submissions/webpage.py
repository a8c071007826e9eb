"""Reads HTML, in which learning platforms keep an essay that was typed into them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from argls.errors import InputError
from argls.prose.files import decode
from argls.submissions.parts import Part, Role, omitted, picture, row_of

_ROLES = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "caption", "figcaption"), Role.HEADING),
    "li": Role.ITEM,
}
_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "center", "dd", "div", "dl", "dt", "figure"}
    | {"footer", "header", "hr", "main", "ol", "p", "pre", "section", "table", "tr", "ul", *_ROLES}
)
_CELLS = ("td", "th")
_EMPTY = frozenset({"br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"})
_UNSHOWN = frozenset({"del", "nav", "script", "select", "style", "svg", "template", "title", "xml"})
_EMBEDDED = frozenset({"embed", "iframe", "object"})
_HIDING = re.compile(r"display\s*:\s*none|mso-element\s*:\s*(?:footnote|endnote|comment)-list")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_DEEPEST = 200


def read_webpage(data: bytes) -> Iterator[Part]:
    return parts_of_html(decode(data))


def parts_of_html(markup: str) -> Iterator[Part]:
    builder = _TreeBuilder()
    builder.feed(markup)
    builder.close()
    yield from _parts(builder.root, Role.TEXT)
    if builder.has_picture:
        yield picture()


@dataclass
class _Element:
    tag: str
    hidden: bool = False
    children: list["_Element | str"] = field(default_factory=list)


class _TreeBuilder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.root = _Element("div")
        self.has_picture = False
        self._open = [self.root]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: (value or "").lower() for name, value in attrs}
        if given.get("http-equiv") == "refresh" and "url=" in given.get("content", ""):
            raise InputError("it is only a link to a web page: ask for the essay itself")
        self.has_picture |= tag == "img"
        # HTML lets these end tags be left out.
        if tag == "tr" or tag in _CELLS:
            self._close(("tr",) if tag == "tr" else _CELLS, within=("table",))
        elif tag == "li":
            self._close(("li",), within=("ol", "ul"))
        elif tag in _BLOCKS:
            self._close(("p",), within=_CELLS)
        hidden = tag in _UNSHOWN or "hidden" in given or _HIDING.search(given.get("style", ""))
        element = _Element(tag, bool(hidden))
        self._open[-1].children.append(element)
        if tag not in _EMPTY and len(self._open) < _DEEPEST:
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        self._close((tag,), within=())

    def handle_data(self, data: str) -> None:
        as_typed = any(element.tag == "pre" for element in self._open)
        self._open[-1].children.append(data if as_typed else _SPACE.sub(" ", data))

    def _close(self, tags: tuple[str, ...], within: tuple[str, ...]) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag in tags:
                del self._open[depth:]
            elif self._open[depth].tag not in within:
                continue
            return


def _parts(element: _Element, role: Role) -> Iterator[Part]:
    held: list[str] = []
    for item in _content(element, role):
        if isinstance(item, str):
            held.append(item)
            continue
        yield Part(re.sub(" +", " ", "".join(held)), role)
        yield item
        held = []
    yield Part(re.sub(" +", " ", "".join(held)), role)


def _content(element: _Element, role: Role) -> Iterator[Part | str]:
    """The running text, and between it the parts of each block."""
    for child in element.children:
        if isinstance(child, str):
            yield child
        elif child.hidden or (child.tag == "sup" and _is_note_mark(child)):
            continue
        elif child.tag == "br":
            yield "\n"
        elif child.tag in _EMBEDDED:
            yield omitted("an embedded page", "its text is not in this file")
        elif child.tag == "tr":
            cells = (cell for cell in child.children if isinstance(cell, _Element))
            yield from row_of([list(_parts(cell, role)) for cell in cells if not cell.hidden])
        elif child.tag in _BLOCKS or child.tag in _CELLS:
            yield from _parts(child, _ROLES.get(child.tag, role))
        else:
            yield from _content(child, role)


def _is_note_mark(element: _Element) -> bool:
    """A raised link, unlike the "th" of "19th"."""
    return any(isinstance(child, _Element) and child.tag == "a" for child in element.children)
