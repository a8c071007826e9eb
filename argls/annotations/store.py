"""The annotations of one profile, each with the text that it was made on."""

import json
import os
import re
import sqlite3
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from uuid import uuid4

from argls.annotations.corrections import (
    Correction,
    MadeOn,
    PersonalMarker,
    Remark,
    Review,
    from_record,
    has_tag,
    to_record,
)
from argls.annotations.database import Database
from argls.annotations.identity import Document, Draft, Owner, documents_where, owner_of
from argls.annotations.paths import has_no_rival, is_there, path_of
from argls.annotations.register import KnownDraft, reading_register
from argls.annotations.schema import SCHEMA
from argls.annotations.signatures import signature_of
from argls.prose import Syntax

__all__ = ["Draft", "Store", "Stored"]

_SET_FACT = "INSERT OR REPLACE INTO facts VALUES (?, ?)"
_SURROGATE = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True)
class Stored(Draft):
    """One text of a document, and the annotations that were made on it."""

    id: int
    document: int
    corrections: tuple[Correction, ...]


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._database = Database(path, SCHEMA)
        self._reading = self._database.reading

    def revision(self) -> str:
        """Differs after every change, by any process. Empty while there is no store."""
        return self.fact("revision") or ""

    def fact(self, name: str) -> str | None:
        if not os.path.exists(self.path):
            return None
        with self._reading() as db:
            row = db.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
            return str(row[0]) if row else None

    def touch(self) -> None:
        """Makes a new revision, so that every process looks at the profile again."""
        with self._writing():
            pass

    def set_fact(self, name: str, value: str) -> None:
        self._change(_SET_FACT, [name, value])

    def owner_of(self, draft: Draft) -> Owner:
        with self._reading() as db:
            return _owner(db, draft)

    def corrections_of(self, draft: Draft) -> tuple[Correction, ...]:
        """Oldest first, with those on the student's other drafts."""
        if not os.path.exists(self.path):
            return ()
        with self._reading() as db:
            return _corrections(db, _owner(db, draft), draft)

    def corrections_in(self, submission: str) -> tuple[Correction, ...]:
        texts = "SELECT texts.id FROM texts JOIN documents ON documents.id = document"
        with self._reading() as db:
            return _records(db, f"made_on IN ({texts} WHERE submission = ?)", submission)

    def histories(self, *, labelled: bool = False) -> dict[int, tuple[int, int]]:
        """For each text, its count of corrections and its last one's number; oldest first.

        With `labelled`, only corrections of labels count, and not comments or reviews.
        """
        histories: dict[int, tuple[int, int]] = {}
        with self._reading() as db:
            for text, number, record in db.execute(
                "SELECT made_on, number, record FROM corrections WHERE made_on ORDER BY number"
            ):
                if not labelled or has_tag(json.loads(record)):
                    count, _ = histories.get(text, (0, 0))
                    histories[text] = count + 1, number
        return histories

    def documents(self) -> list[Document]:
        with self._reading() as db:
            return documents_where(db, "TRUE")

    def text_ids(self) -> dict[int, int]:
        """The document of each text, even of one whose annotations were all undone."""
        with self._reading() as db:
            return dict(db.execute("SELECT id, document FROM texts"))

    def stored(self, text: int) -> Stored | None:
        with self._reading() as db:
            row = db.execute(
                """SELECT path, syntax, text, document
                FROM texts JOIN documents ON documents.id = document WHERE texts.id = ?""",
                [text],
            ).fetchone()
            made = _records(db, "made_on = ?", text)
            return row and Stored(path_of(row[0]), Syntax(row[1]), row[2], text, row[3], made)

    def text_before(self, draft: KnownDraft) -> Stored | None:
        """The last annotated text of an earlier draft of this submission."""
        with self._reading() as db:
            row = db.execute(
                """SELECT texts.id FROM texts JOIN documents ON documents.id = document
                WHERE submission = ? AND draft < ? AND text != ''
                ORDER BY draft DESC, texts.id DESC""",
                [draft.submission, draft.number],
            ).fetchone()
        return self.stored(row[0]) if row else None

    def texts(self, document: int | None = None) -> Iterator[Stored]:
        """Those that have annotations, of one document or of all; oldest first."""
        with self._reading() as db:
            rows = db.execute(
                """SELECT id FROM texts WHERE text != '' AND coalesce(document = ?, TRUE)
                ORDER BY id""",
                [document],
            ).fetchall()
        return filter(None, (self.stored(text) for (text,) in rows))

    def loose_corrections(self) -> tuple[Correction, ...]:
        """Those that belong to no document: markers that were typed in."""
        with self._reading() as db:
            return _records(db, "made_on IS NULL")

    def markers(self) -> list[PersonalMarker]:
        """Where one phrase was given twice, the later element stands."""
        with self._reading() as db:
            verdicts = (v for c in _records(db, "marker IS NOT NULL") for v in c.verdicts)
            return list({v.phrase: v for v in verdicts if isinstance(v, PersonalMarker)}.values())

    def add(
        self,
        entries: Sequence[tuple[Draft | None, Sequence[Correction]]],
        *,
        imported: bool = False,
    ) -> int:
        """Returns once they are safe on disk, with the count of those that were not there yet."""
        rows = []
        with self._writing() as db:
            for draft, corrections in entries:
                if not (fresh := [c for c in corrections if not _records(db, "id = ?", c.id)]):
                    continue
                text = None
                if draft:
                    owner = _owner(db, draft)
                    if imported and not (owner.document or owner.submission):
                        owner = Owner(_colleagues_copy(db, draft, fresh))
                    keeps_place = imported and owner.document
                    document = keeps_place.id if keeps_place else _settle(db, owner, draft)
                    text = _text_id(db, document, owner.draft, draft)
                rows += [(correction, text) for correction in fresh]
            if imported:
                # An export goes text by text, and a later correction must still win.
                rows.sort(key=lambda row: row[0].made.timestamp())
            return sum(_insert(db, *row) for row in rows)

    def undo(self, draft: Draft) -> Correction | None:
        """What was said about another draft is not taken back from this one."""
        if not self.revision():
            return None
        with self._writing() as db:
            made = _corrections(db, _owner(db, draft), draft)
            last = [c for c in made if c.made_on is MadeOn.THIS_DRAFT][-1:]
            db.executemany("DELETE FROM corrections WHERE id = ?", [[c.id] for c in last])
            return last[0] if last else None

    def settle(self, owner: Owner, draft: Draft) -> None:
        """Notes where an annotated document is now, and how it reads."""
        with self._writing() as db:
            _settle(db, owner, draft)

    def set_heir(self, document: int, heir: bytes | None) -> None:
        self._change("UPDATE documents SET heir = ? WHERE id = ?", [heir, document])

    def move(self, keys: Mapping[int, bytes | None]) -> None:
        """Gives documents other paths. With None, one is known only by its text."""
        with self._writing() as db:
            for document, key in keys.items():
                _move(db, document, key)

    def assign(self, documents: Mapping[int, tuple[KnownDraft, bytes]]) -> None:
        """Gives each document's annotations to a student's draft, whose file has that path."""
        with self._writing() as db:
            for document, (draft, path) in documents.items():
                own = documents_where(db, "submission = ?", draft.submission)
                target = own[0].id if own else document
                db.execute(
                    "UPDATE texts SET document = ?, draft = ? WHERE document = ?",
                    [target, draft.number, document],
                )
                db.execute("DELETE FROM documents WHERE id = ? AND id != ?", [document, target])
                db.execute(
                    """UPDATE documents SET submission = ?, key = NULL, heir = NULL, path = ?
                    WHERE id = ?""",
                    [draft.submission, path, target],
                )

    def remove_marker(self, phrase: str) -> None:
        self._change("DELETE FROM corrections WHERE marker = ?", [phrase])

    def remove(self, documents: Collection[int]) -> None:
        self._change("DELETE FROM documents WHERE id = ?", *([document] for document in documents))

    def _change(self, statement: str, *rows: Sequence[object]) -> None:
        with self._writing() as db:
            db.executemany(statement, rows)

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._database.writing() as db:
            yield db
            # The row stays, so that `forget` still finds a model that learned from it.
            db.execute(
                """UPDATE texts SET text = '' WHERE
                NOT EXISTS (SELECT 1 FROM corrections WHERE made_on = texts.id) AND text != ''"""
            )
            db.execute(_SET_FACT, ["revision", uuid4().hex])


