"""Turns the files of a folder or an archive into a class: students, submissions and drafts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from argls.annotations.paths import key_of
from argls.annotations.register import (
    KnownDraft,
    KnownFile,
    Member,
    Register,
    new_id,
    reading_register,
    writing_register,
)
from argls.annotations.signatures import (
    boilerplate_of,
    digest_of,
    fingerprint_of,
    resemblance,
    signature_of,
)
from argls.classes.adoption import adopt
from argls.classes.essays import Essay, Gathered, safely
from argls.classes.names import nfc
from argls.classes.recognition import classes_near, recognise
from argls.classes.students import CLOSELY_RELATED, RELATED, Author, Contents, File, authors_of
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


@dataclass
class _HandedIn:
    essay: Essay
    author: Author
    contents: Contents
    draft: KnownDraft | None = None

    @property
    def key(self) -> bytes:
        return key_of(self.essay.submission.path)

    @property
    def title(self) -> str:
        return self.author.title.key + ("+" if self.author.title.attachment else "")

    @property
    def order(self) -> tuple[object, ...]:
        """Of one student's files. Of two copies, the .docx can go back in its own formatting."""
        author, source = self.author, self.essay.submission
        word = source.name.suffix.lower() == ".docx"
        return author.attempt, author.upload, author.title.rank, word, bool(source.archive)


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
        self._files = [_HandedIn(e, a, it) for (e, it), a in zip(readable, authors, strict=False)]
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
            self._enter(class_id, known, register)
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

    def _enter(self, class_id: str, known: Sequence[Member], register: Register) -> None:
        members, by_student = defaultdict(list), defaultdict(list)
        for member in known:
            members[member.student].append(member)
        owners: dict[str, str] = {}
        in_class = {member.submission for member in known}
        for file in sorted(self._files, key=lambda file: (file.order, -file.contents.words)):
            by_student[file.author.key].append(file)
            file.draft = _same_draft(file, members[file.author.key], in_class, register)
            owner = file.draft and owners.setdefault(file.draft.submission, file.author.key)
            if owner != file.author.key:
                # No submission is ever two students'.
                file.draft = None
        self._follow_renumbered(known, owners, register)
        unknown = [file for file in self._files if not file.draft]
        boilerplate = boilerplate_of((f.author.key, f.contents.signature) for f in self._files)
        for student, files in by_student.items():
            own = (m for m in members[student] if owners.get(m.submission, student) == student)
            titles = {member.submission: member.title for member in own}
            strays = {s for s in titles if _was_misfiled(s, files, unknown, register)}
            titles = {s: title for s, title in titles.items() if s not in strays}
            titles |= {file.draft.submission: file.title for file in files if file.draft}
            for file in files:
                if not file.draft:
                    if file.author.anonymous:
                        rivals = [f for f in unknown if f.author.key != student]
                        least = CLOSELY_RELATED if len(by_student) > 1 else RELATED
                        submission = _continued_by(
                            file, rivals, titles, least, boilerplate, register
                        )
                    else:
                        submission = _submission_of(file, files, titles, boilerplate, register)
                    file.draft = _draft_in(submission, file.contents, register)
                titles[file.draft.submission] = file.title
                _record(class_id, file, file.draft, register)

    def _follow_renumbered(
        self, known: Sequence[Member], owners: dict[str, str], register: Register
    ) -> None:
        """`Untitled document` may be `Untitled document (1)` in the next download."""
        titles = {member.submission: member.title for member in known}
        holders = Counter(file.contents.fingerprint for file in self._files)
        for file in self._files:
            if file.draft or not file.author.anonymous or holders[file.contents.fingerprint] > 1:
                continue
            drafts = (
                register.draft(f.draft) for f in register.files_with(digest=file.contents.digest)
            )
            same = {draft for draft in drafts if titles.get(draft.submission) == file.title}
            if len(same) == 1 and (draft := same.pop()).submission not in owners:
                file.draft, owners[draft.submission] = draft, file.author.key

    def _students(self) -> list[Student]:
        students: dict[str, Student] = {}
        submissions: dict[str, dict[int, _HandedIn]] = defaultdict(dict)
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


def _draft_in(submission: str, contents: Contents, register: Register) -> KnownDraft:
    same = (d for d in register.drafts_of(submission) if d.fingerprint == contents.fingerprint)
    return next(same, None) or register.add_draft(submission, *contents[1:])


