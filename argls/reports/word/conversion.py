"""Makes a Word file of an essay in another format, with its paragraphs, tables and footnotes."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from typing import Any
from xml.sax.saxutils import escape

import docx
from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import OxmlElement
from docx.oxml.ns import nsdecls, qn
from docx.text.paragraph import Paragraph

from argls.prose import Syntax, read_prose
from argls.reports.phrases import one_line
from argls.reports.word.runs import NodeAt, as_xml_text
from argls.submissions.extraction import Extract
from argls.submissions.tables_and_notes import Cells

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_OPENING = re.compile(r"(?P<heading>#{1,6} +)|(?P<item>[-*+\u2022] +)|")
_SECTION = re.compile(r"\\(?:chapter|(?:sub)*section)\*?\{(.*)\}")
_ROW = re.compile(r"^[ \t]*\|(.*)\|[ \t]*\r?$", re.MULTILINE)
_CELL = re.compile(r"((?:\\.|[^\\|])*)\|")
_RULE = re.compile(r"[-:| \t]*--[-:| \t]*")
_DEFINITION = re.compile(r"^\[\^([^\]\s]+)\]:(.*(?:\n[ \t]+\S.*)*)", re.MULTILINE)
_BRACED = r"(?:[^{}]|\{[^{}]{0,999}\}){1,2000}"
# The name of the group that matched says what to make of its text.
_INLINE = {
    Syntax.PLAIN: r"(?P<space>[\r\n]\s*)",
    Syntax.MARKDOWN: r"(?P<space>[\r\n][\s>]*)|\\(?P<literal>[^\w\s])"
    r"|\[\^(?P<reference>[^\]\s]{1,99})\]|\^\[(?P<note>[^\]]{1,2000})\]"
    r"|\*\*(?P<bold>[^*\s][^*]{0,500})\*\*|(?<!\w)[*_](?P<italic>[^*_\s][^*_]{0,500})[*_](?!\w)",
    Syntax.LATEX: r"(?P<space>(?:%[^\r\n]*)?[\r\n]\s*|~)|\\(?P<literal>[%&#$_])"
    rf"|\\footnote\{{(?P<note>{_BRACED})\}}|\\textbf\{{(?P<bold>{_BRACED})\}}"
    rf"|\\(?:emph|textit)\{{(?P<italic>{_BRACED})\}}",
}
_RAISED = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'
_MOST_COLUMNS = 63
"""Word's own limit."""


def converted(text: str, source: Extract) -> tuple[Document, list[NodeAt]]:
    """The document, and its text nodes in order."""
    writer = _Writer(text, source)
    writer.write()
    return writer.document, writer.nodes


