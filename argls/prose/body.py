"""Tells an essay's body from its titles, name blocks, sign-offs and reference list."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from argls.prose.document import Paragraph, Wording
from argls.prose.layout import Block, Kind, split_paragraphs
from argls.prose.references import TITLE, ReferenceLists
from argls.prose.statements import asserts
from argls.prose.words import ends_sentence, read_wording

_ASSERTING = frozenset({"I", "should", "shouldn't", "must", "because", "need", "is", "are"})
_GREETING = re.compile(r"(?:dear|hello|hi|to whom)(?=[ ,!]|$)", re.IGNORECASE)
_SIGN_OFF = re.compile(
    r"(?:(?:yours )?(?:sincerely|faithfully|respectfully)(?: yours)?|yours truly"
    r"|(?:best|kind|warm) (?:regards|wishes))(?:[,.:]|$)",
    re.IGNORECASE,
)
_FIELD = re.compile(r"(?:name|date|class|period|teacher|title|by|word count):", re.IGNORECASE)
CAPTION = re.compile(
    r"(?:Figure|Fig\.|Table|Chart|Graph|Illustration)"
    r"(?::| [A-Z]?[\dIVX]+(?:\.\d+)*(?:[.:]|-+))(?!\S)"
)
KEYWORDS = re.compile(r"(?:key ?words?|index terms)(?:\s?[:.\u2013\u2014]|\s?--|$)", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"\[(?:type|insert|click|tap|enter|write|add|put|replace|your) [^\[\]]*\]\.?"
    r"|click (?:or tap )?here to (?:enter|add) \w+\.",
    re.IGNORECASE,
)
_APPENDIX = re.compile(r"Appendix\b")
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
    wordings = [read_wording(masked[passage.start : passage.end]) for passage in passages]
    references = ReferenceLists()
    body_end, opening = 0, ""
    for index, (passage, wording) in enumerate(zip(passages, wordings, strict=True)):
        if not wording.words:
            continue
        above, opening = opening, " ".join(wording.words[:7])
        following = passages[index + 1] if index + 1 < len(passages) else None
        if passage.kind in (Kind.TEXT, Kind.HEADING) and (title := TITLE.fullmatch(opening)):
            # Before any prose, it is a line in the table of contents.
            if paragraphs:
                references.open(title, marked=passage.kind is Kind.HEADING)
        elif passage.kind is Kind.HEADING or (_APPENDIX.match(opening) and len(wording.words) < 4):
            references.pass_heading()
        elif not (
            _is_formula(wording, opening)
            or _lists_keywords(wording, opening, above)
            or references.holds(wording, wordings[index + 1] if following else None)
            or _is_label(wording, passage.kind, following, top=not paragraphs)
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
    """A greeting, a sign-off, a form field, a caption, a placeholder, a bare link, or no words."""
    words = wording.words
    if not any(letter.isalpha() for word in words for letter in word):
        return True
    if CAPTION.match(opening):
        return len(words) <= 40
    if words[0].startswith(("[", "Click")) and _PLACEHOLDER.fullmatch(" ".join(words)):
        return True
    if words[0].startswith(("http://", "https://", "www.")):
        return len(words) <= 6
    return len(words) <= 8 and any(p.match(opening) for p in (_GREETING, _SIGN_OFF, _FIELD))


def _lists_keywords(wording: Wording, opening: str, above: str) -> bool:
    """After that word, or under it."""
    if not (KEYWORDS.match(opening) or KEYWORDS.fullmatch(above)):
        return False
    terms = re.split(r"[,;\u00b7|]", " ".join(wording.words))
    return len(wording.words) <= 5 * len(terms) + 2 and not asserts(wording.words)


def _is_label(wording: Wording, kind: Kind, following: _Passage | None, *, top: bool) -> bool:
    """Whether this is a title, a heading, a name or a date that nothing marks as such."""
    words = wording.words[1:] if _SECTION_NUMBER.fullmatch(wording.words[0]) else wording.words
    if not words or len(words) > _LONGEST_TITLE:
        return not words
    if kind is Kind.CELL:
        return False
    weighty = [word for word in words[1:] if len(word) > 3 and word[0].isalpha()]
    title_case = bool(weighty) and all(word[0].isupper() for word in weighty)
    if ends_sentence(words[-1]):
        if title_case and len(words) <= 3 and (top or not following):
            return True
        above_a_name = top and following and following.end - following.start < 25
        question = following and words[-1][-1] != "." and len(wording.sentence_starts) == 1
        return bool(question and (above_a_name or (title_case and len(weighty) > 1)))
    if title_case and (following or top):
        return True
    if not following or kind is Kind.ITEM:
        # It may be a sentence that is still being typed.
        return len(words) <= 3
    if words[-1].endswith(":"):
        return len(words) <= 4
    if words[0] == "I" if top else asserts(words):
        return False
    # A long first line is a title, unless it reads like a thesis whose full stop was forgotten.
    title = top and len(wording.sentence_starts) == 1 and _ASSERTING.isdisjoint(words)
    return len(words) <= _LONGEST_LABEL or title
