"""What the editor shows of files that it does not have open."""

import pytest

from helpers import example
from lsp_client import Client

WRONG_TOTAL = example("matrix.md", {"3.95": "4.45"})
PADDING = "Nothing to see here.\n\n" * 2000


@pytest.fixture
def client(tmp_path):
    with Client(tmp_path, "vscode") as started:
        yield started


def workspace(client, known=()):
    previous = [{"uri": item["uri"], "value": item["resultId"]} for item in known]
    return client.request("workspace/diagnostic", {"previousResultIds": previous})["items"]


def codes(report):
    return [found["code"] for found in report["items"]]


def close(client):
    client.notify("textDocument/didClose", {"textDocument": {"uri": client.uri}})


@pytest.mark.parametrize("fate", ["deleted", "renamed", "emptied"])
def test_findings_are_cleared_for_a_client_that_has_forgotten_their_id(client, tmp_path, fate):
    path = tmp_path / "a.md"
    path.write_text(WRONG_TOTAL, "utf-8")
    assert client.open("a.md", WRONG_TOTAL)
    close(client)
    {
        "deleted": path.unlink,
        "renamed": lambda: path.rename(tmp_path / "a.old"),
        "emptied": lambda: path.write_text(""),
    }[fate]()
    cleared = workspace(client)
    assert [(item["uri"], item["items"]) for item in cleared] == [(client.uri, [])]
    assert workspace(client, cleared) == cleared  # The client may have passed over the first.
    assert client.diagnostics() == []


@pytest.mark.parametrize("saved", ["# Notes\n", WRONG_TOTAL, WRONG_TOTAL + "\n" + PADDING], ids=len)
def test_a_file_that_is_closed_unsaved_has_the_findings_of_the_disk(client, tmp_path, saved):
    (tmp_path / "a.md").write_text(saved, "utf-8")
    assert len(client.open("a.md", f"{WRONG_TOTAL}\n{WRONG_TOTAL}")) == 2
    close(client)
    expected = ["score-total"] * ("4.45" in saved)
    assert codes(client.ask("diagnostic")) == expected
    assert [codes(item) for item in workspace(client)] == [expected]


def test_a_closed_file_outside_the_workspace_has_no_findings(client, tmp_path_factory):
    path = tmp_path_factory.mktemp("elsewhere") / "a.md"
    path.write_text(WRONG_TOTAL, "utf-8")
    assert client.open(path.as_uri(), WRONG_TOTAL)
    close(client)
    assert client.diagnostics() == []
    assert [codes(item) for item in workspace(client)] == [[]]


def test_a_declared_file_that_cannot_be_read_says_so(client, tmp_path):
    (tmp_path / "thoughtlint.toml").write_text('[protocols]\n"a.md" = "madr"\n')
    for name in ("a.md", "b.md"):
        (tmp_path / name).write_text("# Queue\n", "utf-16")
    (item,) = workspace(client)
    assert "not UTF-8" in item["items"][0]["message"]


def test_a_large_file_is_checked_with_its_own_grammar_and_imports_nothing_from_the_folder(client, tmp_path):
    (tmp_path / "review.yaml").write_text("format: 1\nname: review\nphases:\n  Cause: {}\n  Remedy: {}\n")
    (tmp_path / "thoughtlint.toml").write_text('grammars = ["review.yaml"]\n[protocols]\n"*.md" = "review"\n')
    (tmp_path / "a.md").write_text(f"## Cause\n\n{PADDING}## Remedy\n")
    client.request("workspace/symbol", {"query": ""})  # The server itself has now imported all that it needs.
    (tmp_path / "lsprotocol.py").write_text("raise SystemExit\n")
    (tmp_path / "a.md").write_text(f"## Cause\n\n{PADDING}\n## Remedy\n")
    assert [codes(item) for item in workspace(client) if item["uri"].endswith("a.md")] == [["phase-empty"]]
    assert [symbol["name"] for symbol in client.request("workspace/symbol", {"query": "remedy"})] == ["Remedy"]


def test_keystrokes_are_answered_while_a_long_log_is_checked(client, tmp_path):
    thoughts = "".join(f"### Thought: Progress\nSo far I have done step {step}.\n\n" for step in range(20_000))
    (tmp_path / "log.md").write_text(f"### Thought: Goal\nI need to tidy up.\n\n{thoughts}")
    client.open("a.md", WRONG_TOTAL)
    client.write({"id": "all", "method": "workspace/diagnostic", "params": {"previousResultIds": []}})
    for _ in range(30):
        assert len(client.edit(0, 0, "\n")) == 1
    assert not any(message.get("id") == "all" for message in client.received)
    assert "run-unfinished" in codes(client.reply_to("all")["result"]["items"][0])


def test_neovim_is_pushed_to(tmp_path):
    with Client(tmp_path, "neovim", name="Neovim") as client:
        assert "diagnosticProvider" not in client.offers
        assert client.open("a.md", WRONG_TOTAL)
        (tmp_path / "thoughtlint.toml").write_text('[rules]\nscore-total = "off"\n')
        assert client.diagnostics() == []
