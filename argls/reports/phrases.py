"""Words for a span and its links, the same in a terminal and in an editor."""

import re

from argls.argument.advice import ParagraphSummary
from argls.argument.analysis import Analysis, Span
from argls.argument.elements import Element
from argls.argument.graph import Graph, Relation
from argls.settings import Settings

# Controls and direction overrides would act on a terminal or an editor, and are not shown.
_ACTING = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_VERBS: dict[str, str] = {Element.COUNTER_CLAIM: "opposes", Element.REBUTTAL: "answers"}
_LINK_VERBS = {
    **{verb: f"{verb}s" for verb in ("support", "attack", "rebut", "undercut")},
    "partial_attack": "partly attacks",
    "reason": "is a reason for",
    "evidence": "is evidence for",
    "example": "is an example for",
}


def inert(text: str) -> str:
    """The same number of characters, none of which can act."""
    return _ACTING.sub("\ufffd", text)


def one_line(text: str) -> str:
    return " ".join(inert(text).split())


def shortened(text: str, length: int) -> str:
    text = one_line(text[: 4 * length])
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def excerpt(graph: Graph[str], span: Span[str], length: int = 60) -> str:
    return shortened(graph.text[span.start : min(span.end, span.start + 4 * length)], length)


def name_of(span: Span[str], settings: Settings) -> str:
    if isinstance(span.element, Element):
        return settings.name_of(span.element, span.thesis)
    return one_line(span.element.replace("_", " "))


def label_of(span: Span[str], settings: Settings) -> str:
    """Its name, with a question mark when the model is unsure, and a tick when a person set it."""
    sign = " \u2713" if span.corrected else "?" if settings.is_uncertain(span) else ""
    return name_of(span, settings) + sign


def role_of(paragraph: ParagraphSummary, settings: Settings) -> str:
    """The name of what makes the paragraph's point."""
    if paragraph.role == "thesis":
        return settings.name_of(Element.CLAIM, thesis=True)
    return settings.name_of(Element(paragraph.role)) if paragraph.role else "no label"


def verb_of(span: Span[str], link: Relation | None = None) -> str:
    """What the span does to its target. In a corpus's scheme, only the link can tell."""
    if link and not isinstance(span.element, Element):
        return _LINK_VERBS.get(link.type) or one_line(link.type.replace("_", " "))
    return _VERBS.get(span.element, "supports")


def counted(count: int, element: Element, settings: Settings) -> str:
    if element in settings.names:
        # The plural of a teacher's own word is not ours to guess.
        return f"{count} \u00d7 {settings.names[element]}"
    name = element.label
    return f"{count} {name}" if count == 1 or name.endswith("data") else f"{count} {name}s"


def stale_phrase(analysis: Analysis) -> str:
    """As when the words were changed in an import, and the original is what goes back."""
    # What was said of an earlier draft is listed beside this one, or else is done with.
    count = sum(not item.earlier for item in analysis.unplaced)
    return f"{count} of your corrections, comments or reviews not placed" if count else ""
