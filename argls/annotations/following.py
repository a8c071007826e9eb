"""Keeps annotations with a document through what an editor reports of it.

Each event's function says whether an open document may have other annotations now.
"""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from argls.annotations.identity import Draft
from argls.annotations.paths import is_under, key_of
from argls.annotations.register import reading_register, writing_register
from argls.annotations.store import Store
from argls.errors import InputError


def opened(store: Store, draft: Draft) -> bool:
    """Nothing moves. But a file that was found by its text keeps its annotations once edited."""
    owner = store.owner_of(draft)
    if owner.file and draft.key and owner.file.path != draft.key:
        with writing_register() as register:
            register.add_file(owner.file._replace(path=draft.key))
        return True
    if owner.file or not (document := owner.document):
        return False
    with reading_register() as register:
        known = document.key, document.heir, *register.linked_paths(document.key or b"")
    if draft.key not in known:
        store.set_heir(document.id, draft.key)
    return draft.key not in known


def saved(store: Store, draft: Draft) -> bool:
    """An edit that the teacher saves is no new draft of the student's."""
    owner = store.owner_of(draft)
    if not (draft.key and draft.prose.paragraphs):
        return False
    if file := owner.file:
        if file.fingerprint != draft.fingerprint and owner.draft == file.draft:
            with writing_register() as register:
                register.add_file(file._replace(path=draft.key, fingerprint=draft.fingerprint))
    elif (known := owner.document) and (known.key, known.fingerprint) != (
        draft.key,
        draft.fingerprint,
    ):
        store.settle(owner, draft)
    return False


def discarded(store: Store, buffer: Draft) -> bool:
    """An unsaved buffer was closed, so the file that it was saved as may have its annotations."""
    owner = store.owner_of(buffer)
    if not owner.document or owner.document.key != buffer.key:
        return False
    if buffer.prose.paragraphs:
        store.settle(owner, buffer)
    store.move({owner.document.id: None})
    return True


def renamed(stores: Sequence[Store], moves: Iterable[tuple[Path, Path]]) -> bool:
    """Of files or folders."""
    for old, new in moves:
        _rename(stores, key_of(old), key_of(new))
    return True


def _rename(stores: Sequence[Store], source: bytes, target: bytes) -> None:
    def moved(key: bytes) -> bytes:
        return target + key[len(source) :]

    with reading_register() as register:
        files = register.files_under(source)
        places = {p: name for p, name in register.places().items() if is_under(p, source)}
    if files or places:
        with writing_register() as register:
            for file in files:
                register.add_file(file._replace(path=moved(file.path)))
            for place, class_id in places.items():
                register.add_place(moved(place), class_id)
    for store in stores:
        keys = {d.id: d.key for d in store.documents() if d.key and is_under(d.key, source)}
        if keys:
            store.move({document: moved(key) for document, key in keys.items()})


def reassigned(store: Store, old: Path, new: Path) -> None:
    """The user says that what was said about `old` is about `new`."""
    source, target = key_of(old), key_of(new)
    with reading_register() as register:
        was, now = (register.file_at(key) for key in (source, target))
        submission = register.draft(was.draft).submission if was else None
        draft = now and register.draft(now.draft)
    documents = store.documents()
    found = [
        d for d in documents if d.path == source or (submission and d.submission == submission)
    ]
    if not found:
        raise InputError(f"nothing is stored for {old}; argls corrections list shows what is")
    if draft:
        store.assign({document.id: (draft, target) for document in found})
    elif not os.path.isfile(new):
        raise InputError(f"{new}: no such file")
    elif any(document.key == target for document in documents):
        raise InputError(f"{new} has corrections of its own")
    else:
        store.move({found[0].id: target})
