"""Counts the different sources that a text cites, by the usual forms of a citation."""

import re
from collections.abc import Iterable, Iterator

from argls.argument.advice import Place

_NAME = r"[^\W\d_a-z][\w'\u2019-]{1,40}"
_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?\b|n\.d\."
_TITLE = r'["\u201c][^"\u201d]{1,80}["\u201d]'
_FURTHER = rf"(?:(?:,? (?:and|&) |,? | (?:of|for|on|the|van|de) (?:the )?){_NAME}){{0,6}}"
_AUTHORS = rf"(?P<author>{_NAME}{_FURTHER}|{_TITLE})(?: et al\.?)?"

_COMMENT = re.compile(r"<!--.{0,400}?(?:-->|\Z)|%%.{0,400}?%%|(?<![\\\w/])(?<!\d )%[^\r\n]*", re.S)
_LATEX = re.compile(
    r"\\[A-Za-z]{0,10}[Cc]ite[a-z]{0,8}\*?(?:\[[^\]]{0,80}\]){0,2}\{([^}]{1,400})\}"
)
_LINK = re.compile(r"(?:https?://|\bwww\.|\bdoi: ?(?=10\.))(?:www\.)?([^\s<>)\]}#]{3,400})")
_PANDOC = re.compile(r"(?<![\w.@/])@(\w(?:[\w:./-]{0,80}\w)?)")
_NOTE = re.compile(r"\[\^([^\]\s]{1,40})\]|\\footnote\{([^}]{1,60})")
_NUMBERS = re.compile(
    r"\[(\d{1,3}(?: ?[,;\u2013-] ?\d{1,3}){0,20})(?:, pp?\. ?[\d-]{1,9})?\\?\](?!\()"
)
_RAISED = re.compile(r'(?<=[.,;"\u201d])[\u00b9\u00b2\u00b3\u2070\u2074-\u2079]{1,3}')
_BRACKETS = re.compile(r"\(([^()]{3,300})\)")
_INSIDE = re.compile(
    rf"(?:(?:see|e\.g\.,?|cf\.|qtd\. in|as cited in|van|de) )?{_AUTHORS}"
    rf"(?:,? (?P<year>{_YEAR})|,? (?:pp?\. ?)?\d{{1,4}}(?:[\u2013-]\d{{1,4}})?$)"
)
_NARRATIVE = re.compile(
    rf"\b(?P<author>{_NAME})(?:,? (?:and|&) {_NAME}| et al\.?)? \((?P<year>{_YEAR})[^()]{{0,20}}\)"
)
_ACCORDING = re.compile(r"\b[Aa]ccording to (?:(?:the|an?) )?([^,.;:!?()]{2,80})")

_NO_AUTHOR = re.compile(
    r"(?:fig|figure|table|chapter|section|page|paragraph|line|act|scene|grade|year|age|step|part"
    r"|appendix|equation|room|in|since|from|by|until|about|around|spring|summer|autumn|fall|winter"
    r"|january|february|march|april|may|june|july|august|september|october|november|december)\b"
)
_NO_SOURCE = re.compile(
    r"(?:me|you|him|her|us|them|it|this|that|these|those|my|our|your|their|his|its|some|many|most"
    r"|which|whom|what|how|whether|plan|schedule|age|size|need|ability)\b"
)

Source = tuple[str, str]
"""Who or what is cited, and the year if one is given."""


def count_sources(text: str, sentences: Iterable[Place]) -> int:
    """A source that is cited twice counts once. `sentences` cover the body, markup included."""
    cited: set[Source] = set()
    named: set[frozenset[str]] = set()
    for start, end in sentences:
        sentence = " ".join(_COMMENT.sub(" ", text[start:end]).replace("~", " ").split())
        found = set(_cited(sentence))
        cited |= found
        if not found:
            named.update(_named(sentence))
    dated = {who for who, year in cited if year}
    sources = {(who, year) for who, year in cited if year or who not in dated}
    known = {word for who, _ in sources for word in who.split()}
    unknown = 0
    for words in sorted(named, key=lambda words: (-len(words), sorted(words))):
        unknown += known.isdisjoint(words)
        known |= words
    return len(sources) + unknown


def _cited(sentence: str) -> Iterator[Source]:
    for keys in _LATEX.findall(sentence):
        yield from ((f"@{key.strip()}", "") for key in keys.split(",") if key.strip())
    yield from ((f"@{key}", "") for key in _PANDOC.findall(sentence))
    yield from ((link.rstrip(".,;:!?/\"'"), "") for link in _LINK.findall(sentence))
    yield from (("^" + "".join(note), "") for note in _NOTE.findall(sentence))
    yield from ((f"^{number}", "") for number in _RAISED.findall(sentence))
    for numbers in _NUMBERS.findall(sentence):
        for first, last in re.findall(r"(\d+)(?: ?[\u2013-] ?(\d+))?", numbers):
            yield from ((f"#{n}", "") for n in range(max(int(first), 1), int(last or first) + 1))
    parts = (part.strip() for inside in _BRACKETS.findall(sentence) for part in inside.split(";"))
    for match in (*filter(None, map(_INSIDE.match, parts)), *_NARRATIVE.finditer(sentence)):
        first = re.split(r",| and | & ", match["author"])[0]
        who = re.sub(r"['\u2019]s$", "", first.strip('"\u201c\u201d')).lower()
        if who and not _NO_AUTHOR.match(who):
            # "Ann Lee (2019)" and "(Lee, 2019)" are one source.
            yield who.split()[-1], match["year"] or ""


def _named(sentence: str) -> Iterator[frozenset[str]]:
    """For each "according to", the words that tell its source from others."""
    for phrase in _ACCORDING.findall(sentence):
        if not _NO_SOURCE.match(phrase.lower()):
            names = re.findall(rf"\b{_NAME}", phrase)
            words = [" ".join(names), names[-1]] if names else [" ".join(phrase.split()[:2])]
            yield frozenset(word.lower() for word in words)
