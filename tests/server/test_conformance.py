"""pytest-lsp checks the answers against what real editors say that they can take."""

import sys

import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

from tests.essays import ONE_SIDED


@pytest_lsp.fixture(
    params=["neovim", "visual-studio-code"],
    config=ClientServerConfig(server_command=[sys.executable, "-m", "argls", "serve"]),
)
async def editor(request, lsp_client: LanguageClient):
    lsp_client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    await lsp_client.initialize_session(types.InitializeParams(client_capabilities(request.param)))
    yield
    await lsp_client.shutdown_session()


async def test_a_typed_client_can_read_every_answer(editor, uri):
    document = types.TextDocumentIdentifier(uri)
    editor.text_document_did_open(
        types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "markdown", 1, ONE_SIDED))
    )
    await editor.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert editor.diagnostics[uri][0].code == "no-counter-argument"
    assert (
        await editor.text_document_semantic_tokens_full_async(types.SemanticTokensParams(document))
    ).data
    assert (await editor.text_document_code_lens_async(types.CodeLensParams(document)))[0].command
    assert (
        await editor.text_document_hover_async(types.HoverParams(document, types.Position(2, 30)))
    ).range
    assert await editor.text_document_document_symbol_async(types.DocumentSymbolParams(document))
