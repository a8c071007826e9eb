"""Reads .rtf. striprtf gives the words, so the roles of paragraphs are first marked in them."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from argls.errors import InputError
from argls.submissions.parts import Part, Role, row_of

_HEADING, _ITEM, _CELL = "\ue000", "\ue001", "\ue002"
_TOKEN = re.compile(r"\\(?:([a-z]+)(-?\d+)? ?|'..|.)|[{}]|[^\\{}]+", re.DOTALL)
# Each begins with an empty group, which ends the control word before it.
_REWRITES = {
    "outlinelevel": "{}" + _HEADING,
    "listtext": "{}" + _ITEM + r"\*",
    "cell": "{}" + _CELL,
    "nestcell": "{}" + _CELL,
    # striprtf would write out the address of each link.
    "field": "{}",
}
_PICTURE = re.compile(r"[\da-fA-F\r\n]{200,}")
_LARGEST_MARKUP = 10_000_000


def read_richtext(data: bytes) -> Iterator[Part]:
    source = _PICTURE.sub(" ", data.decode("cp1252", "replace"))
    if len(source) > _LARGEST_MARKUP:
        raise InputError("too large: apart from its pictures, an .rtf file may have 10 MB")
    if not source.rstrip("\0\r\n ").endswith("}"):
        raise ValueError("it is cut short")
    text = rtf_to_text("".join(_shown(source)), errors="replace")
    # RTF writes a character beyond 16 bits as two.
    for line in text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split("\n"):
        role = Role.HEADING if _HEADING in line else Role.ITEM if _ITEM in line else Role.TEXT
        *cells, rest = line.replace(_HEADING, "").replace(_ITEM, "").split(_CELL)
        yield from row_of([[Part(cell)] for cell in cells])
        yield Part(rest, role)


def _shown(source: str) -> Iterator[str]:
    """Without hidden and deleted text, which striprtf does not know."""
    hiding = [frozenset[str]()]  # for each open group
    for token in _TOKEN.finditer(source):
        word, number = token.groups()
        if token[0] == "{":
            hiding.append(hiding[-1])
        elif token[0] == "}":
            del hiding[max(len(hiding) - 1, 1) :]
        elif word in ("v", "deleted"):
            hiding[-1] = hiding[-1] - {word} if number == "0" else hiding[-1] | {word}
        elif word == "plain":
            hiding[-1] = frozenset()
        elif hiding[-1]:
            continue
        body_text = word == "outlinelevel" and number == "9"
        yield token[0] if body_text else _REWRITES.get(word, token[0])
