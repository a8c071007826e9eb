import io
import zipfile
from pathlib import PurePath

import docx
import pytest
from docx.oxml.ns import nsdecls

from argls.prose import read_prose
from argls.submissions.extraction import extract
from tests.essays import ESSAY, PARAGRAPHS, THESIS
from tests.submissions.conftest import FILES
from tests.submissions.test_reading import archive, word_file

LINKS, BODY, TYPES = "word/_rels/document.xml.rels", "word/document.xml", "[Content_Types].xml"
RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OBJECTION = "Some say that it costs too much."


def read(data, name="a.docx"):
    return extract(PurePath(name), data)


def prose_of(data, name="a.docx"):
    text, syntax, *_ = read(data, name)
    return [" ".join(p.words) for p in read_prose(text, syntax).paragraphs]


def p(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{p(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def unpacked(data):
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return {name: package.read(name) for name in package.namelist()}


def linked(parts, type, target):
    link = f'<Relationship Id="x" Type="{RELATIONSHIPS}/{type}" Target="{target}"/></Rel'
    return parts | {LINKS: parts[LINKS].replace(b"</Rel", link.encode())}


def strict(parts):
    for family in (b"officeDocument", b"wordprocessingml", b"drawingml"):
        usual, own = b"schemas.openxmlformats.org/%s/2006/", b"purl.oclc.org/ooxml/%s/"
        parts = {name: part.replace(usual % family, own % family) for name, part in parts.items()}
    return parts


SAVED = {
    "strict": strict,
    "link to a bookmark": lambda parts: linked(parts, "hyperlink", "#_top"),
    "lost picture": lambda parts: linked(parts, "image", "media/gone.png"),
    "part of no type": lambda parts: linked(parts, "image", "a.xyz") | {"word/a.xyz": b"x"},
    "no optional parts": lambda parts: {n: x for n, x in parts.items() if "docProps" not in n and "fontTable" not in n},
    "renamed template": lambda parts: parts | {TYPES: parts[TYPES].replace(b"document.main", b"template.main")},
}  # fmt: skip


@pytest.mark.parametrize("way", SAVED)
def test_a_word_file_that_word_opens_is_read(way):
    assert read(archive(SAVED[way](unpacked((FILES / "essay.docx").read_bytes())))).text == ESSAY


def test_a_strict_file_can_be_handed_back(scripted, argls, tmp_path):
    (tmp_path / "a.docx").write_bytes(
        archive(strict(unpacked((FILES / "essay.docx").read_bytes())))
    )
    assert argls("analyze", "a.docx", "--format", "docx", "--out", "out").returncode == 0
    (copy,) = (tmp_path / "out").iterdir()
    assert read(copy.read_bytes()).text == ESSAY
    assert docx.Document(copy).element.xpath("//w:body/w:p//w:shd")


def with_chunk(name, type, data):
    parts = linked(unpacked(word_file(p("MARK"))), "aFChunk", name) | {f"word/{name}": data}
    parts[BODY] = parts[BODY].replace(p("MARK").encode(), b'<w:altChunk r:id="x"/>')
    override = f'<Override PartName="/word/{name}" ContentType="{type}"/></Types>'
    return archive(parts | {TYPES: parts[TYPES].replace(b"</Types>", override.encode())})


@pytest.mark.parametrize(
    ("name", "type", "data"),
    [
        ("a.dat", "text/html", f"<p>{THESIS}</p>".encode()),
        ("a.mht", "message/rfc822", f"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>{THESIS[:9]}=\n{THESIS[9:]}</p>".encode()),
        ("a.rtf", "application/rtf", rb"{\rtf1 " + THESIS.encode() + b"}"),
        ("a.txt", "text/plain", THESIS.encode()),
        pytest.param("a.docx", "application/zip", word_file(p(THESIS)), id="docx"),
    ],
)  # fmt: skip
def test_a_body_that_was_inserted_whole_is_read(name, type, data):
    got = read(with_chunk(name, type, data))
    assert (got.text, got.unread, got.word_file) == (THESIS + "\n", (), None)


def test_an_inserted_body_that_cannot_be_read_is_named():
    (unread,) = read(with_chunk("a.bin", "application/octet-stream", bytes(9))).unread
    assert unread.what == "an inserted document"


def test_a_worksheet_is_read_and_a_table_of_figures_is_not():
    worksheet = table(
        ("Claim", "School starts too early"),
        ("What would someone who disagrees say?", OBJECTION),
        ("What is your answer to those who disagree?", ""),
        ("Step 4", THESIS),
    )
    figures = table(("Town", "Share of students who are late"), ("Ely", "12%"))
    assert prose_of(word_file(worksheet, figures)) == ["School starts too early", OBJECTION, THESIS]


def test_a_sentence_is_prose_in_a_text_box_and_in_a_headings_style():
    box = f"<w:p><w:r><w:pict><w:txbxContent>{p(OBJECTION)}</w:txbxContent></w:pict></w:r></w:p>"
    styled = p(THESIS).replace("<w:r>", '<w:pPr><w:pStyle w:val="Heading2"/></w:pPr><w:r>')
    assert prose_of(word_file(box, styled)) == [OBJECTION, THESIS]


def test_a_templates_untouched_placeholders_are_no_text():
    def control(properties, text):
        return (
            f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{p(text)}</w:sdtContent></w:sdt>"
        )

    data = word_file(control("<w:showingPlcHdr/>", "State your thesis here."), control("", THESIS))
    assert read(data).text == THESIS + "\n"


@pytest.mark.parametrize(
    ("inches", "text", "unread"),
    [
        (7, PARAGRAPHS[1], ["a large picture"]),
        (3, PARAGRAPHS[1] * 2, []),
        (3, "A. Student", ["a picture"]),
    ],
    ids=["page", "illustration", "nothing else"],
)
def test_a_picture_is_named_if_it_may_be_the_essay(inches, text, unread):
    side = inches * 914_400
    drawing = f'<w:p><w:r><w:drawing><wp:inline {nsdecls("wp", "pic")}><wp:extent cx="{side}" cy="{side}"/><pic:pic/></wp:inline></w:drawing></w:r></w:p>'
    assert [item.what for item in read(word_file(p(text), drawing)).unread] == unread


def test_opendocument_reads_boxes_and_names_large_pictures():
    parts = unpacked((FILES / "essay.odt").read_bytes())
    added = (
        f"<text:p><text:span><draw:custom-shape><text:p>{OBJECTION}</text:p></draw:custom-shape></text:span>"
        "<text:placeholder>State your thesis here.</text:placeholder></text:p>"
        '<draw:frame svg:width="17cm" svg:height="24cm"><draw:image/></draw:frame></office:text>'
    )
    parts["content.xml"] = parts["content.xml"].replace(b"</office:text>", added.encode())
    got = read(archive(parts), "a.odt")
    assert got.text == f"{ESSAY}\n{OBJECTION}\n"
    assert [item.what for item in got.unread] == ["a large picture"]


@pytest.mark.parametrize(
    ("data", "unread"),
    [
        (b"{\\rtf1 Caf\\'e9.}\0\r\n\x9f junk", []),
        (b"\xef\xbb\xbf{\\rtf1 Caf\xe9.}", []),
        (rb"{\rtf1 {\b0\*\cs7\unknown Caf\'e9.}{\*\unknown no}}", []),
        (rb"{\rtf1 {\*\blob\bin3 }{}}Caf\'e9.}", []),
        ("{\\rtf1 Café.}".encode(), []),
        (rb"{\rtf1\ansicpg10000 Caf\'8e.}", []),
        (rb"{\rtf1 Caf\'e9.}\par " + THESIS.encode() + b"}", ["the end of the file"]),
        (rb"{\rtf1 Caf\'e9.{\shp{\*\shpinst{\shptxt " + THESIS.encode() + b"}}}}", ["a text box"]),
    ],
)
def test_rich_text_that_word_opens_is_read(data, unread):
    got = read(data, "a.rtf")
    assert (got.text, [item.what for item in got.unread]) == ("Café.\n", unread)


def test_letters_that_a_file_has_lost_are_named():
    assert [item.what for item in read(rb"{\rtf1 a\'81b}", "a.rtf").unread] == ["some letters"]
