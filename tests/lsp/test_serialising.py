"""lsprotocol's classes go out and come in as its own converter would have them."""

import json
from importlib.resources import files

import pytest
from lsprotocol import converters, types

from thoughtlint.lsp import convert
from thoughtlint.lsp.jobs import encode
from thoughtlint.lsp.messages import new_converter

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
    written = encode(value)
    assert json.loads(written) == json.loads(json.dumps(converters.get_converter().unstructure(value)))


def capabilities_of_real_editors():
    paths = sorted((path for path in files("pytest_lsp.clients").iterdir() if path.name.endswith(".json")), key=str)
    assert paths
    return [pytest.param(types.InitializeParams, json.loads(path.read_text("utf-8")), id=path.name) for path in paths]


RANGE = {"start": {"line": 0, "character": 1}, "end": {"line": 2, "character": 3}}
DOCUMENT = {"uri": "file:///a.md", "version": 2}
CHANGES = [{"text": "a"}, {"text": "b", "range": RANGE}, {"text": "c", "range": RANGE, "rangeLength": 1}]
EDITS = [{"range": RANGE, "newText": "a"}, {"range": RANGE, "newText": "b", "annotationId": "x"}]
ACTION = {
    "title": "Fix",
    "kind": "quickfix",
    "data": {"uri": "file:///a.md", "more": [1, None]},
    "diagnostics": [{"range": RANGE, "message": "No.", "code": code, "severity": 1} for code in (1, "a")],
    "edit": {"changes": {"file:///a.md": EDITS[:1]}, "documentChanges": [{"textDocument": DOCUMENT, "edits": EDITS}]},
}


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        *capabilities_of_real_editors(),
        (types.DidChangeTextDocumentParams, {"textDocument": DOCUMENT, "contentChanges": CHANGES}),
        (types.DidOpenTextDocumentParams, {"textDocument": DOCUMENT | {"languageId": "new", "text": ""}}),
        (types.CodeAction, ACTION),
        (types.ExecuteCommandParams, {"command": "a", "arguments": ["b", 1, {"c": None}], "workDoneToken": 1}),
        (types.ShutdownRequest, {"id": "1", "params": None}),
    ],
)
def test_a_message_is_read_as_the_converter_would(kind, value):
    assert new_converter().structure(value, kind) == converters.get_converter().structure(value, kind)


@pytest.mark.parametrize("change", [5, None, {}, {"range": RANGE}, {"text": "a", "range": {}}])
def test_a_change_of_no_known_shape_is_refused(change):
    params = {"textDocument": DOCUMENT, "contentChanges": [change]}
    with pytest.raises((TypeError, ValueError)):
        new_converter().structure(params, types.DidChangeTextDocumentParams)
