"""Each element's colour, for pages, copies and editors alike."""

from typing import NamedTuple

from argls.argument.elements import Element


class Ink(NamedTuple):
    """As RGB in hexadecimal, for text on a light page and on a dark one."""

    light: str
    dark: str


INKS = {
    Element.CLAIM: Ink("b32d22", "ff8a7a"),
    Element.DATA: Ink("1565a3", "6cb6ff"),
    Element.COUNTER_CLAIM: Ink("8339b0", "d2a0f5"),
    Element.COUNTER_DATA: Ink("855800", "e8b84f"),
    Element.REBUTTAL: Ink("146f41", "5fd39a"),
    Element.REBUTTAL_DATA: Ink("0a6c76", "56d0dc"),
    Element.LEAD: Ink("59616a", "a2abb5"),
    Element.CONCLUSION: Ink("59616a", "a2abb5"),
}
