"""The baseline that a config names, in each place that heeds it."""

from pathlib import Path

import pytest

from command_line import SKIPPED, WRONG_TOTAL, cli, found, read, write
from lsp_client import Client

CONFIG = 'baseline = "known.json"\n'


@pytest.fixture(autouse=True)
def accepted():
    write({"old.md": SKIPPED, "thoughtlint.toml": CONFIG})
    assert cli("check", "--write-baseline", "known.json").code == 0


def test_check_heeds_it_from_any_folder_and_fixes_nothing_that_it_hides(monkeypatch):
    assert "The baseline hides 1 finding." in cli("check", "--fix").out
    assert read("old.md") == SKIPPED
    write({"notes/new.md": WRONG_TOTAL})
    monkeypatch.chdir("notes")
    assert found("..") == ["../notes/new.md score-total"]


def test_the_flag_replaces_it():
    write({"none.json": '{"format": 1, "findings": []}'})
    assert found("--baseline", "none.json") == ["old.md phase-skipped"]


def test_each_config_has_its_own():
    write({"a/old.md": SKIPPED, "a/thoughtlint.toml": CONFIG, "b/old.md": SKIPPED, "b/thoughtlint.toml": ""})
    cli("check", "a", "--write-baseline", "a/known.json")
    assert found() == ["b/old.md phase-skipped"]


@pytest.mark.parametrize("text", [None, "{"], ids=["missing", "broken"])
def test_one_that_cannot_be_read_is_said_before_anything_is_fixed(text):
    Path("known.json").unlink()
    write({} if text is None else {"known.json": text})
    code, _, err = cli("check", "--fix")
    assert (code, read("old.md")) == (2, SKIPPED)
    assert "known.json" in err
    assert "--write-baseline" in err


def test_the_editor_hides_what_it_holds_and_follows_it():
    with Client(Path.cwd()) as client:
        assert client.open("old.md", SKIPPED) == []
        assert [shown["code"] for shown in client.open("new.md", SKIPPED)] == ["phase-skipped"]
        assert client.open("old.md", f"Moved down.\n\n{SKIPPED}") == []
        write({"known.json": "{"})
        assert [shown["code"] for shown in client.diagnostics()] == ["phase-skipped"]
        (said,) = client.sent("window/showMessage")
        assert "known.json:1" in said["message"]


def test_the_editor_hides_them_in_closed_files_too():
    write({"new.md": SKIPPED})
    with Client(Path.cwd(), "vscode") as client:
        items = client.request("workspace/diagnostic", {"previousResultIds": []})["items"]
    assert {item["uri"].rpartition("/")[2]: len(item["items"]) for item in items} == {"old.md": 0, "new.md": 1}


def test_fixing_on_save_leaves_them():
    with Client(Path.cwd(), "vscode") as client:
        start = {"line": 0, "character": 0}
        for name, expected in (("old.md", 0), ("new.md", 1)):
            client.open(name, SKIPPED)
            context = {"diagnostics": [], "only": ["source.fixAll"]}
            asked = {"textDocument": {"uri": (Path.cwd() / name).as_uri()}, "range": {"start": start, "end": start}}
            assert len(client.request("textDocument/codeAction", asked | {"context": context}) or []) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("baseline = 1", ':1: "baseline" must be one path'),
        ('[rules]\nbaseline = "a.json"', ':2: "baseline" has landed inside [rules]'),
        ('[agent]\nbaseline = "a.json"', ':2: "baseline" has landed inside [agent]'),
        ('require = "madr"', "It belongs under [agent]."),
        ('agent = "codex"', '"agent" must be a table'),
        ('[agent]\nrequires = "madr"', ':2: "requires" is no setting of [agent]. Did you mean "require"?'),
        ('[agent]\nrequire = "none"', ':2: "none" is no protocol'),
        ("[agent]\nrequire = true", ':2: "require" must be one protocol'),
        ('[agent]\npaths = ["src"]', ':2: "paths" does nothing without a protocol'),
        ('[agent]\nrequire = "madr"\npaths = "src"', ':3: "paths" must be a list'),
        ('[agent]\nrequire = "madr"\ndepth = 2', ":3: madr has no complexity or tier"),
        ('[agent]\nrequire = "deep-reasoning"\ndepth = 4', ":3: A tier of deep-reasoning is 3 at most"),
        ('[agent]\nrequire = "deep-reasoning"\ndepth = "2"', ':3: "depth" must be a whole number'),
    ],
)
def test_a_wrong_key_for_the_baseline_or_the_agent_is_said_with_its_line(text, said):
    write({"thoughtlint.toml": text})
    code, _, err = cli("check")
    assert (code, said in err) == (2, True)
