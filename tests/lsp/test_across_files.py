"""The files of a plan over the wire: some open, some unsaved, some closed."""

import pytest

from lsp_client import Client
from sample_plans import SPEC_KIT, changed, write

SPEC, PLAN, TASKS = SPEC_KIT.values()
AT_CITATION = TASKS.replace("(FR-002", "(FR-‸002")


def in_file(client, uri, text):
    """Has the client's positions count in that file."""
    client.uri = uri
    client.texts.setdefault(uri, text)
    return client


@pytest.mark.parametrize(("editor", "encoding"), [("vscode", "utf-16"), ("neovim", "utf-8"), ("plain", "utf-32")])
def test_a_rename_edits_closed_files_as_saved_and_open_ones_as_they_stand(tmp_path, editor, encoding):
    plan, unsaved = PLAN.replace("\n", "\r\n"), SPEC.replace("# Feature", "\n\n# Feature")
    write(tmp_path, SPEC_KIT | {"plan.md": "\ufeff" + plan})
    spec_uri = (tmp_path / "spec.md").as_uri().replace("spec.md", "%73pec.md")
    with Client(tmp_path, editor, encoding=encoding) as client:
        client.open(spec_uri, unsaved)
        client.open("tasks.md", AT_CITATION)
        prepared = client.ask_at_cursor("prepareRename")
        assert client.covered(prepared["range"]) == prepared["placeholder"] == "FR-002"

        edit = client.ask_at_cursor("rename", newName="FR-010")
        edits = edit.get("changes") or {one["textDocument"]["uri"]: one["edits"] for one in edit["documentChanges"]}
        texts = {uri: in_file(client, uri, plan).applied({"changes": edits}) for uri in edits}
        assert texts == {
            spec_uri: unsaved.replace("FR-002", "FR-010"),
            (tmp_path / "plan.md").as_uri(): plan.replace("FR-002", "FR-010"),
            (tmp_path / "tasks.md").as_uri(): TASKS.replace("FR-002", "FR-010").replace("1 to", "1, FR-010, FR-003 to"),
        }
        for file in (one["textDocument"] for one in edit.get("documentChanges", ())):
            assert file["version"] == client.versions.get(file["uri"])


def test_a_refusal_is_an_error_that_says_why_and_other_text_is_left_to_other_servers(tmp_path):
    write(tmp_path, SPEC_KIT)
    with Client(tmp_path, "vscode") as client:
        client.open("tasks.md", AT_CITATION)
        params = {"textDocument": {"uri": client.uri}, "position": client.position(client.cursor), "newName": "FR-001"}
        client.write({"id": "taken", "method": "textDocument/rename", "params": params})
        error = client.reply_to("taken")["error"]
        assert (error["code"], error["message"][:15]) == (-32803, "FR-001 is taken")
        assert client.ask("prepareRename", position=client.position(3)) is None


def test_places_in_a_folder_behind_a_link_keep_the_editors_spelling(tmp_path):
    write(tmp_path / "real", SPEC_KIT)
    (tmp_path / "link").symlink_to(tmp_path / "real")
    with Client(tmp_path / "link", "vscode") as client:
        client.open("tasks.md", AT_CITATION)
        places = client.ask_at_cursor("references", context={"includeDeclaration": True})
        assert {place["uri"] for place in places} == {(tmp_path / "link" / name).as_uri() for name in SPEC_KIT}
        (place,) = client.ask_at_cursor("definition")
        assert in_file(client, place["uri"], SPEC).covered(place["range"]) == "FR-002"


def test_a_near_miss_points_into_the_other_file(tmp_path):
    write(tmp_path, SPEC_KIT)
    with Client(tmp_path, "vscode") as client:
        (found,) = client.open("tasks.md", TASKS.replace("(FR-002", "(FR-020"))
        (place,) = (related["location"] for related in found["relatedInformation"])
        assert place["uri"] == (tmp_path / "spec.md").as_uri()
        assert in_file(client, place["uri"], SPEC).covered(place["range"]) == "FR-002"


def test_workspace_symbols_find_an_id_in_a_closed_file(tmp_path):
    write(tmp_path, SPEC_KIT)
    with Client(tmp_path, "vscode") as client:
        (found,) = client.request("workspace/symbol", {"query": "FR-004"})
        assert found["location"]["uri"] == (tmp_path / "spec.md").as_uri()


def test_findings_are_pushed_after_an_unsaved_edit_elsewhere_and_after_it_is_dropped(tmp_path):
    write(tmp_path, SPEC_KIT)
    with Client(tmp_path) as client:
        assert client.open("tasks.md", TASKS) == []
        tasks_uri = client.uri
        client.open("spec.md", SPEC)
        spec_uri, start = client.uri, SPEC.index("- **FR-002")
        client.write(client.change(start, SPEC.index("- **FR-003"), ""))
        (found,) = in_file(client, tasks_uri, TASKS).diagnostics()
        assert (found["code"], client.covered(found["range"])) == ("reference-invalid", "FR-002")
        client.notify("textDocument/didClose", {"textDocument": {"uri": spec_uri}})
        assert client.diagnostics() == []


def test_a_tick_in_the_tasks_refreshes_the_lens_over_a_requirement(tmp_path):
    write(tmp_path, SPEC_KIT)
    refreshing = {"textDocument": {"codeLens": {}}, "workspace": {"codeLens": {"refreshSupport": True}}}
    with Client(tmp_path, refreshing) as client:
        client.open("spec.md", SPEC)
        spec_uri = client.uri
        assert "2 tasks, 1 done" in [lens["command"]["title"] for lens in client.ask("codeLens")]
        client.open("tasks.md", changed(SPEC_KIT, "tasks.md", "[ ]", "[x]")["tasks.md"])
        if not client.sent("workspace/codeLens/refresh"):
            client.wait(lambda message: message.get("method") == "workspace/codeLens/refresh")
        titles = [lens["command"]["title"] for lens in in_file(client, spec_uri, SPEC).ask("codeLens")]
        assert "2 tasks, 1 done" not in titles
        assert "3 tasks, 3 done" in titles
