"""The page of feedback that a copy opens with."""

from collections.abc import Sequence

from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_BREAK
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from argls.argument.advice import CheckState
from argls.reports import feedback
from argls.reports.phrases import one_line
from argls.reports.view import View
from argls.reports.word.runs import as_xml_text, shade
from argls.submissions.cover import CLOSING, OPENING, cover_in
from argls.submissions.word import LEGEND, Node, is_legend

_GREY = RGBColor.from_string("59616A")
_INDENT = Pt(18)


def add_cover(document: Document, view: View) -> None:
    """In a locked content control, so that the next draft is not typed into it."""
    control, properties, content = (OxmlElement(f"w:{n}") for n in ("sdt", "sdtPr", "sdtContent"))
    properties.append(OxmlElement("w:tag", {qn("w:val"): LEGEND}))
    properties.append(OxmlElement("w:lock", {qn("w:val"): "contentLocked"}))
    control.extend([properties, content])
    document.element.body.insert(0, control)
    _Cover(document, content, view).write()


def remove_cover(document: Document) -> None:
    body: Node = document.element.body
    old = list(filter(is_legend, body.iter(qn("w:sdt"))))
    # Other programs than Word keep the paragraphs of a content control, and drop the control.
    paragraphs = body.findall(qn("w:p"))
    old += paragraphs[cover_in([paragraph.text for paragraph in paragraphs])]
    for node in old:
        node.getparent().remove(node)


class _Cover:
    def __init__(self, document: Document, content: Node, view: View) -> None:
        self._document, self._content, self._view = document, content, view

    def write(self) -> None:
        view, analysis = self._view, self._view.analysis
        _say(self._paragraph(), OPENING, size=16, bold=True)
        if analysis.quiet:
            _say(self._paragraph(), f"{analysis.quiet.reason} It has no labels.")
        for unread in analysis.unread:
            _say(self._paragraph(), one_line(unread.message))
        self._checklist()
        self._comments()
        self._questions()
        self._legend()
        who = "Your teacher has reviewed the labels." if analysis.reviewed else "It can be wrong."
        caveat = f"A program made the checklist, the questions and the shading. {who}"
        last = self._paragraph(before=10)
        _say(last, f"{view.remark} {caveat} This is no grade. {CLOSING}".strip(), 9, grey=True)
        last.add_run().add_break(WD_BREAK.PAGE)

    def _checklist(self) -> None:
        self._heading("Checklist", self._view.analysis.checks)
        for check in self._view.analysis.checks:
            row = self._item(feedback.SIGNS[check.state])
            _say(row, f"{check.code.label}: {check.state.label}. ", bold=True)
            _say(row, f"{feedback.statement_of(check)} ".lstrip())
            if check.place and check.state is not CheckState.UNSURE:
                _say(row, f"\u201c{feedback.quote_for(self._view, check)}\u201d", grey=True)
        if self._view.analysis.checks:
            _say(self._paragraph(), feedback.FOUND_MEANS, 9, grey=True)

    def _comments(self) -> None:
        comments = feedback.comments_on_this_draft(self._view)
        self._heading("Your teacher's comments", comments)
        for comment in comments:
            self._on_words("\u2022", comment.quote, comment.text)
        earlier = feedback.earlier_comments(self._view)
        self._heading("Your teacher's comments on an earlier draft", earlier)
        for comment in (comment for comment in earlier if not comment.end):
            self._on_words("\u2022", comment.quote, comment.text)
        if any(comment.end for comment in earlier):
            _say(self._paragraph(), "Those on words that you have kept are still in the margin.")

    def _questions(self) -> None:
        self._heading("Questions for your next draft", asked := feedback.questions(self._view))
        for number, (text, place) in enumerate(asked, 1):
            self._on_words(f"{number}.", feedback.quote_of(self._view, place), text)

    def _legend(self) -> None:
        self._heading("Key to the shading", self._view.legend)
        for entry in self._view.legend:
            row = self._paragraph(before=1)
            shade(_say(row, f"\u00a0{entry.name}\u00a0", 9)._r, entry.colour.wash)
            _say(row, f" {entry.meaning}", 9)
        if self._view.withholds:
            note = "Where argls is not sure of a label, the text is not shaded."
            _say(self._paragraph(), note, 9)

    def _on_words(self, sign: str, quote: str, text: str) -> None:
        row = self._item(sign)
        if quote:
            _say(row, f"\u201c{quote}\u201d\n", grey=True)
        _say(row, text)

    def _heading(self, title: str, items: Sequence[object]) -> None:
        if items:
            heading = self._paragraph(before=10)
            heading.paragraph_format.keep_with_next = True
            _say(heading, title, size=12, bold=True)

    def _item(self, sign: str) -> Paragraph:
        row = self._paragraph()
        row.paragraph_format.left_indent, row.paragraph_format.first_line_indent = _INDENT, -_INDENT
        _say(row, f"{sign}\t", bold=True)
        return row

    def _paragraph(self, before: int = 3) -> Paragraph:
        """Whatever the student's default style is, which may be double-spaced and indented."""
        self._content.append(OxmlElement("w:p"))
        paragraph = Paragraph(self._content[-1], self._document)
        layout = paragraph.paragraph_format
        layout.space_before, layout.space_after = Pt(before), Pt(0)
        layout.line_spacing, layout.first_line_indent = 1, Pt(0)
        layout.alignment = WD_ALIGN_PARAGRAPH.LEFT
        return paragraph


def _say(
    paragraph: Paragraph, text: str, size: float = 10.5, *, bold: bool = False, grey: bool = False
) -> Run:
    run = paragraph.add_run(as_xml_text(text))
    run.bold, run.font.size, run.font.name = bold, Pt(size), "Arial"
    if grey:
        run.font.color.rgb = _GREY
    return run
