"""Follows the client's documents."""

from urllib.parse import urlsplit

from lsprotocol import types

from argls.prose import Syntax, syntax_of
from argls.server.arguments import local_path
from argls.server.session import Session
from argls.workspace.sources import Source
from argls.workspace.switches import switch_of

# Any other scheme is a view of something, such as the old side of a diff.
_SCHEMES = frozenset({"file", "untitled", "vscode-remote"})
_LANGUAGES = {
    **dict.fromkeys(("markdown", "pandoc", "quarto", "rmd"), Syntax.MARKDOWN),
    **dict.fromkeys(("latex", "tex", "plaintex"), Syntax.LATEX),
}


def register(session: Session) -> None:
    documents = session.documents

    def opened(params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        if urlsplit(item.uri).scheme in _SCHEMES:
            path = local_path(item.uri)
            syntax = _LANGUAGES.get(item.language_id) or syntax_of(path or "")
            settings = session.settings_for(path)
            source = Source(item.version, item.text, syntax, path, settings, switch_of(path))
            documents.add(item.uri, source)

    def changed(params: types.DidChangeTextDocumentParams) -> None:
        if not (document := documents.open.get(params.text_document.uri)):
            return
        text = document.source.text
        for change in params.content_changes:
            # The server asks for whole texts, but a client may send ranges all the same.
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = session.lines_of(text).offsets(change.range)
                text = text[:start] + change.text + text[end:]
            else:
                text = change.text
        documents.edit(document, params.text_document.version, text)

    def saved(params: types.DidSaveTextDocumentParams) -> None:
        # Some editors watch no files, so a save is the moment to look at `argls.toml` again.
        session.reload_settings()
        documents.save(params.text_document.uri)

    session.on(types.TEXT_DOCUMENT_DID_SAVE, saved)
    session.on(types.TEXT_DOCUMENT_DID_OPEN, opened)
    session.on(types.TEXT_DOCUMENT_DID_CHANGE, changed)
    session.on(types.TEXT_DOCUMENT_DID_CLOSE, lambda p: documents.close(p.text_document.uri))