class _Writer:
    def __init__(self, text: str, source: Extract) -> None:
        self.document, self.nodes = docx.Document(), list[NodeAt]()
        self.document.core_properties.author = self.document.core_properties.comments = ""
        self._prose = read_prose(source.text, source.syntax).paragraphs
        self._source, self._inline = source, re.compile(_INLINE[source.syntax])
        self._marks = deque(sorted((at, n) for at, n in source.tables_and_notes.footnotes if at))
        self._notes: list[str] = []
        self._definitions: dict[str, str] = {}
        if source.syntax is Syntax.MARKDOWN:
            used = set(re.findall(r"\[\^([^\]\s]{1,99})\](?!:)", text))
            self._definitions = dict(pair for pair in _DEFINITION.findall(text) if pair[0] in used)
            text = _DEFINITION.sub(lambda d: " " * len(d[0]) if d[1] in used else d[0], text)
        self._text = text

    def write(self) -> None:
        done, text = 0, self._text
        table: Any = None
        for cells in self._source.tables_and_notes.rows or _piped_rows(text):
            start = text.rfind("\n", 0, cells[0][0]) + 1
            if len(cells) > _MOST_COLUMNS or start < done:
                continue
            if self._paragraphs(self.document, done, start) or table is None:
                table = self.document.add_table(0, len(cells), "Table Grid")
            elif len(cells) != len(table.columns):
                self.document.add_paragraph()
                table = self.document.add_table(0, len(cells), "Table Grid")
            done = text.find("\n", cells[-1][1]) + 1 or len(text)
            if not _RULE.fullmatch(text[start:done].strip()):
                for cell, place in zip(table.add_row().cells, cells, strict=True):
                    if self._paragraphs(cell, *place):
                        cell._tc.remove(cell.paragraphs[0]._p)
        self._paragraphs(self.document, done, len(text))
        # A PDF does not say where the marks of its footnotes are.
        loose = [note for at, note in self._source.tables_and_notes.footnotes if not at]
        if loose := loose + [note for _, note in self._marks]:
            self.document.add_heading("Footnotes", 2)
        for note in loose:
            self.document.add_paragraph(as_xml_text(note))
        if self._notes:
            _add_footnotes(self.document, self._notes)

    def _paragraphs(self, container: Any, start: int, end: int) -> bool:
        """Says whether there were any. Lines are one paragraph where the reader took them so."""
        places: list[tuple[int, int]] = []
        for line in _LINE.finditer(self._text, start, end):
            index = bisect_right(self._prose, line.start(), key=lambda p: p.end)
            goes_on = (
                places and index < len(self._prose) and self._prose[index].start < places[-1][1]
            )
            places.append((places.pop()[0] if goes_on else line.start(), line.end()))
        for first, last in places:
            style = None
            if section := _SECTION.fullmatch(self._text, first, last):
                style, (first, last) = "Heading 1", section.span(1)
            elif (opening := _OPENING.match(self._text, first, last)) and opening[0]:
                level = len(opening[0].strip())
                style = f"Heading {level}" if opening["heading"] else "List Bullet"
                first = opening.end()
            self._words(container.add_paragraph(style=style), first, last)
        return bool(places)

    def _words(self, paragraph: Paragraph, start: int, end: int, *styles: str) -> None:
        for found in self._inline.finditer(self._text, start, end):
            kind = str(found.lastgroup)
            self._plain(paragraph, start, found.start(), styles)
            if kind in ("bold", "italic"):
                self._words(paragraph, *found.span(kind), *styles, kind)
            elif kind == "space":
                self._run(paragraph, found.start(), " ", styles)
            elif kind == "note":
                self._footnote(paragraph, found[kind])
            elif kind == "reference" and found[kind] in self._definitions:
                self._footnote(paragraph, self._definitions[found[kind]])
            else:
                self._plain(paragraph, *found.span(kind if kind == "literal" else 0), styles)
            start = found.end()
        self._plain(paragraph, start, end, styles)

    def _plain(self, paragraph: Paragraph, start: int, end: int, styles: tuple[str, ...]) -> None:
        while self._marks and self._marks[0][0] <= end:
            at, note = self._marks.popleft()
            self._run(paragraph, start, self._text[start:at], styles)
            self._footnote(paragraph, note)
            start = max(start, at)
        self._run(paragraph, start, self._text[start:end], styles)

    def _run(self, paragraph: Paragraph, start: int, text: str, styles: tuple[str, ...]) -> None:
        if text:
            run = paragraph.add_run()
            for style in styles:
                setattr(run, style, True)
            self.nodes.append((start, run._r.add_t(as_xml_text(text))))

    def _footnote(self, paragraph: Paragraph, note: str) -> None:
        self._notes.append(one_line(note))
        mark = paragraph.add_run()
        mark.font.superscript = True
        mark._r.append(OxmlElement("w:footnoteReference", {qn("w:id"): str(len(self._notes))}))


def _piped_rows(text: str) -> Iterator[Cells]:
    for row in _ROW.finditer(text):
        if cells := tuple(cell.span(1) for cell in _CELL.finditer(text, row.start(1), row.end())):
            yield cells


def _add_footnotes(document: Document, notes: list[str]) -> None:
    """python-docx has no footnotes of its own."""
    rules = (
        f'<w:footnote w:type="{kind}" w:id="{id}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
        for id, kind in ((-1, "separator"), (0, "continuationSeparator"))
    )
    written = (
        f'<w:footnote w:id="{id}"><w:p><w:r>{_RAISED}<w:footnoteRef/></w:r>'
        '<w:r><w:rPr><w:sz w:val="18"/></w:rPr>'
        f'<w:t xml:space="preserve"> {escape(as_xml_text(note))}</w:t></w:r></w:p></w:footnote>'
        for id, note in enumerate(notes, 1)
    )
    markup = f"<w:footnotes {nsdecls('w')}>{''.join((*rules, *written))}</w:footnotes>".encode()
    name, package = PackURI("/word/footnotes.xml"), document.part.package
    part = Part(name, CONTENT_TYPE.WML_FOOTNOTES, markup, package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
