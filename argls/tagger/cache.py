"""What the tagger remembers of one document between edits."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from argls.tagger.candidates import Floats
from argls.tagger.chunks import Chunk
from argls.tagger.graphs import Encoded
from argls.tagger.sections import Section
from argls.tagger.sides.graphs import Read, Thesis

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Memo(Generic[Key, Value]):
    """Keeps what the last finished analysis used, so it is never larger than its document."""

    def __init__(self) -> None:
        self._kept: dict[Key, Value] = {}
        self._used: dict[Key, Value] = {}

    def get(self, key: Key, compute: Callable[[Key], Value]) -> Value:
        if (value := self._kept.get(key)) is None:
            value = self._kept[key] = compute(key)
        self._used[key] = value
        return value

    def get_all(
        self, keys: Sequence[Key], compute: Callable[[list[Key]], Iterable[tuple[Key, Value]]]
    ) -> list[Value]:
        """`compute` gets those that are missing. What it has yielded is kept, even if it raises."""
        values = [self._kept.get(key) for key in keys]
        missing = dict.fromkeys(k for k, value in zip(keys, values, strict=True) if value is None)
        for key, value in compute(list(missing)):
            self._kept[key] = value
        found = [value or self._kept[key] for key, value in zip(keys, values, strict=True)]
        self._used.update(zip(keys, found, strict=True))
        return found

    def copy(self) -> "Memo[Key, Value]":
        memo = Memo[Key, Value]()
        memo._kept = self._kept.copy()
        return memo

    def begin(self, *, afresh: bool) -> None:
        self._kept, self._used = {} if afresh else self._kept, {}

    def finish(self) -> None:
        self._kept = self._used


@dataclass(slots=True)
class DocumentCache:
    """Belongs to one document, and is used by one thread at a time."""

    model: str = ""
    chunks: Memo[Chunk, Encoded] = field(default_factory=Memo)
    sections: Memo[Section, tuple[Floats, Floats]] = field(default_factory=Memo)
    side_chunks: Memo[Chunk, Read] = field(default_factory=Memo)
    theses: Memo[tuple[str, ...], Thesis] = field(default_factory=Memo)
    compared: Memo[tuple[tuple[str, ...], Read], Floats] = field(default_factory=Memo)

    def fork(self) -> "DocumentCache":
        """A cache for another thread, which starts with the chunks that this one has encoded."""
        return DocumentCache(self.model, self.chunks.copy())

    def begin(self, model: str) -> None:
        for memo in self._memos():
            memo.begin(afresh=model != self.model)
        self.model = model

    def finish(self) -> None:
        for memo in self._memos():
            memo.finish()

    def _memos(self) -> tuple[Memo[Any, Any], ...]:
        return self.chunks, self.sections, self.side_chunks, self.theses, self.compared
