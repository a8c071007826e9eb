"""Makes submissions with a real word processor. Run alone, it remakes the tests' files."""

import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from xml.sax.saxutils import escape

ROOT = Path(__file__).parents[1]
_SPACES = {
    "office": "office",
    "text": "text",
    "style": "style",
    "table": "table",
    "config": "config",
    "fo": "xsl-fo-compatible",
}
_CHANGE = (
    '<text:changed-region text:id="{0}"><text:{0}><office:change-info><dc:creator>Student'
    "</dc:creator><dc:date>2026-01-01T00:00:00</dc:date></office:change-info>{1}</text:{0}>"
    "</text:changed-region>"
)
# Each replaces words of the example essay, and reads as those words do.
_EXTRAS = {
    "is silent.": 'is <text:change text:change-id="deletion"/>silent.',
    "no lights,": '<text:change-start text:change-id="insertion"/>no lights,'
    '<text:change-end text:change-id="insertion"/>',
    "body clock runs": '<text:span text:style-name="Stress">body clock</text:span> runs',
    "the next town": '<text:a xlink:href="https://example.org/town">the next town</text:a>',
    "within a term.": 'within a term.<text:note text:note-class="footnote"><text:note-citation>1'
    '</text:note-citation><text:note-body><text:p text:style-name="Footnote">A FOOTNOTE that is '
    "no part of the essay.</text:p></text:note-body></text:note>",
    "better timetable.": "better timetable.<office:annotation><dc:creator>Student</dc:creator>"
    "<text:p>A COMMENT in the margin.</text:p></office:annotation>",
}


def flat_document(title: str, paragraphs: Sequence[str], *, indented: bool = False) -> str:
    """A .fodt with a header, a footer, and whichever of the extras its words allow."""
    style = "Indented" if indented else "Spaced"
    body = "".join(f'<text:p text:style-name="{style}">{escape(p)}</text:p>' for p in paragraphs)
    for words, marked in _EXTRAS.items():
        body = body.replace(words, marked, 1)
    changes = _CHANGE.format("deletion", "<text:p>DELETED </text:p>") + _CHANGE.format(
        "insertion", ""
    )
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in _SPACES.items()
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {spaces} xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:ooo="http://openoffice.org/2004/office"
 office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:settings><config:config-item-set config:name="ooo:view-settings">
 <config:config-item config:name="ShowRedlineChanges"
  config:type="boolean">false</config:config-item>
</config:config-item-set></office:settings>
<office:styles>
 <style:style style:name="Heading_20_1" style:display-name="Heading 1" style:family="paragraph"
  style:default-outline-level="1"><style:text-properties fo:font-size="18pt"/></style:style>
 <style:style style:name="Spaced" style:family="paragraph">
  <style:paragraph-properties fo:margin-bottom="10pt" fo:text-align="justify"/></style:style>
 <style:style style:name="Indented" style:family="paragraph">
  <style:paragraph-properties fo:text-indent="36pt" fo:line-height="250%"/></style:style>
 <style:style style:name="Footnote" style:family="paragraph">
  <style:text-properties fo:font-size="10pt"/></style:style>
 <style:style style:name="Stress" style:family="text">
  <style:text-properties fo:font-style="italic"/></style:style>
</office:styles>
<office:automatic-styles><style:page-layout style:name="Page">
 <style:page-layout-properties fo:page-width="8.5in" fo:page-height="11in" fo:margin-top="36pt"
  fo:margin-bottom="36pt" fo:margin-left="72pt" fo:margin-right="72pt"/>
 <style:header-style><style:header-footer-properties fo:margin-bottom="22pt"/></style:header-style>
 <style:footer-style><style:header-footer-properties fo:margin-top="22pt"/></style:footer-style>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Page">
 <style:header><text:p>A HEADER</text:p></style:header>
 <style:footer><text:p>Page <text:page-number/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text><text:tracked-changes>{changes}</text:tracked-changes>
<text:h text:style-name="Heading_20_1" text:outline-level="1">{escape(title)}</text:h>{body}
</office:text></office:body></office:document>"""


def convert(sources: Sequence[Path], format: str, out: Path) -> None:
    with tempfile.TemporaryDirectory() as profile:
        own = f"-env:UserInstallation={Path(profile).as_uri()}"
        command = ["soffice", own, "--headless", "--convert-to", format, "--outdir", str(out)]
        subprocess.run([*command, *sources], check=True, capture_output=True)


def main() -> None:
    essay = (ROOT / "examples" / "school-start.md").read_text(encoding="utf-8")
    title, *paragraphs = essay.removeprefix("# ").strip().split("\n\n")
    out = ROOT / "tests" / "submissions" / "files"
    locked = (
        'pdf:writer_pdf_Export:{"EncryptFile":{"type":"boolean","value":"true"},'
        '"DocumentOpenPassword":{"type":"string","value":"secret"}}'
    )
    with tempfile.TemporaryDirectory() as scratch:
        for name, formats in {
            "essay": ("docx", "odt", "rtf", "pdf", "doc"),
            "indented": ("pdf",),
            "locked": (locked,),
        }.items():
            source = Path(scratch, f"{name}.fodt")
            source.write_text(
                flat_document(title, paragraphs, indented=name == "indented"), "utf-8"
            )
            for format in formats:
                convert([source], format, out)


if __name__ == "__main__":
    main()
