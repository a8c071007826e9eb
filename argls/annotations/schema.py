"""The tables of a profile's store, and the way to them from each earlier format."""

import sqlite3

from argls.annotations.database import Schema, execute_all
from argls.annotations.paths import respelled
from argls.annotations.signatures import fingerprint_of

_TABLES = (
    """CREATE TABLE documents (id INTEGER PRIMARY KEY AUTOINCREMENT, submission TEXT UNIQUE,
        key BLOB UNIQUE, path BLOB, heir BLOB,
        fingerprint BLOB NOT NULL, signature BLOB NOT NULL)""",
    # A text never changes, but for being emptied once no annotation is left on it.
    """CREATE TABLE texts (id INTEGER PRIMARY KEY AUTOINCREMENT,
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE, draft INTEGER NOT NULL,
        fingerprint BLOB NOT NULL, syntax TEXT NOT NULL, text TEXT NOT NULL)""",
    """CREATE TABLE corrections (number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT UNIQUE NOT NULL,
        made_on INTEGER REFERENCES texts ON DELETE CASCADE, marker TEXT, record TEXT NOT NULL)""",
    "CREATE INDEX documents_by_heir ON documents (heir)",
    "CREATE INDEX documents_by_fingerprint ON documents (fingerprint)",
    "CREATE INDEX texts_by_document ON texts (document)",
    "CREATE INDEX corrections_by_text ON corrections (made_on)",
    "CREATE INDEX corrections_by_marker ON corrections (marker) WHERE marker IS NOT NULL",
)


def _to_format_2(db: sqlite3.Connection) -> None:
    """Each document's one text keeps that document's id, by which adapted models name it."""
    db.create_function("fingerprint_of", 1, fingerprint_of)
    db.create_function("respelled", 1, respelled)
    execute_all(
        db,
        [
            "UPDATE OR IGNORE documents SET path = respelled(path) WHERE path IS NOT NULL",
            "ALTER TABLE corrections RENAME TO old_corrections",
            "ALTER TABLE documents RENAME TO old_documents",
            *_TABLES,
            """INSERT INTO documents SELECT id, NULL, path, path, NULL, fingerprint_of(text), sketch
                FROM old_documents""",
            """INSERT INTO texts SELECT id, id, 0, fingerprint_of(text), syntax, text
                FROM old_documents""",
            "INSERT INTO corrections SELECT * FROM old_corrections",
            "DROP TABLE old_corrections",
            "DROP TABLE old_documents",
        ],
    )


SCHEMA = Schema(
    "corrections",
    int.from_bytes(b"argl"),
    ("CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL)", *_TABLES),
    [_to_format_2],
)
