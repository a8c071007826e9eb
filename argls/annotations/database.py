"""A SQLite file with a format number, which several processes share.

Each use opens the file anew and is one transaction. The journal is a rollback journal, since a
write-ahead log would keep forgotten words on disk, and does not work on a network share.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from argls.errors import StoreError

_CAUSES = {
    "SQLITE_BUSY": "another program has locked it",
    "SQLITE_FULL": "the disk is full",
    "SQLITE_IOERR": "the disk is full or failing",
    "SQLITE_READONLY": "it is read-only",
    "SQLITE_CORRUPT": "it is damaged; restore it from a backup, or move it away",
    "SQLITE_NOTADB": "it is damaged; restore it from a backup, or move it away",
}
_WRITE_PATIENCE, _READ_PATIENCE = 4.0, 0.5


@dataclass(frozen=True)
class Schema:
    contents: str
    """What the file holds, for messages."""
    application: int
    statements: Sequence[str]
    migrations: Sequence[Callable[[sqlite3.Connection], None]]
    """The first leads from format 1 to format 2."""

    @property
    def format(self) -> int:
        return len(self.migrations) + 1


class Database:
    def __init__(self, path: Path, schema: Schema) -> None:
        self._path, self._schema = path, schema
        self._locked = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Never makes a file. Without one, it reads an empty database."""
        with self._errors("read"):
            while self._path.exists():
                # A lock that has outlasted one wait must not slow every keystroke.
                with closing(self._connect(0 if self._locked else _READ_PATIENCE)) as db:
                    db.execute("BEGIN")
                    if not (format := self._format_of(db)):
                        break
                    if format == self._schema.format:
                        self._locked = False
                        yield db
                        return
                with self.writing():
                    pass
            with closing(sqlite3.connect(":memory:")) as db:
                execute_all(db, self._schema.statements)
                yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """An older format is migrated first, in the same transaction."""
        with self._errors("changed"):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(self._connect(_WRITE_PATIENCE)) as db:
                # secure_delete overwrites what is deleted, so an undone or forgotten text is gone.
                pragmas = ["PRAGMA foreign_keys = ON", "PRAGMA secure_delete = ON"]
                execute_all(db, [*pragmas, "BEGIN IMMEDIATE"])
                if (format := self._format_of(db)) != self._schema.format:
                    self._set_up(db, format)
                yield db
                db.execute("COMMIT")

    def _set_up(self, db: sqlite3.Connection, format: int) -> None:
        if format:
            for migrate in self._schema.migrations[format - 1 :]:
                migrate(db)
        else:
            execute_all(db, self._schema.statements)
        db.execute(f"PRAGMA application_id = {self._schema.application}")
        db.execute(f"PRAGMA user_version = {self._schema.format}")

    def _connect(self, patience: float) -> sqlite3.Connection:
        # By its name, since SQLite refuses the URI of a file on a network share.
        return sqlite3.connect(self._path, patience, isolation_level=None)

    def _format_of(self, db: sqlite3.Connection) -> int:
        """0 for an empty file."""
        (format,), (application,) = (
            db.execute(f"PRAGMA {name}").fetchone() for name in ("user_version", "application_id")
        )
        if format > self._schema.format:
            raise ValueError(f"a newer argls wrote it, in format {format}; upgrade argls")
        if format > 0 and application == self._schema.application:
            return int(format)
        if db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise ValueError("it is some other program's database")
        return 0

    @contextmanager
    def _errors(self, action: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, ValueError) as error:
            name = "_".join((getattr(error, "sqlite_errorname", None) or "").split("_")[:2])
            self._locked = name == "SQLITE_BUSY"
            cause = _CAUSES.get(name) or getattr(error, "strerror", None) or error
            raise StoreError(
                f"the {self._schema.contents} in {self._path} cannot be {action}: {cause}"
            ) from error


def execute_all(db: sqlite3.Connection, statements: Sequence[str]) -> None:
    """`executescript` would end the transaction."""
    for statement in statements:
        db.execute(statement)
