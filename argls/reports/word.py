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

from argls.argument.analysis import Comment, Finding
from argls.argument.graph import Span
from argls.reports.phrases import inert, verb_of
from argls.reports.view import COLOURS, View
from argls.submissions.parts import lay_out
from argls.submissions.word import LEGEND, Node, Written, is_legend, open_word, parts_of

_AUTHOR, _TEACHER = "argls", "Teacher"
# In a run's properties, shading must come before these.
_AFTER_SHADING = "fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath rPrChange"
_NOT_XML = re.compile(r"[\x0b\x0c\ufffe\uffff]")

NodeAt = tuple[int, Node]
"""A text node, with its offset in the view's text."""


def as_word(view: View, original: bytes | None) -> bytes:
    """Without an original in Word's format, the copy is made from the text."""
    document = open_word(original) if original else docx.Document()
    if original:
        _clear_earlier_feedback(document)
    nodes = list(_nodes_of(document) if original else _typed_in(document, view.text))
    items: list[Span[str] | Comment | Finding] = [
        *view.spans,
        *view.analysis.comments,
        *view.analysis.findings,
    ]
    edges = sorted({at for item in items for at in (item.start, item.end)})
    runs = [run for start, node in nodes for run in _cut(start, node, edges)]

    def within(start: int, end: int) -> list[Run]:
        first, last = (bisect_left(runs, at, key=lambda run: run[0]) for at in (start, end))
        return [Run(run, document) for _, run in runs[first:last]]

    def comment(start: int, end: int, text: str, author: str) -> None:
        if chosen := within(start, end):
            document.add_comment(chosen, _NOT_XML.sub(" ", text), author, author[0].upper())

    for span in view.spans:
        for run in within(span.start, span.end):
            _shade(run, view.colour_of(span).wash)
        comment(span.start, span.end, _description(view, span), _AUTHOR)
    for note in view.analysis.comments:
        comment(note.start, note.end, inert(note.text), _TEACHER)
    for finding in view.analysis.findings:
        comment(finding.start, finding.end, finding.message, _AUTHOR)
    _add_legend(document, view)
    stream = BytesIO()
    document.save(stream)
    return stream.getvalue()


def _nodes_of(document: Document) -> Iterator[NodeAt]:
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
    placed, at = [], 0
    for node, length in part.pieces:
        placed.append((at, node))
        at += length
    return placed[::-1]


def _typed_in(document: Document, text: str) -> Iterator[NodeAt]:
    document.core_properties.author = document.core_properties.comments = ""
    for line in re.finditer(r"(#{1,6} )?(\S[^\r\n]*)", text):
        paragraph = document.add_paragraph(style="Heading 1" if line[1] else None)
        yield line.start(2), paragraph.add_run()._r.add_t(_NOT_XML.sub(" ", line[2]))


def _cut(start: int, node: Node, edges: Sequence[int]) -> Iterator[NodeAt]:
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


def _description(view: View, span: Span[str]) -> str:
    links = (
        f"{verb_of(span, link)} {link.target + 1} ({view.name_of(view.graph.spans[link.target])})"
        for link in view.links_from(span)
    )
    source = (
        " Labelled by your teacher." * span.corrected
        + " This is a guess." * view.settings.is_uncertain(span)
    )
    return f"{', '.join([f'{span.id + 1}: {view.name_of(span)}', *links])}.{source}"


def _add_legend(document: Document, view: View) -> None:
    """In a content control, by which it is left out if the student hands this copy in again."""
    paragraphs = [document.add_paragraph()]
    paragraphs[0].paragraph_format.space_before = Pt(24)
    paragraphs[0].paragraph_format.keep_with_next = True
    paragraphs[0].add_run("Key to the shading").bold = True
    for key in view.legend:
        paragraphs.append(document.add_paragraph())
        _shade(paragraphs[-1].add_run(f" {key.name} "), key.colour.wash)
        paragraphs[-1].add_run(f" {key.meaning}")
    reason = view.analysis.quiet.reason if view.analysis.quiet else view.remark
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
