import os
import re
import sys

import pytest

from command_line import (
    COMMAND,
    FEW_EDGE_CASES,
    GOOD,
    ORDINARY,
    SKIPPED,
    SKIPPED_LINE,
    SPECIAL,
    UNFINISHED,
    WRONG_TOTAL,
    cli,
    findings,
    found,
    in_terminal,
    posix_only,
    process,
    write,
)
from helpers import example

LATIN_1 = "# Notes\n\ncafé\n".encode("latin-1")


def test_a_clean_file_passes():
    write({"a.md": GOOD})
    assert cli("check", "a.md") == (0, "Read 1 file; 1 held reasoning. No findings.\n", "")


def test_a_finding_shows_its_line_a_caret_and_its_fix():
    write({"a.md": SKIPPED})
    code, out, _ = cli("check", "a.md")
    lines = out.splitlines()
    assert code == 1
    assert lines[0].startswith(f"a.md:{SKIPPED_LINE}:1: error[phase-skipped] REASON is missing")
    assert lines[1:4] == [f" {SKIPPED_LINE} | PHASE: VALIDATE", "    | ^^^^^^^^^^^^^^^", "    = fix: Insert REASON"]
    assert lines[-2:] == ["Read 1 file; 1 held reasoning. Found 1 error.", "Fixable: 1 with --fix."]


def test_the_caret_stands_under_its_text_after_wide_characters():
    write({"a.md": WRONG_TOTAL.replace("Local disk", "本地")})
    line, carets = cli("check").out.splitlines()[1:3]
    assert carets.index("^^^^") == line.index("4.25") + 2


def test_a_long_line_is_cut_round_its_finding():
    write({"a.md": WRONG_TOTAL.replace("Local disk", "disk " * 100)})
    line, carets = cli("check").out.splitlines()[1:3]
    assert len(line) < 160
    assert carets.index("^^^^") == line.index("4.25")


def test_a_warning_fails_and_an_info_does_not():
    write({"a.md": FEW_EDGE_CASES})
    assert cli("check").code == 1
    write({"thoughtlint.toml": '[rules]\nedge-cases-few = "info"\n'})
    assert cli("check").code == 0
    assert "Found 1 info." in cli("check").out


def test_a_named_file_without_reasoning_is_not_called_correct():
    write({"a.md": ORDINARY})
    code, out, _ = cli("check", "a.md")
    assert code == 0
    assert "0 held reasoning. Nothing to check.\nNo reasoning was recognised in a.md" in out
    assert "a.md" not in cli("check").out


def test_a_folder_is_walked_in_order_and_each_file_checked_once():
    write(dict.fromkeys(["z.md", "b/A.MD", ".notes/c.txt", "code.py", "node_modules/d.md"], SKIPPED))
    assert found(".", "z.md", "b") == [".notes/c.txt phase-skipped", "b/A.MD phase-skipped", "z.md phase-skipped"]


def test_gitignore_is_honoured_but_a_named_file_is_checked():
    write({".gitignore": "out/\n[z-a]\n", "out/a.md": SKIPPED, "sub/b.md": GOOD})
    assert cli("check").code == cli("check", "sub").code == 0
    assert found("out/a.md") == ["out/a.md phase-skipped"]


def test_force_exclude_treats_named_files_as_found():
    write({"thoughtlint.toml": 'exclude = ["old"]', "old/a.md": SKIPPED, "b.md": ORDINARY})
    assert found("old/a.md") == ["old/a.md phase-skipped"]
    result = cli("check", "--force-exclude", "old/a.md", "b.md")
    assert result == (0, "Read 1 file; 0 held reasoning. Nothing to check.\n", "")


def test_standard_input_takes_its_format_and_config_from_its_name():
    write({"logs/thoughtlint.toml": '[rules]\nlog-order = "error"\n'})
    log = example("thought-log.yaml", {"09:09": "08:09"})
    out = cli("check", "-", "--stdin-filename", "logs/a.yaml", "--format", "concise", stdin=log).out
    assert out.startswith("logs/a.yaml:18:19: error[log-order]")
    assert cli("check", "-", stdin=SKIPPED).out.startswith(f"-:{SKIPPED_LINE}:1:")


def test_a_missing_file_is_trouble_and_the_rest_are_checked():
    write({"a.md": SKIPPED})
    code, out, err = cli("check", "gone.md", "a.md")
    assert (code, err) == (2, "thoughtlint: gone.md: no such file or directory\n")
    assert "phase-skipped" in out


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_that_is_not_utf8(encoding):
    write({"a.md": f"{ORDINARY}- Café\n".encode(encoding)})
    named, met = cli("check", "a.md"), cli("check")
    assert (named.code, met.code) == (2, 0)
    assert "a.md: it is not UTF-8" in named.err
    assert "Passed over a.md: it is not UTF-8" in met.out


def test_the_bad_byte_is_placed():
    assert "byte 0xe9 on line 3" in cli("check", "-", stdin=LATIN_1).err


