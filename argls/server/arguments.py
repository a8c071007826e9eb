"""The one object that each command takes. A field of the wrong type is refused."""

import os
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified, JsonRpcInvalidParams
from pygls.uris import to_fs_path

from argls.server.positions import LineIndex
from argls.settings import Choice


class Arguments(dict[str, Any]):
    def text(self, name: str, default: str | None = None) -> str:
        if not isinstance(value := self.get(name, default), str):
            raise invalid(name, "be a string")
        return value

    def flag(self, name: str, default: bool) -> bool:
        if not isinstance(value := self.get(name), bool | None):
            raise invalid(name, "be true or false")
        return default if value is None else value

    def choice(self, name: str, kind: type[Choice]) -> Choice:
        if self.get(name) not in list(kind):
            raise invalid(name, f"be one of {', '.join(kind)}")
        return kind(self[name])

    def range(self, name: str = "range") -> types.Range:
        try:
            start, end = self[name]["start"], self[name]["end"]
            edges = [types.Position(at["line"], at["character"]) for at in (start, end)]
            return types.Range(min(edges), max(edges))
        except (KeyError, TypeError, ValueError) as error:
            raise invalid(name, "be an LSP range") from error

    def offsets(self, lines: LineIndex, name: str = "range") -> tuple[int, int]:
        return lines.offsets(self.range(name))

    def is_null(self, name: str) -> bool:
        """Neovim 0.11 drops the nulls of a code action, so ours also say `"clear": true`."""
        return self.get(name) is None and (name in self or self.get("clear") is True)

    def require_version(self, version: int) -> None:
        if self.get("version") not in (None, version):
            raise JsonRpcContentModified("The text has changed since this fix was offered.")


def invalid(name: str, must: str) -> JsonRpcInvalidParams:
    return JsonRpcInvalidParams(f'"{name}" must {must}.')


def local_path(uri: object) -> Path | None:
    """None unless it is a `file:` URI."""
    return Path(path) if isinstance(uri, str) and (path := to_fs_path(uri)) else None


def folder_of(uri: object, name: str) -> Path:
    if not (path := local_path(uri)):
        raise invalid(name, "be a file: URI")
    return Path(os.path.abspath(path))
