import io
import json
import os
import random
import time
import zipfile
from pathlib import PurePath

import docx
import pypdfium2
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from argls import Analyzer
from argls.classes import workers
from argls.classes.essays import Choices, gather
from argls.errors import InputError
from argls.prose import Syntax, read_prose
from argls.reports.formats import UNTOUCHED
from argls.submissions.extraction import extract
from argls.submissions.finding import Skipped, Submission, find
from argls.submissions.markdown import as_markdown
from tests.essays import ESSAY, PARAGRAPHS, THESIS
from tests.submissions.conftest import FILES, labels

READABLE = ["essay.docx", "essay.odt", "essay.rtf", "essay.pdf", "indented.pdf"]


def text_of(name, data):
    return extract(PurePath(name), data).text


def word_file(*xml):
    document = docx.Document()
    for block in xml:
        document.element.body.sectPr.addprevious(
            parse_xml(block.replace(">", f" {nsdecls('w')}>", 1))
        )
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def archive(entries, **options):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, **options) as made:
        for name, data in entries.items():
            made.writestr(name, data)
    return stream.getvalue()


@pytest.mark.parametrize("name", READABLE)
def test_every_format_gives_the_essay_and_nothing_else(name, scripted):
    """Each file has a header, a footer, a footnote, a comment, a link and tracked changes."""
    assert text_of(name, (FILES / name).read_bytes()) == ESSAY
    got = Analyzer().analyze_file(FILES / name)
    assert got.spans and not got.unread
    assert labels(got) == labels(Analyzer().analyze(ESSAY, "markdown"))


def test_the_content_decides_the_format():
    assert text_of("essay.doc", (FILES / "essay.rtf").read_bytes()) == ESSAY
    assert text_of("essay.txt", (FILES / "essay.docx").read_bytes()) == ESSAY


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        ("<w:p><w:r><w:t>a</w:t><w:br/><w:t>b</w:t><w:tab/><w:t>c</w:t></w:r></w:p>", "a\n\nb c\n"),
        ("<w:p><w:r><w:t>a</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>b</w:t></w:r></w:p>", "a\n"),
        ("<w:p><w:moveFrom><w:r><w:t>a</w:t></w:r></w:moveFrom><w:moveTo><w:r><w:t>b</w:t></w:r></w:moveTo></w:p>", "b\n"),
        ("<w:sdt><w:sdtContent><w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>a</w:t></w:r></w:p><w:p><w:r><w:t>b</w:t></w:r></w:p></w:sdtContent></w:sdt>", "ab\n"),
        ("<w:p><w:r><w:instrText>CITATION x</w:instrText></w:r><w:r><w:t>(Lee)</w:t></w:r></w:p>", "(Lee)\n"),
        ('<w:p><w:pPr><w:pStyle w:val="ListBullet"/></w:pPr><w:r><w:t>a</w:t></w:r></w:p>', "- a\n"),
        ("<w:tbl><w:tr><w:tc><w:p><w:r><w:t>a</w:t></w:r></w:p></w:tc><w:tc><w:p><w:r><w:t>b</w:t></w:r></w:p></w:tc></w:tr></w:tbl>", "| a | b |\n"),
        (f"<w:tbl><w:tr><w:tc><w:p><w:r><w:t>{PARAGRAPHS[0]}</w:t></w:r></w:p></w:tc></w:tr></w:tbl>", PARAGRAPHS[0] + "\n"),
        (f'<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>{PARAGRAPHS[0]}</w:t></w:r></w:p>', PARAGRAPHS[0] + "\n"),
    ],
)  # fmt: skip
def test_word_files_as_students_make_them(xml, text):
    assert text_of("a.docx", word_file(xml)) == text


def test_rich_text_keeps_its_characters():
    data = rb"{\rtf1\ansi\ansicpg1252 caf\'e9 \u-10179?\u-8704? a\\v b{\v hidden}\par}"
    assert text_of("a.rtf", data) == "café 😀 a\\v b\n"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (rb"Two \v hid\v0 three.\par Four.", "Two three.\n\nFour.\n"),
        (rb"A \deleted gone \plain b.", "A b.\n"),
        (rb"Essay:\cell First.\par Second.\par\cell\row", "| Essay: |\n\nFirst.\n\nSecond.\n"),
    ],
)
def test_rich_text_loses_no_words(body, text):
    assert text_of("a.rtf", rb"{\rtf1 " + body + b"}") == text


