"""Document symbols that outline the argument."""

from lsprotocol import types

from argls.argument.analysis import Span
from argls.argument.elements import FRAME, Element
from argls.reports.phrases import excerpt, label_of
from argls.server.session import Session
from argls.server.snapshot import Snapshot

_KINDS = {
    Element.CLAIM: types.SymbolKind.Class,
    Element.COUNTER_CLAIM: types.SymbolKind.Event,
    Element.REBUTTAL: types.SymbolKind.Method,
} | dict.fromkeys(FRAME, types.SymbolKind.String)


def register(session: Session) -> None:
    def feature(snapshot: Snapshot, _: types.DocumentSymbolParams) -> object:
        if session.can("text_document.document_symbol.hierarchical_document_symbol_support"):
            return outline(snapshot)
        return [
            types.SymbolInformation(snapshot.location_of(span), _name(snapshot, span), _kind(span))
            for span in snapshot.shown
        ]

    session.answer(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, feature)


def outline(snapshot: Snapshot) -> list[types.DocumentSymbol]:
    """Each span stands under what it supports or attacks."""
    analysis, settings = snapshot.analysis, snapshot.settings

    def symbols(span: Span) -> list[types.DocumentSymbol]:
        children = [
            s for link in analysis.links_to(span) for s in symbols(analysis.spans[link.source])
        ]
        if not settings.shows(span):
            return children
        own = snapshot.range_of(span)
        # LSP wants a symbol's range to enclose those of its children.
        ranges = [own, *(child.range for child in children)]
        whole = types.Range(min(r.start for r in ranges), max(r.end for r in ranges))
        return [
            types.DocumentSymbol(_name(snapshot, span), _kind(span), whole, own, children=children)
        ]

    return [
        symbol
        for span in analysis.spans
        if not analysis.link_from(span)
        for symbol in symbols(span)
    ]


def _name(snapshot: Snapshot, span: Span) -> str:
    return f"{label_of(span, snapshot.settings)}: {excerpt(snapshot.analysis, span)}"


def _kind(span: Span) -> types.SymbolKind:
    return _KINDS.get(span.element, types.SymbolKind.Field)
