"""Reads .rtf. striprtf gives the words, so the roles of paragraphs are first marked in them."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from argls.errors import InputError
from argls.prose.statements import holds_prose
from argls.submissions.parts import Footnote, Part, Role, omitted, picture, row_of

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
_BINARY = re.compile(rb"\\(?:bin(\d{0,10})(?![a-z]) ?|\\)")
_BRACE = re.compile(r"\\.|[{}]")
_RAW_BYTES = re.compile(r"[\x80-\xff]+")
_MAC_CODE_PAGE = r"\ansicpg10000"
_FOOTNOTE = re.compile(r"\{(?:\\\*\s*)?\\footnote(?![a-z])")
_NOTE_MARK = re.compile("\ue003(\\d+)\ue003")
_LARGEST_MARKUP = 10_000_000


def read_richtext(data: bytes) -> Iterator[Part]:
    source = _PICTURE.sub(" ", _without_binary(data).decode("latin-1"))
    if len(source) > _LARGEST_MARKUP:
        raise InputError("too large: apart from its pictures, an .rtf file may have 10 MB")
    end = _end_of_group(source, source.index("{") + 1)
    if end is None and not source.rstrip("\0\r\n ").endswith("}"):
        raise ValueError("it is cut short")
    if end and r"\par" in source[end:] and holds_prose(_text_of("{" + source[end:])):
        yield omitted("the end of the file", "it is damaged there")
    source = source[source.index("{") : end]
    if any(holds_prose(_text_of(box)) for box in _text_boxes(source)):
        yield omitted("a text box", "those of an .rtf file are not read")
    if r"\pict" in source:
        yield picture()
    source, notes = _without_footnotes(source)
    text = _text_of(source)
    # RTF writes a character beyond 16 bits as two.
    for line in text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split("\n"):
        role = Role.HEADING if _HEADING in line else Role.ITEM if _ITEM in line else Role.TEXT
        pieces = _NOTE_MARK.split(line.replace(_HEADING, "").replace(_ITEM, ""))
        *cells, rest = "".join(pieces[::2]).split(_CELL)
        yield from row_of([[Part(cell)] for cell in cells])
        yield Part(rest, role)
        for before, number in zip(pieces[::2], pieces[1::2], strict=False):
            yield Footnote(note=notes.get(number, ""), after=before.rpartition(_CELL)[2])


def _without_footnotes(source: str) -> tuple[str, dict[str, str]]:
    """Each leaves a mark with the key of its text."""
    kept, notes, done = [], dict[str, str](), 0
    opening = "{" + "".join(re.findall(r"\\ansicpg\d+ ?", source[:200]))
    while found := _FOOTNOTE.search(source, done):
        end = _end_of_group(source, found.end()) or len(source)
        kept += [source[done : found.start()], f"{{\ue003{len(notes)}\ue003}}"]
        notes[str(len(notes))] = " ".join(_text_of(opening + source[found.end() : end]).split())
        done = end
    return "".join(kept) + source[done:], notes


def _without_binary(data: bytes) -> bytes:
    """Raw bytes, which may look like braces."""
    kept, done, at = [], 0, 0
    while found := _BINARY.search(data, at):
        at = found.end()
        if found[1] is not None:
            kept.append(data[done : found.start()] + b" ")
            at = done = at + int(found[1] or 0)
    return b"".join(kept) + data[done:]


def _end_of_group(source: str, inside: int) -> int | None:
    depth = 1
    for brace in _BRACE.finditer(source, inside):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.end()
    return None


def _text_boxes(source: str) -> Iterator[str]:
    end = 0
    while (start := source.find(r"\shptxt", end)) >= 0:
        end = _end_of_group(source, start) or len(source)
        yield "{" + source[start + len(r"\shptxt") : end]


def _text_of(source: str) -> str:
    shown = "".join(_shown(_RAW_BYTES.sub(_characters, source)))
    # Python knows the code page of Word for Mac under another name.
    encoding = "mac_roman" if _MAC_CODE_PAGE in shown else "cp1252"
    return str(rtf_to_text(shown.replace(_MAC_CODE_PAGE, r"\ansi"), encoding, errors="replace"))


def _characters(raw: re.Match[str]) -> str:
    """Some programs write UTF-8. Other bytes are escaped, to be read in the file's code page."""
    try:
        return raw[0].encode("latin-1").decode()
    except UnicodeError:
        return "".join(f"\\'{ord(byte):x}" for byte in raw[0])


def _shown(source: str) -> Iterator[str]:
    """Without hidden and deleted text, which striprtf does not know."""
    hiding = [frozenset[str]()]  # for each open group
    opening = False
    for token in _TOKEN.finditer(source):
        word, number = token.groups()
        # Only at its start does this mark a group as one to pass over.
        if token[0] == r"\*" and not opening:
            continue
        opening = token[0] == "{" or (opening and token[0].isspace())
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
