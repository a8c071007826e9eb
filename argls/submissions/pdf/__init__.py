"""Reads the text of a PDF, and names what it has only as pictures."""

from collections.abc import Iterator, Sequence
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from argls.errors import InputError
from argls.submissions.parts import ENCRYPTED, Part, omitted
from argls.submissions.pdf.lines import Line, lines_of
from argls.submissions.pdf.paragraphs import paragraphs_of

MOST_PAGES = 1000
# A scanning app may add a line of its own, and a student a typed name.
_LITTLE_TEXT = 100
_OUTLINED_LETTERS = 100


def read_pdf(data: bytes) -> Iterator[Part]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(ENCRYPTED) from error
        raise
    with closing(document):
        if len(document) > MOST_PAGES:
            raise InputError(f"too large: argls reads at most {MOST_PAGES} pages")
        omissions: list[Part] = []
        pages, pictured = [], False
        for number in range(len(document)):
            with closing(document[number]) as page:
                pages.append(lines_of(page, number))
                pictures = _pictures(page)
                pictured |= bool(pictures)
                omissions += _omissions(page, number + 1, pages[-1], pictures)
        hyphenates = "tex" in document.get_metadata_value("Producer").lower().replace("text", "")
    if pictured and sum(map(_length, pages)) < _LITTLE_TEXT + 40 * len(pages):
        raise InputError("it is a scanned PDF, with pictures and no text: ask for the typed file")
    yield from paragraphs_of(pages, hyphenates)
    yield from omissions


def _length(lines: Sequence[Line]) -> int:
    return sum(len(line.text) for line in lines)


def _pictures(page: pypdfium2.PdfPage) -> list[tuple[float, float, float, float]]:
    """The left, bottom, right and top of each, or of the form that it is drawn in."""
    bounds, outermost = [], None
    for drawn in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM]):
        outermost = drawn if drawn.level == 0 else outermost
        if drawn.type == raw.FPDF_PAGEOBJ_IMAGE and outermost:
            bounds.append(outermost.get_bounds())
    return list(dict.fromkeys(bounds))


def _omissions(
    page: pypdfium2.PdfPage,
    number: int,
    lines: Sequence[Line],
    pictures: Sequence[tuple[float, float, float, float]],
) -> Iterator[Part]:
    """A picture with text over it is a background, or a scan that has been recognised."""
    area = page.get_width() * page.get_height()
    bare = sum(
        (right - left) * (top - bottom)
        for left, bottom, right, top in pictures
        if _length([line for line in lines if bottom < line.baseline < top]) < _LITTLE_TEXT
    )
    if _length(lines) >= _LITTLE_TEXT:
        if bare > area / 3:
            yield omitted(f"part of page {number}", "it is a large picture")
    elif bare > area / 10 or (pictures and not lines):
        yield omitted(f"page {number}", "it is a picture")
    elif sum(1 for _ in page.get_objects([raw.FPDF_PAGEOBJ_PATH])) > _OUTLINED_LETTERS:
        yield omitted(f"page {number}", "it is a drawing")
