"""Each element's colour, for pages, copies and editors alike."""

from typing import NamedTuple

from argls.argument.elements import Element


class Ink(NamedTuple):
    """As RGB in hexadecimal, for text on a light page and on a dark one."""

    light: str
    dark: str


INKS = {
    Element.CLAIM: Ink("b32d22", "ff8a7a"),
    Element.DATA: Ink("1769aa", "6cb6ff"),
    Element.COUNTER_CLAIM: Ink("8a3fb8", "d2a0f5"),
    Element.COUNTER_DATA: Ink("8a5c00", "e8b84f"),
    Element.REBUTTAL: Ink("177a48", "5fd39a"),
    Element.REBUTTAL_DATA: Ink("0b7580", "56d0dc"),
    Element.LEAD: Ink("59616a", "9aa0a6"),
    Element.CONCLUSION: Ink("59616a", "9aa0a6"),
}
