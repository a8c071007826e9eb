"""The models that `argls adapt` has made for a profile. The newest one that fits is live."""

import json
import shutil
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from argls.errors import MALFORMED, StoreError

FORMAT = 1
_ORIGIN = "origin.json"
_KEPT = 3


@dataclass(frozen=True)
class AdaptedModels:
    folder: Path

    def all(self) -> list[Path]:
        """Oldest first."""
        numbered = (path for path in self.folder.glob("*") if path.name.isdecimal())
        return sorted(numbered, key=lambda path: int(path.name))

    def live(self, base: str) -> Path | None:
        """One that was made from another shipped model is passed over."""
        return next((path for path in reversed(self.all()) if _origin(path)[0] == base), None)

    def retired(self, base: str) -> list[Path]:
        """Those that were made from other weights, unless one that fits has taken their place."""
        return [] if self.live(base) else self.all()

    def add(self, made: Path, base: str, documents: Collection[int]) -> None:
        """`made` is a finished model on the same disk, so that it goes live whole or not at all."""
        origin = {"format": FORMAT, "base": base, "documents": sorted(documents)}
        (made / _ORIGIN).write_text(json.dumps(origin), encoding="utf-8")
        earlier = self.all()
        made.rename(self.folder / str(int(earlier[-1].name) + 1 if earlier else 1))
        for path in earlier[: -_KEPT + 1]:
            shutil.rmtree(path)

    def roll_back(self, count: int = 1) -> bool:
        for path in (newest := self.all()[-count:]):
            shutil.rmtree(path)
        return bool(newest)

    def forget(self, documents: Collection[int]) -> int:
        """Removes those that learned from any of the documents, and any that is half made."""
        tainted = [path for path in self.all() if _may_know(path, documents)]
        for path in (*tainted, *self.folder.glob("unfinished*")):
            shutil.rmtree(path)
        return len(tainted)


def _may_know(model: Path, documents: Collection[int]) -> bool:
    try:
        return not _origin(model)[1].isdisjoint(documents)
    except StoreError:
        return True


def _origin(model: Path) -> tuple[str, set[int]]:
    try:
        origin = json.loads((model / _ORIGIN).read_bytes())
        if origin["format"] != FORMAT:
            raise ValueError("a newer argls made it")
        return origin["base"], set(origin["documents"])
    except (OSError, *MALFORMED) as error:
        raise StoreError(
            f"the adapted model in {model} cannot be used ({error}); "
            "argls adapt --rollback removes it"
        ) from error
