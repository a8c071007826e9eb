"""Says which of its student's submissions each file is a draft of, and registers it so."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from argls.annotations.paths import key_of
from argls.annotations.register import KnownDraft, KnownFile, Member, Register, new_id
from argls.annotations.signatures import boilerplate_of, resemblance
from argls.classes.essays import Essay
from argls.classes.names import nfc
from argls.classes.students import CLOSELY_RELATED, RELATED, Author, Contents


@dataclass
class HandedIn:
    essay: Essay
    author: Author
    contents: Contents
    draft: KnownDraft | None = None

    @property
    def key(self) -> bytes:
        return key_of(self.essay.submission.path)

    @property
    def name(self) -> str:
        return nfc(self.essay.submission.name.as_posix())

    @property
    def title(self) -> str:
        return self.author.title.key + ("+" if self.author.title.attachment else "")

    @property
    def order(self) -> tuple[object, ...]:
        """Of one student's files. Of two copies, the .docx can go back in its own formatting."""
        author, source = self.author, self.essay.submission
        word = source.name.suffix.lower() == ".docx"
        return author.attempt, author.upload, author.title.rank, word, bool(source.archive)


class Matching:
    """`known` are the submissions that the class had before."""

    def __init__(
        self, files: Sequence[HandedIn], known: Sequence[Member], register: Register
    ) -> None:
        self._files, self._register = files, register
        self._titles = {member.submission: member.title for member in known}
        self._members = defaultdict[str, list[Member]](list)
        for member in known:
            self._members[member.student].append(member)
        self._boilerplate = boilerplate_of((f.author.key, f.contents.signature) for f in files)

    def enter(self, class_id: str) -> None:
        """Sets each file's draft."""
        by_student, owners = defaultdict(list), dict[str, str]()
        for file in sorted(self._files, key=lambda file: (file.order, -file.contents.words)):
            student, draft = file.author.key, self._same_draft(file)
            by_student[student].append(file)
            # No submission is ever two students'.
            if draft and owners.setdefault(draft.submission, student) == student:
                file.draft = draft
        self._follow_renumbered(owners)
        unknown = [file for file in self._files if not file.draft]
        least = CLOSELY_RELATED if len(by_student) > 1 else RELATED
        for student, files in by_student.items():
            titles = {
                member.submission: member.title
                for member in self._members[student]
                if owners.get(member.submission, student) == student
                if not self._was_misfiled(member.submission, files, unknown)
            }
            titles |= {file.draft.submission: file.title for file in files if file.draft}
            for file in files:
                if not file.draft:
                    if file.author.anonymous:
                        submission = self._continued_by(file, unknown, titles, least)
                    else:
                        submission = self._submission_of(file, files, titles)
                    file.draft = self._draft_in(submission or new_id(), file.contents)
                titles[file.draft.submission] = file.title
                self._record(class_id, file, file.draft)

    def _same_draft(self, file: HandedIn) -> KnownDraft | None:
        """The very file that was here before, or one that this student has handed in before."""
        register, (digest, fingerprint, signature, _) = self._register, file.contents
        own = {member.submission for member in self._members[file.author.key]}
        if there := register.file_at(file.key):
            draft = register.draft(there.draft)
            edited = there.imported and resemblance(draft.signature, signature) >= RELATED
            if edited or digest == there.digest or fingerprint == there.fingerprint:
                return draft
        for other in register.files_with(digest=digest, fingerprint=fingerprint):
            draft = register.draft(other.draft)
            # What a name says of its student can change as the class grows.
            same_name = other.name == file.name and draft.submission in self._titles
            if same_name or draft.submission in own:
                return draft
        drafts = (draft for submission in own for draft in register.drafts_of(submission))
        return next((draft for draft in drafts if draft.fingerprint == fingerprint), None)

    def _follow_renumbered(self, owners: dict[str, str]) -> None:
        """`Untitled document` may be `Untitled document (1)` in the next download."""
        register, holders = self._register, Counter(f.contents.fingerprint for f in self._files)
        for file in self._files:
            if file.draft or not file.author.anonymous or holders[file.contents.fingerprint] > 1:
                continue
            twins = register.files_with(digest=file.contents.digest)
            drafts = {register.draft(twin.draft) for twin in twins}
            same = [draft for draft in drafts if self._titles.get(draft.submission) == file.title]
            if len(same) == 1 and same[0].submission not in owners:
                file.draft, owners[same[0].submission] = same[0], file.author.key

    def _was_misfiled(self, submission: str, own: list[HandedIn], unknown: list[HandedIn]) -> bool:
        """Its text has turned up under another name, and its student's files are unlike it."""
        texts = {draft.fingerprint for draft in self._register.drafts_of(submission)}
        return any(file.contents.fingerprint in texts for file in unknown) and all(
            self._likeness(file, submission, frozenset()) < RELATED for file in own
        )

    def _continued_by(
        self, file: HandedIn, unknown: list[HandedIn], submissions: Iterable[str], least: float
    ) -> str | None:
        """The submission of a file whose name the next download may give to another student's."""
        digest, fingerprint, *_ = file.contents
        if self._register.files_with(digest=digest, fingerprint=fingerprint):
            return None
        files = file, *(rival for rival in unknown if rival.author.key != file.author.key)
        for submission in submissions:
            mine, *theirs = (self._likeness(f, submission, self._boilerplate) for f in files)
            if mine >= least > max(theirs, default=0):
                return submission
        return None

    def _submission_of(
        self, file: HandedIn, own: list[HandedIn], titles: dict[str, str]
    ) -> str | None:
        """Which of its student's submissions a new file is the next draft of, if any."""
        author, words = file.author, file.contents.words
        related = [s for s in titles if self._likeness(file, s, self._boilerplate) >= RELATED]
        choices = [submission for submission, title in titles.items() if title == file.title]
        if not author.certain:
            # Once a file is gone, another student's may take its name.
            present = {f.draft.submission for f in own if f.draft}
            choices = [s for s in choices if s in present or s in related]
        elif not author.title.attachment:
            current = {
                f.draft.submission for f in own if f.draft and f.author.attempt >= author.attempt
            }
            rivals = (f for f in own if not f.draft and f.author.attempt == author.attempt)
            choices += related
            if all(rival.contents.words <= words for rival in rivals):
                choices += (s for s in titles if s not in current and not titles[s].endswith("+"))
        return next(iter(choices), None)

    def _likeness(self, file: HandedIn, submission: str, boilerplate: Set[int]) -> float:
        signature, drafts = file.contents.signature, self._register.drafts_of(submission)
        return max((resemblance(d.signature, signature, boilerplate) for d in drafts), default=0)

    def _draft_in(self, submission: str, contents: Contents) -> KnownDraft:
        drafts = self._register.drafts_of(submission)
        same = (draft for draft in drafts if draft.fingerprint == contents.fingerprint)
        return next(same, None) or self._register.add_draft(submission, *contents[1:])

    def _record(self, class_id: str, file: HandedIn, draft: KnownDraft) -> None:
        register, author = self._register, file.author
        register.add_member(Member(class_id, draft.submission, author.key, author.name, file.title))
        # A folder of imports may be read as a class, and they stay imports.
        there = register.file_at(file.key)
        if not (there and there.imported and there.draft == draft.number):
            known = KnownFile(file.key, file.name, False, draft.number, *file.contents[:2])
            register.add_file(known)
