"""Which Markdown file was imported from which original, since the two are one essay.

This is kept in the user's own data folder. Written in the import, it could be forged by a student.
"""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from argls.errors import StoreError
from argls.folders import data_folder

FORMAT = 1
_SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS imports (copy BLOB PRIMARY KEY, original BLOB, written BLOB);
    CREATE INDEX IF NOT EXISTS by_original ON imports (original);
    PRAGMA user_version = {FORMAT};
"""


def key_of(path: Path) -> bytes:
    return os.fsencode(os.path.normcase(os.path.realpath(path)))


def is_there(key: bytes) -> bool:
    """An essay in an archive is there while the archive is."""
    path = Path(os.fsdecode(key))
    return os.path.exists(path) or any(map(os.path.isfile, path.parents))


def original_of(copy: Path) -> bytes | None:
    rows = _ask("SELECT original FROM imports WHERE copy = ?", key_of(copy))
    return rows[0] if rows else None


def kin_of(key: bytes) -> list[bytes]:
    """The other files that are this essay: its original, and that one's imports."""
    question = """SELECT original FROM imports WHERE copy = ?
        UNION ALL SELECT copy FROM imports
        WHERE original = coalesce((SELECT original FROM imports WHERE copy = ?), ?)"""
    return [other for other in _ask(question, key, key, key) if other != key]


def is_as_written(copy: Path, content: bytes) -> bool:
    return _ask("SELECT written FROM imports WHERE copy = ?", key_of(copy)) == [_digest(content)]


def record(copy: Path, original: Path, content: bytes | None) -> None:
    """`content` is what argls wrote there, or None for a file that someone has edited."""
    with _database("rwc") as db, db:
        db.executescript(_SCHEMA)
        row = key_of(copy), key_of(original), None if content is None else _digest(content)
        db.execute("INSERT OR REPLACE INTO imports VALUES (?, ?, ?)", row)


def forget_under(root: Path) -> None:
    key = key_of(root)
    inside = [
        (copy,)
        for copy in _ask("SELECT copy FROM imports")
        if any(Path(os.fsdecode(k)).is_relative_to(os.fsdecode(key)) for k in (copy, *kin_of(copy)))
    ]
    if inside:
        with _database("rw") as db, db:
            db.execute("PRAGMA secure_delete = ON")
            db.executemany("DELETE FROM imports WHERE copy = ?", inside)


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()


def _file() -> Path:
    return data_folder() / "imports" / "imports.sqlite"


def _ask(question: str, *values: bytes) -> list[bytes]:
    if not _file().exists():
        return []
    with _database("rw") as db:
        set_up = db.execute("PRAGMA user_version").fetchone()[0]
        return [row[0] for row in db.execute(question, values)] if set_up else []


@contextmanager
def _database(mode: str) -> Iterator[sqlite3.Connection]:
    path = _file().absolute()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True)) as db:
            if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise StoreError(f"a newer argls wrote {path}; upgrade argls")
            yield db
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"the list of imports in {path} cannot be used: {error}") from error
