"""Document symbols that outline the argument."""

from lsprotocol import types

from argls.argument.elements import FRAME, Element
from argls.argument.graph import Span
from argls.argument.outline import Branch
from argls.reports.phrases import verb_of
from argls.reports.view import View
from argls.server.session import Session
from argls.server.snapshot import Snapshot

_KINDS: dict[str, types.SymbolKind] = {
    Element.CLAIM: types.SymbolKind.Class,
    Element.COUNTER_CLAIM: types.SymbolKind.Event,
    Element.REBUTTAL: types.SymbolKind.Method,
    **dict.fromkeys(FRAME, types.SymbolKind.String),
}


def register(session: Session) -> None:
    def feature(snapshot: Snapshot, _: types.DocumentSymbolParams) -> object:
        nests = session.can("text_document.document_symbol.hierarchical_document_symbol_support")
        return symbols(snapshot, nested=bool(nests))

    session.answer(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, feature, hurry=False)


def symbols(snapshot: Snapshot, *, nested: bool) -> object:
    view = snapshot.view

    def name(span: Span[str]) -> str:
        title = _title(view, span) if snapshot.parse else view.label_of(span)
        return f"{title}: {view.words(span, 60)}"

    def symbol(branch: Branch) -> types.DocumentSymbol:
        span, children = view.graph.spans[branch.span], list(map(symbol, branch.branches))
        own = snapshot.range_of(span)
        # LSP wants a symbol's range to enclose those of its children.
        ranges = [own, *(child.range for child in children)]
        whole = types.Range(min(r.start for r in ranges), max(r.end for r in ranges))
        return types.DocumentSymbol(name(span), _kind(span), whole, own, children=children)

    if nested:
        return list(map(symbol, view.outline))
    return [types.SymbolInformation(snapshot.location_of(s), name(s), _kind(s)) for s in view.spans]


def _title(view: View, span: Span[str]) -> str:
    """A span of a parse stands under one target, and so names them all."""
    links = ", ".join(f"{verb_of(span, r)} {r.target + 1}" for r in view.links_from(span))
    return f"{span.id + 1} {view.label_of(span)} {links}".rstrip()


def _kind(span: Span[str]) -> types.SymbolKind:
    return _KINDS.get(span.element, types.SymbolKind.Field)
