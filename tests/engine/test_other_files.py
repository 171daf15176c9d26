"""A check that asks for another file's facts."""

from helpers import example
from lsp_client import Client
from thoughtlint.engine.checker import Checker
from thoughtlint.model.other_files import OtherFile, OtherFiles, is_outdated
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source

PLAN = "---\nspec: spec.md\n---\n" + example("standard.md")
WANTED = "- REQ-9: Secrets rotate monthly\n"


def test_a_report_names_the_files_that_it_depends_on():
    disk = {"spec.md": WANTED}

    def read_file(name):
        return OtherFile(f"/project/{name}", disk[name])

    checker = Checker("notes.md", Format.MARKDOWN, read_file=read_file)
    report = checker.check(Source(PLAN))
    assert [file.path for file in report.dependencies.values()] == ["/project/spec.md"]
    assert not is_outdated(report.dependencies, read_file)
    disk["spec.md"] = "Nothing yet.\n"
    assert is_outdated(report.dependencies, read_file)
    assert checker.check(Source(PLAN)).findings == []
    assert not checker.check(Source(example("standard.md"))).dependencies


def test_facts_are_parsed_once_for_each_content():
    parsed = []

    def parse(text):
        parsed.append(text)
        return text.upper()

    assert [OtherFiles(lambda name: OtherFile(name, name[0])).facts(name, parse) for name in ("a1", "a2", "b")] == [
        *"AAB"
    ]
    assert parsed == ["a", "b"]


def test_an_unsaved_spec_counts_for_as_long_as_it_is_open(tmp_path):
    (tmp_path / "spec.md").write_text("Nothing yet.\n")
    plan, spec = ((tmp_path / name).as_uri() for name in ("plan.md", "spec.md"))

    def wait_for(*rules):
        def is_it(message):
            params = message.get("params") or {}
            return params.get("uri") == plan and [found["code"] for found in params["diagnostics"]] == [*rules]

        return client.wait(is_it)

    with Client(tmp_path) as client:
        assert client.open("plan.md", PLAN) == []
        client.open("spec.md", "Nothing yet.\n")
        change = {"textDocument": {"uri": spec, "version": 2}, "contentChanges": [{"text": WANTED}]}
        client.notify("textDocument/didChange", change)
        assert wait_for("requirement-unchecked")
        client.notify("textDocument/didClose", {"textDocument": {"uri": spec}})
        assert wait_for()
