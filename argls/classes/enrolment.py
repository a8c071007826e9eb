"""Turns the files of a folder or an archive into a class: students, submissions and drafts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from argls.annotations.paths import key_of
from argls.annotations.register import (
    Member,
    Register,
    new_id,
    reading_register,
    writing_register,
)
from argls.annotations.signatures import (
    digest_of,
    fingerprint_of,
    signature_of,
)
from argls.classes.adoption import adopt
from argls.classes.essays import Essay, Gathered, safely
from argls.classes.matching import HandedIn, Matching
from argls.classes.names import nfc
from argls.classes.recognition import classes_near, recognise
from argls.classes.students import Author, Contents, File, authors_of
from argls.errors import InputError
from argls.prose import read_prose
from argls.submissions.finding import Skipped


@dataclass
class Student:
    author: Author
    submissions: list[list[Essay]] = field(default_factory=list)
    """The drafts of each, oldest first. The first is the essay, and others go with it."""
    unread: list[Skipped] = field(default_factory=list)


@dataclass
class Class:
    id: str
    students: list[Student]
    skipped: list[Skipped]
    """What no student handed in."""
    absent: list[Member]
    """Submissions that the class had before, and that have no file in it now."""
    displaced: list[Member]
    """If it is new, the same students' submissions for another assignment of much this name."""
    essays: list[Essay]
    """All that were gathered, in their order, and with their drafts where they can be read."""

    @property
    def is_whole(self) -> bool:
        """It is no download of only a few of its students."""
        return len({member.student for member in self.absent}) <= len(self.students)


def enrol(root: Path, found: Gathered) -> Class:
    """Enters it in the register, as the class that it was before or as a new one."""
    return _Enrolment(root, found).entered()


def enrol_if_known(root: Path, found: Gathered) -> Class | None:
    """Any other folder leaves no trace, and is not read twice."""
    with reading_register() as register:
        names = {PurePath(name).name for name in register.names()}
    if not any(nfc(essay.submission.name.name) in names for essay in found.essays):
        return None
    enrolment = _Enrolment(root, found)
    with reading_register() as register:
        known = enrolment.classes(register)
    return enrolment.entered() if known else None


class _Enrolment:
    def __init__(self, root: Path, found: Gathered) -> None:
        self._root, self._found = key_of(root), found
        read = list(zip(found.essays, safely(_contents_of, found.essays), strict=True))
        readable = [(essay, it) for essay, it in read if isinstance(it, Contents)]
        unread = [
            Skipped(str(e.submission.name), str(it), archive_steps=e.submission.archive_steps)
            for e, it in read
            if isinstance(it, InputError)
        ]
        unread += [skipped for skipped in found.skipped if skipped.handed_in]
        files = [File(e.submission.name, it, e.submission.archive_steps) for e, it in readable]
        files += [File(PurePath(item.name), None, item.archive_steps) for item in unread]
        # A receipt tells Blackboard's name for a student, even if nothing was typed into it.
        authors = authors_of([*files, *map(File, found.receipts)], found.receipts)
        self._files = [HandedIn(e, a, it) for (e, it), a in zip(readable, authors, strict=False)]
        self._unread = list(zip(authors[len(readable) :], unread, strict=False))

    def classes(self, register: Register) -> list[str]:
        return recognise(self._root, [(f.author, f.contents) for f in self._files], register)

    def entered(self) -> Class:
        with writing_register() as register:
            classes, members = self.classes(register), register.members()
            class_id = classes[0] if classes else new_id()
            others = set() if classes or not self._files else classes_near(self._root, register)
            if self._files:
                register.add_place(self._root, class_id)
            known = [member for name in classes for member in members if member.class_id == name]
            Matching(self._files, known, register).enter(class_id)
        drafts = [(file, file.draft) for file in self._files if file.draft]
        adopt([(f.essay.submission, f.author, draft) for f, draft in drafts])
        present = {draft.submission for _, draft in drafts}
        for file, draft in drafts:
            file.essay = replace(
                file.essay, class_id=class_id, student=file.author.name, draft=draft
            )
        entered = {file.essay.submission: file.essay for file in self._files}
        gone = [member for member in members if member.submission not in present]
        keys = {file.author.key for file in self._files}
        return Class(
            class_id,
            self._students(),
            [skipped for skipped in self._found.skipped if not skipped.handed_in],
            [member for member in gone if member.class_id == class_id],
            [member for member in gone if member.class_id in others and member.student in keys],
            [entered.get(essay.submission, essay) for essay in self._found.essays],
        )

    def _students(self) -> list[Student]:
        students: dict[str, Student] = {}
        submissions: dict[str, dict[int, HandedIn]] = defaultdict(dict)
        for file in sorted(
            self._files, key=lambda file: (not file.essay.submission.archive, file.order)
        ):
            if file.draft:
                submissions[file.draft.submission][file.draft.number] = file
        in_order = (
            sorted(drafts.items(), key=lambda pair: (pair[1].author.attempt, pair[0]))
            for drafts in submissions.values()
        )
        for files in sorted(
            ([f for _, f in drafts] for drafts in in_order), key=_weight, reverse=True
        ):
            student = students.setdefault(files[-1].author.key, Student(files[-1].author))
            student.submissions.append([file.essay for file in files])
        for author, skipped in self._unread:
            unread = students.setdefault(author.key, Student(author)).unread
            if all(PurePath(other.name).name != PurePath(skipped.name).name for other in unread):
                unread.append(skipped)
        return sorted(students.values(), key=lambda s: (s.author.name.casefold(), s.author.key))


def _weight(drafts: Sequence[HandedIn]) -> tuple[bool, str, int]:
    """Of a student's submissions, the essay is the longest of the last attempt."""
    newest = drafts[-1]
    return not newest.author.title.attachment, newest.author.attempt, newest.contents.words


def _contents_of(essay: Essay) -> Contents:
    read = essay.read()
    if not read.text.strip():
        raise InputError("it holds no text")
    prose, digest = read_prose(read.text, read.syntax), digest_of(essay.submission.read_bytes())
    return Contents(digest, fingerprint_of(read.text), signature_of(prose), prose.word_count)
