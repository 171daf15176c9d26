"""lsprotocol's classes go out as its own converter would write them."""

import json

import pytest
from lsprotocol import converters, types

from thoughtlint.lsp import convert
from thoughtlint.lsp.session import Session

CAPABILITIES = types.ServerCapabilities(
    text_document_sync=types.TextDocumentSyncOptions(open_close=True, change=types.TextDocumentSyncKind.Incremental),
    hover_provider=False,
    semantic_tokens_provider=types.SemanticTokensOptions(convert.LEGEND, full=True),
)


@pytest.mark.parametrize(
    "value",
    [
        types.InitializeResult(CAPABILITIES),
        types.ShutdownResponse(id=1, result=None),
        types.ShowMessageNotification(types.ShowMessageParams(types.MessageType.Error, "No.")),
        types.ResponseErrorMessage(id=None, error=types.ResponseError(code=-32603, message="No.")),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_message_is_written_as_the_converter_would(value):
    written = json.dumps(value, default=Session().wire._serialize_message)
    assert json.loads(written) == json.loads(json.dumps(converters.get_converter().unstructure(value)))
