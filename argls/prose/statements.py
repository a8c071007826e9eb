"""Tells words that say something from a label, a name or a figure, whatever their length."""

import re
from collections.abc import Sequence

from argls.prose.words import ends_sentence, read_wording

_ARGUING = re.compile(
    r"\b(?:(?:should|must|would|could)(?:n't)?|ought|because|cannot|can't|won't"
    r"|(?:[Ii]|[Ww]e|[Tt]hey|people|[Ss]ome|[Cc]ritics|[Oo]thers)"
    r" (?:believe|think|feel|say|argue|claim|want|(?:dis)?agree))\b"
)
_VERB = re.compile(
    r"(?<!\bthe)(?<!\bThe)(?<!\bof)(?<!\bto)(?<!\bwho)(?<!\bthat)(?<!\bwhich)"
    r" (?:(?:is|are|was|were|has|have|does|do|did)(?:n't)?|will|can|may|might"
    r"|(?:need|help|make|save|cost|give|cause|keep|hurt|harm|waste|deserve|improve|reduce)s?)"
    r" (?!of |and |or |for )"
)
_ASKING = re.compile(
    r"(?:why|how|what|when|where|who|which|whether|should|is|are|can|do|does|reasons?) ",
    re.IGNORECASE,
)
_PART_OF_AN_ARGUMENT = re.compile(
    r"\b(?:thesis|(?:counter-?)?(?:claim|argument)|reason(?:ing)?|evidence|warrant|rebuttal"
    r"|objection|conclusion|opinion|position|hook)s?\b",
    re.IGNORECASE,
)
_SHORTEST_CELL, _LONGEST_PHRASE, _LONGEST_LABEL = 6, 14, 30


def asserts(words: Sequence[str]) -> bool:
    """Whether words with no full stop are a statement, and not the name of a topic."""
    text = " ".join(words)
    if len(words) < 4 or _ASKING.match(text):
        return False
    return bool(_ARGUING.search(text) or _VERB.search(text))


def prose_cells(cells: Sequence[str]) -> list[bool]:
    """Which cells of a table's row hold prose, as those of a worksheet do."""
    row = [read_wording(cell).words for cell in cells]
    # A question in front of its answer is the worksheet's, and not the writer's.
    asked = len(row) > 1 and 0 < len(row[0]) <= _LONGEST_LABEL and row[0][-1].endswith("?")
    named = len(row) > 1 and len(row[0]) <= 4 and _PART_OF_AN_ARGUMENT.search(cells[0])
    if (asked or named) and not (asserts(row[0]) and not asked):
        return [False, *(_is_prose(words) or _is_answer(words) for words in row[1:])]
    sure = list(map(_is_prose, row))
    if not any(sure):
        return sure
    return [
        prose or (_is_answer(words) and ends_sentence(words[-1]))
        for prose, words in zip(sure, row, strict=True)
    ]


def holds_prose(text: str) -> bool:
    """For a cell or a box that stands alone."""
    return _is_prose(read_wording(text).words)


def _is_prose(words: Sequence[str]) -> bool:
    if len(words) > _LONGEST_LABEL:
        return True
    if len(words) < _SHORTEST_CELL or not _is_answer(words):
        return False
    if words[-1].endswith("?") and not any(map(ends_sentence, words[:-1])):
        return False
    return ends_sentence(words[-1]) or len(words) > _LONGEST_PHRASE or asserts(words)


def _is_answer(words: Sequence[str]) -> bool:
    """Several words, and neither names nor figures for the most part."""
    plain = sum(word[0].islower() for word in words)
    shouted = len(words) >= _SHORTEST_CELL and " ".join(words).isupper()
    return len(words) >= 3 and (
        5 * plain >= 2 * len(words) or (shouted and ends_sentence(words[-1]))
    )
