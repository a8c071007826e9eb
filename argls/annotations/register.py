"""The register of classes: their students, each one's submissions and drafts, and their files.

It holds names and hashes, and no essay. All profiles share it. It is kept in the user's own data
folder, since a mark inside a file could be forged or copied by a student.
"""

import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from argls.annotations.database import Database, Schema, execute_all
from argls.annotations.paths import is_under, respelled
from argls.folders import data_folder

_FORMAT_1 = (
    # Format 1 knew only which import came from which original. Nothing is added to this table.
    "CREATE TABLE imports (copy BLOB PRIMARY KEY, original BLOB, written BLOB)",
    "CREATE INDEX by_original ON imports (original)",
)
_FORMAT_2 = (
    "CREATE TABLE places (path BLOB PRIMARY KEY, class TEXT NOT NULL)",
    """CREATE TABLE members (class TEXT NOT NULL, submission TEXT NOT NULL, student TEXT NOT NULL,
        name TEXT NOT NULL, title TEXT NOT NULL, PRIMARY KEY (class, submission))""",
    """CREATE TABLE drafts (number INTEGER PRIMARY KEY AUTOINCREMENT, submission TEXT NOT NULL,
        fingerprint BLOB NOT NULL, signature BLOB NOT NULL, words INTEGER NOT NULL)""",
    """CREATE TABLE files (path BLOB PRIMARY KEY, name TEXT NOT NULL, imported INTEGER NOT NULL,
        draft INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
        digest BLOB NOT NULL, fingerprint BLOB NOT NULL)""",
    "CREATE TABLE outputs (digest BLOB, class TEXT, path BLOB, PRIMARY KEY (digest, class, path))",
    "CREATE INDEX drafts_by_submission ON drafts (submission)",
    "CREATE INDEX members_by_submission ON members (submission)",
    "CREATE INDEX outputs_by_path ON outputs (path)",
    *(
        f"CREATE INDEX files_by_{name} ON files ({name})"
        for name in ("draft", "digest", "fingerprint")
    ),
)


def _to_format_2(db: sqlite3.Connection) -> None:
    db.create_function("respelled", 1, respelled)
    links = "UPDATE OR REPLACE imports SET copy = respelled(copy), original = respelled(original)"
    execute_all(db, [links, *_FORMAT_2])


_SCHEMA = Schema("register of classes", 0, (*_FORMAT_1, *_FORMAT_2), [_to_format_2])


class Member(NamedTuple):
    """A submission, as one class has it."""

    class_id: str
    submission: str
    student: str
    """The platform's id, or else the path within the class."""
    name: str
    """The student's, for people."""
    title: str


class KnownDraft(NamedTuple):
    number: int
    """A later draft has a higher one."""
    submission: str
    fingerprint: bytes
    signature: bytes
    words: int


class KnownFile(NamedTuple):
    path: bytes
    name: str
    """Within its class, or within the folder of imports."""
    imported: bool
    draft: int
    digest: bytes
    """Of its bytes, as they were handed in or as argls wrote them."""
    fingerprint: bytes
    """Of its text, with any edits that an editor has saved."""


