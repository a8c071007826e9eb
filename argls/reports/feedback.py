"""What a student is told, the same on a page, in a copy and in a terminal."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from argls.argument.advice import Check, CheckCode, CheckState, ParagraphSummary, Side
from argls.argument.analysis import ROW_OF, Finding, FindingCode
from argls.reports.phrases import inert, one_line, role_of, shortened
from argls.reports.progress import Change, FollowUp
from argls.reports.view import View

MOST_QUESTIONS = 3
QUOTE_LENGTH = 110
FOUND_MEANS = "\u201cFound\u201d means that a part is there, and not that it is finished."
SIGNS = {
    CheckState.FOUND: "\u2713",
    CheckState.MISSING: "\u2717",
    CheckState.UNSURE: "?",
    CheckState.LATER: "\u2026",
    CheckState.NOT_NEEDED: "\u2013",
}
# In the order in which a writer should see to them: all else hangs on the thesis.
_ORDER = (
    FindingCode.MISSING_THESIS,
    FindingCode.CONCLUSION_CHANGES_SIDE,
    FindingCode.OFF_TOPIC,
    FindingCode.UNSUPPORTED_CLAIM,
    FindingCode.UNANSWERED_COUNTER_CLAIM,
    FindingCode.NO_COUNTER_ARGUMENT,
)
_WORTH_POLISHING = (CheckCode.EVIDENCE, CheckCode.ANSWER, CheckCode.CONCLUSION)
_SAME_AS = {CheckCode.REQUIRED_OTHER_SIDE: CheckCode.OTHER_SIDE}


class Question(NamedTuple):
    text: str
    place: tuple[int, int] | None
    """The words that it is about, unless it is about the whole essay."""


class TeacherComment(NamedTuple):
    quote: str
    text: str
    end: int | None = None
    """Where its words end, if they stand in this draft."""
    follow_up: FollowUp | None = None


class OutlineRow(NamedTuple):
    number: int
    point: str
    description: str
    """Its role, its side and what backs it."""


def quote_of(view: View, place: tuple[int, int] | None, length: int = QUOTE_LENGTH) -> str:
    return shortened(view.text[place[0] : place[1]], length) if place else ""


def quote_for(view: View, check: Check) -> str:
    """A thesis is worth quoting whole."""
    return quote_of(view, check.place, 400 if check.code is CheckCode.THESIS else QUOTE_LENGTH)


def statement_of(check: Check) -> str:
    """Empty where the row's state and its quoted words say it all."""
    is_plain = check.state is CheckState.FOUND and check.place and not check.steps
    return "" if is_plain and check.code is not CheckCode.REASONS else check.statement


def findings(view: View) -> list[Question]:
    return list(map(_question_of, view.analysis.findings))


def _question_of(finding: Finding) -> Question:
    place = None if finding.code.about_the_essay else (finding.start, finding.end)
    return Question(finding.message, place)


def _asking(check: Check) -> Question:
    """On paper no action answers a doubt, so the student is asked to remove it."""
    if check.state is not CheckState.UNSURE or not check.place:
        return Question(check.message, check.place)
    place = None if check.code is CheckCode.THESIS else check.place
    return Question(f"{check.message} Make sure that a reader cannot miss it.", place)


def questions(view: View) -> list[Question]:
    """The few that help most, and no two that ask the same."""
    chosen: dict[object, Question] = {}
    for topic, question in _candidates(view):
        chosen.setdefault(topic, question)
    return list(chosen.values())[:MOST_QUESTIONS]


def _candidates(view: View) -> Iterator[tuple[object, Question]]:
    analysis, ranks = view.analysis, {code: rank for rank, code in enumerate(_ORDER)}

    def rows(state: CheckState, only: CheckCode | None = None) -> list[tuple[object, Question]]:
        return [
            (_SAME_AS.get(check.code, check.code), _asking(check))
            for check in analysis.checks
            if check.state is state and check.question and only in (None, check.code)
        ]

    no_thesis = rows(CheckState.MISSING, only=CheckCode.THESIS)
    yield from no_thesis
    for finding in sorted(analysis.findings, key=lambda f: ranks.get(f.code, len(ranks))):
        yield ROW_OF.get(finding.code, finding.code), _question_of(finding)
    yield from rows(CheckState.MISSING)
    # What argls could not read, the student has written already.
    yield from () if analysis.unread else rows(CheckState.UNSURE)
    # No question would read as approval. But without a thesis, polishing is too early.
    found = {check.code: check for check in analysis.checks if check.state is CheckState.FOUND}
    for code in _WORTH_POLISHING if analysis.thesis and not no_thesis else ():
        if check := found.get(code):
            yield code, Question(f"{code.label}: {check.question}", check.place)


def comments_on_this_draft(view: View) -> list[TeacherComment]:
    return [
        TeacherComment(view.words(comment, QUOTE_LENGTH), inert(comment.text), comment.end)
        for comment in view.analysis.comments
        if not comment.earlier
    ]


def earlier_comments(view: View, change: Change | None = None) -> list[TeacherComment]:
    """Each once, with what became of its words if the drafts were compared."""
    analysis = view.analysis
    known = [
        TeacherComment(one_line(analysis.text_of(comment)), comment.text, comment.end)
        for comment in analysis.comments
        if comment.earlier
    ]
    known += (
        TeacherComment(one_line(item.quote), item.text)
        for item in analysis.unplaced
        if item.earlier and item.kind == "comment"
    )
    found = []
    for item in change.follow_ups if change else ():
        # A teacher may say the same of several passages.
        same = [comment for comment in known if comment.text == item.comment]
        twin = max(same, key=lambda comment: _overlap(comment.quote, item.quote), default=None)
        if twin:
            known.remove(twin)
        found.append(TeacherComment(item.quote, item.comment, twin.end if twin else None, item))
    return [
        comment._replace(quote=shortened(comment.quote, QUOTE_LENGTH), text=inert(comment.text))
        for comment in (*found, *known)
    ]


def _overlap(one: str, other: str) -> int:
    return (Counter(one.split()) & Counter(other.split())).total()


def outline_rows(view: View) -> list[OutlineRow]:
    def row(paragraph: ParagraphSummary) -> OutlineRow:
        point, span = quote_of(view, paragraph.point), view.graph.span_at(paragraph.point[0])
        if not paragraph.role or (span and not view.shows(span)):
            return OutlineRow(paragraph.number, point, "")
        doubt = "?" if span and view.settings.is_uncertain(span) else ""
        role = role_of(paragraph, view.settings) + doubt
        side = "" if paragraph.side is Side.NEITHER else paragraph.side.label
        facts = filter(None, (role, side, paragraph.note))
        return OutlineRow(paragraph.number, point, " \u00b7 ".join(facts))

    return list(map(row, view.analysis.paragraphs))
