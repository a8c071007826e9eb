"""Reads plain text."""

import re
from collections.abc import Iterator, Sequence

from argls.prose.body import read_body
from argls.prose.document import Prose
from argls.prose.layout import Block, Kind, Line, split_lines
from argls.prose.masking import hide_match, hide_math_and_citations, take_front_matter

_RULE_OR_TABLE_ROW = re.compile(
    r"(?<![^\r\n])[ \t]*+(?:[-=_*~+|][-=_*~+|: \t]{2,}+|\|[^\r\n]*\|[ \t]*+)(?![^\r\n])"
)
_BULLET = re.compile(r"\s*(?:[-*\u2022\u25e6\u25aa\uf0b7]|\d{1,2}[.)])(?=\s+\S)")
_HEADING = re.compile(r"#{1,6}\s")
_COLUMNS = re.compile(r"\S\t+\S[^\t]{0,40}\t+\S")


def read_plain(text: str) -> Prose:
    masked, front_matter = take_front_matter(text)
    masked = hide_math_and_citations(_RULE_OR_TABLE_ROW.sub(hide_match, masked))
    return Prose(read_body(text, masked, list(_blocks(split_lines(masked)))), front_matter)


def _blocks(lines: Sequence[Line]) -> Iterator[Block]:
    held: list[Line] = []
    kind = Kind.TEXT
    for line in lines:
        skipped = line.blank or (len(line.text) < 200 and bool(_COLUMNS.search(line.text)))
        settled = not held or held[-1].finished or held[-1].text.rstrip().endswith(":")
        # A wrap can put a dash or a number first on a line, but not after a finished sentence.
        bullet = _BULLET.match(line.text) if settled or kind is not Kind.TEXT else None
        heading = _HEADING.match(line.text)
        item_over = kind is Kind.ITEM and not line.indent and not line.starts_lower
        if held and (skipped or bullet or heading or item_over or kind is Kind.HEADING):
            yield Block(held, kind)
            held = []
        if skipped:
            continue
        if not held:
            kind = Kind.ITEM if bullet else Kind.HEADING if heading else Kind.TEXT
        mark = bullet or heading
        held.append(Line(line.start + mark.end(), line.text[mark.end() :]) if mark else line)
    if held:
        yield Block(held, kind)