def test_an_essay_in_a_text_box_is_read_and_a_link_to_a_lost_picture_is_passed_over():
    box = f"<w:p><w:r><w:pict><w:txbxContent><w:p><w:r><w:t>{PARAGRAPHS[0]}</w:t></w:r></w:p></w:txbxContent></w:pict></w:r></w:p>"
    with zipfile.ZipFile(io.BytesIO(word_file(box))) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    lost, name = (
        b'<Relationship Id="x" Type="image" Target="NULL"/></Rel',
        "word/_rels/document.xml.rels",
    )
    parts[name] = parts[name].replace(b"</Rel", lost)
    assert text_of("a.docx", archive(parts)) == PARAGRAPHS[0] + "\n"


def test_a_page_with_a_picture_does_not_make_a_pdf_a_scan():
    document, stream = pypdfium2.PdfDocument(scanned()), io.BytesIO()
    document.import_pages(pypdfium2.PdfDocument(FILES / "essay.pdf"))
    document.save(stream)
    assert text_of("a.pdf", stream.getvalue()) == ESSAY


def test_every_essay_of_a_download_is_either_read_or_named(folder):
    attempt = "Essay_pa_attempt_2026-01-01-10-00-00"
    for name in (
        "a/essay.docx",
        "a/essay.argls.docx",
        "b/essay.argls.docx",
        "c/photo.jpg",
        f"{attempt}.txt",
        f"{attempt}_x.docx",
    ):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    with zipfile.ZipFile(folder / "a/essay.argls.docx", "w") as untouched_copy:
        untouched_copy.comment = UNTOUCHED
    (folder / "a.zip").write_bytes(archive({"essay.docx": ""}))
    (folder / "c.zip").write_bytes(archive({"Zo__.txt": ""}).replace(b"Zo__", "Zoë".encode()))
    (folder / "link").symlink_to(folder / "a")
    found = gather(folder, Choices(), print)
    assert sorted(str(e.submission.name) for e in found.essays) == [
        f"{attempt}_x.docx",
        "a/essay.docx",
        "b/essay.argls.docx",
        "c/Zoë.txt",
    ]
    assert sorted(s.name for s in found.skipped) == [
        f"{attempt}.txt",
        "a.zip",
        "a/essay.argls.docx",
        "c/photo.jpg",
        "link",
    ]


def scanned():
    document, stream = pypdfium2.PdfDocument.new(), io.BytesIO()
    page, image = document.new_page(600, 800), pypdfium2.PdfImage.new(document)
    image.set_bitmap(pypdfium2.PdfDocument(FILES / "essay.pdf")[0].render(0.3))
    page.insert_obj(image)
    page.gen_content()
    document.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.doc", lambda: (FILES / "essay.doc").read_bytes(), "old .doc"),
        ("a.pdf", lambda: (FILES / "locked.pdf").read_bytes(), "encrypted"),
        ("a.docx", lambda: bytes.fromhex("d0cf11e0a1b11ae1") + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.odt", lambda: archive({"META-INF/manifest.xml": "<manifest:encryption-data/>"}), "encrypted"),
        ("a.pdf", scanned, "scanned"),
        ("a.docx", bytes, "empty"),
        ("a.docx", lambda: b"<html>Please log in</html>", "damaged"),
        *((name, lambda name=name: (FILES / name).read_bytes()[:4000], "damaged") for name in READABLE),
        ("a.docx", lambda: archive({"ppt/presentation.xml": ""}), "no text document"),
        ("a.docx", lambda: archive({"word/document.xml": bytes(50_000_000)}), "too large"),
        ("a.pages", lambda: archive({"Index/Document.iwa": ""}), "Pages"),
    ],
)  # fmt: skip
def test_what_cannot_be_read_is_named_with_its_cause(name, data, cause):
    with pytest.raises(InputError, match=cause):
        text_of(name, data())