def test_a_huge_file_is_reported_only_if_it_is_ours():
    padding = "words\n" * 3_600_000
    write({"a.md": GOOD + padding, "b.md": padding})
    assert found("--fix") == ["a.md limit-exceeded"]
    assert os.path.getsize("a.md") > len(padding)


def test_protocol_declares_and_draft_allows_an_unfinished_run():
    write({"a.md": ORDINARY, "b.md": UNFINISHED})
    assert found("a.md", "--protocol", "madr") == ["a.md run-unfinished"]
    assert found() == ["b.md run-unfinished"]
    assert found("--draft") == []


def test_select_and_ignore():
    write({"a.md": SKIPPED, "b.md": UNFINISHED, "c.md": WRONG_TOTAL})
    assert found("--select", "score-total") == ["c.md score-total"]
    assert found("--ignore", "score-total,phase-skipped") == ["b.md run-unfinished"]
    both = ["--select", "score-total", "--select", "phase-skipped", "--ignore", "score-total"]
    assert found(*both) == ["a.md phase-skipped"]


def test_select_turns_a_rule_on_and_never_hides_a_file_that_was_not_read():
    broken = example("thought-log.yaml", {"type: goal": "type: [goal"})
    write({"thoughtlint.toml": '[rules]\nscore-total = "off"', "a.md": WRONG_TOTAL, "b.yaml": broken})
    assert found("--select", "score-total") == ["a.md score-total", "b.yaml syntax-error"]


@pytest.mark.parametrize(
    ("config", "flags"),
    [("", ["--ignore", "syntax-error"]), ('[rules]\nsyntax-error = "off"', ["--select", "score-total"])],
)
def test_a_broken_file_never_passes_for_a_clean_one(config, flags):
    write({"thoughtlint.toml": config, "b.yaml": example("thought-log.yaml", {"type: goal": "type: [goal"})})
    code, out, _ = cli("check", *flags)
    assert (code, "No findings" in out) == (0, False)
    assert re.search(r"Passed over b\.yaml:\d+: This is not valid YAML", out)
    assert "no findings" not in cli("check", "--format", "junit", *flags).out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--select", "score-totl"], '--select: "score-totl" is no rule. Did you mean "score-total"?'),
        (["--ignore", ""], "--ignore needs a rule"),
        (["--protocol", "mard"], 'Did you mean "madr"?'),
        (["--format", "xml"], "invalid choice"),
        (["--config", "gone.toml"], "gone.toml: no such file"),
    ],
)
def test_bad_usage(arguments, said):
    write({"a.md": GOOD})
    code, out, err = cli("check", *arguments)
    assert (code, out) == (2, "")
    assert said in err


def test_json_has_the_documented_keys_and_counts_columns_after_the_mark():
    write({"a.md": "\ufeff" + WRONG_TOTAL.replace("Local disk", "💾").replace("\n", "\r\n")})
    [finding] = findings()
    assert "3.95" in finding.pop("message")
    assert [fix["safe"] for fix in finding.pop("fixes")] == [False]
    place = {"path": "a.md", "line": 3, "column": 19, "end_line": 3, "end_column": 23}
    assert finding == place | {"rule": "score-total", "level": "error", "protocol": "decision-matrix"}


@posix_only
def test_a_terminal_gets_colour_but_no_escape_from_a_document():
    write({"\x1b]0;x\x07.md": WRONG_TOTAL.replace("Local disk", f"[blink]{SPECIAL}")})
    for flags in ([], ["--diff", "--unsafe-fixes"], ["--format", "concise"]):
        shown = in_terminal([*COMMAND, "check", *flags])
        assert ("\x1b[1;31merror[score-total]" in shown) == (not flags)
        assert "[blink]" in shown or "concise" in flags
        assert not any(special in shown for special in ("\x1b[31m", "\x1b]", "\x07", "\x9b", "\u202e"))


@posix_only
def test_progress_shows_only_on_a_long_run_in_a_terminal():
    write({f"{number}.md": GOOD for number in range(3)})

    def with_clock(step):
        clock = f"import itertools, thoughtlint.cli.progress as p; p.monotonic = itertools.count(0, {step}).__next__"
        return [sys.executable, "-c", f"{clock}; from thoughtlint.cli.main import main; main(['check'])"]

    assert "\rChecking file 3 of 3\r" + " " * 20 + "\rRead 3 files" in in_terminal(with_clock(1))
    assert "Checking" not in in_terminal(with_clock(0))
    assert process(with_clock(1)).err == ""


def test_markdown_is_checked_without_the_heavy_libraries():
    names = ["standard.md", "deep.md", "matrix.md", "thoughts-inline.md", "cycle.md"]
    write({name: example(name) for name in names} | {"a.md": SKIPPED, "b.md": WRONG_TOTAL.replace("disk", "盘")})
    write({"thoughtlint.toml": '[rules]\nedge-cases-few = "error"\n'})
    code, _, imports = process([sys.executable, "-X", "importtime", "-m", "thoughtlint", "check"])
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in imports.splitlines()}
    assert code == 1
    assert "thoughtlint" in imported
    assert not imported & {"pygls", "lsprotocol", "jsonschema", "rich"}
