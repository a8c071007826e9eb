"""What the side model says of a sentence, and of a text."""

from enum import IntEnum


class Role(IntEnum):
    OTHER = 0
    LEAD = 1
    THESIS = 2
    STATEMENT = 3
    EVIDENCE = 4
    CONCLUSION = 5


class Side(IntEnum):
    WRITER = 0
    OPPONENT = 1
    ANSWER = 2
    """The writer's side, in reply to the opponent."""


class Stance(IntEnum):
    """Of a sentence to a thesis, by its own chunk alone."""

    FOR = 0
    AGAINST = 1
    UNRELATED = 2


class Kind(IntEnum):
    ARGUES = 0
    UNDECIDED = 1
    EXPLAINS = 2


# The columns of a sentence's logits.
ROLE, SIDE = slice(0, 6), slice(6, 9)
TURNS, RESTATES, OFF_TOPIC, THESIS = range(9, 13)
"""A sentence turns if it is part of the conclusion, and states the opposite of the thesis."""
COLUMNS = 13
# The columns of a text's logits. NO_THESIS competes with every sentence's THESIS.
KIND, NO_THESIS = slice(0, 3), 3
