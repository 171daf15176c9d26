"""Configs, the editor's settings and the workspace, as they change under a running server."""

import os

import pytest

import thoughtlint
from helpers import example
from lsp_client import Client

TWO_EDGE_CASES = example("standard.md", {"- Clock skew…\n": ""})
WRONG_TOTAL = example("matrix.md", {"3.95": "4.45"})
REVIEW = "format: 1\nname: review\nphases:\n  Cause: {}\n  Remedy: {}\n"


def pull(client, earlier=()):
    previous = [{"uri": item["uri"], "value": item["resultId"]} for item in earlier]
    return client.request("workspace/diagnostic", {"previousResultIds": previous})["items"]


def counts(items):
    return {item["uri"].rpartition("/")[2]: len(item["items"]) for item in items}


def severities(diagnostics):
    return [found["severity"] for found in diagnostics]


def test_a_config_takes_effect_as_it_comes_changes_and_goes_with_no_word_from_the_editor(tmp_path):
    config = tmp_path / "thoughtlint.toml"
    with Client(tmp_path) as client:
        assert severities(client.open("notes/a.md", TWO_EDGE_CASES)) == [2]
        for level, expected in (("error", [1]), ("off", [])):
            (tmp_path / "draft").write_text(f'[rules]\nedge-cases-few = "{level}"\n')
            (tmp_path / "draft").replace(config)
            assert severities(client.diagnostics()) == expected
        config.unlink()
        assert severities(client.diagnostics()) == [2]


def test_a_client_that_pulls_is_told_to_pull_again(tmp_path):
    with Client(tmp_path, "vscode") as client:
        client.open("a.md", TWO_EDGE_CASES)
        (tmp_path / "thoughtlint.toml").write_text('exclude = ["a.md"]\n')
        client.wait(lambda message: message.get("method") == "workspace/diagnostic/refresh")
        assert client.diagnostics() == []


def test_a_broken_config_gives_one_message_and_the_defaults(tmp_path):
    (tmp_path / "thoughtlint.toml").write_text('[rules]\nedge-case-few = "off"\n')
    with Client(tmp_path) as client:
        for name in ("a.md", "b.md"):
            assert severities(client.open(name, TWO_EDGE_CASES)) == [2]
            client.edit(0, 0, " ")
        (shown,) = client.sent("window/showMessage")
        assert "thoughtlint.toml:2" in shown["message"]
        assert 'Did you mean "edge-cases-few"?' in shown["message"]


def test_each_folder_has_its_own_editor_settings_and_a_config_file_comes_first(tmp_path):
    one, two = tmp_path / "one", tmp_path / "two"
    (one / "strict").mkdir(parents=True)
    (one / "strict" / "thoughtlint.toml").write_text('[rules]\nedge-cases-few = "error"\n')
    settings = {one.as_uri(): {"rules": {"edge-cases-few": "info", "score-total": "off"}, "path": "x"}}
    with Client(tmp_path, "neovim", settings=settings, folders=[one, two]) as client:
        client.wait(lambda message: message.get("method") == "workspace/configuration")
        assert severities(client.open("one/a.md", TWO_EDGE_CASES)) == [3]
        assert severities(client.open("one/strict/a.md", TWO_EDGE_CASES + WRONG_TOTAL)) == [1]
        assert severities(client.open("two/a.md", TWO_EDGE_CASES)) == [2]
        settings[two.as_uri()] = {"exclude": ["*.md"]}
        client.notify("workspace/didChangeConfiguration", {"settings": None})
        client.wait(lambda message: message.get("method") == "workspace/configuration")
        assert client.diagnostics() == []


def test_pushed_settings_apply_and_wrong_ones_are_named(tmp_path):
    with Client(tmp_path) as client:
        assert client.open("a.md", "Goal: I need to tidy up.\n") == []
        pushed = {"thoughtlint": {"protocols": {"*.md": "thought-protocol"}}}
        client.notify("workspace/didChangeConfiguration", {"settings": pushed})
        assert [found["code"] for found in client.diagnostics()] == ["run-unfinished"]
        client.notify(
            "workspace/didChangeConfiguration", {"settings": {"thoughtlint": {"rules": {"scor-total": "off"}}}}
        )
        assert client.diagnostics() == []
        assert 'Did you mean "score-total"?' in client.sent("window/showMessage")[0]["message"]


def test_saving_a_spec_checks_the_documents_that_name_it(tmp_path):
    (tmp_path / "spec.md").write_text("Nothing yet.\n")
    with Client(tmp_path) as client:
        assert client.open("a.md", "---\nspec: spec.md\n---\n" + example("standard.md")) == []
        (tmp_path / "spec.md").write_text("- REQ-9: Secrets rotate monthly\n")
        client.notify("textDocument/didSave", {"textDocument": {"uri": (tmp_path / "spec.md").as_uri()}})
        assert [found["code"] for found in client.diagnostics()] == ["requirement-unchecked"]


def test_a_spec_that_changes_behind_the_editors_back_is_noticed_for_open_and_closed_files(tmp_path):
    text = "---\nspec: spec.md\n---\n" + example("standard.md")
    (tmp_path / "closed.md").write_text(text, "utf-8")
    (tmp_path / "spec.md").write_text("Nothing yet.\n")
    with Client(tmp_path, "vscode") as client:
        assert client.open("open.md", text) == []
        assert counts(pull(client)) == {"closed.md": 0, "open.md": 0}
        (tmp_path / "draft").write_text("- REQ-9: Secrets rotate monthly\n")
        (tmp_path / "draft").replace(tmp_path / "spec.md")
        client.wait(lambda message: message.get("method") == "workspace/diagnostic/refresh")
        assert counts(pull(client)) == {"closed.md": 1, "open.md": 1}


