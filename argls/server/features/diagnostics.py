"""Findings as diagnostics, held back while the writer types."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from lsprotocol import types

from argls.argument.analysis import Finding, FindingCode
from argls.prose.words import ends_sentence
from argls.reports.phrases import label_of
from argls.server.session import Session
from argls.server.snapshot import Snapshot
from argls.settings import Timing

SOURCE = "argls"
_PAUSE = 0.8


@dataclass
class _Shown:
    """What the writer has been told about one document."""

    findings: set[tuple[FindingCode, str]] = field(default_factory=set)
    diagnostics: list[types.Diagnostic] | None = None
    trouble: str | None = None
    mid_sentence: bool = False
    unsaved: bool = False
    auto_saving: bool = False
    debounce: asyncio.TimerHandle | None = None


class _Publisher:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._shown: dict[str, _Shown] = {}

    def edited(self, uri: str) -> None:
        shown = self._shown.setdefault(uri, _Shown())
        document = self._session.documents.open[uri]
        shown.mid_sentence = _stops_mid_sentence(document.source.text, document.cursor)
        shown.unsaved = True
        if shown.debounce:
            shown.debounce.cancel()
        shown.debounce = asyncio.get_running_loop().call_later(_PAUSE, self._paused, uri)

    def will_save(self, params: types.WillSaveTextDocumentParams) -> None:
        if shown := self._shown.get(params.text_document.uri):
            shown.auto_saving = params.reason != types.TextDocumentSaveReason.Manual

    def saved(self, uri: str) -> None:
        """An auto save is not the writer asking for findings."""
        if shown := self._shown.get(uri):
            if not shown.auto_saving:
                shown.unsaved = shown.mid_sentence = False
                self._paused(uri)
            shown.auto_saving = False

    def closed(self, uri: str) -> None:
        if (shown := self._shown.pop(uri, None)) and shown.debounce:
            shown.debounce.cancel()
        self._session.server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, [])
        )

    def analysed(self, snapshot: Snapshot) -> None:
        document = self._session.documents.open.get(snapshot.uri)
        latest = document and document.result.done() and document.latest
        if not latest or self._session.snapshot_of(latest) is not snapshot:
            return
        shown = self._shown.setdefault(snapshot.uri, _Shown())
        trouble = snapshot.failure or snapshot.analysis.warning
        if trouble and trouble != shown.trouble:
            self._session.show(trouble)
        shown.trouble = trouble

        findings = self._findings(snapshot, shown)
        shown.findings = {_identity(snapshot, finding) for finding in findings}
        diagnostics = list(self._diagnostics(snapshot, findings))
        if diagnostics or diagnostics != shown.diagnostics or not shown.debounce:
            shown.diagnostics = diagnostics
            published = types.PublishDiagnosticsParams(snapshot.uri, diagnostics, snapshot.version)
            self._session.server.text_document_publish_diagnostics(published)

    def _diagnostics(
        self, snapshot: Snapshot, findings: list[Finding]
    ) -> Iterator[types.Diagnostic]:
        make, level = partial(types.Diagnostic, source=SOURCE), types.DiagnosticSeverity
        for finding in findings:
            yield make(snapshot.range_of(finding), finding.message, level.Information, finding.code)
        if snapshot.failure:
            yield make(snapshot.lines.range(0, 0), snapshot.failure, level.Warning, "not-analysed")
        if not self._session.can("text_document.semantic_tokens"):
            for span in snapshot.shown:
                label = label_of(span, snapshot.settings)
                yield make(snapshot.range_of(span), label, level.Hint, span.element)

    def _paused(self, uri: str) -> None:
        shown = self._shown[uri]
        if shown.debounce:
            shown.debounce.cancel()
        shown.debounce = None
        if latest := self._session.documents.open[uri].latest:
            self.analysed(self._session.snapshot_of(latest))

    def _findings(self, snapshot: Snapshot, shown: _Shown) -> list[Finding]:
        """A finding may go at any time, but a new one waits until the writer can use it."""
        waiting = shown.unsaved and snapshot.settings.timing is Timing.SAVE
        findings = snapshot.analysis.findings
        if waiting or shown.debounce or shown.mid_sentence:
            return [
                finding for finding in findings if _identity(snapshot, finding) in shown.findings
            ]
        return list(findings)


def register(session: Session) -> None:
    publisher = _Publisher(session)
    session.documents.on_edited.append(publisher.edited)
    session.on_analysed.append(publisher.analysed)
    session.documents.on_closed.append(publisher.closed)
    session.documents.on_saved.append(publisher.saved)
    session.on(types.TEXT_DOCUMENT_WILL_SAVE, publisher.will_save)


def _identity(snapshot: Snapshot, finding: Finding) -> tuple[FindingCode, str]:
    """The same finding is known again by its first words, wherever they have moved."""
    words = "" if finding.code.about_the_essay else snapshot.analysis.text_of(finding)[:24]
    return finding.code, words


def _stops_mid_sentence(text: str, cursor: int) -> bool:
    """Whether the last edit left the writer in a sentence that has no end yet."""
    written = text[max(cursor - 200, 0) : cursor].replace("\r", "\n").rpartition("\n")[2].rstrip()
    rest = text[cursor : cursor + 200]
    if not written or ends_sentence(written):
        return False
    # An edit inside a finished sentence is followed by the rest of that sentence.
    following = rest.lstrip(" \t")[:1]
    return following in ("", "\r", "\n") or following.isupper()
