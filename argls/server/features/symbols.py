"""Document symbols that outline the argument."""

from lsprotocol import types

from argls.argument.elements import FRAME, Element
from argls.argument.outline import Branch, outline
from argls.reports.sheet import Arrow, Mark, Sheet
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

    session.answer(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, feature)


def symbols(snapshot: Snapshot, *, nested: bool) -> object:
    sheet = snapshot.parsed or snapshot.tagged

    def name(mark: Mark) -> str:
        return f"{_title(sheet, mark) if snapshot.parse else mark.label}: {sheet.words(mark, 60)}"

    def symbol(branch: Branch[Arrow]) -> types.DocumentSymbol:
        mark, children = sheet.numbered[branch.span], list(map(symbol, branch.branches))
        own = snapshot.lines.range(mark.start, mark.end)
        # LSP wants a symbol's range to enclose those of its children.
        ranges = [own, *(child.range for child in children)]
        whole = types.Range(min(r.start for r in ranges), max(r.end for r in ranges))
        return types.DocumentSymbol(name(mark), _kind(mark), whole, own, children=children)

    if nested:
        return list(map(symbol, outline(list(sheet.numbered), sheet.arrows)))
    return [
        types.SymbolInformation(
            types.Location(snapshot.uri, snapshot.lines.range(mark.start, mark.end)),
            name(mark),
            _kind(mark),
        )
        for mark in sheet.marks
    ]


def _title(sheet: Sheet, mark: Mark) -> str:
    """A span of a parse stands under one target, and so names them all."""
    links = ", ".join(f"{arrow.verb} {arrow.target}" for arrow in sheet.outgoing[mark.number])
    return f"{mark.number} {mark.label} {links}".rstrip()


def _kind(mark: Mark) -> types.SymbolKind:
    return _KINDS.get(mark.kind, types.SymbolKind.Field)
