"""Reads .rtf. striprtf gives the words, so the roles of paragraphs are first marked in them."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from argls.submissions.parts import Part, Role, row_of

_HEADING, _ITEM, _CELL = "\ue000", "\ue001", "\ue002"
_IGNORED = r"\*"
_CONTROL = re.compile(r"\\(?:([a-z]+)(-?\d+)? ?|.)")
_REWRITES = {
    "deleted": _IGNORED,
    "v": _IGNORED,
    "outlinelevel": _HEADING,
    "listtext": _ITEM + _IGNORED,
    "cell": _CELL,
    "nestcell": _CELL,
    # striprtf would write out the address of each link.
    "field": r"\link ",
}
_PICTURE = re.compile(r"[\da-fA-F\r\n]{200,}")


def read_richtext(data: bytes) -> Iterator[Part]:
    source = _PICTURE.sub(" ", data.decode("cp1252", "replace"))
    if not source.rstrip("\0\r\n ").endswith("}"):
        raise ValueError("it is cut short")
    text = rtf_to_text(_CONTROL.sub(_rewritten, source), errors="replace")
    # RTF writes a character beyond 16 bits as two.
    for line in text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split("\n"):
        role = Role.HEADING if _HEADING in line else Role.ITEM if _ITEM in line else Role.TEXT
        words = line.replace(_HEADING, "").replace(_ITEM, "")
        if _CELL in words:
            yield from row_of([[Part(cell)] for cell in words.split(_CELL)[:-1]])
        else:
            yield Part(words, role)


def _rewritten(control: re.Match[str]) -> str:
    word, number = control.groups()
    off = number == ("9" if word == "outlinelevel" else "0")
    # The empty group ends the control word before this one.
    return "{}" + _REWRITES[word] if word in _REWRITES and not off else control.group()
