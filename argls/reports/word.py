"""A copy of the student's Word file with shading, a legend and comments."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from copy import deepcopy
from io import BytesIO
from itertools import pairwise

import docx
from docx.document import Document
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt
from docx.text.run import Run

from argls.reports.sheet import COLOURS, Mark, Note, Sheet
from argls.submissions.parts import lay_out
from argls.submissions.word import LEGEND, Node, Written, is_legend, open_word, parts_of

_AUTHOR, _TEACHER = "argls", "Teacher"
# In a run's properties, shading must come before these.
_AFTER_SHADING = "fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath rPrChange"
_NOT_XML = re.compile(r"[\x0b\x0c\ufffe\uffff]")

Placed = tuple[int, Node]
"""A text node, with its offset in the sheet's text."""


def as_word(sheet: Sheet, original: bytes | None) -> bytes:
    """Without an original in Word's format, the copy is made from the text."""
    document = open_word(original) if original else docx.Document()
    if original:
        _clear_earlier_feedback(document)
    nodes = list(_nodes_of(document) if original else _typed_in(document, sheet.text))
    items: list[Mark | Note] = [*sheet.marks, *sheet.notes]
    edges = sorted({at for item in items for at in (item.start, item.end)})
    runs = [run for start, node in nodes for run in _cut(start, node, edges)]

    def within(start: int, end: int) -> list[Run]:
        first, last = (bisect_left(runs, at, key=lambda run: run[0]) for at in (start, end))
        return [Run(run, document) for _, run in runs[first:last]]

    def comment(start: int, end: int, text: str, author: str) -> None:
        if chosen := within(start, end):
            document.add_comment(chosen, _NOT_XML.sub(" ", text), author, author[0].upper())

    for mark in sheet.marks:
        for run in within(mark.start, mark.end):
            _shade(run, mark.colour.wash)
        comment(mark.start, mark.end, _description(sheet, mark), _AUTHOR)
    for note in sheet.notes:
        comment(note.start, note.end, note.text, _AUTHOR if note.code else _TEACHER)
    _add_legend(document, sheet)
    stream = BytesIO()
    document.save(stream)
    return stream.getvalue()


def _nodes_of(document: Document) -> Iterator[Placed]:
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


def _with_offsets(part: Written) -> list[Placed]:
    """The last first."""
    placed, at = [], 0
    for node, length in part.pieces:
        placed.append((at, node))
        at += length
    return placed[::-1]


def _typed_in(document: Document, text: str) -> Iterator[Placed]:
    document.core_properties.author = document.core_properties.comments = ""
    for line in re.finditer(r"(#{1,6} )?(\S[^\r\n]*)", text):
        paragraph = document.add_paragraph(style="Heading 1" if line[1] else None)
        yield line.start(2), paragraph.add_run()._r.add_t(_NOT_XML.sub(" ", line[2]))


def _cut(start: int, node: Node, edges: Sequence[int]) -> Iterator[Placed]:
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


def _shade(run: Run, fill: str) -> None:
    properties = run._r.get_or_add_rPr()
    properties.remove_all("w:shd")
    shading = OxmlElement(
        "w:shd", {qn("w:val"): "clear", qn("w:color"): "auto", qn("w:fill"): fill}
    )
    properties.insert_element_before(shading, *(f"w:{name}" for name in _AFTER_SHADING.split()))


def _description(sheet: Sheet, mark: Mark) -> str:
    links = (
        f"{arrow.verb} {arrow.target} ({sheet.numbered[arrow.target].name})"
        for arrow in sheet.outgoing[mark.number]
    )
    source = " Labelled by your teacher." * mark.corrected + " This is a guess." * mark.uncertain
    return f"{', '.join([f'{mark.number}: {mark.name}', *links])}.{source}"


def _add_legend(document: Document, sheet: Sheet) -> None:
    """In a content control, by which it is left out if the student hands this copy in again."""
    paragraphs = [document.add_paragraph()]
    paragraphs[0].paragraph_format.space_before = Pt(24)
    paragraphs[0].paragraph_format.keep_with_next = True
    paragraphs[0].add_run("Key to the shading").bold = True
    for key in sheet.legend:
        paragraphs.append(document.add_paragraph())
        _shade(paragraphs[-1].add_run(f" {key.name} "), key.colour.wash)
        paragraphs[-1].add_run(f" {key.meaning}")
    reason = sheet.quiet.reason if sheet.quiet else sheet.remark
    closing = f"{reason} A program made these labels, and it can be wrong. They are no grade."
    paragraphs.append(document.add_paragraph(closing.strip()))
    control, properties, content = (OxmlElement(f"w:{n}") for n in ("sdt", "sdtPr", "sdtContent"))
    properties.append(OxmlElement("w:tag", {qn("w:val"): LEGEND}))
    properties.append(OxmlElement("w:lock", {qn("w:val"): "contentLocked"}))
    control.extend([properties, content])
    paragraphs[0]._p.addprevious(control)
    for paragraph in paragraphs:
        paragraph.paragraph_format.space_after = Pt(2)
        paragraph.paragraph_format.line_spacing = 1
        paragraph.paragraph_format.first_line_indent = Pt(0)
        for run in paragraph.runs:
            run.font.size = Pt(9)
        content.append(paragraph._p)
    # So that what is typed at the end of the file does not land in the legend.
    document.add_paragraph()


def _clear_earlier_feedback(document: Document) -> None:
    """The next draft is often written into the copy that was handed back."""
    body: Node = document.element.body
    if not (legends := list(filter(is_legend, body.iter(qn("w:sdt"))))):
        return
    ours = [comment for comment in document.comments if comment.author == _AUTHOR]
    ids, washes = {str(c.comment_id) for c in ours}, {colour.wash for colour in COLOURS.values()}
    tags = (qn(f"w:comment{name}") for name in ("RangeStart", "RangeEnd", "Reference"))
    for node in (
        *legends,
        *(comment._comment_elm for comment in ours),
        *(node for node in body.iter(*tags) if node.get(qn("w:id")) in ids),
        *(node for node in body.iter(qn("w:shd")) if node.get(qn("w:fill"), "").lower() in washes),
    ):
        node.getparent().remove(node)
