"""Reads plain text."""

import re

from argls.prose.blocks import split_blocks
from argls.prose.body import read_body
from argls.prose.document import Prose
from argls.prose.layout import split_lines
from argls.prose.masking import hide_match, hide_math_and_citations, take_front_matter

_RULE = re.compile(r"(?<![^\r\n])[ \t]*+[-=_*~+|][-=_*~+|: \t]{2,}+(?![^\r\n])")


def read_plain(text: str) -> Prose:
    masked, front_matter = take_front_matter(text)
    masked = hide_math_and_citations(_RULE.sub(hide_match, masked))
    return Prose(read_body(text, masked, list(split_blocks(split_lines(masked)))), front_matter)