class Register:
    """One transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def file_at(self, path: bytes) -> KnownFile | None:
        return next(iter(self._files("path = ?", path)), None)

    def files_with(self, *, digest: bytes = b"", fingerprint: bytes = b"") -> list[KnownFile]:
        return self._files("digest = ? OR fingerprint = ?", digest, fingerprint)

    def files_of(self, submission: str) -> list[KnownFile]:
        return self._files("draft IN (SELECT number FROM drafts WHERE submission = ?)", submission)

    def files_under(self, root: bytes) -> list[KnownFile]:
        starting = self._files("substr(path, 1, ?) = ?", len(root), root)
        return [file for file in starting if is_under(file.path, root)]

    def names(self) -> list[str]:
        return [row[0] for row in self._db.execute("SELECT DISTINCT name FROM files")]

    def draft(self, number: int) -> KnownDraft:
        query = "SELECT * FROM drafts WHERE number = ?"
        return KnownDraft(*self._db.execute(query, [number]).fetchone())

    def drafts_of(self, submission: str) -> list[KnownDraft]:
        """Oldest first."""
        query = "SELECT * FROM drafts WHERE submission = ? ORDER BY number"
        return [KnownDraft(*row) for row in self._db.execute(query, [submission])]

    def members(self) -> list[Member]:
        return [Member(*row) for row in self._db.execute("SELECT * FROM members ORDER BY rowid")]

    def places(self) -> dict[bytes, str]:
        """The class that was last seen in each folder or archive."""
        return dict(self._db.execute("SELECT path, class FROM places"))

    def linked_paths(self, path: bytes) -> list[bytes]:
        """What else format 1 knew as this essay: its original, and that one's imports."""
        query = """SELECT original FROM imports WHERE copy = ?
            UNION ALL SELECT copy FROM imports
            WHERE original = coalesce((SELECT original FROM imports WHERE copy = ?), ?)"""
        return [row[0] for row in self._db.execute(query, [path] * 3) if row[0] != path]

    def old_import(self, path: bytes) -> tuple[bytes, bytes | None] | None:
        """Its original, and the digest of what format 1 wrote, if that is known."""
        query = "SELECT original, written FROM imports WHERE copy = ?"
        row: tuple[bytes, bytes | None] | None = self._db.execute(query, [path]).fetchone()
        return row

    def has_old_imports(self) -> bool:
        return bool(self._db.execute("SELECT 1 FROM imports").fetchone())

    def writers_of(self, digest: bytes) -> set[str]:
        """The classes for which argls has written a file with these very bytes."""
        rows = self._db.execute("SELECT class FROM outputs WHERE digest = ?", [digest])
        return {class_id for (class_id,) in rows}

    def has_written(self, path: bytes) -> bool:
        return bool(self._db.execute("SELECT 1 FROM outputs WHERE path = ?", [path]).fetchone())

    def add_place(self, path: bytes, class_id: str) -> None:
        self._db.execute("INSERT OR REPLACE INTO places VALUES (?, ?)", [path, class_id])

    def add_member(self, member: Member) -> None:
        self._db.execute("INSERT OR REPLACE INTO members VALUES (?, ?, ?, ?, ?)", member)

    def add_draft(
        self, submission: str, fingerprint: bytes, signature: bytes, words: int
    ) -> KnownDraft:
        row = submission, fingerprint, signature, words
        added = self._db.execute("INSERT INTO drafts VALUES (NULL, ?, ?, ?, ?)", row)
        return KnownDraft(added.lastrowid or 0, *row)

    def add_file(self, file: KnownFile) -> None:
        self._db.execute("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?)", file)
        self._db.execute("DELETE FROM imports WHERE copy = ?", [file.path])

    def add_output(self, digest: bytes, class_id: str, path: bytes) -> None:
        self._db.execute("INSERT OR IGNORE INTO outputs VALUES (?, ?, ?)", [digest, class_id, path])

    def submissions_under(self, root: bytes) -> set[str]:
        """Those with a file there; and, where that is most of a class, the rest of it."""
        there = {self.draft(file.draft).submission for file in self.files_under(root)}
        members, found = self.members(), set(there)
        for class_id in {name for place, name in self.places().items() if is_under(place, root)}:
            whole = {member.submission for member in members if member.class_id == class_id}
            found |= whole if 2 * len(whole & there) > len(whole) else set()
        return found

    def forget(self, submissions: Collection[str], root: bytes) -> None:
        paths = {file.path for name in submissions for file in self.files_of(name)}
        # The paths of a class's pages and copies have its students' names.
        classes = {member.class_id for member in self.members() if member.submission in submissions}
        self._delete("outputs", "class", classes)
        for table in ("drafts", "members"):
            self._delete(table, "submission", submissions)
        for table in ("places", "outputs"):
            self._db.execute(f"DELETE FROM {table} WHERE class NOT IN (SELECT class FROM members)")
        links = self._db.execute("SELECT copy, original FROM imports").fetchall()
        gone = [link[0] for link in links if any(p in paths or is_under(p, root) for p in link)]
        self._delete("imports", "copy", gone)

    def _delete(self, table: str, column: str, values: Iterable[object]) -> None:
        self._db.executemany(f"DELETE FROM {table} WHERE {column} = ?", [[v] for v in values])

    def _files(self, condition: str, *values: object) -> list[KnownFile]:
        rows = self._db.execute(f"SELECT * FROM files WHERE {condition} ORDER BY draft", values)
        return [KnownFile(*row) for row in rows]


@contextmanager
def reading_register() -> Iterator[Register]:
    with _database(data_folder()).reading() as db:
        yield Register(db)


@contextmanager
def writing_register() -> Iterator[Register]:
    with _database(data_folder()).writing() as db:
        yield Register(db)


def new_id() -> str:
    """Random, so that a store never takes a submission of another register for its own."""
    return uuid4().hex


@cache
def _database(folder: Path) -> Database:
    return Database(folder / "imports" / "imports.sqlite", _SCHEMA)
