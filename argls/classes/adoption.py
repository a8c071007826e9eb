"""Gives students the annotations that were made on their files before those were a class.

A file may have been opened by itself first, or come from format 1 or from an export.
"""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePath

from argls.annotations.identity import Document
from argls.annotations.paths import (
    has_no_rival,
    is_in_archive,
    is_there,
    key_of,
    path_of,
    shared_ending,
)
from argls.annotations.register import KnownDraft, Register, reading_register
from argls.annotations.signatures import resemblance
from argls.classes.names import nfc
from argls.classes.students import RELATED, Author
from argls.errors import StoreError
from argls.learning.profile import Profile
from argls.submissions.finding import Submission

NEARLY_THE_SAME = 0.8
"""The least resemblance of a text to itself with a few typos mended."""

Entered = tuple[Submission, Author, KnownDraft]


def adopt(files: Sequence[Entered] = ()) -> None:
    """Without `files`, only for documents whose paths the register knows."""
    by_stem = defaultdict(list)
    for file in files:
        by_stem[_first_part(file[0].name)].append(file)
    for profile in Profile.all():
        # A store that cannot be used is named as soon as an essay is analysed with it.
        with suppress(StoreError):
            documents = profile.store.documents()
            with reading_register() as register:
                known = {member.submission for member in register.members()}
                found = {
                    document.id: home
                    for document in documents
                    if document.submission not in known and (path := path_of(document.path))
                    if (home := _home_of(document, by_stem[_first_part(path)], register))
                }
            if found:
                profile.store.assign(found)


def _home_of(
    document: Document, namesakes: Sequence[Entered], register: Register
) -> tuple[KnownDraft, bytes] | None:
    own = document.path or b""
    keys = [own, *register.linked_paths(own)]
    for file in filter(None, map(register.file_at, keys)):
        draft = register.draft(file.draft)
        if resemblance(draft.signature, document.signature) >= RELATED:
            drafts = register.drafts_of(draft.submission)
            return next(
                (d for d in drafts if d.fingerprint == document.fingerprint), draft
            ), file.path
    # The class has been moved, or downloaded again. Its own names must say that it is this file.
    gone, packed = not any(map(is_there, keys)), any(map(is_in_archive, keys))
    olds = [Path(os.fsdecode(key)) for key in keys]
    fitting = [
        (shared, draft, key_of(source.path))
        for source, author, draft in namesakes
        if gone or (packed and not author.anonymous)
        if draft.fingerprint == document.fingerprint
        or (
            not author.anonymous
            and resemblance(draft.signature, document.signature) >= NEARLY_THE_SAME
        )
        for old in olds
        if (shared := _shared_steps(old, source.path))
        >= len(source.name.parts) - source.archive_steps
        if has_no_rival(old, source.path)
    ]
    most = max((shared for shared, *_ in fitting), default=0)
    best = {draft.submission: (draft, key) for shared, draft, key in fitting if shared == most}
    return best.popitem()[1] if len(best) == 1 else None


def _shared_steps(old: PurePath, new: PurePath) -> int:
    """An import of `essay.docx` is `essay.md` or `essay.docx.md`."""
    return max(
        shared_ending(old, name)
        for name in (new, new.with_suffix(".md"), new.with_name(new.name + ".md"))
    )


def _first_part(path: PurePath) -> str:
    return nfc(path.name).casefold().partition(".")[0]
