"""Reduces a word to a key that is the same in every case, number and tense."""

import re
from collections.abc import Iterable
from functools import lru_cache

_COMMON = """
    a about after all also an and any are as at be because been before being but by can could do
    does don't even for from get had has have he her his how i if in into is it it's its just like
    many may me might more most much must my no not of on one only or other our out over people
    she should so some such than that the their them then there these they this those to too up us
    very was we were what when where which while who why will with would you your
"""
COMMON_WORDS = frozenset(_COMMON.split())

_IRREGULAR_FORMS = {
    "be": "am is are was were been being",
    "have": "has had having",
    "do": "does did done doing",
    "go": "goes went gone going",
    "think": "thought",
    "say": "said",
    "feel": "felt",
    "find": "found",
    "know": "knew known",
    "see": "saw seen",
    "show": "shown",
    "prove": "proven",
    "make": "made",
    "take": "took taken",
    "give": "gave given",
    "tell": "told",
    "mean": "meant",
    "begin": "began begun",
    "understand": "understood",
    "write": "wrote written",
    "agree": "agreed",
    "disagree": "disagreed",
    "use": "used using",
    "man": "men",
    "woman": "women",
    "analysis": "analyses",
    "isn't": "aren't wasn't weren't",
    "don't": "doesn't didn't",
}
_IRREGULAR = {form: base for base, forms in _IRREGULAR_FORMS.items() for form in forms.split()}
# These only look inflected: "besides" is not the plural of "beside".
_UNINFLECTED = frozenset({"besides", "news", "its", "nothing", "something", "indeed", "evening"})
_EDGES = re.compile(r"^\W+|(?<=\w)\W+$")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|(?<!e)ed|(?<![sui'])s)$")
_DOUBLED = re.compile(r"([bdgmnprt])\1$")


@lru_cache(maxsize=8192)
def bare(word: str) -> str:
    """The word in lower case, without the punctuation around it."""
    return _EDGES.sub("", word.lower())


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    key = bare(word)
    if key in _UNINFLECTED:
        return key
    key = _IRREGULAR.get(key, key)
    if len(key) > 4 and key.endswith(("ies", "ied")):
        return key[:-3] + "y"
    shortened = _ENDING.sub("", key)
    if shortened != key and not key.endswith("s"):
        shortened = _DOUBLED.sub(r"\1", shortened)
    return shortened.removesuffix("e") if len(shortened) > 4 else shortened


def content_stems(words: Iterable[str]) -> frozenset[str]:
    """What the words are about."""
    return frozenset(stem(word) for word in words if bare(word) not in COMMON_WORDS)
