"""The corrections of one profile, in SQLite.

Each operation opens the file anew and is one transaction, so several processes can share it. The
journal is a rollback journal, since a write-ahead log would keep forgotten words on disk.
"""

import json
import os
import re
import sqlite3
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from argls.adaptation.corrections import (
    Correction,
    PersonalMarker,
    Remark,
    Review,
    from_record,
    to_record,
)
from argls.adaptation.identity import Sketches, is_stranger, sketch_of
from argls.adaptation.imports import is_there, key_of, kin_of
from argls.errors import StoreError
from argls.prose import Prose, Syntax

FORMAT = 1
_APPLICATION = int.from_bytes(b"argl")
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE documents (id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB UNIQUE,
        sketch BLOB NOT NULL, syntax TEXT NOT NULL, text TEXT NOT NULL)""",
    """CREATE TABLE corrections (number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT UNIQUE NOT NULL,
        document INTEGER REFERENCES documents ON DELETE CASCADE,
        marker TEXT, record TEXT NOT NULL)""",
    "CREATE INDEX by_document ON corrections (document)",
    "CREATE INDEX by_marker ON corrections (marker) WHERE marker IS NOT NULL",
)
_CAUSES = {
    "SQLITE_BUSY": "another program has locked it",
    "SQLITE_FULL": "the disk is full",
    "SQLITE_IOERR": "the disk is full or failing",
    "SQLITE_READONLY": "it is read-only",
    "SQLITE_CORRUPT": "it is damaged; restore it from a backup, or move it away",
    "SQLITE_NOTADB": "it is damaged; restore it from a backup, or move it away",
}
_BUFFER = "<unsaved>"
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_WRITE_PATIENCE, _READ_PATIENCE = 4.0, 0.5


@dataclass(frozen=True)
class Draft:
    """A document as it stands now. Its path is None if it was never saved."""

    path: Path | None
    syntax: Syntax
    text: str
    prose: Prose


@dataclass(frozen=True)
class Stored:
    """A document as it stood at its last correction."""

    id: int
    path: Path | None
    syntax: Syntax
    text: str
    corrections: tuple[Correction, ...]


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._locked = False
        self._sketches = "", Sketches(())

    def revision(self) -> str:
        """Differs after every change, by any process. Empty while there is no store."""
        return self.fact("revision") or ""

    def fact(self, name: str) -> str | None:
        if not os.path.exists(self.path):
            return None
        with self._reading() as db:
            return _fact(db, name)

    def touch(self) -> None:
        """Makes a new revision, so that every process looks at the profile again."""
        with self._writing():
            pass

    def set_fact(self, name: str, value: str) -> None:
        with self._writing() as db:
            _set_fact(db, name, value)

    def copies_of(self, prose: Prose) -> list[int]:
        """Every document with much this content, unless it is still there under its own path."""
        with self._reading() as db:
            return [document for document, key in self._like(db, prose) if not _exists(key)]

    def follow(self, draft: Draft) -> bool:
        """Notes where a corrected document is now and how it reads. Says whether that was new."""
        now = _key(draft.path), sketch_of(draft.prose)
        with self._reading() as db:
            document = self._document_of(db, draft.path, draft.prose)
            known = db.execute(
                "SELECT path, sketch FROM documents WHERE id = ?", [document]
            ).fetchone()
        if known in (None, now) or not draft.prose.paragraphs:
            return False
        with self._writing() as db:
            _move(db, document, *now)
        return True

    def corrections_of(self, path: Path | None, prose: Prose) -> tuple[Correction, ...]:
        """Oldest first."""
        if not os.path.exists(self.path):
            return ()
        with self._reading() as db:
            document = self._document_of(db, path, prose)
            corrections = _corrections(db, document)
            labels = tuple(c for c in corrections if not isinstance(c.verdicts[0], Remark | Review))
            if len(labels) == len(corrections) or _is_surely(db, document, path, prose):
                return corrections
            return labels

    def histories(self, *, labelled: bool = False) -> dict[int, tuple[int, int]]:
        """For each document, its count of corrections and its last one's number; oldest first.

        With `labelled`, only corrections of labels count, and not comments or reviews.
        """
        with self._reading() as db:
            rows = db.execute(
                """SELECT document, count(*), max(number) FROM corrections
                WHERE document IS NOT NULL AND instr(record, ?)
                GROUP BY document ORDER BY min(number)""",
                ['"kind": "tag"' if labelled else "{"],
            )
            return {document: (count, last) for document, count, last in rows}

    def paths(self) -> dict[int, Path | None]:
        with self._reading() as db:
            return {d: _path(path) for d, path in db.execute("SELECT id, path FROM documents")}

    def stored(self, document: int) -> Stored | None:
        with self._reading() as db:
            row = db.execute(
                "SELECT path, syntax, text FROM documents WHERE id = ?", [document]
            ).fetchone()
            return row and Stored(
                document, _path(row[0]), Syntax(row[1]), row[2], _corrections(db, document)
            )

    def documents(self) -> Iterator[Stored]:
        return filter(None, map(self.stored, self.histories()))

    def loose_corrections(self) -> tuple[Correction, ...]:
        """Those that belong to no document: markers that were typed in."""
        with self._reading() as db:
            rows = db.execute(
                "SELECT record FROM corrections WHERE document IS NULL ORDER BY number"
            )
            return _parsed(rows)

    def markers(self) -> list[PersonalMarker]:
        """Where one phrase was given twice, the later element stands."""
        with self._reading() as db:
            rows = db.execute(
                "SELECT record FROM corrections WHERE marker IS NOT NULL ORDER BY number"
            )
            found = (v for c in _parsed(rows) for v in c.verdicts if isinstance(v, PersonalMarker))
            return list({marker.phrase: marker for marker in found}.values())

    def add(
        self,
        entries: Sequence[tuple[Draft | None, Sequence[Correction]]],
        *,
        imported: bool = False,
    ) -> int:
        """Returns once they are safe on disk, with the count of those that were not there yet."""
        added = 0
        with self._writing() as db:
            for draft, corrections in entries:
                known = "SELECT 1 FROM corrections WHERE id = ?"
                if not (
                    fresh := [c for c in corrections if not db.execute(known, [c.id]).fetchone()]
                ):
                    continue
                document = draft and self._save(db, draft, imported)
                for correction in fresh:
                    first = correction.verdicts[0]
                    record = json.dumps(to_record(correction), ensure_ascii=False)
                    added += db.execute(
                        "INSERT OR IGNORE INTO corrections VALUES (NULL, ?, ?, ?, ?)",
                        [
                            correction.id,
                            document,
                            getattr(first, "phrase", None),
                            _storable(record),
                        ],
                    ).rowcount
        return added

    def undo(self, path: Path | None, prose: Prose) -> Correction | None:
        if not self.revision():
            return None
        with self._writing() as db:
            last = _corrections(db, self._document_of(db, path, prose))[-1:]
            db.executemany("DELETE FROM corrections WHERE id = ?", [[c.id] for c in last])
            return last[0] if last else None

    def remove_marker(self, phrase: str) -> None:
        with self._writing() as db:
            db.execute("DELETE FROM corrections WHERE marker = ?", [phrase])

    def remove(self, documents: Collection[int]) -> None:
        with self._writing() as db:
            db.executemany("DELETE FROM documents WHERE id = ?", [[d] for d in documents])

    def _document_of(self, db: sqlite3.Connection, path: Path | None, prose: Prose) -> int | None:
        own = _key(path)
        for key in (own, *kin_of(own)) if own else ():
            row = db.execute("SELECT id, sketch FROM documents WHERE path = ?", [key]).fetchone()
            if row and not is_stranger(row[1], prose):
                return int(row[0])
        moved = (d for d, key in self._like(db, prose) if not _exists(key) or _same_file(key, path))
        return next(moved, None)

    def _like(self, db: sqlite3.Connection, prose: Prose) -> Iterator[tuple[int, bytes]]:
        known, sketches = self._sketches
        if (revision := _fact(db, "revision") or "") != known:
            sketches = Sketches(db.execute("SELECT id, sketch FROM documents"))
            self._sketches = revision, sketches
        for document in sketches.like(prose):
            yield from db.execute(
                "SELECT id, path FROM documents WHERE id = ?", [document]
            ).fetchall()

    def _save(self, db: sqlite3.Connection, draft: Draft, imported: bool) -> int | None:
        key, document = _key(draft.path), self._document_of(db, draft.path, draft.prose)
        if document is None and imported and not _exists(key):
            # A colleague keeps the same essay under another path.
            document = next((found for found, _ in self._like(db, draft.prose)), None)
        if (
            imported
            and db.execute("SELECT 1 FROM corrections WHERE document = ?", [document]).fetchone()
        ):
            return document
        if document is None:
            document = db.execute(
                "INSERT INTO documents VALUES (NULL, NULL, x'', '', '')"
            ).lastrowid
        _move(db, document, key, sketch_of(draft.prose))
        content = [draft.syntax.value, _storable(draft.text), document]
        db.execute("UPDATE documents SET syntax = ?, text = ? WHERE id = ?", content)
        return document

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """Never makes a file. Without a store, it reads an empty one."""
        with self._errors("read"):
            if self.path.exists():
                # A lock that has outlasted one wait must not slow every keystroke.
                with closing(self._connect("rw", 0 if self._locked else _READ_PATIENCE)) as db:
                    db.execute("BEGIN")
                    if self._is_set_up(db):
                        self._locked = False
                        yield db
                        return
            with closing(sqlite3.connect(":memory:")) as db:
                _each(db.execute, _SCHEMA)
                yield db

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._errors("changed"):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(self._connect("rwc", _WRITE_PATIENCE)) as db:
                # secure_delete overwrites what is deleted, so an undone or forgotten text is gone.
                _each(
                    db.execute,
                    ["PRAGMA foreign_keys = ON", "PRAGMA secure_delete = ON", "BEGIN IMMEDIATE"],
                )
                if not self._is_set_up(db):
                    _each(db.execute, _SCHEMA)
                yield db
                # The row stays, so that `forget` still finds a model that learned from it.
                db.execute(
                    """UPDATE documents SET text = '' WHERE id NOT IN
                    (SELECT document FROM corrections WHERE document IS NOT NULL) AND text != ''"""
                )
                _set_fact(db, "revision", uuid4().hex)
                db.execute("COMMIT")

    def _connect(self, mode: str, patience: float) -> sqlite3.Connection:
        address = f"{self.path.absolute().as_uri()}?mode={mode}"
        return sqlite3.connect(address, patience, isolation_level=None, uri=True)

    def _is_set_up(self, db: sqlite3.Connection) -> bool:
        (version,), (application,) = (
            db.execute(f"PRAGMA {name}").fetchone() for name in ("user_version", "application_id")
        )
        if (application, version) == (_APPLICATION, FORMAT):
            return True
        if version > FORMAT:
            raise ValueError(f"a newer argls wrote it, in format {version}; upgrade argls")
        if db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise ValueError("it is some other program's database")
        return False

    @contextmanager
    def _errors(self, action: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, ValueError) as error:
            name = "_".join((getattr(error, "sqlite_errorname", None) or "").split("_")[:2])
            self._locked = name == "SQLITE_BUSY"
            cause = _CAUSES.get(name) or getattr(error, "strerror", None) or error
            raise StoreError(
                f"the corrections in {self.path} cannot be {action}: {cause}"
            ) from error


def _each(execute: Callable[[str], object], statements: Sequence[str]) -> None:
    for statement in statements:
        execute(statement)


def _fact(db: sqlite3.Connection, name: str) -> str | None:
    row = db.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
    return str(row[0]) if row else None


def _set_fact(db: sqlite3.Connection, name: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", [name, value])


def _corrections(db: sqlite3.Connection, document: int | None) -> tuple[Correction, ...]:
    return _parsed(
        db.execute("SELECT record FROM corrections WHERE document = ? ORDER BY number", [document])
    )


def _is_surely(
    db: sqlite3.Connection, document: int | None, path: Path | None, prose: Prose
) -> bool:
    """Likeness is enough for labels. What was written to one student must not reach another."""
    key, sketch = db.execute(
        "SELECT path, sketch FROM documents WHERE id = ?", [document]
    ).fetchone()
    own = _key(path)
    names = [os.path.basename(its or b"").partition(b".")[0] for its in (key, own)]
    kin = own is not None and key in (own, *kin_of(own))
    return bool(kin or names[0] == names[1] or sketch == sketch_of(prose))


def _parsed(rows: sqlite3.Cursor) -> tuple[Correction, ...]:
    return tuple(from_record(json.loads(record)) for (record,) in rows)


def _move(db: sqlite3.Connection, document: int | None, key: bytes | None, sketch: bytes) -> None:
    """Whichever document had that path before is from now on known by its content."""
    db.execute("UPDATE documents SET path = NULL WHERE path = ?", [key])
    db.execute(
        "UPDATE documents SET path = coalesce(?, path), sketch = ? WHERE id = ?",
        [key, sketch, document],
    )


def buffer_path() -> Path:
    """Stands in for the path of an unsaved buffer while it is open."""
    return Path(_BUFFER + uuid4().hex)


def _key(path: Path | None) -> bytes | None:
    if path is None:
        return None
    return os.fsencode(path) if str(path).startswith(_BUFFER) else key_of(path)


def _path(key: bytes | None) -> Path | None:
    return Path(os.fsdecode(key)) if key and not key.startswith(_BUFFER.encode()) else None


def _exists(key: bytes | None) -> bool:
    """An original and its import are one essay, which is there while either is."""
    return key is not None and any(map(is_there, (key, *kin_of(key))))


def _same_file(key: bytes, path: Path | None) -> bool:
    """On a disk that ignores case, a file's old name still exists after a change of case."""
    if path is None or not (os.path.exists(key) and os.path.exists(path)):
        return False
    return os.path.samefile(key, path)


def _storable(text: str) -> str:
    return _SURROGATE.sub("\ufffd", text)
