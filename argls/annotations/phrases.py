"""Words for an annotation, the same in a terminal and in an editor."""

from argls.annotations.corrections import (
    Correction,
    Dismissal,
    Link,
    PersonalMarker,
    Remark,
    Review,
)
from argls.argument.analysis import Unplaced
from argls.reports.phrases import shortened
from argls.settings import Settings

_QUOTED = 60


def name_of(label: str, settings: Settings) -> str:
    """For a correction's `said` or `outcome`."""
    return settings.names.get(label, label.replace("_", " "))


def described(correction: Correction, settings: Settings) -> str:
    """Such as: the change of “Cars stink.” from claim to data."""
    words = _quoted(correction.input)
    said, outcome = (name_of(label, settings) for label in (correction.said, correction.outcome))
    match correction.verdicts[0]:
        case Review(words=count):
            return "the reopening of this essay" if count is None else "the review of this essay"
        case Remark(text=text):
            return f"the comment {_quoted(text)}" if text else "the removal of a comment"
        case PersonalMarker(element=element):
            return f"the marker {words} for {settings.name_of(element)}"
        case Dismissal(code=code):
            return f"the dismissal of {code} on {words}"
        case Link(target=target):
            return (
                f"the new link from {words}" if target else f"the removal of the link from {words}"
            )
    if correction.outcome == "split":
        return f"the split of {words}"
    if correction.confirms:
        return f"the confirmation of {words}"
    if said == outcome:
        return f"the {outcome} span that you made of {words}"
    if len(correction.verdicts) > 1:
        return f"the change of {words} to {outcome}"
    return f"the change of {words} from {said} to {outcome}"


def staleness_of(annotation: Unplaced) -> str:
    if annotation.kind == "review":
        return "this essay has changed since its review, so the review no longer holds"
    return (
        f"your {annotation.kind} on {_quoted(annotation.quote)} no longer applies, since its words "
        "have changed; it comes back if they do"
    )


def _quoted(text: str) -> str:
    return f"\u201c{shortened(text, _QUOTED)}\u201d"
