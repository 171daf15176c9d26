"""A broken config, grammar or baseline is marked on its line, open or not, and named in the status."""

import pytest

from lsp_client import Client

GRAMMAR = "format: 1\nname: review\nphases:\n  Cause: {}\n  Remedy: {required: true}\n"
NAMING = 'exclude = []\ngrammars = ["review.yaml"]\n'
START = {"line": 0, "character": 0}


def save(path, text):
    path.with_name("draft").write_text(text)
    path.with_name("draft").replace(path)


def marks(client, path):
    """The next that are pushed for the file."""
    pushed = client.wait(lambda message: (message.get("params") or {}).get("uri") == path.as_uri())
    return [(found["code"], found["range"]["start"]["line"]) for found in pushed["params"]["diagnostics"]]


def open_notes(client):
    client.uri = (client.root / "a.md").as_uri()
    item = {"uri": client.uri, "languageId": "markdown", "version": 1, "text": "# Notes\n"}
    client.notify("textDocument/didOpen", {"textDocument": item})


def status(client):
    return client.request("thoughtlint/status", {"uri": client.uri, "position": START})


@pytest.mark.parametrize("editor", ["plain", "vscode"])
@pytest.mark.parametrize(
    ("files", "line", "mend"),
    [
        ({"thoughtlint.toml": "exclude = []\r\n[rules\r\n"}, 1, ("thoughtlint.toml", "")),
        ({"pyproject.toml": "[project]\n[tool.thoughtlint]\nexclud = []\n"}, 2, ("pyproject.toml", "[project]\n")),
        ({"thoughtlint.toml": NAMING}, 1, ("review.yaml", GRAMMAR)),
        ({"review.yaml": GRAMMAR.replace("red", "rd"), "thoughtlint.toml": NAMING}, 4, ("review.yaml", GRAMMAR)),
        ({"thoughtlint.toml": '\nbaseline = "accepted.json"\n'}, 1, ("thoughtlint.toml", "")),
    ],
    ids=["syntax", "pyproject", "missing grammar", "wrong grammar", "missing baseline"],
)
def test_a_fault_is_marked_until_it_is_mended(tmp_path, editor, files, line, mend):
    for name, text in files.items():
        save(tmp_path / name, text)
    broken = tmp_path / next(iter(files))
    with Client(tmp_path, editor) as client:
        open_notes(client)
        assert marks(client, broken) == [("config-invalid", line)]
        fault = status(client)["fault"]
        assert (fault["uri"], fault["line"]) == (broken.as_uri(), line)
        save(tmp_path / mend[0], mend[1])
        assert marks(client, broken) == []
        assert status(client) is None


def test_the_mark_moves_and_clears_with_no_document_open(tmp_path):
    save(config := tmp_path / "thoughtlint.toml", "exclud = []\n")
    with Client(tmp_path) as client:
        open_notes(client)
        assert marks(client, config) == [("config-invalid", 0)]
        client.notify("textDocument/didClose", {"textDocument": {"uri": client.uri}})
        save(config, "\n\nexclud = []\n")
        assert marks(client, config) == [("config-invalid", 2)]
        config.unlink()
        assert marks(client, config) == []


def test_opening_and_closing_a_broken_file_leaves_it_one_mark(tmp_path):
    save(tmp_path / "thoughtlint.toml", NAMING)
    save(grammar := tmp_path / "review.yaml", GRAMMAR.replace("red", "rd"))
    with Client(tmp_path) as client:
        assert [found["code"] for found in client.open("review.yaml", grammar.read_text())] == ["key-unknown"]
        status(client)
        client.notify("textDocument/didClose", {"textDocument": {"uri": client.uri}})
        assert (marks(client, grammar) or marks(client, grammar)) == [("config-invalid", 4)]
        save(config := tmp_path / "thoughtlint.toml", "exclud = []\n")
        assert [found["code"] for found in client.open(config.name, config.read_text(), "toml")] == ["config-invalid"]


def test_a_wrong_setting_of_the_editor_is_in_the_status(tmp_path):
    with Client(tmp_path) as client:
        client.notify("workspace/didChangeConfiguration", {"settings": {"rules": {"score-totl": "off"}}})
        open_notes(client)
        assert status(client)["fault"].keys() == {"message"}
