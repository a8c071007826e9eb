"""Finds, cuts and shades the runs of a Word file, within what ECMA-376 allows."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import accumulate, pairwise

from docx.document import Document
from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from argls.submissions.parts import lay_out
from argls.submissions.word import Node, Written, parts_of

NodeAt = tuple[int, Node]
"""A text node or a run, with its offset in the essay's text."""

# In a run's properties, shading comes after these, and before all else.
_BEFORE_SHADING = """
    rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof
    snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect bdr
"""
_EARLIER_TAGS = frozenset(qn(f"w:{name}") for name in _BEFORE_SHADING.split())
_NOT_XML = re.compile(r"[\x0b\x0c\ufffe\uffff]")


def as_xml_text(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def text_nodes(document: Document) -> Iterator[NodeAt]:
    offset, seen = 0, None
    for part, inside, stretch in lay_out(list(parts_of(document))):
        if isinstance(part, Written):
            if part is not seen:
                seen, pieces = part, _with_offsets(part)
            while pieces and pieces[-1][0] < inside + len(stretch):
                at, node = pieces.pop()
                if node.tag == qn("w:t"):
                    yield offset + at - inside, node
        offset += len(stretch)


def _with_offsets(part: Written) -> list[NodeAt]:
    """The last first."""
    starts = accumulate((length for _, length in part.pieces), initial=0)
    return [(at, node) for at, (node, _) in zip(starts, part.pieces, strict=False)][::-1]


def cut(start: int, node: Node, edges: Sequence[int]) -> Iterator[NodeAt]:
    """Gives each part of the node's text between two edges a run of its own."""
    text, run = node.text, node.getparent()
    inner = edges[bisect_right(edges, start) : bisect_left(edges, start + len(text))]

    def like_it() -> Node:
        twin = OxmlElement("w:r")
        twin.extend(deepcopy(properties) for properties in run.findall(qn("w:rPr")))
        return twin

    rest = like_it()
    rest.extend(list(node.itersiblings()))
    run.remove(node)
    if any(child.tag != qn("w:rPr") for child in rest):
        run.addnext(rest)
    last = run
    for first, after in pairwise([start, *inner, start + len(text)]):
        own = like_it()
        own.add_t(text[first - start : after - start]).set(qn("xml:space"), "preserve")
        last.addnext(own)
        last = own
        yield first, own
    if all(child.tag == qn("w:rPr") for child in run):
        run.getparent().remove(run)


def shade(run: Node, fill: str) -> None:
    properties = run.get_or_add_rPr()
    # A highlight is drawn over shading, and Google Docs gives pasted text a white one.
    for old in properties.xpath("./w:shd | ./w:highlight[@w:val='white']"):
        properties.remove(old)
    values = {qn("w:val"): "clear", qn("w:color"): "auto", qn("w:fill"): fill}
    earlier = (place for place, child in enumerate(properties, 1) if child.tag in _EARLIER_TAGS)
    properties.insert(max(earlier, default=0), OxmlElement("w:shd", values))


def outside_text_boxes(runs: Sequence[Node]) -> list[Node]:
    """No comment may stand in a text box. One on a box alone goes to the run that holds it."""
    free = [run for run in runs if not run.xpath("ancestor::w:txbxContent")]
    return free or [holder for run in runs[:1] for holder in run.xpath("ancestor::w:r[last()]")]
