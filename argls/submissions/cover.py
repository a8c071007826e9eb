"""Knows the page of feedback in a copy that was handed back, by its first and last words.

Those outlast any word processor, and any format that the next draft is saved in.
"""

from collections.abc import Sequence

OPENING = "Feedback on your essay, made with argls"
CLOSING = "Your essay follows."


def cover_in(paragraphs: Sequence[str]) -> slice:
    """Empty unless both ends are there, so that none of the essay is ever taken for it."""
    texts = [" ".join(paragraph.split()) for paragraph in paragraphs]
    first = next((at for at, text in enumerate(texts) if text.startswith(OPENING)), len(texts))
    last = next((at for at in range(first, len(texts)) if texts[at].endswith(CLOSING)), None)
    return slice(0) if last is None else slice(first, last + 1)
