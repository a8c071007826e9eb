from dataclasses import replace
from io import BytesIO
from pathlib import PurePath
from random import Random
from textwrap import wrap
from zipfile import ZipFile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn

from argls import Analyzer, Settings
from argls.argument.analysis import Comment, Unplaced
from argls.reports.view import View
from argls.reports.word import as_word
from argls.reports.word.conversion import converted
from argls.submissions.extraction import extract
from argls.unread import Unread
from tests.essays import BODY, ESSAY, PARAGRAPHS, REASON, THESIS
from tests.submissions.conftest import FILES

GUESS = "They point out that practice"
W14 = 'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"'


@pytest.fixture
def copy_of(scripted):
    analyzer = Analyzer()

    def make(name, data, comments=(), earlier=False, **fields):
        read = extract(PurePath(name), data)
        said = tuple(
            Comment(at := read.text.index(quote), at + len(quote), text, earlier)
            for quote, text in comments
        )
        analysis = replace(analyzer.analyze(read.text, read.syntax), comments=said, **fields)
        return docx.Document(BytesIO(as_word(View(name, analysis, Settings()), read)))

    return make


def saved(document):
    document.save(stream := BytesIO())
    return stream.getvalue()


def word_file(*paragraphs):
    document = docx.Document()
    for content in paragraphs:
        markup = f"<w:p {nsdecls('w')} {W14}>{content}</w:p>"
        document.element.body.sectPr.addprevious(parse_xml(markup))
    return saved(document)


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def cover(document):
    return "\n".join(p.text for p in document.element.body.xpath("./*[1]/w:sdtContent/w:p"))


def shaded(document):
    return "".join(document.element.body.xpath("./*[position() > 1]//w:r[w:rPr/w:shd]/w:t/text()"))


def footnotes(document):
    notes = parse_xml(ZipFile(BytesIO(saved(document))).read("word/footnotes.xml"))
    return [node.text.strip() for node in notes.iter(qn("w:t"))]


def words_before_marks(document):
    marks = document.element.body.xpath(".//w:r[w:footnoteReference]")
    return [mark.xpath("preceding::w:t/text()")[-1].split()[-1] for mark in marks]


def test_a_guess_is_shaded_only_once_the_teacher_has_reviewed_it(copy_of):
    unreviewed, reviewed = (copy_of("a.md", ESSAY.encode(), reviewed=r) for r in (False, True))
    assert THESIS in shaded(unreviewed) and GUESS not in shaded(unreviewed)
    assert "counter data" not in cover(unreviewed) and "is not shaded" in cover(unreviewed)
    assert GUESS in shaded(reviewed) and "is not shaded" not in cover(reviewed)


def test_the_cover_says_what_was_not_read(copy_of):
    copy = copy_of("a.md", ESSAY.encode(), unread=(Unread("page 3", "it is a picture"),))
    assert "argls did not read page 3: it is a picture." in cover(copy)


def test_shading_is_not_hidden_by_a_white_highlight_and_stands_in_its_place(copy_of):
    white = '<w:sz w:val="22"/><w:highlight w:val="white"/><w14:ligatures w14:val="all"/>'
    yellow = '<w:highlight w:val="yellow"/><w:u w:val="single"/><w:rtl w:val="0"/>'
    copy = copy_of("a.docx", word_file(run(PARAGRAPHS[0], white), run(PARAGRAPHS[1], yellow)))
    orders = {
        tuple(child.tag.partition("}")[2] for child in properties)
        for properties in copy.element.body.xpath("./w:p//w:rPr[w:shd]")
    }
    assert orders == {("sz", "shd", "ligatures"), ("highlight", "u", "shd", "rtl")}


def test_no_id_is_given_twice_when_a_tracked_run_is_cut(copy_of):
    tracked = '<w:b/><w:rPrChange w:id="{}" w:author="Student"><w:rPr/></w:rPrChange>'
    original = word_file(*(run(text, tracked.format(n)) for n, text in enumerate(PARAGRAPHS)))
    body = copy_of("a.docx", original, [(REASON, "Good.")]).element.body
    ids = body.xpath(".//w:rPrChange/@w:id | .//w:commentRangeStart/@w:id")
    assert len(set(ids)) == len(ids) > 2 * len(PARAGRAPHS)


def test_a_comment_on_a_text_box_stands_outside_it(copy_of):
    box = (
        '<w:r><w:pict><v:shape xmlns:v="urn:schemas-microsoft-com:vml"><v:textbox><w:txbxContent>'
        f"<w:p>{run(PARAGRAPHS[2])}</w:p></w:txbxContent></v:textbox></v:shape></w:pict></w:r>"
    )
    copy = copy_of("a.docx", word_file(run(PARAGRAPHS[0]), box), [(REASON, "Good.")])
    assert REASON in shaded(copy) and "Good." in [comment.text for comment in copy.comments]
    assert not copy.element.xpath("//w:txbxContent//*[starts-with(local-name(), 'comment')]")
    assert copy.element.xpath("//w:commentRangeStart/following-sibling::*[1]/w:pict")


def without_content_controls(document):
    """As LibreOffice and Google Docs save a file."""
    for control in document.element.body.xpath("./w:sdt"):
        for paragraph in list(control[-1]):
            control.addprevious(paragraph)
        control.getparent().remove(control)
    return document


