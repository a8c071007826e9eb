"""Quick fixes. Each is a command that the server runs, so it works in any client."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import StrEnum

from lsprotocol import types

from argls.annotations.corrections import marker_phrase
from argls.argument.advice import Step
from argls.argument.analysis import Span
from argls.argument.conventions import Convention
from argls.argument.elements import FRAME, Element
from argls.argument.relations import may_link
from argls.reports.phrases import excerpt, name_of, shortened, verb_of
from argls.server.features import advice
from argls.server.features.corrections import ADD_MARKER, CORRECT, DISMISS, LINK, MERGE, SPLIT, UNDO
from argls.server.session import Session
from argls.server.snapshot import Snapshot

_KIND = types.CodeActionKind.QuickFix
_MOST_TARGETS_UNASKED = 30
"""An editor looks for fixes at every move of the cursor. When the user asks, all are offered."""


class Fix(StrEnum):
    """What an action does, so that a client can give each kind a command and a key."""

    CHANGE_ELEMENT = "changeElement"
    MAKE_THESIS = "makeThesis"
    LEAVE_OUT = "leaveOut"
    CONFIRM_SPAN = "confirmSpan"
    SPLIT_SPAN = "splitSpan"
    MERGE_SPANS = "mergeSpans"
    CHANGE_LINK = "changeLink"
    DISMISS_FINDING = "dismissFinding"
    MAKE_MARKER = "makeMarker"
    UNDO = "undo"
    WRITE = "write"
    SET_SIDE = "setSide"
    ANSWER_QUESTION = "answerQuestion"
    STOCK_COMMENT = "stockComment"


_COMMANDS = {
    Fix.SPLIT_SPAN: SPLIT,
    Fix.MERGE_SPANS: MERGE,
    Fix.CHANGE_LINK: LINK,
    Fix.DISMISS_FINDING: DISMISS,
    Fix.MAKE_MARKER: ADD_MARKER,
    Fix.UNDO: UNDO,
    Fix.STOCK_COMMENT: "argls.comment",
}


def register(session: Session) -> None:
    async def request(params: types.CodeActionParams) -> list[types.CodeAction]:
        document = session.documents.open.get(params.text_document.uri)
        if not document or (params.context.only and _KIND not in params.context.only):
            return []
        if document.is_long and not (document.typed or document.result.done()):
            # Editors ask on every save, and wait for the answer.
            return []
        # What rests on the checklist is offered only once the text is settled.
        if params.context.trigger_kind is types.CodeActionTriggerKind.Invoked:
            snapshot = await session.settled(document.uri)
        else:
            snapshot = await session.provisional(document.uri, params.range)
        unasked = params.context.trigger_kind is types.CodeActionTriggerKind.Automatic
        return list(_Menu(snapshot, params.range, unasked).actions()) if snapshot else []

    session.server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([_KIND]))(
        request
    )


class _Menu:
    def __init__(self, snapshot: Snapshot, where: types.Range, unasked: bool) -> None:
        self._most_targets = _MOST_TARGETS_UNASKED if unasked else None
        self._snapshot, self._analysis, self._settings = (
            snapshot,
            snapshot.analysis,
            snapshot.settings,
        )
        self._start, self._end = (
            snapshot.lines.offset(where.start),
            snapshot.lines.offset(where.end),
        )

    def actions(self) -> Iterator[types.CodeAction]:
        analysis, start, end = self._analysis, self._start, self._end
        yield from self._steps(advice.finding_steps(analysis, start, end), Fix.WRITE)
        for finding in analysis.findings:
            if finding.start <= end and start <= finding.end:
                yield self._action(
                    f"Dismiss this finding ({finding.code})",
                    Fix.DISMISS_FINDING,
                    finding.start,
                    finding.end,
                    code=finding.code,
                )
        answers = list(dict.fromkeys(advice.answers(analysis, start, end)))
        yield from self._steps(answers, Fix.ANSWER_QUESTION)
        span, selected = analysis.span_at(start), analysis.text[start:end].strip()
        if span and (not selected or (span.start, span.end) == (start, end)):
            yield from self._for_span(span)
        elif selected and analysis.argumentative:
            yield from self._for_selection(selected)
        sides = (step for step in advice.side_changes(analysis, start) if step not in answers)
        yield from self._steps(sides, Fix.SET_SIDE)
        for text in self._settings.assignment.comments if span or selected else ():
            place = (span.start, span.end) if span and not selected else (start, end)
            yield self._action(
                f"Comment: {shortened(text, 70)}", Fix.STOCK_COMMENT, *place, text=text
            )
        if analysis.corrections:
            yield self._action("Undo the last correction in this document", Fix.UNDO, start, end)

    def _steps(self, steps: Iterable[Step], fix: Fix) -> Iterator[types.CodeAction]:
        for step in steps:
            if advice.is_offered(self._snapshot, step):
                command = types.Command(**advice.command_of(self._snapshot, step))
                yield types.CodeAction(command.title, _KIND, command=command, data={"kind": fix})

    def _for_span(self, span: Span) -> Iterator[types.CodeAction]:
        place, name = (span.start, span.end), name_of(span, self._settings)
        for element in self._elements(*place):
            if element is not span.element or span.thesis:
                yield self._action(
                    f"Change to {self._settings.name_of(element)}",
                    Fix.CHANGE_ELEMENT,
                    *place,
                    element=element,
                )
        if not span.thesis:
            yield self._thesis("This is the", *place)
        yield self._action(
            "Not part of the argument", Fix.LEAVE_OUT, *place, element=None, clear=True
        )
        if not span.corrected:
            yield self._action(
                f"Confirm: this is {'the ' if span.thesis else ''}{name}",
                Fix.CONFIRM_SPAN,
                *place,
                element=span.element,
                thesis=span.thesis,
            )
        if len(self._analysis.text[span.start : self._start + 1].split(maxsplit=1)) > 1:
            yield self._action("Split the span here", Fix.SPLIT_SPAN, self._start, self._start)
        for side, index in (("before", span.id - 1), ("after", span.id + 1)):
            if 0 <= index < len(self._analysis.spans):
                other = self._analysis.spans[index]
                both = min(span.start, other.start), max(span.end, other.end)
                yield self._action(
                    f"Merge with the {name_of(other, self._settings)} {side} it",
                    Fix.MERGE_SPANS,
                    *both,
                )
        yield from self._links(span)

    def _links(self, span: Span) -> Iterator[types.CodeAction]:
        link = self._analysis.link_from(span)
        others = [
            s
            for s in self._analysis.spans
            if may_link(span, s) and not (link and link.target == s.id)
        ]
        others.sort(key=lambda s: (not s.thesis, abs(s.id - span.id)))
        for target in others[: self._most_targets]:
            words, number = excerpt(self._analysis, target, 40), target.paragraphs.start + 1
            title = f"Link: this {verb_of(span)} \u201c{words}\u201d (paragraph {number})"
            yield self._action(
                title, Fix.CHANGE_LINK, span.start, span.end, target=self._snapshot.range_of(target)
            )
        if link:
            yield self._action(
                "Remove this span's link",
                Fix.CHANGE_LINK,
                span.start,
                span.end,
                target=None,
                clear=True,
            )

    def _for_selection(self, selected: str) -> Iterator[types.CodeAction]:
        place, name = (self._start, self._end), self._settings.name_of
        elements = self._elements(*place)
        for element in elements:
            yield self._action(
                f"Tag the selection as {name(element)}", Fix.CHANGE_ELEMENT, *place, element=element
            )
        yield self._thesis("The selection is the", *place)
        yield self._action(
            "The selection is not part of the argument",
            Fix.LEAVE_OUT,
            *place,
            element=None,
            clear=True,
        )
        with suppress(ValueError):
            marker_phrase(selected)
            for element in elements:
                yield self._action(
                    f"Make the selection a marker for {name(element)}",
                    Fix.MAKE_MARKER,
                    *place,
                    element=element,
                )

    def _elements(self, start: int, end: int) -> list[Element]:
        strict = self._settings.convention is Convention.STRICT
        return [
            e
            for e in self._analysis.likeliest(start, end)
            if not (strict and e in (*FRAME, Element.CLAIM))
        ]

    def _thesis(self, opening: str, start: int, end: int) -> types.CodeAction:
        title = f"{opening} {self._settings.name_of(Element.CLAIM, thesis=True)}"
        return self._action(title, Fix.MAKE_THESIS, start, end, element=Element.CLAIM, thesis=True)

    def _action(
        self, title: str, fix: Fix, start: int, end: int, **more: object
    ) -> types.CodeAction:
        snapshot = self._snapshot
        argument = {
            "uri": snapshot.uri,
            "version": snapshot.version,
            "range": snapshot.lines.range(start, end),
            **more,
        }
        command = types.Command(title, _COMMANDS.get(fix, CORRECT), arguments=[argument])
        return types.CodeAction(title, _KIND, command=command, data={"kind": fix})
