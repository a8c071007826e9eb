import copy
import json
import re
import subprocess

import docx
import pytest
from docx.oxml.ns import qn

from argls import Analyzer
from argls.submissions.extraction import extract
from tests.essays import ESSAY, ROOT, THESIS
from tests.submissions.conftest import FILES

NASTY = "<script>alert(1)</script> \x1b[2J\x9b [x](y) *a_b* @[z] #tag {k: v} // .A. <!-- ]]> \\"
NASTY_ESSAY = ESSAY.replace("Nobody had to", f"Nobody {NASTY} had\r\nto")


@pytest.fixture(autouse=True)
def analyzer(scripted):
    scripted("[data: Nobody " + NASTY.replace("]", "") + " had to work harder.]")
    return Analyzer()


@pytest.fixture
def export(argls, tmp_path):
    (tmp_path / "=1+1.txt").write_bytes(NASTY_ESSAY.encode())

    def run(format):
        result = argls("analyze", "=1+1.txt", "--format", format, "--out", format)
        assert result.returncode == 0, result.stderr
        return sorted((tmp_path / format).iterdir())

    return run


@pytest.fixture
def wanted(analyzer):
    analysis = analyzer.analyze(NASTY_ESSAY)
    words = [
        " ".join(re.sub("[\x1b\x9b]", "\ufffd", analysis.text_of(s)).split())
        for s in analysis.spans
    ]
    assert any("<script>" in text for text in words)
    return words, sorted((words[r.source], words[r.target], r.type) for r in analysis.relations)


def links_in(path):
    command = [ROOT / ".tools/arguebuf/bin/python", ROOT / "tests/readers/arguebuf_links.py", path]
    return sorted(map(tuple, json.loads(subprocess.check_output(command))))


def test_arguebuf_reads_brat_and_xaif(export, wanted):
    (ann, txt), (xaif,) = export("brat"), export("xaif")
    assert links_in(ann) == links_in(xaif) == wanted[1]
    text = txt.read_bytes().decode()
    for row in (line.split("\t") for line in ann.read_text("utf-8").split("\n") if line[:1] == "T"):
        places = [map(int, part.split()[-2:]) for part in row[1].split(";")]
        assert " ".join(text[start:end] for start, end in places) == row[2]
    assert not re.search("[\x1b\x9b]", text + ann.read_text("utf-8") + xaif.read_text())


def test_the_argdown_parser_reads_argdown(export, wanted):
    (path,) = export("argdown")
    read = json.loads(subprocess.check_output(["node", ROOT / "tests/readers/argdown.mjs", path]))
    assert read["errors"] == [] and sorted(read["statements"]) == sorted(wanted[0])
    assert sorted(map(tuple, read["relations"])) == wanted[1]


def test_no_other_format_lets_an_essay_act(export):
    (page,), (text,), (word,) = export("html"), export("text"), export("docx")
    assert "&lt;script&gt;alert(1)" in page.read_text("utf-8") and "<script" not in page.read_text(
        "utf-8"
    )
    assert not re.search("[\x1b\x9b]", page.read_text("utf-8") + text.read_text("utf-8"))
    assert "<script>alert(1)</script> \ufffd[2J" in extract(word, word.read_bytes()).text


def styled_letters(path):
    """Each character with its formatting, less any shading."""
    letters = []
    for run in docx.Document(path).element.body.xpath("./w:p//w:r"):
        style = [
            (n.tag, dict(n.attrib))
            for n in copy.deepcopy(run).xpath("./w:rPr/*")
            if n.tag != qn("w:shd")
        ]
        letters += [
            (letter, style)
            for node in run
            if node.tag in map(qn, ("w:t", "w:delText"))
            for letter in node.text
        ]
    return letters


def test_a_copy_to_hand_back_keeps_the_students_formatting(argls, handed_in, folder, analyzer):
    original = handed_in("essay.docx")
    for _ in range(2):
        assert argls("analyze", folder, "--format", "docx", "--out", folder).returncode == 0
    assert sorted(p.name for p in folder.iterdir()) == ["essay.argls.docx", "essay.docx"]
    assert original.read_bytes() == (FILES / "essay.docx").read_bytes()
    returned, analysis = docx.Document(folder / "essay.argls.docx"), analyzer.analyze(ESSAY)
    assert styled_letters(folder / "essay.argls.docx") == styled_letters(original)
    red = returned.element.body.xpath("./w:p//w:r[w:rPr/w:shd/@w:fill='ffdcd7']/w:t/text()")
    assert "".join(red) == "".join(
        analysis.text_of(s) for s in analysis.spans if s.element == "claim"
    )
    assert THESIS in red and "Key to the shading" in returned.element.xml
    comments = [(comment.author, comment.text) for comment in returned.comments]
    assert comments[0] == ("Student", "A COMMENT in the margin.")
    assert len(comments) <= 1 + 3 and all(text.endswith("?") for _, text in comments[1:])


def test_a_copy_that_is_handed_in_again_is_read_and_marked_afresh(argls, handed_in, tmp_path):
    argls("analyze", handed_in("essay.docx"), "--format", "docx", "--out", "first")
    assert argls("analyze", "first", "--format", "docx", "--out", "second").returncode == 0
    first, second = (tmp_path / name / "essay.argls.docx" for name in ("first", "second"))
    assert extract(second, second.read_bytes()).text == ESSAY
    assert len(docx.Document(second).comments) == len(docx.Document(first).comments)
    assert docx.Document(second).element.xml.count("Key to the shading") == 1


def test_a_format_that_is_a_file_needs_a_folder(argls):
    assert argls("analyze", "-", "--format", "docx", stdin=ESSAY).returncode == 2


def test_a_copy_that_someone_has_written_in_is_not_overwritten(argls, handed_in, tmp_path):
    command = ("analyze", handed_in("essay.docx"), "--format", "docx", "--out", "back")
    argls(*command)
    copy = docx.Document(path := tmp_path / "back/essay.argls.docx")
    copy.add_paragraph("Well done.")
    copy.save(path)
    argls(*command)
    assert extract(path, path.read_bytes()).text.endswith("Well done.\n")
    assert (tmp_path / "back/essay-2.argls.docx").exists()