@pytest.mark.parametrize("resave", [lambda document: document, without_content_controls])
def test_a_draft_that_is_written_in_the_copy_has_each_comment_once(copy_of, resave):
    said = [(THESIS, "Clear."), (REASON, "Why?"), (GUESS, "Who?")]
    again = saved(resave(copy_of("a.docx", word_file(*map(run, PARAGRAPHS)), said)))
    assert extract(PurePath("a.docx"), again).text.strip() == BODY
    gone = Unplaced("comment", REASON, "Why?", "its words are gone", earlier=True)
    copy = copy_of("a.docx", again, said[:1], earlier=True, unplaced=(gone,))
    assert sorted(c.text for c in copy.comments if c.author == "Teacher") == ["Clear.", "Who?"]
    text = "".join(copy.element.xpath("//w:t/text()"))
    assert [text.count(words) for words in ("Clear.", "Why?", "Key to the shading")] == [0, 1, 1]


def test_an_essay_that_only_opens_like_a_cover_is_read_whole():
    paragraphs = ["Feedback on your essay, made with argls", *PARAGRAPHS]
    assert BODY in extract(PurePath("a.docx"), word_file(*map(run, paragraphs))).text


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.tex"])
def test_lines_that_were_wrapped_are_one_paragraph_again(copy_of, name):
    wrapped = "\r\n\r\n".join("\r\n".join(wrap(p, 60)) for p in PARAGRAPHS)
    copy = copy_of(name, wrapped.encode())
    assert [paragraph.text for paragraph in copy.paragraphs] == PARAGRAPHS
    assert THESIS in shaded(copy)


CELLS = [["Bell", "", "Late"], ["Eight", "7%", "31"]]
HTML_TABLE = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in CELLS)
RTF_TABLE = "".join("".join(rf"{cell}\cell " for cell in row) + r"\row " for row in CELLS)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.md", "{0}\n\n| Bell | | Late |\n|---|:-:|---|\n| Eight | 7% | 31 |\n\n{1}"),
        ("a.html", "<p>{0}<table>" + HTML_TABLE + "</table><p>{1}"),
        ("a.rtf", r"{{\rtf1 {0}\par " + RTF_TABLE + r"{1}\par}}"),
    ],
)
def test_a_table_stays_a_table(copy_of, name, table):
    copy = copy_of(name, table.format(*PARAGRAPHS).encode())
    assert [[[cell.text for cell in row.cells] for row in t.rows] for t in copy.tables] == [CELLS]
    assert [paragraph.text for paragraph in copy.paragraphs] == PARAGRAPHS[:2]


def test_a_worksheet_keeps_its_boxes(copy_of):
    boxes = (
        f"<tr><td>Opening<td><p>{PARAGRAPHS[0]}<p>{PARAGRAPHS[1]}<tr><td>Next<td>{PARAGRAPHS[2]}"
    )
    copy = copy_of("a.html", f"<table>{boxes}</table>".encode())
    assert [[cell.text for cell in row.cells] for row in copy.tables[0].rows] == [
        ["Opening", "\n".join(PARAGRAPHS[:2])],
        ["Next", PARAGRAPHS[2]],
    ]
    assert THESIS in shaded(copy)


NOTE = "A FOOTNOTE that is no part of the essay."


@pytest.mark.parametrize(
    ("name", "mark", "end"),
    [
        ("essay.odt", None, None),
        ("essay.rtf", None, None),
        ("a.md", "[^n]", f"\n\n[^n]: {NOTE}\n"),
        ("a.md", f"^[{NOTE}]", ""),
        ("a.tex", rf"\footnote{{{NOTE}}}", ""),
    ],
)
def test_a_footnote_stays_a_footnote(copy_of, name, mark, end):
    typed = mark and (BODY.replace("a term.", f"a term.{mark}") + end).encode()
    copy = copy_of(name, typed or (FILES / name).read_bytes())
    assert footnotes(copy) == [NOTE] and words_before_marks(copy) == ["term."]
    assert [paragraph.text for paragraph in copy.paragraphs][-len(PARAGRAPHS) :] == PARAGRAPHS


def test_the_footnotes_of_a_pdf_stand_at_the_end(copy_of):
    copy = copy_of("essay.pdf", (FILES / "essay.pdf").read_bytes())
    assert copy.paragraphs[-1].text.endswith(NOTE) and copy.paragraphs[-3].text == PARAGRAPHS[-1]


def test_emphasis_in_markdown_becomes_formatting(copy_of):
    copy = copy_of("a.md", BODY.replace("body clock runs", r"**body** *clock* runs\*").encode())
    runs = copy.paragraphs[1].runs
    assert [r.text for r in runs if r.bold or r.italic] == ["body", "clock"]
    assert "body clock runs* late" in copy.paragraphs[1].text


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.tex", "a.html"])
def test_any_markup_is_converted_with_each_word_at_its_offset(name):
    random = Random(name)
    marks = ["| ", " |\n", "|--|\n", "\n", "\r\n\r\n", "# ", "- ", "*", "**", "\\", "%", "~", "}"]
    marks += ["\\emph{", "[^1]", "\n[^1]: ", "^[", "]", "\x0c", "<tr>", "<td>", "<table>", "<p>"]
    for _ in range(12):
        words = "".join(random.choices([*marks, *["Cars are loud. ", "so "] * 6], k=80))
        read = extract(PurePath(name), words.encode())
        document, nodes = converted(read.text, read)
        assert saved(document) and [at for at, _ in nodes] == sorted({at for at, _ in nodes})
        for at, node in nodes:
            assert (
                read.text[at : at + len(node.text)].split() == node.text.split() or node.text == " "
            )
        if name in ("a.txt", "a.html"):
            assert "".join(node.text for _, node in nodes).count("loud") == read.text.count("loud")
