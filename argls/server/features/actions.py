"""Quick fixes. Each is a command that the server runs, so it works in any client."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import StrEnum

from lsprotocol import types

from argls.annotations.corrections import marker_phrase
from argls.argument.advice import Place, Step
from argls.argument.analysis import Span
from argls.argument.conventions import Convention
from argls.argument.elements import FRAME, Element
from argls.argument.relations import may_link
from argls.reports.phrases import excerpt, name_of, shortened, verb_of
from argls.server.features import advice, corrections
from argls.server.session import Session
from argls.server.snapshot import Snapshot

_KIND = types.CodeActionKind.QuickFix
_OPTIONS = types.CodeActionOptions([_KIND])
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
    Fix.SPLIT_SPAN: corrections.SPLIT,
    Fix.MERGE_SPANS: corrections.MERGE,
    Fix.CHANGE_LINK: corrections.LINK,
    Fix.DISMISS_FINDING: corrections.DISMISS,
    Fix.MAKE_MARKER: corrections.ADD_MARKER,
    Fix.UNDO: corrections.UNDO,
    Fix.STOCK_COMMENT: corrections.COMMENT,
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

    session.server.feature(types.TEXT_DOCUMENT_CODE_ACTION, _OPTIONS)(request)


class _Menu:
    def __init__(self, snapshot: Snapshot, where: types.Range, unasked: bool) -> None:
        self._snapshot = snapshot
        self._analysis, self._settings = snapshot.analysis, snapshot.settings
        self._start, self._end = snapshot.lines.offsets(where)
        self._most_targets = _MOST_TARGETS_UNASKED if unasked else None

    def actions(self) -> Iterator[types.CodeAction]:
        analysis, start, end = self._analysis, self._start, self._end
        findings = [f for f in analysis.findings if f.start <= end and start <= f.end]
        yield from self._steps((finding.step for finding in findings if finding.step), Fix.WRITE)
        for finding in findings:
            title, place = f"Dismiss this finding ({finding.code})", (finding.start, finding.end)
            yield self._action(title, Fix.DISMISS_FINDING, place, code=finding.code)
        answers = list(dict.fromkeys(advice.answers(analysis, start, end)))
        yield from self._steps(answers, Fix.ANSWER_QUESTION)
        span, selected = analysis.span_at(start), analysis.text[start:end].strip()
        if span and (not selected or (span.start, span.end) == (start, end)):
            yield from self._for_span(span)
        elif selected and analysis.argumentative:
            yield from self._for_selection(selected)
        sides = (step for step in advice.side_changes(analysis, start) if step not in answers)
        yield from self._steps(sides, Fix.SET_SIDE)
        place = (span.start, span.end) if span and not selected else (start, end)
        for text in self._settings.assignment.comments if span or selected else ():
            title = f"Comment: {shortened(text, 70)}"
            yield self._action(title, Fix.STOCK_COMMENT, place, text=text)
        if analysis.corrections:
            yield self._action("Undo the last correction in this document", Fix.UNDO, (start, end))

    def _steps(self, steps: Iterable[Step], fix: Fix) -> Iterator[types.CodeAction]:
        for fields in advice.commands_of(self._snapshot, steps):
            yield _code_action(types.Command(**fields), fix)

    def _for_span(self, span: Span) -> Iterator[types.CodeAction]:
        place, settings = (span.start, span.end), self._settings
        for element in self._elements(place):
            if element is not span.element or span.thesis:
                title = f"Change to {settings.name_of(element)}"
                yield self._action(title, Fix.CHANGE_ELEMENT, place, element=element)
        if not span.thesis:
            yield self._thesis("This is the", place)
        yield self._action("Not part of the argument", Fix.LEAVE_OUT, place, element=None)
        if not span.corrected:
            title = f"Confirm: this is {'the ' if span.thesis else ''}{name_of(span, settings)}"
            yield self._action(
                title, Fix.CONFIRM_SPAN, place, element=span.element, thesis=span.thesis
            )
        if len(self._analysis.text[span.start : self._start + 1].split(maxsplit=1)) > 1:
            yield self._action("Split the span here", Fix.SPLIT_SPAN, (self._start, self._start))
        for side, index in (("before", span.id - 1), ("after", span.id + 1)):
            if 0 <= index < len(self._analysis.spans):
                other = self._analysis.spans[index]
                title = f"Merge with the {name_of(other, settings)} {side} it"
                both = min(span.start, other.start), max(span.end, other.end)
                yield self._action(title, Fix.MERGE_SPANS, both)
        yield from self._links(span)

    def _links(self, span: Span) -> Iterator[types.CodeAction]:
        place, link = (span.start, span.end), self._analysis.link_from(span)
        linked = link.target if link else None
        others = [s for s in self._analysis.spans if may_link(span, s) and s.id != linked]
        others.sort(key=lambda s: (not s.thesis, abs(s.id - span.id)))
        for other in others[: self._most_targets]:
            words, number = excerpt(self._analysis, other, 40), other.paragraphs.start + 1
            title = f"Link: this {verb_of(span)} \u201c{words}\u201d (paragraph {number})"
            yield self._action(title, Fix.CHANGE_LINK, place, target=self._snapshot.range_of(other))
        if link:
            yield self._action("Remove this span's link", Fix.CHANGE_LINK, place, target=None)

    def _for_selection(self, selected: str) -> Iterator[types.CodeAction]:
        place, name = (self._start, self._end), self._settings.name_of
        elements = self._elements(place)
        for element in elements:
            title = f"Tag the selection as {name(element)}"
            yield self._action(title, Fix.CHANGE_ELEMENT, place, element=element)
        yield self._thesis("The selection is the", place)
        title = "The selection is not part of the argument"
        yield self._action(title, Fix.LEAVE_OUT, place, element=None)
        with suppress(ValueError):
            marker_phrase(selected)
            for element in elements:
                title = f"Make the selection a marker for {name(element)}"
                yield self._action(title, Fix.MAKE_MARKER, place, element=element)

    def _elements(self, place: Place) -> list[Element]:
        hidden = (*FRAME, Element.CLAIM) if self._settings.convention is Convention.STRICT else ()
        return [element for element in self._analysis.likeliest(*place) if element not in hidden]

    def _thesis(self, opening: str, place: Place) -> types.CodeAction:
        title = f"{opening} {self._settings.name_of(Element.CLAIM, thesis=True)}"
        return self._action(title, Fix.MAKE_THESIS, place, element=Element.CLAIM, thesis=True)

    def _action(self, title: str, fix: Fix, place: Place, **more: object) -> types.CodeAction:
        arguments = self._snapshot.arguments_at(*place) | more
        if any(value is None for value in more.values()):
            # Some clients drop nulls.
            arguments["clear"] = True
        name = _COMMANDS.get(fix, corrections.CORRECT)
        return _code_action(types.Command(title, name, arguments=[arguments]), fix)


def _code_action(command: types.Command, fix: Fix) -> types.CodeAction:
    return types.CodeAction(command.title, _KIND, command=command, data={"kind": fix})
