"""Hides what is not prose in either format, keeping every other character in its place."""

import re

from argls.prose.words import COVERED, HIDDEN

_FRONT_MATTER = re.compile(
    r"\A\ufeff?\s{0,8}(---|\+\+\+)[ \t]*(?:\r\n?|\n)"
    r"(?P<fields>\s{0,8}(?:#|[\w-]+[ \t]*[:=]).{0,20000}?[\r\n])(?:\1|\.\.\.)[ \t]*(?=[\r\n]|\Z)",
    re.DOTALL,
)
_FIELD = re.compile(r"([\w-]+)[ \t]*[:=][ \t]*[\"']?([^\"'#]*).*")
_FIELD_LINE = re.compile(r"[\s#\[\]-]|$|[\w \"'.-]{1,40}[:=]")
_INSIDE_A_LINE = re.compile(r"[^\r\n]")
# Every repeat is bounded, so an opening mark that is never closed costs a fixed amount.
_DISPLAY_MATH = re.compile(r"\$\$(?=[^$])[^$]{1,2000}\$\$")
# Markdown escapes a bracket in the same way, so there must be a space or a sign of mathematics.
_TEX_DISPLAY = re.compile(
    r"(?<!\\)\\\[(?=\s|[^\]]{0,200}?(?:[=^]|\\[a-zA-Z]{2}))(?:[^\\]|\\[^\[\]]){1,2000}+\\\]"
    r"|\\begin\{((?:align|alignat|eqnarray|equation|flalign|gather|multline|displaymath)\*?)\}"
    r"(?:(?!\\begin\{\1\}).){0,4000}?\\end\{\1\}",
    re.DOTALL,
)
_BLANK_LINE = re.compile(r"(?:\r\n?+|\n)[ \t]*[\r\n]")
# Pandoc's rule, which keeps prices as prose: no space inside either end, and no digit after.
_INLINE_MATH = re.compile(
    r"(?<![\\$\w])\$(?=[^\s$])(?!\d[\d.,]{0,12}\s+[A-Za-z]{2})[^$]{1,200}(?<=[^\s\\(])\$(?![\d$])"
)
_CITATION = re.compile(
    r"\[(?=[^\[\]]{0,40}(?<!\w)@\w)[^\[\]]{1,200}\](?!\()"
    r"|\[\^[^\]\s]{1,40}\]"
    r"|\[\d{1,3}(?:\s?[,\u2013-]\s?\d{1,3}){0,10}\](?![(:])"
    r"|\\cite[a-z]{0,6}(?:\[[^\]]{0,80}\]){0,2}\{[^{}]{1,200}\}"
)


def hide(text: str) -> str:
    return _INSIDE_A_LINE.sub(HIDDEN, text)


def hide_match(found: re.Match[str]) -> str:
    return hide(found.group())


def cover_match(found: re.Match[str]) -> str:
    """Turns inline math or code into the one word "x", so that its sentence stays whole."""
    if _BLANK_LINE.search(found.group()):
        return found.group()
    return "x" + COVERED * (len(found.group()) - 1)


def take_front_matter(text: str) -> tuple[str, dict[str, str]]:
    """The text with its front matter hidden, and the top-level fields that stood there."""
    found = _FRONT_MATTER.match(text)
    if not found or not all(map(_FIELD_LINE.match, found["fields"].splitlines())):
        return text, {}
    fields = filter(None, map(_FIELD.fullmatch, found["fields"].splitlines()))
    return hide_match(found) + text[found.end() :], {f[1]: f[2].strip() for f in fields}


def hide_tex_displays(text: str) -> str:
    return _TEX_DISPLAY.sub(_hide_display_math, text)


def hide_math_and_citations(text: str) -> str:
    text = hide_tex_displays(_DISPLAY_MATH.sub(_hide_display_math, text))
    return _CITATION.sub(hide_match, _INLINE_MATH.sub(cover_match, text))


def _hide_display_math(found: re.Match[str]) -> str:
    return found.group() if _BLANK_LINE.search(found.group()) else hide_match(found)
