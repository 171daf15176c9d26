import os
import random
from pathlib import Path

import pytest

import thoughtlint
from command_line import SKIPPED, WRONG_TOTAL, cli, found, git, read, write
from thoughtlint.cli.patch import unified_diff

FIXED = thoughtlint.fix(SKIPPED)


def test_fix_reports_what_remains_and_settles():
    write({"a.md": SKIPPED})
    code, out, _ = cli("check", "--fix")
    assert code == 1
    assert "Applied 1 fix." in out
    assert "PHASE: REASON" in read("a.md")
    assert set(found()) == {"a.md placeholder-left"}
    written = os.stat("a.md")
    assert "Applied" not in cli("check", "--fix").out
    assert os.stat("a.md").st_ino == written.st_ino


def test_a_total_changes_only_with_unsafe_fixes():
    write({"a.md": WRONG_TOTAL})
    assert "Fixable: 1 with --fix --unsafe-fixes." in cli("check", "--fix").out
    assert read("a.md") == WRONG_TOTAL
    assert cli("check", "--fix", "--unsafe-fixes").code == 0
    assert read("a.md") == WRONG_TOTAL.replace("4.25", "3.95")


def test_only_selected_rules_are_fixed():
    write({"a.md": f"{WRONG_TOTAL}\n{SKIPPED}"})
    cli("check", "--fix", "--unsafe-fixes", "--select", "score-total")
    assert read("a.md") == f"{WRONG_TOTAL}\n{SKIPPED}".replace("4.25", "3.95")


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_the_mark_and_line_ends_are_kept(mark, end):
    text, fixed = (mark + text.replace("\n", end) for text in (SKIPPED, FIXED))
    assert cli("check", "-", "--fix", stdin=text).out == fixed
    write({"a.md": text})
    cli("check", "--fix")
    assert read("a.md") == fixed


def test_fixed_standard_input_goes_out_alone():
    code, out, err = cli("check", "-", "--fix", stdin=SKIPPED)
    assert (code, out) == (1, FIXED)
    assert "placeholder-left" in err


@pytest.mark.parametrize(
    "text",
    [WRONG_TOTAL, WRONG_TOTAL.rstrip(), "\ufeff" + WRONG_TOTAL.replace("\n", "\r\n"), WRONG_TOTAL.replace("\n", "\r")],
)
def test_diff_writes_nothing_and_is_a_patch(text):
    write({"a.md": text})
    code, out, err = cli("check", "--diff", "--unsafe-fixes")
    assert (code, read("a.md")) == (1, text)
    assert "Would apply 1 fix." in err
    write({"fix.patch": out})
    assert git("apply", "-p0", "fix.patch").code == 0
    assert read("a.md") == text.replace("4.25", "3.95")


def test_any_diff_applies():
    chance, pairs = random.Random(1), {}
    for number in range(200):
        lines = chance.choices(["a\n", "b\n", "c\r\n", "\n", "-- d\n", "e\u2028", "f"], k=chance.randrange(40))
        before = "".join(lines)
        for _ in range(chance.randint(1, 3)):
            at = chance.randint(0, len(lines))
            lines[at : at + chance.randrange(3)] = chance.choices(["a\n", "new\n", "g"], k=chance.randrange(4))
        if before != "".join(lines):
            pairs[f"{number}.md"] = before, "".join(lines)
    write({name: before for name, (before, _) in pairs.items()})
    write({"all.patch": "".join(unified_diff(name, *pair) for name, pair in pairs.items())})
    assert git("apply", "-p0", "all.patch").code == 0
    assert {name: read(name) for name in pairs} == {name: after for name, (_, after) in pairs.items()}


def test_a_file_that_is_not_utf8_is_never_rewritten():
    data = SKIPPED.encode() + b"\xe9"
    write({"a.md": data})
    assert cli("check", "--fix", "a.md").code == 2
    assert Path("a.md").read_bytes() == data


def test_a_wrong_config_anywhere_stops_the_run_before_any_write():
    write({"a.md": SKIPPED, "z/thoughtlint.toml": "nonsense", "z/b.md": SKIPPED})
    assert cli("check", "--fix", "a.md", "z/b.md").code == 2
    assert read("a.md") == SKIPPED