def _owner(db: sqlite3.Connection, draft: Draft) -> Owner:
    with reading_register() as register:
        return owner_of(draft, db, register)


def _colleagues_copy(
    db: sqlite3.Connection, draft: Draft, corrections: Sequence[Correction]
) -> Document | None:
    """The same text is enough for labels, but not for what was written to one student."""
    theirs = path_of(draft.key)
    found = documents_where(db, "submission IS NULL AND fingerprint = ?", draft.fingerprint)
    if len(found) != 1 or (draft.key and is_there(draft.key)):
        return None
    mine = path_of(found[0].path)
    personal = any(isinstance(c.verdicts[0], Remark | Review) for c in corrections)
    same_name = theirs and mine and theirs.name == mine.name and has_no_rival(theirs, mine)
    return found[0] if same_name or not personal else None


def _settle(db: sqlite3.Connection, owner: Owner, draft: Draft) -> int:
    if owner.document:
        document = owner.document.id
    else:
        query = "INSERT INTO documents VALUES (NULL, ?, NULL, NULL, NULL, x'', x'')"
        document = db.execute(query, [owner.submission]).lastrowid or 0
    if not owner.submission and draft.key:
        _move(db, document, draft.key)
    db.execute(
        """UPDATE documents SET path = coalesce(?, path), fingerprint = ?, signature = ?
        WHERE id = ?""",
        [draft.key, draft.fingerprint, signature_of(draft.prose), document],
    )
    return document


