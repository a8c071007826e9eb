"""Tells a marker from the same word in its everyday sense, as in "its first bell"."""

import re

from argls.argument.analysis import Marker

_EVERYDAY = frozenset(
    {"first", "second", "third", "besides", "however", "overall", "still", "today", "true", "yes"}
    | {"counter", "future", "hand"}
)
_CLAUSE_START = re.compile(r"(^|[\n.!?;:,(\u2013\u2014]|\b(and|but|so|yet|now))[^\w\n]*$", re.I)
_SET_OFF = re.compile(
    r"[*_}]*([,:;\u2013\u2014]|\s+(i|we|you|he|she|it|they|there|the|a|an|this|these|that"
    r"|my|our|if|when|some|many|most|off)\b)",
    re.I,
)
_REACH = 24


def is_signal(marker: Marker, text: str) -> bool:
    """A word that also has an everyday sense signals only where it opens a clause and is set off.

    "First, we must" and "First we must" do, and "First graders" and "however hard we try" do not.
    """
    if marker.personal or marker.phrase not in _EVERYDAY:
        return True
    opens = _CLAUSE_START.search(text, max(marker.start - _REACH, 0), marker.start)
    return bool(opens and _SET_OFF.match(text, marker.end))
