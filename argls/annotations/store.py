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
from functools import partial
from pathlib import Path
from uuid import uuid4

from argls.annotations.corrections import (
    Correction,
    PersonalMarker,
    Remark,
    Review,
    from_record,
    has_tag,
    to_record,
)
from argls.annotations.identity import Known, Sketches, document_of, exists, is_surely, sketch_of
from argls.annotations.imports import key_of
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
            return [known.id for known in self._like(db, prose) if not exists(known.key)]

    def follow(self, draft: Draft) -> bool:
        """Notes where a corrected document is now and how it reads. Says whether that was new."""
        key, sketch = _key(draft.path), sketch_of(draft.prose)
        with self._reading() as db:
            known = self._find(db, key, draft.prose)
        if not known or (known.key, known.sketch) == (key, sketch) or not draft.prose.paragraphs:
            return False
        with self._writing() as db:
            _move(db, known.id, key, sketch)
        return True

    def corrections_of(self, path: Path | None, prose: Prose) -> tuple[Correction, ...]:
        """Oldest first."""
        if not os.path.exists(self.path):
            return ()
        key = _key(path)
        with self._reading() as db:
            if not (known := self._find(db, key, prose)):
                return ()
            corrections = _corrections(db, known.id)
            labels = tuple(c for c in corrections if not isinstance(c.verdicts[0], Remark | Review))
            if len(labels) == len(corrections) or is_surely(known, key, prose):
                return corrections
            return labels

    def histories(self, *, labelled: bool = False) -> dict[int, tuple[int, int]]:
        """For each document, its count of corrections and its last one's number; oldest first.

        With `labelled`, only corrections of labels count, and not comments or reviews.
        """
        histories: dict[int, tuple[int, int]] = {}
        with self._reading() as db:
            for document, number, record in db.execute(
                """SELECT document, number, record FROM corrections
                WHERE document IS NOT NULL ORDER BY number"""
            ):
                if not labelled or has_tag(json.loads(record)):
                    count, _ = histories.get(document, (0, 0))
                    histories[document] = count + 1, number
        return histories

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
            known = self._find(db, _key(path), prose)
            last = _corrections(db, known.id)[-1:] if known else ()
            db.executemany("DELETE FROM corrections WHERE id = ?", [[c.id] for c in last])
            return last[0] if last else None

    def remove_marker(self, phrase: str) -> None:
        with self._writing() as db:
            db.execute("DELETE FROM corrections WHERE marker = ?", [phrase])

    def remove(self, documents: Collection[int]) -> None:
        with self._writing() as db:
            db.executemany("DELETE FROM documents WHERE id = ?", [[d] for d in documents])

    def _find(self, db: sqlite3.Connection, key: bytes | None, prose: Prose) -> Known | None:
        return document_of(key, prose, partial(_known, db, "path"), self._like(db, prose))

    def _like(self, db: sqlite3.Connection, prose: Prose) -> Iterator[Known]:
        known, sketches = self._sketches
        if (revision := _fact(db, "revision") or "") != known:
            sketches = Sketches(db.execute("SELECT id, sketch FROM documents"))
            self._sketches = revision, sketches
        yield from filter(None, (_known(db, "id", document) for document in sketches.like(prose)))

    def _save(self, db: sqlite3.Connection, draft: Draft, imported: bool) -> int | None:
        key = _key(draft.path)
        known = self._find(db, key, draft.prose)
        if not known and imported and not exists(key):
            # A colleague keeps the same essay under another path.
            known = next(self._like(db, draft.prose), None)
        document = known.id if known else None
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


def _corrections(db: sqlite3.Connection, document: int) -> tuple[Correction, ...]:
    return _parsed(
        db.execute("SELECT record FROM corrections WHERE document = ? ORDER BY number", [document])
    )


def _known(db: sqlite3.Connection, column: str, value: int | bytes) -> Known | None:
    row = db.execute(
        f"SELECT id, path, sketch FROM documents WHERE {column} = ?", [value]
    ).fetchone()
    return Known(*row) if row else None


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


def _storable(text: str) -> str:
    return _SURROGATE.sub("\ufffd", text)