def test_a_platforms_archive_is_read_in_place_and_leads_nowhere(scripted, argls, tmp_path):
    essay = (FILES / "essay.docx").read_bytes()
    entries = {
        "Period 2/one.docx": essay,
        "Period 2/~$one.docx": b"lock",
        "__MACOSX/._one.docx": b"fork",
        "../../escape.docx": essay,
        "/root.docx": essay,
        "photo.jpg": b"",
        "more.zip": archive({}),
    }
    (tmp_path / "all.zip").write_bytes(archive(entries))
    result = argls("analyze", "all.zip", "--format", "jsonl", "--out", "deep/out")
    assert result.returncode == 1 and result.stderr.count("\n") == 1
    assert "more.zip: it is an archive inside an archive" in result.stderr
    written = sorted(p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("*.jsonl"))
    assert written == [f"deep/out/{n}.docx.jsonl" for n in ("Period 2/one", "escape", "root")]
    assert json.loads((tmp_path / written[0]).read_text())["text"] == ESSAY


def test_an_archive_past_its_limits_is_refused_at_once(tmp_path):
    (tmp_path / "many.zip").write_bytes(archive({f"{n}.txt": "" for n in range(10_001)}))
    (tmp_path / "broken.zip").write_bytes(b"PK")
    (tmp_path / "bomb.zip").write_bytes(archive({"a.txt": bytes(101_000_000)}, compresslevel=1))
    bomb, broken, many = find(tmp_path)
    assert "10,000 files" in many.cause and "damaged" in broken.cause
    with pytest.raises(InputError, match="too large"):
        bomb.read()


def test_a_folder_passes_over_lock_files_and_names_what_it_skips(folder, handed_in):
    handed_in("essay.docx", "a/essay.docx")
    for name in ("~$essay.docx", ".DS_Store", "photo.jpg"):
        (folder / name).write_bytes(b"x")
    assert list(find(folder)) == [
        Skipped("photo.jpg", "argls does not read this kind of file", failed=False),
        Submission(folder / "a/essay.docx", PurePath("a/essay.docx")),
    ]


def unsteady(item):
    workers.SECONDS_TO_READ = 0.5
    with workers.time_limit():
        if item == "crash":
            os.abort()
        assert item != "fault"
        time.sleep(60 * (item == "hang"))
    return item


def test_a_reader_that_crashes_or_hangs_loses_only_its_own_file():
    results = list(workers.in_workers(unsteady, ["a", "crash", "hang", "fault", "b"]))
    assert [r if isinstance(r, str) else "refused" for r in results] == [
        "a",
        "refused",
        "refused",
        "refused",
        "b",
    ]


def test_an_import_has_the_same_words_as_its_original():
    parts = ["a*b*", "*word*", "_word_", "snake_case", "<script>", "</b>", "[1]", "[1][2]", "[a](b)", "![x](y)", "[k]: v",
             "`x`", "a\\b", "\\*", "&amp;", "AT&T", "~~no~~", "$x_1*y$", "$5", "1 < 2", "<!--", "-->", "#", "%%", "^[a]", "![[a]]",
             "\\[ a \\]", "it."]  # fmt: skip
    for seed in range(300):
        choose = random.Random(seed)
        text = "\n\n".join(
            f"{THESIS} {' '.join(choose.choices(parts, k=4))} And so it ends." for _ in range(2)
        )
        wanted, got = (
            read_prose(t, s)
            for t, s in ((text, Syntax.PLAIN), (as_markdown(text), Syntax.MARKDOWN))
        )
        assert [p.words for p in got.paragraphs] == [p.words for p in wanted.paragraphs], text


def test_an_imported_table_is_no_prose():
    text = as_markdown(
        f"{THESIS}\n\n| This is a cell. | So is this one here. |\n| a | b |\n\n{THESIS}\n"
    )
    assert len(read_prose(text, Syntax.MARKDOWN).paragraphs) == 2
