"""Cuts a paragraph into words and sentences, the same way however it was typed or saved."""

import re
import unicodedata
from array import array
from functools import lru_cache

from argls.prose.document import Wording

# A reader hides markup by overwriting it in place, so that no offset ever moves.
HIDDEN = "\x00"
"""Stands for a character that is not there for the reader, such as an emphasis mark."""
COVERED = "\x01"
"""Stands for a character that belongs to a word but adds nothing to it, such as inline math."""

_INVISIBLE = HIDDEN + "\u00ad\u200b\u200c\u2060\ufeff"
_PLAIN = str.maketrans(
    dict.fromkeys(_INVISIBLE + COVERED, "")
    | dict.fromkeys("\u2018\u2019\u201a\u201b\u2032\u00b4\u02bc`\x91\x92", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u2033\u00ab\u00bb\x93\x94", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2212", "-")
    | dict.fromkeys("\u2013\u2014\u2015", "--")
    | dict.fromkeys(map(chr, range(0xD800, 0xE000)), "\ufffd")
)
_RUN = re.compile(r"\S+")
# Where writers leave out the space: "end.Next", "one,two" and around a dash.
_JOINT = re.compile(
    r"(?<=[a-z]{2}[.!?])(?=[A-Z])|(?<=[a-z],)(?=[A-Za-z])"
    r"|(?<=[\u2013\u2014])(?=[^\W\d])|(?<=--)(?=[^\W\d])"
)
_NOTE_NUMBER = re.compile(r'(?:(?<=[a-z]{2}[.!?])|(?<=[.!?]"))\d{1,2}$')
_CLINGS = re.compile(r"""[.,;:!?)\]-][.,;:!?)\]"'-]*""")
_SENTENCE_END = re.compile(r"""[.!?\u3002]["')\]]{0,3}$""")
_INITIALS = re.compile(r"(?:[A-Za-z]\.){2,}|[A-HJ-Z]\.")
_CLOCK = re.compile(r"\d ?[ap]\.? ?m\.$", re.IGNORECASE)
_ABBREVIATIONS = frozenset(
    {"mr", "mrs", "ms", "dr", "prof", "st", "sen", "gov", "rep", "vs", "cf", "e.g", "i.e"}
    | {"p", "pp", "pg", "et", "fig", "vol", "ch", "para", "approx", "v", "mt", "gen"}
)
_ABBREVIATIONS_THAT_MAY_END = frozenset(
    {"etc", "al", "no", "inc", "jr", "sr", "ph.d", "ed", "eds"}
    | {"jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec"}
)
_LONGEST_ASIDE = 14
LONGEST_CACHED = 8_000


def read_wording(text: str) -> Wording:
    """The words and sentences of one paragraph, with offsets into `text`."""
    return _cached_wording(text) if len(text) <= LONGEST_CACHED else _wording(text)


def normalise(word: str) -> str:
    if word.isascii() and word.isalnum():
        return word
    return unicodedata.normalize("NFKC", word.translate(_PLAIN)).replace(" ", "")


def ends_sentence(text: str) -> bool:
    """Whether the text stops at a full stop, a question mark or an exclamation mark."""
    return bool(_SENTENCE_END.search(normalise(text.rstrip(" \t" + _INVISIBLE)[-8:])))


def _wording(text: str) -> Wording:
    parts: list[list[str]] = []
    starts, ends = array("i"), array("i")
    for run in _RUN.finditer(text):
        at = run.start()
        for written in _JOINT.split(run.group()):
            start = at + len(written) - len(written.lstrip(_INVISIBLE))
            end = at + len(written.rstrip(_INVISIBLE))
            at += len(written)
            if not (word := _NOTE_NUMBER.sub("", normalise(written))):
                continue
            if parts and (_CLINGS.fullmatch(word) or _is_hyphenated(parts[-1][-1])):
                parts[-1].append(word)
                ends[-1] = end
            else:
                parts.append([word])
                starts.append(start)
                ends.append(end)
    # Caches are keyed by words, so a pasted megabyte with no space in it must not become one.
    words = tuple(w if len(w) <= 80 else w[:70] + w[-10:] for w in map("".join, parts))
    return Wording(words, starts, ends, _sentence_starts(words))


_cached_wording = lru_cache(maxsize=1024)(_wording)


def _is_hyphenated(word: str) -> bool:
    """A line may wrap after a hyphen, so what follows one is the same word."""
    return word.endswith("-") and word[-2:-1].isalnum()


def _sentence_starts(words: tuple[str, ...]) -> tuple[int, ...]:
    starts = [0] if words else []
    aside_end, stopped = 0, False
    for index, word in enumerate(words[:-1]):
        if word[0] in "([":
            aside_end = max(aside_end, _aside_end(words, index))
        if index < aside_end:
            continue
        # A citation after the full stop still belongs to that sentence.
        cited = stopped and words[index + 1][0].isupper()
        stopped = bool(_SENTENCE_END.search(word[-4:])) and _stops(words, index)
        if cited or (stopped and not _opens_citation(words, index + 1)):
            starts.append(index + 1)
            stopped = False
    return tuple(starts)


def _aside_end(words: tuple[str, ...], opening: int) -> int:
    """The word that closes a short bracket, such as a citation; `opening` if none does."""
    nearby = range(opening, min(opening + _LONGEST_ASIDE, len(words)))
    return next((i for i in nearby if ")" in words[i] or "]" in words[i]), opening)


def _opens_citation(words: tuple[str, ...], index: int) -> bool:
    if words[index][0] not in "([":
        return False
    aside = words[index : _aside_end(words, index) + 1]
    return len(aside) <= 3 or any(letter.isdigit() for letter in "".join(aside))


def _stops(words: tuple[str, ...], index: int) -> bool:
    word, following = words[index].lstrip("\"'(["), words[index + 1]
    stem = word.lower().removesuffix(".")
    if stem in _ABBREVIATIONS:
        return False
    if following[:2].lower() == "m." and stem.lstrip("0123456789:") in ("a", "p"):
        return False
    if _INITIALS.fullmatch(word):
        return following in {"The", "This", "It", "They", "But", "However,", "I", "We", "In", "If"}
    is_time = _CLOCK.search(" ".join(words[max(index - 2, 0) : index + 1]))
    if (
        is_time
        or stem in _ABBREVIATIONS_THAT_MAY_END
        or word[-1:] not in ".!?"
        or word.endswith("..")
    ):
        return following.lstrip("\"'([")[:1].isupper()
    return True
