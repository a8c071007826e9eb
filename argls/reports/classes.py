"""A class at a glance: its table, its charts and its gradebook."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from argls.argument.analysis import Analysis, FindingCode
from argls.argument.conventions import Convention
from argls.argument.elements import FRAME, Element
from argls.reports.needs import Diagnosis, Need, by_need, diagnose
from argls.reports.pages import page
from argls.reports.phrases import stale_phrase
from argls.reports.progress import Change, listed
from argls.reports.spreadsheet import as_csv
from argls.reports.view import COLOURS, Colour
from argls.settings import Settings

Kind = tuple[Element, bool]
"""An element, and whether it is the thesis."""


@dataclass(frozen=True)
class Row:
    """All that the class's pages need of one essay, which is little enough to keep for each."""

    student: str
    draft: int
    file: str
    page: str = ""
    """Empty if nothing that the student handed in can be read."""
    words: int = 0
    counts: Counter[Kind] = field(default_factory=Counter)
    findings: tuple[FindingCode, ...] = ()
    corrected: int = 0
    uncertain: int = 0
    comments: int = 0
    reviewed: bool = False
    quiet: str = ""
    stale: str = ""
    change: Change | None = None
    others: str = ""
    """What else the student handed in."""
    unread: str = ""
    """What of the essay was not read."""
    diagnosis: Diagnosis = field(default_factory=Diagnosis)

    @property
    def note(self) -> str:
        return "; ".join(filter(None, (self.quiet, self.unread, self.stale, self.others)))


class UnreadFile(NamedTuple):
    draft: int
    file: str
    cause: str


@dataclass
class ClassReport:
    drafts: Sequence[str]
    """The names of the folders."""
    settings: Settings
    origin: str
    rows: list[Row] = field(default_factory=list)
    unread: list[UnreadFile] = field(default_factory=list)

    @property
    def kinds(self) -> list[Kind]:
        strict = self.settings.convention is Convention.STRICT
        hidden = (*FRAME, Element.CLAIM) if strict else ()
        shown = (e for e in Element if e in self.settings.elements and e not in hidden)
        return [(Element.CLAIM, True), *((element, False) for element in shown)]

    def page(self) -> str:
        by_student = sorted(self.rows, key=lambda row: (row.student.casefold(), row.student))
        students = [
            (student, {row.draft: row for row in rows})
            for student, rows in groupby(by_student, lambda row: row.student)
        ]
        # A student whose last file could not be read is not judged by an older one.
        newest = [rows[max(rows)] for _, rows in students]
        return page(
            "class",
            report=self,
            names=[self.settings.name_of(*kind) for kind in self.kinds],
            drafts=[self._draft(index, by_student) for index in range(len(self.drafts))],
            students=students,
            newest=newest,
            groups=by_need([row.diagnosis for row in newest]),
            link=quote,
        )

    def gradebook(self) -> bytes:
        names = [self.settings.name_of(*kind) for kind in self.kinds]
        heads = ["student", "draft", "file", "words", *names, "findings", "labels by the teacher"]
        heads += ["unsure labels", "comments", "reviewed", "gained", "lost", "changes"]
        heads += ["comments acted on", "needs", "note", "made by"]
        rows: list[list[str | int]] = [
            [
                *(row.student, self.drafts[row.draft], row.file, row.words if row.page else ""),
                *("" if row.quiet else row.counts[kind] for kind in self.kinds),
                *(" ".join(row.findings), row.corrected, row.uncertain, row.comments),
                "yes" if row.reviewed else "no",
                *_progress_cells(row.change),
                "; ".join(need.title.lower() for need in Need if need in row.diagnosis.needs),
                *(row.note, self.origin),
            ]
            for row in sorted(self.rows, key=lambda row: (row.student.casefold(), row.draft))
        ]
        return as_csv([heads, *rows])

    def _draft(self, index: int, by_student: Sequence[Row]) -> "_Draft":
        rows = [row for row in by_student if row.draft == index]
        tagged = [row for row in rows if not row.quiet]
        uses = [
            _Bar(
                self.settings.name_of(*kind),
                sum(kind in r.counts for r in tagged),
                COLOURS[kind[0]],
            )
            for kind in self.kinds
        ]
        raised = Counter(code for row in tagged for code in set(row.findings))
        findings = [
            _Bar(c.replace("-", " "), n, COLOURS[Element.LEAD]) for c, n in raised.most_common()
        ]
        return _Draft(self.drafts[index], rows, len(tagged), uses, findings)


def _progress_cells(change: Change | None) -> list[str]:
    if not change:
        return [""] * 4
    acted_on = f"{change.acted_on} of {len(change.follow_ups)}" if change.follow_ups else ""
    return [listed(change.gained), listed(change.lost), change.summary, acted_on]


class _Bar(NamedTuple):
    name: str
    essays: int
    colour: Colour


class _Draft(NamedTuple):
    name: str
    rows: list[Row]
    tagged: int
    uses: list[_Bar]
    findings: list[_Bar]


def unread_row(student: str, draft: int, file: str, cause: str, others: str) -> Row:
    """Without a row, the student would seem to have handed in nothing."""
    return Row(student, draft, file, quiet=f"not read: {cause}", others=others)


def row_of(
    place: tuple[str, int, str, str], analysis: Analysis, words: int, settings: Settings
) -> Row:
    """`place` is the student, the draft, the file and the page."""
    return Row(
        *place,
        words,
        Counter((span.element, span.thesis) for span in analysis.spans),
        tuple(finding.code for finding in analysis.findings),
        sum(span.corrected for span in analysis.spans),
        sum(map(settings.is_uncertain, analysis.spans)),
        len(analysis.comments),
        analysis.reviewed,
        analysis.quiet.reason if analysis.quiet else "",
        stale_phrase(analysis),
        unread=" ".join(item.message for item in analysis.unread),
        diagnosis=diagnose(analysis),
    )
