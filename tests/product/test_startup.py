"""What keeps a check of one small file quick."""

import argparse
import gc
import subprocess
import sys

import pytest
import yaml

import thoughtlint
from helpers import EXAMPLES, ROOT
from thoughtlint.cli import check
from thoughtlint.grammar.builtin import NAMES, builtin, snapshot


def test_the_snapshot_of_the_grammars_is_up_to_date():
    written = (ROOT / "grammars" / "snapshot.py").read_text("utf-8")
    assert written == snapshot(), "run: uv run scripts/snapshot_grammars.py"


@pytest.mark.parametrize("name", NAMES)
def test_the_snapshot_holds_what_the_grammar_says(name):
    assert builtin(name).raw == yaml.safe_load((ROOT / "grammars" / f"{name}.yaml").read_text("utf-8"))


def imported_to_check(path):
    script = "import sys; from thoughtlint.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script, "check", path], text=True).split())


def test_checking_markdown_imports_no_heavy_library():
    imported = imported_to_check(EXAMPLES / "standard.md")
    assert "thoughtlint.protocols.sequential_thinking.rules.decomposition" in imported
    assert imported.isdisjoint({"pygls", "jsonschema", "rich", "yaml", "rapidfuzz", "decimal", "multiprocessing"})


def test_a_run_with_no_ids_and_no_front_matter_loads_no_reader_of_either(tmp_path):
    text = (EXAMPLES / "standard.md").read_text("utf-8")
    (path := tmp_path / "run.md").write_text(text[text.index("[THINKING]") :], "utf-8")
    imported = imported_to_check(path)
    assert "thoughtlint.protocols.sequential_thinking.protocol" in imported
    assert imported.isdisjoint({"json", "string", "thoughtlint.engine.id_index", "thoughtlint.syntax.data"})


@pytest.mark.parametrize("name", ["standard.md", "thought-log.yaml"])
def test_a_clean_run_loads_no_writer(name):
    writers = {f"thoughtlint.writing.{module}" for module in ("style", "markdown", "item_fields", "data_writer")}
    assert imported_to_check(EXAMPLES / name).isdisjoint(writers)


def test_the_server_starts_without_what_only_flags_writing_and_large_files_need():
    script = "import sys, thoughtlint.cli.server; print(*sys.modules)"
    imported = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "thoughtlint.lsp.server" in imported
    assert imported.isdisjoint({"argparse", "tempfile", "pickle", "yaml", "jsonschema"})


def test_paths_alone_need_no_parser():
    assert "argparse" not in imported_to_check(EXAMPLES / "standard.md")


def test_paths_alone_get_the_options_that_the_parser_would_give():
    parser = argparse.ArgumentParser()
    check.add_arguments(parser)
    assert vars(parser.parse_args(["a.md"])) == {"paths": ["a.md"], **check.DEFAULTS}


@pytest.mark.parametrize("path", [EXAMPLES / "thought-log.yaml", ROOT / "examples" / "incidents"], ids=["log", "team"])
def test_valid_data_and_a_valid_grammar_do_not_import_jsonschema(path):
    imported = imported_to_check(path)
    assert "thoughtlint.reading.data.validity" in imported
    assert "jsonschema" not in imported


@pytest.mark.parametrize("call", [thoughtlint.check, thoughtlint.fix])
def test_the_host_s_garbage_collector_is_never_touched(call):
    """Not even for a while, since the host's other threads go on."""
    called = []

    def watch(frame, event, function):
        if event == "c_call" and function.__module__ == "gc":
            called.append(function)

    sys.setprofile(watch)
    try:
        call((EXAMPLES / "standard.md").read_text("utf-8"))
        gc.isenabled()
    finally:
        sys.setprofile(None)
    assert called == [gc.isenabled]