def test_a_uri_that_comes_back_in_another_spelling_keeps_its_findings(tmp_path):
    (tmp_path / "plan (é).md").write_text(WRONG_TOTAL, "utf-8")
    with Client(tmp_path, "vscode") as client:
        (first,) = pull(client)
        respelt = first["uri"].replace("%28", "(").replace("%C3%A9", "%c3%a9").replace("://", "://localhost")
        assert [item["kind"] for item in pull(client, [first | {"uri": respelt}])] == ["unchanged"]
        client.open(respelt, example("matrix.md"))
        assert [(item["uri"], item["items"]) for item in pull(client, [first])] == [(respelt, [])]


def test_a_file_whose_name_is_not_utf8_fails_no_request(tmp_path):
    try:
        (tmp_path / os.fsdecode(b"caf\xe9.md")).write_text(WRONG_TOTAL, "utf-8")
    except (OSError, UnicodeError):
        pytest.skip("this file system takes no such name")
    with Client(tmp_path, "vscode") as client:
        assert counts(pull(client)) == {"caf%E9.md": 1}


def test_the_workspace_follows_its_folders_and_their_configs(tmp_path):
    one, two = tmp_path / "one", tmp_path / "two"
    for folder in (one, two):
        folder.mkdir()
        (folder / f"{folder.name}.md").write_text(WRONG_TOTAL, "utf-8")
    with Client(tmp_path, "vscode", folders=[one]) as client:
        assert counts(pull(client)) == {"one.md": 1}
        removed = [{"uri": f"{one.as_uri()}/", "name": "one"}, {"uri": two.as_uri(), "name": "renamed"}]
        event = {"added": [{"uri": two.as_uri(), "name": "two"}], "removed": removed}
        client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
        assert counts(pull(client)) == {"two.md": 1}
        (two / "thoughtlint.toml").write_text('[rules]\nscore-total = "off"\n')
        assert counts(pull(client)) == {"two.md": 0}


def test_a_grammar_from_the_editors_settings_takes_effect_once_it_exists(tmp_path):
    with Client(tmp_path) as client:
        client.notify("workspace/didChangeConfiguration", {"settings": {"grammars": ["review.yaml"]}})
        assert client.open("a.md", "## Cause\n\nA full disk.\n\n## Remedy\n") == []
        assert "review.yaml" in client.sent("window/showMessage")[0]["message"]
        (tmp_path / "draft").write_text(REVIEW)
        (tmp_path / "draft").replace(tmp_path / "review.yaml")
        assert [found["code"] for found in client.diagnostics()] == ["phase-empty"]


def test_the_templates_for_a_folder_include_those_of_its_own_config(tmp_path):
    (tmp_path / "review.yaml").write_text(REVIEW)
    (tmp_path / "thoughtlint.toml").write_text('grammars = ["review.yaml"]\n')
    with Client(tmp_path) as client:
        assert client.request("thoughtlint/templates", {"uri": tmp_path.as_uri()})[0]["protocol"] == "review"


def test_the_workspace_lists_every_artifact_and_follows_the_disk(tmp_path):
    for name, text in {"wrong.md": WRONG_TOTAL, "run.md": example("standard.md"), "plain.md": "# Notes\n"}.items():
        (tmp_path / name).write_text(text, "utf-8")
    with Client(tmp_path, "vscode") as client:
        first = pull(client)
        assert counts(first) == {"wrong.md": 1, "run.md": 0}
        (tmp_path / "wrong.md").unlink()
        second = pull(client, first)
        assert [(item["kind"], item.get("items")) for item in second] == [("unchanged", None), ("full", [])]
        found = client.request("workspace/symbol", {"query": "dead letter"})
        assert [symbol["containerName"] for symbol in found] == ["DECOMPOSE", "REASON"]
        client.open("run.md", "# Emptied in the editor\n")
        assert client.request("workspace/symbol", {"query": "dead letter"}) == []


def test_a_broken_grammar_is_checked_itself_and_takes_effect_once_mended(tmp_path):
    grammar = "format: 1\nname: review\nphases:\n  Cause: {}\n  Remedy: {requird: true}\n"
    (tmp_path / "review.yaml").write_text(grammar)
    (tmp_path / "thoughtlint.toml").write_text('grammars = ["review.yaml"]\n[protocols]\n"*.md" = "review"\n')
    with Client(tmp_path) as client:
        assert [found["code"] for found in client.open("review.yaml", grammar)] == ["key-unknown"]
        assert [found.rule for found in thoughtlint.check(grammar, tmp_path / "review.yaml")] == ["key-unknown"]
        assert client.open("a.md", "## Cause\n\nA full disk.\n") == []
        assert len(client.sent("window/showMessage")) == 1
        (tmp_path / "draft").write_text(grammar.replace("requird", "required"))
        (tmp_path / "draft").replace(tmp_path / "review.yaml")
        assert [found["code"] for found in client.diagnostics()] == ["run-unfinished"]
