"""What a teacher asks of an essay."""

from dataclasses import dataclass, fields, replace
from typing import Any

_LONGEST_TEXT, _MOST_COMMENTS, _LARGEST_NUMBER = 1000, 50, 1_000_000


@dataclass(frozen=True)
class Assignment:
    """Zero asks for nothing."""

    prompt: str = ""
    reasons: int = 0
    other_side: bool | None = None
    """With None, an essay needs it if it argues."""
    sources: int = 0
    min_words: int = 0
    max_words: int = 0
    comments: tuple[str, ...] = ()
    """The teacher's stock comments."""

    def updated(self, values: object) -> "Assignment":
        """With the values of a setting laid over. A ValueError says what the setting must be."""
        # Lua cannot tell an empty table from an empty list.
        table = {} if values == [] else values
        keys = [field.name for field in fields(self)]
        if not isinstance(table, dict) or not set(table) <= set(keys):
            raise ValueError(f"must be a table with keys among {', '.join(keys)}")
        read = replace(self, **{key: _value(key, value) for key, value in table.items()})
        if 0 < read.max_words < read.min_words:
            raise ValueError("has a min_words that is above its max_words")
        return read


def _value(key: str, value: object) -> Any:
    if key == "prompt":
        return _text(key, value)
    if key == "comments":
        if not isinstance(value, list) or len(value) > _MOST_COMMENTS:
            raise ValueError(f"needs a list of at most {_MOST_COMMENTS} texts as its comments")
        return tuple(dict.fromkeys(filter(None, (_text(key, comment) for comment in value))))
    if key == "other_side":
        if not isinstance(value, bool):
            raise ValueError("needs true or false as its other_side")
    elif type(value) is not int or not 0 <= value <= _LARGEST_NUMBER:
        raise ValueError(f"needs a whole number, without quotes, as its {key}")
    return value


def _text(key: str, value: object) -> str:
    text = " ".join(value.split()) if isinstance(value, str) else None
    if text is None or len(text) > _LONGEST_TEXT or not text.isprintable():
        raise ValueError(f"needs plain text of at most {_LONGEST_TEXT} characters in its {key}")
    return text
