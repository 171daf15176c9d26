"""Edits and positions, in each encoding."""

import random

import pytest

import thoughtlint
from helpers import example
from lsp_client import Client

PIECES = [
    "🎯",
    "é",
    "\u2028",
    "\x0c",
    "\x85",
    "\n",
    "\r\n",
    "[/THINKING]\n",
    "```\n",
    "## ",
    "| 7 ",
    "- ",
    ": ",
    '"',
    "",
]


@pytest.fixture(scope="module", params=["utf-8", "utf-16", "utf-32"])
def client(request, tmp_path_factory):
    with Client(tmp_path_factory.mktemp("root"), encoding=request.param) as started:
        assert started.encoding == request.param
        yield started


def agrees_with_a_fresh_check(client, diagnostics, name):
    shown = [
        (d["code"], d["range"]["start"]["line"] + 1, d["message"], client.covered(d["range"])) for d in diagnostics
    ]
    lines = client.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    fresh = thoughtlint.check(client.text, name)
    assert [found[:3] for found in shown] == [(found.rule, found.line, found.message) for found in fresh]
    for (*_, text), found in zip(shown, fresh, strict=True):
        if found.line == found.end_line:
            assert text == lines[found.line - 1][found.column - 1 : found.end_column - 1]


@pytest.mark.parametrize("name", ["standard.md", "deep.md", "thoughts-structured.md", "thought-log.yaml", "audit.json"])
def test_after_any_edits_the_server_equals_a_fresh_check(client, name):
    chance = random.Random(f"{name} {client.encoding}")
    client.open(name, example(name))
    for _ in range(25):
        places = [at for at in range(len(client.text) + 1) if client.text[max(at - 1, 0) : at + 1] != "\r\n"]
        first = chance.randrange(len(places))
        start, end = places[first], places[min(first + chance.choice([0, 0, 1, 9]), len(places) - 1)]
        agrees_with_a_fresh_check(client, client.edit(start, end, chance.choice(PIECES)), name)


def test_a_burst_of_edits_ends_in_the_findings_of_the_last(client):
    client.open("a.md", example("standard.md", {"disable the endpoint": "‸"}))
    typed = "🎯 [TODO: what then]"
    client.write(*(client.change(client.cursor + at, client.cursor + at, letter) for at, letter in enumerate(typed)))
    (found,) = client.diagnostics()
    assert client.covered(found["range"]) == "[TODO: what then]"


def test_a_long_burst_is_not_checked_edit_by_edit(client):
    client.open("burst.md", example("deep.md") + "\n‸")
    client.write(*(client.change(client.cursor + at, client.cursor + at, "é") for at in range(1000)))
    agrees_with_a_fresh_check(client, client.diagnostics(), "burst.md")
    versions = [sent["version"] for sent in client.sent("textDocument/publishDiagnostics") if sent["uri"] == client.uri]
    assert versions == sorted(set(versions))
    assert len(versions) < 1000


def test_a_position_past_the_end_of_a_line_is_its_end(client):
    client.open("a.md", "[THINKING]\nPHASE: DECOMPOS\n1. é\n2. b\n3. c\n[/THINKING]\n")
    message = client.change(26, 26, "E")
    for side in message["params"]["contentChanges"][0]["range"].values():
        side["character"] = 500
    client.write(message)
    assert [found["code"] for found in client.diagnostics()] == ["run-unfinished"]


def test_a_whole_new_text_replaces_the_old(client):
    client.open("a.md", example("matrix.md", {"3.95": "4.45"}))
    message = client.change(0, len(client.text), example("matrix.md"))
    del message["params"]["contentChanges"][0]["range"]
    client.write(message)
    assert client.diagnostics() == []


def test_a_byte_order_mark_that_the_client_sends_is_counted(client):
    (found,) = client.open("a.md", "\ufeff<!-- thoughtlint-protocol: madr -->\n")
    assert client.covered(found["range"]) == "<!-- thoughtlint-protocol: madr -->"


@pytest.mark.parametrize(("opening", "end", "typed"), [("\ufeff", 1, ""), ("", 0, "\ufeff"), ("\ufeff", 1, "\ufeff")])
def test_a_byte_order_mark_may_come_or_go_in_an_edit(client, opening, end, typed):
    client.open("a.md", f"{opening}<!-- thoughtlint-protocol: madr -->\n")
    (found,) = client.edit(0, end, typed)
    assert client.covered(found["range"]) == "<!-- thoughtlint-protocol: madr -->"


def test_the_changes_of_one_message_apply_one_after_the_other(client):
    client.open("a.md", example("matrix.md"))
    first = client.change(0, 0, "🎯\r\n\r\n")
    at = client.text.index("3.95")
    message = client.change(at, at + 4, "4.45")
    message["params"]["contentChanges"][:0] = first["params"]["contentChanges"]
    client.write(message)
    assert [client.covered(found["range"]) for found in client.diagnostics()] == ["4.45"]


def test_closing_clears_the_findings(client):
    assert client.open("closed.md", example("matrix.md", {"3.95": "4.45"}))
    client.notify("textDocument/didClose", {"textDocument": {"uri": client.uri}})
    assert client.wait(lambda message: "params" in message)["params"] == {"uri": client.uri, "diagnostics": []}


@pytest.mark.parametrize(
    ("uri", "language", "name"),
    [
        ("untitled:Untitled-1", "markdown", "matrix.md"),
        ("untitled:Untitled-2", "yaml", "trace.yaml"),
        ("git:/notes/trace.yaml?%7B%22ref%22%3A%22a/b%22%7D", "plaintext", "trace.yaml"),
        ("file://[odd/a%00b/%FF.md", "plaintext", "matrix.md"),
        ("file:///c%3A/My%20Notes/TRACE.YML", "plaintext", "trace.yaml"),
    ],
)
def test_any_uri_works_and_goes_back_unchanged(client, uri, language, name):
    changes = {"3.95": "4.‸45"} if name == "matrix.md" else {"status: pass": "status: Pa‸ss"}
    assert len(client.open(uri, example(name, changes), language)) == 1
    assert client.applied(client.actions()[0]["edit"]) == example(name)


@pytest.mark.parametrize("count", [500, 501])
def test_only_what_goes_over_500_is_held_back(client, count):
    shown = client.open("a.md", "### Thought: Goal\n" + "[TODO: a]\n" * count + "### Thought: Synthesis\nDone.\n")
    assert [found["code"] for found in shown[:500]] == ["placeholder-left"] * 500
    assert [note["message"].partition(" not shown")[0] for note in shown[500:]] == ["1 more finding is"] * (count - 500)


def test_at_most_500_findings_are_shown_and_errors_come_first(client):
    text = "### Thought: Goal\n" + "[TODO: a]\n" * 520 + "### Thought: Synthesys\nDone.\n"
    *shown, note = client.open("a.md", text)
    assert len(shown) == 500
    assert shown[-1]["code"] == "thought-type-unknown"
    assert note["message"].startswith("21 more findings")
