"""Malformed messages, cancellation and the end of the client."""

import io
import subprocess
import sys
import time

import pytest

from helpers import example
from lsp_client import PATIENCE, SERVER, Client, framed
from thoughtlint.lsp.inbox import Inbox

HOVER = {"textDocument": {"uri": "untitled:1"}, "position": {"line": 0, "character": 0}}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with Client(tmp_path_factory.mktemp("root")) as started:
        yield started


def still_works(client):
    return [found["code"] for found in client.open("a.md", example("matrix.md", {"3.95": "4.45"}))] == ["score-total"]


@pytest.mark.parametrize(
    ("body", "key", "code"),
    [
        (b"{not json", None, -32700),
        (b"\xff\xfe\x00", None, -32700),
        (b"[" * 100_000, None, -32700),
        (b"", None, -32700),
        ('{"jsonrpc": "2.0", "id": 1, "method": "shutdown"}'.encode("utf-16"), None, -32700),
        (b"{}", None, -32600),
        ({"id": True, "method": "shutdown"}, None, -32600),
        ({"id": None, "method": "shutdown"}, None, -32600),
        ({"id": "j", "method": "$/any"}, "j", -32601),
        ({"id": "k", "method": "exit"}, "k", -32601),
        ({"id": "l", "method": "textDocument/hover", "error": {"code": 1, "message": ""}}, "l", -32602),
        (
            {"id": "m", "method": "workspace/executeCommand", "params": {"command": "thoughtlint.addNextPhase"}},
            "m",
            -32602,
        ),
        (b"[1, 2]", None, -32600),
        (b'{"id": "a", "method": "shutdown"}', "a", -32600),
        ({"id": {}, "method": "shutdown"}, None, -32600),
        ({"id": "b", "method": 7}, "b", -32600),
        ({"id": "c", "method": "no/such"}, "c", -32601),
        ({"id": "d", "method": "textDocument/didClose", "params": {"textDocument": {"uri": "x:1"}}}, "d", -32601),
        ({"id": "e", "method": "textDocument/hover"}, "e", -32602),
        ({"id": "f", "method": "textDocument/hover", "params": HOVER | {"position": {"line": -1}}}, "f", -32602),
        ({"id": "g", "method": "initialize", "params": {"capabilities": {}}}, "g", -32600),
        ({"id": "h", "method": "workspace/executeCommand", "params": {"command": "no"}}, "h", -32602),
        ({"id": "i", "method": "thoughtlint/status", "params": {}}, "i", -32602),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_request_gets_its_error(client, body, key, code):
    client.write(body)
    assert client.reply_to(key)["error"]["code"] == code
    assert still_works(client)


@pytest.mark.parametrize(
    "header",
    [
        b"content-length: %d\r\n\r\n",
        b"CONTENT-LENGTH:%d \r\n\r\n",
        b"Content-Length: %d\n\n",
        b"\r\nContent-Length: %d\r\n\r\n",
        b"Content-Type: application/vscode-jsonrpc; charset=utf8\r\nContent-Length: %d\r\nX-Trace: 1\r\n\r\n",
    ],
)
def test_a_header_is_read_as_http_reads_it(client, header):
    client.write_bytes(framed({"id": "odd", "method": "textDocument/hover", "params": HOVER}, header))
    assert client.reply_to("odd")["result"] is None


@pytest.mark.parametrize(
    "data",
    [
        b"Content-Length: many\r\n\r\n{}",
        b"Content-Length: -2\r\n\r\n{}",
        b"Content-Length: 99999999999999999999\r\n\r\n{}",
        b'Content-Length: 3\r\n\r\n{"longer": true}',
        b"Content-Type: text/plain\r\n\r\n{}",
        b"Content-Length: 2\r\nContent-Type: application/vscode-jsonrpc; charset=latin1\r\n\r\n{}",
    ],
)
def test_a_wrong_header_gets_an_error_and_the_next_message_is_not_lost(client, data):
    client.write_bytes(data + framed({"id": "next", "method": "textDocument/hover", "params": HOVER}))
    assert client.reply_to(None)["error"]["code"] == -32700
    assert client.reply_to("next")["result"] is None


def test_a_request_whose_parameters_are_optional_needs_none(client):
    client.write({"id": "bare", "method": "thoughtlint/templates"})
    assert client.reply_to("bare")["result"]


def test_values_from_a_later_version_of_the_protocol_fail_nothing(tmp_path):
    capabilities = {"textDocument": {"documentSymbol": {"symbolKind": {"valueSet": [1, 99]}}}}
    with Client(tmp_path, start=False) as client:
        assert client.request("initialize", {"capabilities": capabilities, "trace": "compact"})["capabilities"]
        assert client.request("textDocument/completion", HOVER | {"context": {"triggerKind": 9}})["items"] == []


def test_stray_notifications_and_replies_are_passed_over(client):
    unknown = {"uri": "untitled:never-opened", "version": 2}
    client.write(
        {"method": "textDocument/didChange", "params": {"textDocument": unknown, "contentChanges": [{"text": ""}]}},
        {"method": "textDocument/didOpen", "params": {"textDocument": 3}},
        {"method": "$/cancelRequest", "params": {"id": [1]}},
        {"method": "no/such"},
        {"id": "never-asked", "result": None},
        {"id": [], "error": 7},
        b'{"id": 5, "result": null}',
        b'{"method": "exit"}',
    )
    assert client.request("textDocument/hover", HOVER) is None
    assert still_works(client)


def test_a_lone_surrogate_in_the_text_keeps_positions_right(client):
    (found,) = client.open("a.md", example("matrix.md", {"💾": "\ud83d", "3.95": "4.45"}))
    assert found["range"]["start"] == client.position(client.text.index("4.45"))


def test_a_cancelled_request_is_answered_as_cancelled(tmp_path):
    for number in range(300):
        (tmp_path / f"{number}.md").write_text(example("deep.md"), "utf-8")
    with Client(tmp_path) as client:
        client.write({"id": "slow", "method": "workspace/symbol", "params": {"query": ""}})
        assert client.request("textDocument/hover", HOVER) is None  # It does not wait for the slow one.
        client.notify("$/cancelRequest", {"id": "slow"})
        assert client.reply_to("slow")["error"]["code"] == -32800


def test_every_request_of_a_flood_is_answered_once_cancelled_or_not(client):
    client.open("a.md", example("standard.md"))
    keys, messages = [f"flood {number}" for number in range(200)], []
    for key in keys:
        params = {"textDocument": {"uri": client.uri}}
        messages += [client.change(0, 0, "\n"), {"id": key, "method": "textDocument/documentSymbol", "params": params}]
    client.write(*messages, *({"method": "$/cancelRequest", "params": {"id": key}} for key in keys[::2]))
    assert client.diagnostics() == []
    client.request("textDocument/hover", HOVER)
    replies = [message for message in client.received if message.get("id") in keys]
    assert [reply["id"] for reply in replies] == keys
    assert all(reply["result"] for reply in replies[1::2])
    assert {reply["error"]["code"] for reply in replies if "error" in reply} <= {-32800}


def test_a_cancellation_overtakes_a_request_that_still_waits():
    request = {"id": 1, "method": "textDocument/hover", "params": HOVER}
    inbox = Inbox(io.BytesIO(framed(request) + framed({"method": "$/cancelRequest", "params": {"id": 1}})))
    deadline = time.monotonic() + PATIENCE
    while not inbox.cancelled and time.monotonic() < deadline:
        inbox.wait(PATIENCE)
    assert (inbox.take()["id"], inbox.cancelled) == (1, {1})
    inbox.take()
    assert inbox.cancelled == set()  # A client may use the id again.


def test_requests_before_initialize_and_after_shutdown_are_refused(tmp_path):
    with Client(tmp_path, start=False) as client:
        client.write({"id": "early", "method": "textDocument/hover", "params": HOVER})
        assert client.reply_to("early")["error"]["code"] == -32002
        client.request("initialize", {"capabilities": {}})
        client.request("shutdown", {})
        client.write({"id": "late", "method": "textDocument/hover", "params": HOVER})
        assert client.reply_to("late")["error"]["code"] == -32600
        client.notify("exit", None)
        assert client.process.wait(PATIENCE) == 0


@pytest.mark.parametrize(
    "leave", [lambda client: client.notify("exit", None), lambda client: client.process.stdin.close()]
)
def test_an_end_without_shutdown_is_exit_1(tmp_path, leave):
    with Client(tmp_path) as client:
        leave(client)
        assert client.process.wait(PATIENCE) == 1


def test_the_server_ends_when_nobody_reads_its_output(tmp_path):
    with subprocess.Popen(SERVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=tmp_path) as server:
        server.stdout.close()
        server.stdin.write(framed({"id": 1, "method": "initialize", "params": {"capabilities": {}}}))
        server.stdin.flush()
        assert server.wait(PATIENCE) == 1


def test_the_server_ends_when_its_input_does_in_the_middle_of_a_message(tmp_path):
    with Client(tmp_path) as client:
        client.write_bytes(b'Content-Length: 500\r\n\r\n{"id": ')
        client.process.stdin.close()
        assert client.process.wait(PATIENCE) == 1


def test_the_server_opens_no_socket_and_starts_no_other_program(tmp_path):
    watched = """if True:
        import os, runpy, sys
        banned = ("socket.", "urllib.", "subprocess.", "os.system", "os.exec", "os.posix_spawn")
        is_own = lambda details: details[:1] == (sys.executable,) and details[1][-1] == "thoughtlint.lsp.closed_files"
        sys.addaudithook(lambda event, details: event.startswith(banned) and not is_own(details) and os._exit(9))
        runpy.run_module("thoughtlint", run_name="__main__")
    """
    remote = "https://example.invalid/remote"
    texts = {
        "a.md": f"---\nspec: {remote}.md\n---\n" + example("deep.md"),
        "a.json": example("audit.json", {"{": f'{{"$schema": "{remote}", "$ref": "{remote}", '}),
        "a.yaml": f"# yaml-language-server: $schema={remote}\n" + example("trace.yaml"),
    }
    with Client(tmp_path, "vscode", server=[sys.executable, "-c", watched, "server"]) as client:
        for name, text in texts.items():
            (tmp_path / f"saved-{name}").write_text(text, "utf-8")
            client.open(name, text + "‸")
            client.completions()
            client.actions()
        assert len(client.request("workspace/diagnostic", {"previousResultIds": []})["items"]) == 6
        client.request("shutdown", None)
        client.notify("exit", None)
        assert client.process.wait(PATIENCE) == 0


def test_the_server_ends_when_the_editors_process_does(tmp_path):
    editor = subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE)
    with Client(tmp_path, process_id=editor.pid) as client:
        assert still_works(client)
        editor.communicate()
        assert client.process.wait(PATIENCE) == 1
