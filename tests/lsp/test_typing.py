"""Enter accepts a completion, so a list opens by itself only on our markers."""

import pytest

from helpers import example
from lsp_client import Client

INVOKED, TRIGGERED, CONTINUED = 1, 2, 3
LANGUAGES = {"md": "markdown", "txt": "plaintext", "yaml": "yaml", "json": "json", "jsonl": "jsonl"}
DECOMPOSED = "[THINKING]\nPHASE: DECOMPOSE\n1. Size\n2. Speed\n3. Cost\n[/THINKING]\n\n‸"
RECORD = "# Queue\n\n## Context\n\nSlow.\n\n## Considered Options\n\n- One\n- Two\n\n## Decision Outcome\n\n‸"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with Client(tmp_path_factory.mktemp("root"), "vscode") as started:
        yield started


def labels(client, kind):
    return [item["label"] for item in client.completions(context={"triggerKind": kind})]


def lists_while_typing(client, name, text, keys, *, on_letters):
    """The list that is open after each key, in an editor that asks as VS Code does."""
    client.open(name, text, LANGUAGES[name.rpartition(".")[2]])
    lists = [[]]
    for key in keys:
        client.write(client.change(client.cursor, client.cursor, key))
        client.cursor += 1
        if key in client.offers["completionProvider"]["triggerCharacters"]:
            lists.append(labels(client, TRIGGERED))
        elif lists[-1]:
            lists.append(labels(client, CONTINUED))
        else:
            lists.append(labels(client, INVOKED) if on_letters and key.isalnum() else [])
    return lists[1:]


@pytest.mark.parametrize("on_letters", [False, True])
@pytest.mark.parametrize(
    ("name", "text", "keys"),
    [
        *(("a.md", "# Widget\n\n‸", keys) for keys in ("Summary: ", "Context:", "### Phase 1", "## Step 0", "Phase: ")),
        *(("a.md", "‸", keys) for keys in ("### Thoughts", "[the guide]", "[T]", "H", "  ")),
        *(("a.md", DECOMPOSED, keys) for keys in ("Reason: ", "Validate", "[th", "## Reason")),
        ("a.md", example("deep.md") + "\n‸", "Decision: "),
        ("a.md", example("deep.md", {"| 3.75 |": "|‸|"}), " "),
        ("a.md", example("thoughts-inline.md") + "\n‸", "Reason: "),
        ("a.md", RECORD, "Decision: "),
        ("a.md", RECORD, "Chosen option: "),
        ("a.md", "‸", "<!-- thoughtlint-disable-file "),
        ("a.txt", "‸", "Research"),
        ("a.yaml", "‸", "- task"),
        ("a.yaml", "‸", "thought"),
        ("a.yaml", example("trace.yaml", {"status: pass": "‸"}), "status: pa"),
        ("a.json", "‸", "seq"),
        ("a.json", example("audit.json", {'"rule-based"': "‸"}), '"ag'),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_no_list_opens_on_ordinary_words(client, name, text, keys, on_letters):
    assert not any(lists_while_typing(client, name, text, keys, on_letters=on_letters))


@pytest.mark.parametrize("on_letters", [False, True])
@pytest.mark.parametrize(
    ("keys", "label"),
    [
        ("[TH", "REASON"),
        ("[THINK", "REASON"),
        ("PHASE:", "REASON"),
        ("PHASE: VAL", "VALIDATE"),
        ("### Thought: Go", "Goal"),
        ("<!-- thoughtlint-protocol: ma", "madr"),
    ],
)
def test_a_list_opens_on_a_marker(client, keys, label, on_letters):
    assert label in lists_while_typing(client, "a.md", DECOMPOSED, keys, on_letters=on_letters)[-1]


@pytest.mark.parametrize(
    "keys", ["[THINKING]", "PHASE: REASON", "PHASE: REASON ", "### Thought: Goal", "<!-- thoughtlint-protocol: madr"]
)
def test_the_list_closes_once_the_marker_is_written_out(client, keys):
    assert lists_while_typing(client, "a.md", DECOMPOSED, keys, on_letters=False)[-1] == []


@pytest.mark.parametrize(
    ("name", "text", "keys", "on_letters", "label"),
    [
        ("a.md", DECOMPOSED, "rea", False, "REASON"),
        ("a.md", DECOMPOSED, "rea", True, "REASON"),
        ("a.md", "# Widget\n\n‸", "## Phase", False, "Phase 3: Red-Team & Stress Testing"),
        ("a.txt", "‸", "Research", True, "Research"),
        ("a.yaml", example("trace.yaml", {"status: pass": "‸"}), "status: ", True, "pass"),
        ("a.yaml", example("trace.yaml", {"status: pass": "‸"}), "status: f", True, "fail"),
        ("a.json", example("audit.json", {'"rule-based"': "‸"}), '"', True, "agent-override"),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_all_else_comes_when_asked_for(client, name, text, keys, on_letters, label):
    lists_while_typing(client, name, text, keys, on_letters=on_letters)
    assert label in labels(client, INVOKED)
    assert label in labels(client, CONTINUED)


def test_an_editor_that_asks_while_its_list_is_open_is_not_taken_for_an_eager_one(client):
    lists_while_typing(client, "a.md", DECOMPOSED, "PHASE: ", on_letters=False)
    for keys, label in (("R", "REASON"), ("\n\nval", "VALIDATE")):
        client.write(client.change(client.cursor, client.cursor, keys))
        client.cursor += len(keys)
        assert label in labels(client, INVOKED)


def test_a_list_that_the_extension_opens_on_a_marker_closes_like_any_other(client):
    assert lists_while_typing(client, "a.md", DECOMPOSED, "[TH", on_letters=False)[-1]
    assert "REASON" in labels(client, INVOKED)
    client.write(client.change(client.cursor, client.cursor, "INKING]"))
    client.cursor += len("INKING]")
    assert labels(client, CONTINUED) == []


def test_a_request_that_the_next_key_overtook_is_not_taken_for_the_users(client):
    client.open("a.txt", "‸", "plaintext")
    client.write(*(client.change(at, at, key) for at, key in enumerate("Rese")))
    for client.cursor in (3, 4):
        assert labels(client, INVOKED) == []
