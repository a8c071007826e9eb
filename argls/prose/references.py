"""Finds the entries of reference lists. A title only raises the question, and the text answers."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from argls.prose.document import Wording
from argls.prose.statements import asserts
from argls.prose.words import ends_sentence

TITLE = re.compile(
    r"(?:[\dIVX]+\.? )?(?:(?:list of|selected|my|primary|secondary|additional|online) )?"
    r"(?:(?P<notes>annotated bibliography|(?:end|foot)notes)"
    r"|(?P<list>(?:works?|literature|sources) (?:cited|consulted)|cited (?:works|literature)"
    r"|references?|bibliography|citations|(?:image|photo) credits"
    r"|(?:further|suggested|recommended) readings?|reading list)"
    r"|(?:re)?sources|literature|readings|links|notes)"
    r"(?: (?:page|list|cited|used|(?:and|&) (?:notes|references|resources|further reading)))?[:.]?",
    re.IGNORECASE,
)
_YEAR = r"(?:(?:1[5-9]|20)\d\d[a-z]?|n\.d\.)"
_LINK = r"(?:https?:|www\.|doi:|\w\.(?:com|org|net|edu|gov)\b)"
_NAME = r"[A-Z\u00c0-\u017f][\w'-]+"
_DATED = re.compile(rf"\b{_YEAR}|{_LINK}")
_AUTHOR = re.compile(
    rf"(?:{_NAME} ){{0,2}}{_NAME}, (?:[A-Z]\.|{_NAME}(?: [A-Z])?(?:\.|, and |, et ))"
)
_AUTHOR_AND_DATE = re.compile(rf"\. \({_YEAR}(?:, [\w ]{{3,12}})?\)(?:[.,]| ['\"A-Z])")
# How an entry ends: with a publisher's year, with pages, or with where it was found.
_IMPRINT = re.compile(
    rf"(?:[^\d\s][,.] {_YEAR}[.,;]?(?: Print\.| Web\.)?|\bpp?\. ?\d[\d-]*\.?|\d\)?[,:] ?\d+-+\d+\.?"
    rf"|[.,:] (?:Retrieved from |Available at:? )?\S{{0,40}}{_LINK}\S*|Accessed .{{6,20}})$"
)
_QUOTED = re.compile(r'"[^"]{0,300}"|\([^()]{0,100}\)')
_JOINING = frozenset(
    {"a", "an", "and", "at", "by", "de", "et", "for", "from", "in", "of", "on", "the", "to", "with"}
    | {"al.", "al.,", "van", "von", "ed.", "eds.", "v.", "vs."}
)
_LONGEST_ENTRY, _SHORT_ENTRY = 90, 20


class _Odds(Enum):
    """What the last title makes of the text under it."""

    PROSE = auto()
    EITHER = auto()
    ENTRIES = auto()
    NOTES = auto()


@dataclass
class ReferenceLists:
    """Is told of a text's headings and passages in their order."""

    _odds: _Odds = _Odds.PROSE
    _at_title: bool = False
    _after_citation: bool = False
    _annotated: bool = False

    def open(self, title: re.Match[str], *, marked: bool) -> None:
        """Where nothing marks the headings, nothing would mark the end of a list of notes."""
        sure = _Odds.NOTES if title["notes"] and marked else _Odds.ENTRIES
        self._odds = sure if title["notes"] or title["list"] else _Odds.EITHER
        self._at_title, self._after_citation, self._annotated = True, False, False

    def pass_heading(self) -> None:
        """It may divide the list, or end it."""
        if self._odds is not _Odds.PROSE:
            self._odds, self._at_title, self._after_citation = _Odds.EITHER, False, False

    def holds(self, wording: Wording, following: Wording | None) -> bool:
        cites = _is_citation(wording)
        after_citation, at_title = self._after_citation, self._at_title
        self._after_citation, self._at_title = cites, False
        if self._odds in (_Odds.PROSE, _Odds.NOTES):
            return cites or self._odds is _Odds.NOTES
        if cites or _is_entry(wording, following, expected=self._odds is _Odds.ENTRIES):
            if _DATED.search(" ".join(wording.words)):
                self._odds = _Odds.ENTRIES
            return True
        if after_citation and (self._annotated or (following and _is_citation(following))):
            self._annotated = True
            return True
        # A list may open with a sentence of its own.
        self._odds = _Odds.EITHER if at_title else _Odds.PROSE
        return False


def _is_citation(wording: Wording) -> bool:
    """An entry in one of the usual styles, which needs no title over it."""
    if len(wording.words) > _LONGEST_ENTRY or not _AUTHOR.match(" ".join(wording.words[:8])):
        return False
    text = " ".join(wording.words)
    return bool(_AUTHOR_AND_DATE.search(text) or _IMPRINT.search(text[-300:]))


def _is_entry(wording: Wording, following: Wording | None, *, expected: bool) -> bool:
    words = wording.words
    text = " ".join(words)
    unquoted = _QUOTED.sub("", text).split()
    if len(words) > _LONGEST_ENTRY:
        # Only line ends may part the entries.
        dense = 2 * _SHORT_ENTRY * len(_DATED.findall(text)) >= len(words)
        return dense and _opens_with_a_name(unquoted)
    if _AUTHOR_AND_DATE.search(text):
        return True
    if _opens_with_a_name(unquoted):
        short = len(words) < _SHORT_ENTRY and not asserts(unquoted)
        dated = _DATED.search(text) and (expected or _is_mostly_names(unquoted))
        return bool(
            dated or _IMPRINT.search(text) or (short and (expected or _is_mostly_names(unquoted)))
        )
    if _IMPRINT.search(text):
        return expected or not asserts(unquoted)
    if len(words) >= _SHORT_ENTRY or not expected:
        return False
    among_entries = following is not None and _is_entry(following, None, expected=True)
    return not ends_sentence(words[-1]) or (among_entries and not asserts(unquoted))


def _opens_with_a_name(words: list[str]) -> bool:
    """An author or a title stands before the first stop, and no clause."""
    stop = next((i for i, word in enumerate(words, 1) if word[-1] in ".:?"), len(words))
    return _count_plain(words[:stop]) < 2


def _is_mostly_names(words: list[str]) -> bool:
    return 3 * _count_plain(words) <= len(words)


def _count_plain(words: list[str]) -> int:
    return sum(w[0].islower() and w not in _JOINING and not _DATED.search(w) for w in words)
