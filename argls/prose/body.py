"""Tells an essay's body from its titles, name blocks, sign-offs and reference list."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from argls.prose.document import Paragraph, Wording
from argls.prose.layout import Block, Kind, split_paragraphs
from argls.prose.words import ends_sentence, read_wording

_REFERENCES = re.compile(
    r"(?:[\dIVX]+\.? )?(?:works? (?:cited|consulted)|references?(?: list)?|bibliography"
    r"|sources(?: cited)?|citations|(?:end|foot)notes)[:.]?",
    re.IGNORECASE,
)
_GREETING = re.compile(r"(?:dear|hello|hi|to whom)\b", re.IGNORECASE)
_SIGN_OFF = re.compile(
    r"(?:(?:yours )?(?:sincerely|faithfully|respectfully|truly)(?: yours)?"
    r"|(?:best|kind|warm) (?:regards|wishes))(?:[,.:]|$)",
    re.IGNORECASE,
)
_FIELD = re.compile(r"(?:name|date|class|period|teacher|title|by|word count):", re.IGNORECASE)
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table) \d+[.:]")
_SECTION_NUMBER = re.compile(r"[\dIVX]{1,4}(?:\.\d+)*\.")
# Anything but space, stray punctuation, and the marks of lists and quotations.
_CONTENT = re.compile(r"[^\s\d>*.,)\u2022\u25e6\u25aa\uf0b7\u200b\ufeff+-]")
_LONGEST_LABEL = 9
_LONGEST_TITLE = 20


@dataclass(slots=True)
class _Passage:
    start: int
    end: int
    kind: Kind


def read_body(source: str, masked: str, blocks: Sequence[Block]) -> tuple[Paragraph, ...]:
    """The paragraphs that can be part of an argument. `masked` has the source's markup hidden."""
    paragraphs: list[Paragraph] = []
    passages = list(_rejoin(source, split_paragraphs(blocks)))
    in_references = False
    body_end = 0
    for passage in passages:
        wording = read_wording(masked[passage.start : passage.end])
        if not wording.words:
            continue
        opening = " ".join(wording.words[:6])
        if len(wording.words) <= 3 and _REFERENCES.fullmatch(opening):
            in_references = bool(paragraphs)
        elif passage.kind is Kind.HEADING or (in_references and opening.startswith("Appendix")):
            in_references = False
        elif not (
            in_references
            or _is_formula(wording, opening)
            or _is_label(wording, passage.kind, top=not paragraphs, last=passage is passages[-1])
        ):
            after_break = bool(_CONTENT.search(source, body_end, passage.start))
            paragraphs.append(
                Paragraph(passage.start, wording, after_break, passage.kind is Kind.ITEM)
            )
            body_end = passage.end
    return tuple(paragraphs)


def _rejoin(source: str, blocks: Iterator[Block]) -> Iterator[_Passage]:
    """Joins a sentence that a blank line or a page break has cut in two."""
    held: _Passage | None = None
    open_sentence = False
    for block in blocks:
        goes_on = open_sentence and block.kind is Kind.TEXT and block.lines[0].starts_lower
        if held and goes_on and not _CONTENT.search(source, held.end, block.start):
            held.end = block.end
        else:
            if held:
                yield held
            held = _Passage(block.start, block.end, block.kind)
        open_sentence = (
            block.kind is Kind.TEXT
            and not block.lines[-1].finished
            and len(source[block.start : block.end].split(maxsplit=7)) > 6
        )
    if held:
        yield held


def _is_formula(wording: Wording, opening: str) -> bool:
    """A greeting, a sign-off, a form field, a caption, a bare link, or no words at all."""
    words = wording.words
    if not any(letter.isalpha() for word in words for letter in word):
        return True
    if _CAPTION.match(opening):
        return len(words) <= 40
    if words[0].startswith(("http://", "https://", "www.")):
        return len(words) <= 6
    return len(words) <= 8 and any(p.match(opening) for p in (_GREETING, _SIGN_OFF, _FIELD))


def _is_label(wording: Wording, kind: Kind, *, top: bool, last: bool) -> bool:
    """Whether this is a title, a heading, a name or a date that nothing marks as such."""
    words = wording.words[1:] if _SECTION_NUMBER.fullmatch(wording.words[0]) else wording.words
    if not words or len(words) > _LONGEST_TITLE:
        return not words
    weighty = [word for word in words[1:] if len(word) > 3 and word[0].isalpha()]
    title_case = bool(weighty) and all(word[0].isupper() for word in weighty)
    if ends_sentence(words[-1]):
        if title_case and len(words) <= 3 and (top or last):
            return True
        return top and not last and title_case and len(weighty) > 1 and words[-1][-1] != "."
    if title_case:
        return True
    if last or kind is Kind.ITEM:
        # It may be a sentence that is still being typed.
        return len(words) <= 3
    if words[-1].endswith(":"):
        return len(words) <= 4
    if top and words[0] == "I":
        # A thesis whose full stop was forgotten.
        return False
    return len(words) <= _LONGEST_LABEL or (top and len(wording.sentence_starts) == 1)
