"""The copy to hand back: a cover with the feedback, and then the student's essay, shaded."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from io import BytesIO
from itertools import count

from docx.document import Document
from docx.opc.part import XmlPart
from docx.oxml.ns import qn
from docx.text.run import Run

from argls.reports.feedback import comments_on_this_draft, earlier_comments, questions
from argls.reports.phrases import inert, one_line
from argls.reports.view import COLOURS, View
from argls.reports.word.conversion import converted
from argls.reports.word.cover import add_cover, remove_cover
from argls.reports.word.runs import as_xml_text, cut, outside_text_boxes, shade, text_nodes
from argls.submissions.extraction import Extract
from argls.submissions.word import Node, open_word

_AUTHOR, _TEACHER = "argls", "Teacher"
_ID = qn("w:id")


def as_word(view: View, source: Extract) -> bytes:
    view = view.to_hand_back()
    if source.word_file:
        document = open_word(source.word_file)
        nodes = list(text_nodes(document))
        said = (*comments_on_this_draft(view), *earlier_comments(view))
        _clear_earlier_feedback(document, {one_line(as_xml_text(c.text)) for c in said})
    else:
        document, nodes = converted(view.text, source)
    notes = [(c.start, c.end, inert(c.text), _TEACHER) for c in view.analysis.comments]
    notes += ((*asked.place, asked.text, _AUTHOR) for asked in questions(view) if asked.place)
    edges = {at for span in view.spans for at in (span.start, span.end)}
    cuts = sorted(edges.union(*(note[:2] for note in notes)))
    runs = [run for start, node in nodes for run in cut(start, node, cuts)]

    def within(start: int, end: int) -> list[Node]:
        first, last = (bisect_left(runs, at, key=lambda run: run[0]) for at in (start, end))
        return [run for _, run in runs[first:last]]

    for span in view.spans:
        for run in within(span.start, span.end):
            shade(run, view.colour_of(span).wash)
    free_ids = _free_ids(document)
    _renumber_formatting_changes(document, free_ids)
    for start, end, text, author in notes:
        if chosen := outside_text_boxes(within(start, end)):
            comment = document.comments.add_comment(as_xml_text(text), author, author[0].upper())
            comment._comment_elm.id = number = next(free_ids)
            Run(chosen[0], document).mark_comment_range(Run(chosen[-1], document), number)
    add_cover(document, view)
    stream = BytesIO()
    document.save(stream)
    return stream.getvalue()


def _free_ids(document: Document) -> Iterator[int]:
    """Revisions, bookmarks and comments share one set of ids, through all parts."""
    parts = document.part.package.iter_parts()
    markup = (p.blob for p in parts if isinstance(p, XmlPart) or p.partname.endswith(".xml"))
    taken = {int(found) for xml in markup for found in re.findall(rb':id="(\d{1,10})"', xml)}
    return (number for number in count() if number not in taken)


def _renumber_formatting_changes(document: Document, free_ids: Iterator[int]) -> None:
    """Each part of a run that was cut has a copy of the run's tracked change."""
    seen = set()
    for change in document.element.body.iter(qn("w:rPrChange")):
        if change.get(_ID) in seen:
            change.set(_ID, str(next(free_ids)))
        seen.add(change.get(_ID))


def _clear_earlier_feedback(document: Document, said_again: Collection[str]) -> None:
    """The next draft is often written into the copy that was handed back."""
    remove_cover(document)
    body: Node = document.element.body
    old = [
        comment
        for comment in (document.comments if body.xpath(".//w:commentReference") else ())
        if comment.author == _AUTHOR
        or (comment.author == _TEACHER and one_line(comment.text) in said_again)
    ]
    ids, washes = {str(c.comment_id) for c in old}, {colour.wash for colour in COLOURS.values()}
    tags = (qn(f"w:comment{name}") for name in ("RangeStart", "RangeEnd", "Reference"))
    for node in (
        *(comment._comment_elm for comment in old),
        *(node for node in body.iter(*tags) if node.get(_ID) in ids),
        *(n for n in body.xpath(".//w:rPr/w:shd") if n.get(qn("w:fill"), "").lower() in washes),
    ):
        node.getparent().remove(node)