def _move(db: sqlite3.Connection, document: int, key: bytes | None) -> None:
    """Whichever document had that path before is from now on known by its text."""
    db.execute("UPDATE documents SET key = NULL WHERE key = ?", [key])
    db.execute(
        """UPDATE documents SET key = ?, path = coalesce(?, path), heir = NULL, submission = NULL
        WHERE id = ?""",
        [key, key, document],
    )
    db.execute("UPDATE texts SET draft = 0 WHERE document = ? AND draft", [document])


def _text_id(db: sqlite3.Connection, document: int, number: int, draft: Draft) -> int:
    row = document, number, draft.fingerprint, draft.syntax.value, _storable(draft.text)
    known = db.execute(
        "SELECT id FROM texts WHERE (document, draft, fingerprint, syntax, text) = (?, ?, ?, ?, ?)",
        row,
    ).fetchone()
    if known:
        return int(known[0])
    return db.execute("INSERT INTO texts VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid or 0


def _insert(db: sqlite3.Connection, correction: Correction, text: int | None) -> int:
    record = _storable(json.dumps(to_record(correction), ensure_ascii=False))
    row = correction.id, text, getattr(correction.verdicts[0], "phrase", None), record
    return db.execute("INSERT OR IGNORE INTO corrections VALUES (NULL, ?, ?, ?, ?)", row).rowcount


def _corrections(db: sqlite3.Connection, owner: Owner, draft: Draft) -> tuple[Correction, ...]:
    rows = db.execute(
        """SELECT record, draft, fingerprint FROM corrections JOIN texts ON texts.id = made_on
        WHERE document = ? ORDER BY number""",
        [owner.document and owner.document.id],
    )
    corrections = []
    for record, number, fingerprint in rows:
        correction = from_record(json.loads(record))
        if number != owner.draft and fingerprint != draft.fingerprint:
            made_on = MadeOn.EARLIER_DRAFT if number < owner.draft else MadeOn.LATER_DRAFT
            correction = replace(correction, made_on=made_on)
        corrections.append(correction)
    return tuple(corrections)


def _records(db: sqlite3.Connection, condition: str, *values: object) -> tuple[Correction, ...]:
    rows = db.execute(f"SELECT record FROM corrections WHERE {condition} ORDER BY number", values)
    return tuple(from_record(json.loads(record)) for (record,) in rows)


def _storable(text: str) -> str:
    return _SURROGATE.sub("\ufffd", text)