def _record(class_id: str, file: _HandedIn, draft: KnownDraft, register: Register) -> None:
    author, there = file.author, register.file_at(file.key)
    register.add_member(Member(class_id, draft.submission, author.key, author.name, file.title))
    # A folder of imports may be read as a class, and they stay imports.
    if not (there and there.imported and there.draft == draft.number):
        name = nfc(file.essay.submission.name.as_posix())
        register.add_file(KnownFile(file.key, name, False, draft.number, *file.contents[:2]))


def _weight(drafts: Sequence[_HandedIn]) -> tuple[bool, str, int]:
    """Of a student's submissions, the essay is the longest of the last attempt."""
    newest = drafts[-1]
    return not newest.author.title.attachment, newest.author.attempt, newest.contents.words


def _same_draft(
    file: _HandedIn, members: Sequence[Member], in_class: set[str], register: Register
) -> KnownDraft | None:
    """The very file that was here before, or one that this student has handed in before."""
    contents, own = file.contents, {member.submission for member in members}
    if there := register.file_at(file.key):
        draft = register.draft(there.draft)
        edited = there.imported and resemblance(draft.signature, contents.signature) >= RELATED
        if edited or contents.digest == there.digest or contents.fingerprint == there.fingerprint:
            return draft
    name = nfc(file.essay.submission.name.as_posix())
    for other in register.files_with(digest=contents.digest, fingerprint=contents.fingerprint):
        draft = register.draft(other.draft)
        # What a name says of its student can change as the class grows.
        if draft.submission in own or (other.name == name and draft.submission in in_class):
            return draft
    drafts = (draft for submission in own for draft in register.drafts_of(submission))
    return next((draft for draft in drafts if draft.fingerprint == contents.fingerprint), None)


def _likeness(file: _HandedIn, submission: str, boilerplate: Set[int], register: Register) -> float:
    drafts = register.drafts_of(submission)
    return max(
        (resemblance(d.signature, file.contents.signature, boilerplate) for d in drafts), default=0
    )


def _was_misfiled(
    submission: str, own: Sequence[_HandedIn], unknown: Sequence[_HandedIn], register: Register
) -> bool:
    """Its text has turned up under another name, and its student's files are nothing like it."""
    texts = {draft.fingerprint for draft in register.drafts_of(submission)}
    return any(file.contents.fingerprint in texts for file in unknown) and all(
        _likeness(file, submission, frozenset(), register) < RELATED for file in own
    )


def _continued_by(
    file: _HandedIn,
    rivals: Sequence[_HandedIn],
    submissions: Iterable[str],
    least: float,
    boilerplate: Set[int],
    register: Register,
) -> str:
    """The submission of a file whose name the next download may give to another student's."""
    if not register.files_with(digest=file.contents.digest, fingerprint=file.contents.fingerprint):
        for submission in submissions:
            mine, *theirs = (
                _likeness(f, submission, boilerplate, register) for f in (file, *rivals)
            )
            if mine >= least > max(theirs, default=0):
                return submission
    return new_id()


def _submission_of(
    file: _HandedIn,
    files: Sequence[_HandedIn],
    titles: dict[str, str],
    boilerplate: Set[int],
    register: Register,
) -> str:
    """Which of its student's submissions a new file is the next draft of. It may be a new one."""
    author, contents = file.author, file.contents
    related = [s for s in titles if _likeness(file, s, boilerplate, register) >= RELATED]
    choices = [submission for submission, title in titles.items() if title == file.title]
    if author.certain and not author.title.attachment:
        current = {
            f.draft.submission for f in files if f.draft and f.author.attempt >= author.attempt
        }
        longest = all(
            f.draft or f.contents.words <= contents.words or f.author.attempt != author.attempt
            for f in files
        )
        replaced = [
            s for s, title in titles.items() if s not in current and not title.endswith("+")
        ]
        choices += related + (replaced if longest else [])
    return choices[0] if choices else new_id()


def _contents_of(essay: Essay) -> Contents:
    read = essay.read()
    if not read.text.strip():
        raise InputError("it holds no text")
    prose, digest = read_prose(read.text, read.syntax), digest_of(essay.submission.read_bytes())
    return Contents(digest, fingerprint_of(read.text), signature_of(prose), prose.word_count)
