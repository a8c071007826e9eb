"""Says whose a text is, and so which annotations it has.

In a class, they belong to a student's submission. Outside one, they belong to a path, and follow
it to the one file with the very same text. Likeness never says yes. It only says no, when a name is
used again for a wholly different text.
"""

import sqlite3
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath
from typing import NamedTuple

from argls.annotations.paths import (
    has_no_rival,
    is_same_file,
    is_there,
    key_of,
    path_of,
    shared_ending,
)
from argls.annotations.register import KnownFile, Register, reading_register
from argls.annotations.signatures import fingerprint_of, is_stranger
from argls.errors import StoreError
from argls.prose import SUFFIXES, Prose, Syntax, read_prose
from argls.prose.files import check_size

UNSEEN_DRAFT = sys.maxsize


@dataclass(frozen=True)
class Draft:
    """A document as it stands now. Its path is None if it was never saved."""

    path: Path | None
    syntax: Syntax
    text: str

    @cached_property
    def prose(self) -> Prose:
        check_size(self.text)
        return read_prose(self.text, self.syntax)

    @cached_property
    def key(self) -> bytes | None:
        return key_of(self.path) if self.path else None

    @cached_property
    def fingerprint(self) -> bytes:
        return fingerprint_of(self.text)


class Document(NamedTuple):
    """What a store's annotations belong to, as it was last seen."""

    id: int
    submission: str | None
    key: bytes | None
    """Of the path that leads to it. None in a class, and once another text has taken the path."""
    path: bytes | None
    """Where it was, for people."""
    heir: bytes | None
    """The file with the very same text that was opened while its own was gone."""
    fingerprint: bytes
    signature: bytes


class Owner(NamedTuple):
    document: Document | None = None
    """None until something is stored."""
    file: KnownFile | None = None
    submission: str | None = None
    draft: int = 0


def documents_where(db: sqlite3.Connection, condition: str, *values: object) -> list[Document]:
    rows = db.execute(f"SELECT * FROM documents WHERE {condition} ORDER BY id DESC", values)
    return [Document(*row) for row in rows]


def owner_of(draft: Draft, db: sqlite3.Connection, register: Register) -> Owner:
    """`db` is a store. Nothing is changed."""
    file = register.file_at(draft.key or b"")
    if file and not is_stranger(register.draft(file.draft).signature, draft.prose):
        return _in_class(draft, file, db, register)
    if document := _at_path(draft, db, register):
        return Owner(document)
    if moved := _moved_file(draft, register):
        return _in_class(draft, moved, db, register)
    return Owner(_moved_document(draft, db, register))


def is_in_a_class(draft: Draft) -> bool:
    with suppress(StoreError), reading_register() as register:
        return register.file_at(draft.key or b"") is not None
    return False


def is_handed_in(draft: Draft) -> bool:
    """An import, or a class's file that its writer has not gone on with."""
    if not draft.key:
        return False
    with suppress(StoreError), reading_register() as register:
        if file := register.file_at(draft.key):
            return file.imported or register.draft(file.draft).fingerprint == draft.fingerprint
    return False


def _is_gone(document: Document, register: Register) -> bool:
    """An original and its import are one essay, which is there while either is."""
    key = document.key
    return not key or not any(map(is_there, (key, *register.linked_paths(key))))


def _in_class(draft: Draft, file: KnownFile, db: sqlite3.Connection, register: Register) -> Owner:
    submission, number = register.draft(file.draft).submission, file.draft
    if draft.fingerprint != file.fingerprint:
        # An editor may still show the draft before. Only a student changes a .docx or a .pdf.
        drafts = register.drafts_of(submission)
        same = (known.number for known in drafts if known.fingerprint == draft.fingerprint)
        editable = PurePath(file.name).suffix.lower() in SUFFIXES
        number = next(same, number if editable else UNSEEN_DRAFT)
    documents = documents_where(db, "submission = ?", submission)
    return Owner(documents[0] if documents else None, file, submission, number)


def _at_path(draft: Draft, db: sqlite3.Connection, register: Register) -> Document | None:
    for key in (draft.key, *register.linked_paths(draft.key)) if draft.key else ():
        for document in documents_where(db, "key = ? OR heir = ?", key, key):
            leads_here = document.key == key or _is_gone(document, register)
            if leads_here and not is_stranger(document.signature, draft.prose):
                return document
    return None


def _moved_file(draft: Draft, register: Register) -> KnownFile | None:
    """A class's file, after the class was moved and before it is opened again."""
    if not (path := path_of(draft.key)):
        return None
    fitting = [
        (shared, file)
        for file in register.files_with(fingerprint=draft.fingerprint)
        if (old := path_of(file.path)) and not is_there(file.path)
        if (shared := shared_ending(old, path)) >= len(PurePath(file.name).parts)
        if has_no_rival(old, path)
    ]
    most = max((shared for shared, _ in fitting), default=0)
    best = {register.draft(file.draft).submission: file for n, file in fitting if n == most}
    return best.popitem()[1] if len(best) == 1 else None


def _moved_document(draft: Draft, db: sqlite3.Connection, register: Register) -> Document | None:
    if not draft.prose.paragraphs:
        return None
    new, fitting = path_of(draft.key), []
    same = documents_where(db, "submission IS NULL AND fingerprint = ?", draft.fingerprint)
    for document in same:
        old = path_of(document.path)
        if document.key and draft.key and is_same_file(document.key, draft.key):
            return document
        taken = document.heir not in (None, draft.key) and is_there(document.heir or b"")
        if taken or not _is_gone(document, register):
            continue
        if not (old and new):
            # What was written about a file is not for a buffer that its text is pasted into.
            fitting += [] if old else [(0, document)]
        elif not document.key or has_no_rival(old, new):
            fitting.append((shared_ending(old, new), document))
    most = max((shared for shared, _ in fitting), default=0)
    best = [document for shared, document in fitting if shared == most]
    return best[0] if len(best) == 1 else None
