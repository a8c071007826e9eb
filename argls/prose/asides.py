"""Hides what Markdown's dialects keep beside the text: comments, footnotes, formulas, includes."""

import re

from argls.prose.layout import split_lines
from argls.prose.masking import hide, hide_match, hide_tex_displays
from argls.unread import Unread

# In code, these marks mean something else.
_CODE = (
    r"(?<![^\r\n])[ \t]{0,8}(?P<fence>```|~~~(?!~~~)).*?(?:[\r\n][ \t>]{0,12}(?P=fence)|\Z)"
    r"|`[^`\r\n]{1,300}`"
)
# One may hold blank lines. One that is never closed is still being typed, and stays.
_COMMENTS = [
    (opening, re.compile(rf"{_CODE}|(?<![`\\]){opening}.*?(?:(?P<closed>{closing})|\Z)", re.DOTALL))
    for opening, closing in (("<!--", "-->"), ("%%", "%%"))
]
FOOTNOTES_LEFT_OUT = "<!-- The original has footnotes. -->"
_NOT_READ = re.compile(r"<!-- argls did not read ([^:\r\n]{1,100}): ([^\r\n]{1,200}?)\. -->")
_INCLUDE = re.compile(
    r"(?<![`\\])(?:!\[\[([^\[\]|\r\n]{1,200})[^\[\]\r\n]{0,100}\]\]"
    r"|\{\{< ?include ([^<>\r\n]{1,200}?) ?>\}\})"
)
_MEDIA = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|bmp|mp[34]|wav|mov)$", re.IGNORECASE)
_HTML_HEADING = re.compile(r"<h([1-6])\b[^<>]{0,200}>.{0,300}?</h\1>", re.IGNORECASE)
_FOOTNOTE = re.compile(r"\s*\[\^[^\]]{1,40}\]:")
_DIVISION = re.compile(r" {0,3}:{3}")
_TABLE_EDGE = re.compile(r"\||---")


def hide_asides(text: str) -> tuple[str, list[Unread]]:
    """Also gives what the text includes, and what its import says was left out of it."""
    unread = [Unread(*found.groups()) for found in _NOT_READ.finditer(text)]
    for opening, comment in _COMMENTS:
        if opening in text:
            text = comment.sub(lambda found: hide(found[0]) if found["closed"] else found[0], text)
    files = dict.fromkeys(found[1] or found[2] for found in _INCLUDE.finditer(text))
    unread += (Unread(f, "it is in another file") for f in files if not _MEDIA.search(f))
    text = _HTML_HEADING.sub(hide_match, _INCLUDE.sub(hide_match, text))
    return _hide_lines(hide_tex_displays(text)), unread


def _hide_lines(text: str) -> str:
    """Footnotes with their indented paragraphs, and Pandoc's divisions and table captions."""
    lines = [line for line in enumerate(split_lines(text)) if not line[1].blank]
    shown: list[str] = []
    done, in_note = 0, False
    for index, (number, line) in enumerate(lines):
        runs_on = index > 0 and lines[index - 1][0] == number - 1 and line.text[0] != "#"
        in_note = bool(_FOOTNOTE.match(line.text)) or (in_note and (runs_on or line.indent >= 4))
        caption = line.text.startswith(": ") and any(
            _TABLE_EDGE.search(near.text) for _, near in lines[max(index - 1, 0) : index + 2]
        )
        if in_note or caption or _DIVISION.match(line.text):
            shown += text[done : line.start], hide(line.text)
            done = line.end
    return "".join(shown) + text[done:]
