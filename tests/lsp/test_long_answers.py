"""A keystroke overtakes a long answer, and no answer describes another text than the one asked about."""

import pytest

from helpers import example
from lsp_client import Client

RUNS = example("standard.md", {"- Clock skew…\n": ""}) * 300
WHOLE = {"start": {"line": 0, "character": 0}, "end": {"line": 99_999, "character": 0}}
LONG = ["documentSymbol", "foldingRange", "semanticTokens/full", "semanticTokens/range", "codeLens", "inlayHint"]
CONTENT_MODIFIED = -32801


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with Client(tmp_path_factory.mktemp("long"), "vscode") as started:
        started.open("runs.md", RUNS)
        yield started


def request(client, key, feature, **params):
    params = {"textDocument": {"uri": client.uri}, "range": WHOLE, **params}
    return {"id": key, "method": f"textDocument/{feature}", "params": params}


def replies(client, *keys):
    """In the order in which they came."""

    def so_far():
        return {reply["id"]: reply for reply in client.received if "method" not in reply and reply["id"] in keys}

    client.wait(lambda _: len(so_far()) == len(keys))
    return so_far()


@pytest.mark.parametrize("feature", LONG)
def test_an_edit_ends_a_long_answer_and_gets_its_findings(client, feature):
    long, key = f"long {feature}", f"key {feature}"
    client.write(request(client, long, feature), client.change(0, 0, "\n"), request(client, key, "diagnostic"))
    found = replies(client, long, key)
    assert found[long]["error"]["code"] == CONTENT_MODIFIED
    assert len(found[key]["result"]["items"]) == 300


@pytest.mark.parametrize("method", ["textDocument/documentSymbol", "workspace/symbol"])
def test_a_key_in_another_file_goes_first_and_spoils_nothing(client, method):
    params, long_uri = {"textDocument": {"uri": client.uri}, "query": ""}, client.uri
    client.open("short.md", example("standard.md"))
    long, key = f"long {method}", f"key {method}"
    asked = {"id": long, "method": method, "params": params}
    client.write(asked, client.change(0, 0, " "), request(client, key, "diagnostic"))
    found, client.uri = replies(client, long, key), long_uri
    assert list(found) == [key, long]
    assert found[long]["result"] == client.request(method, params)


def test_fixes_that_are_tried_meanwhile_leave_the_outline_right(client):
    place = client.diagnostics()[0]["range"]
    client.write(request(client, "outline", "documentSymbol"))
    for _ in range(3):  # By now the outline is under way.
        client.ask("hover", position=place["start"])
    client.write(request(client, "fixes", "codeAction", range=place, context={"diagnostics": []}))
    meanwhile = next((reply for reply in client.received if reply.get("id") == "outline"), None)
    assert (meanwhile or client.reply_to("outline"))["result"] == client.ask("documentSymbol")


def test_a_short_document_is_answered_before_the_edit(tmp_path):
    with Client(tmp_path, "vscode") as client:
        client.open("a.md", example("standard.md"))
        expected = client.ask("documentSymbol")
        client.write(request(client, "outline", "documentSymbol"), client.change(0, 0, "\n"))
        assert client.reply_to("outline")["result"] == expected
