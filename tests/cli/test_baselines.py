import json
import os

import pytest

from command_line import GOOD, SKIPPED, SKIPPED_LINE, WRONG_TOTAL, cli, findings, found, read, write
from thoughtlint.files.baseline import Baseline
from thoughtlint.files.batch import Batch, CheckOptions, Target
from thoughtlint.files.quoted import quote_diagnostics

WITH = ("--baseline", "baseline.json")
ENTRY = json.dumps(dict.fromkeys(["path", "rule", "message", "line_digest", "context_digest"], "],"))


def accept(*paths):
    return cli("check", "--write-baseline", "baseline.json", *paths)


def test_an_old_finding_stays_hidden_when_its_lines_move_and_a_new_one_shows():
    write({"a.md": SKIPPED})
    assert accept() == (0, "Read 1 file; 1 held reasoning. No new findings.\nWrote 1 finding to baseline.json.\n", "")
    assert json.loads(read("baseline.json"))["format"] == 1
    moved = "A new opening.\r\n\r\n" + SKIPPED.replace("Checks:", "Checks made:").replace("\n", "\r\n")
    write({"a.md": moved})
    code, out, _ = cli("check", *WITH)
    assert code == 0
    assert "The baseline hides 1 finding." in out
    write({"a.md": f"{moved}\n{WRONG_TOTAL}", "b.md": SKIPPED})
    assert found(*WITH) == ["a.md score-total", "b.md phase-skipped"]
    assert cli("check", *WITH).code == 1


def test_of_two_findings_that_are_alike_the_new_one_shows():
    write({"a.md": SKIPPED})
    accept()
    write({"a.md": SKIPPED.replace("No event is lost", "Nothing is lost") + "\n" + SKIPPED})
    assert len(findings()) == 2
    assert [finding["line"] for finding in findings(*WITH)] == [SKIPPED_LINE]


def test_a_realigned_table_is_old_but_another_wrong_total_is_new():
    write({"a.md": WRONG_TOTAL})
    accept()
    write({"a.md": WRONG_TOTAL.replace(" | ", "   | ")})
    assert found(*WITH) == []
    write({"a.md": WRONG_TOTAL.replace("4.25", "4.15")})
    assert found(*WITH) == ["a.md score-total"]


def test_another_version_may_have_worded_the_message_otherwise():
    write({"a.md": SKIPPED})
    accept()
    reworded = json.loads(read("baseline.json").replace("is missing", "is absent"))
    write({"baseline.json": json.dumps(reworded)})
    assert found(*WITH) == ["a.md phase-skipped"]
    write({"baseline.json": json.dumps(reworded | {"written_by": "0.0.0"})})
    assert found(*WITH) == []


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True),
        lambda text: text.replace("is missing", "is\u00a0missing "),
    ],
    ids=["on Windows", "by a formatter", "with other spaces"],
)
def test_the_way_of_saving_it_changes_nothing(saved):
    write({"a.md": SKIPPED})
    accept()
    write({"baseline.json": saved(read("baseline.json"))})
    assert cli("check", *WITH).code == 0


def test_it_holds_from_any_folder(monkeypatch):
    write({"docs/a.md": SKIPPED})
    accept()
    monkeypatch.chdir("docs")
    assert found("--baseline", "../baseline.json") == found("--baseline", "../baseline.json", os.getcwd()) == []


def test_mended_findings_are_pointed_out():
    write({"a.md": SKIPPED})
    accept()
    write({"a.md": GOOD})
    assert "It also holds 1 not found this time" in cli("check", *WITH).out


def test_writing_for_some_files_keeps_the_others_that_still_exist():
    write(dict.fromkeys(["a.md", "b.md", "c.md"], SKIPPED))
    accept()
    write({"a.md": GOOD})
    os.remove("c.md")
    accept("a.md")
    assert [entry["path"] for entry in json.loads(read("baseline.json"))["findings"]] == ["b.md"]


def test_fixing_leaves_what_the_baseline_accepts():
    write({"a.md": SKIPPED})
    accept()
    assert cli("check", "--diff", *WITH)[:2] == (0, "")
    assert (cli("check", "--fix", *WITH).code, read("a.md")) == (0, SKIPPED)
    write({"a.md": f"{WRONG_TOTAL}\n{SKIPPED}"})
    assert cli("check", "--fix", "--unsafe-fixes", *WITH).code == 0
    assert read("a.md") == f"{WRONG_TOTAL.replace('4.25', '3.95')}\n{SKIPPED}"


@pytest.mark.parametrize("new_is_first", [True, False])
def test_of_two_findings_that_are_alike_the_new_one_is_fixed(new_is_first):
    write({"a.md": SKIPPED})
    accept()
    new = SKIPPED.replace("No event is lost", "Nothing is lost")
    write({"a.md": f"{new}\n{SKIPPED}" if new_is_first else f"{SKIPPED}\n{new}"})
    cli("check", "--fix", *WITH)
    assert SKIPPED in read("a.md")
    assert read("a.md").count("PHASE: REASON") == 1


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("syntax-error", "thought_log:\n  thoughts: [\n"),
        ("limit-exceeded", f"thought_log:\n  thoughts: {'[' * 300}{']' * 300}\n"),
    ],
    ids=["syntax", "limit"],
)
def test_that_a_file_was_not_checked_is_never_accepted(rule, text):
    write({"a.yaml": text, "b.md": SKIPPED})
    code, out, _ = accept()
    assert (code, f"No baseline accepts {rule}" in out, rule in read("baseline.json")) == (1, True, False)

    # A baseline from the first release may hold one.
    batch = Batch(CheckOptions())
    every = [shown for path in ("a.yaml", "b.md") for shown in quote_diagnostics(batch.check(Target(path, named=True)))]
    Baseline("baseline.json").write(every, [])
    assert rule in read("baseline.json")
    assert found(*WITH) == [f"a.yaml {rule}"]
    accept("b.md")
    assert rule not in read("baseline.json")


def test_a_document_is_never_overwritten_by_a_baseline():
    write({"a.md": SKIPPED})
    code, _, err = cli("check", "--write-baseline", "a.md")
    assert (code, read("a.md")) == (2, SKIPPED)
    assert "it was not overwritten" in err


def test_a_baseline_that_cannot_be_written():
    write({"a.md": SKIPPED})
    code, _, err = cli("check", "--write-baseline", "gone/baseline.json")
    assert (code, err) == (2, "thoughtlint: gone/baseline.json: not written: no such file or directory\n")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (None, "baseline.json: no such file or directory. `thoughtlint check --write-baseline"),
        ('{"format": 1,\n oops', "baseline.json:2: This is not JSON"),
        ('{"format": 1, "findings": [\n<<<<<<< ours\n', "baseline.json:2: It holds a merge conflict"),
        (" ", "baseline.json:1: It is empty"),
        ('```json\n{"format": 1, "findings": []}\n```', "code fence"),
        ('{"format": 1,\n"findings": [],}', "baseline.json:2: This is not JSON: JSON allows no comma"),
        ('// Ours\n{"format": 1, "findings": []}', "no comments"),
        ('{"format": "1", "findings": []}', '"format" must be a whole number'),
        ("[]", "baseline.json:1: This is no baseline"),
        ('{\n"format": 2}', "baseline.json:2: This is format 2, and this thoughtlint reads format 1. Upgrade"),
        ('{"format": 1, "findings": 3}', 'no list of "findings"'),
        ('{"format": 1, "findings": [\n\n{"pth": "a.md"}]}', ':3: This entry has no text under "path", but has "pth".'),
        (f'{{"format": 1, "findings": [\n{ENTRY},\r\n{ENTRY},\n7]}}', "baseline.json:4: This entry has no text"),
    ],
)
def test_a_wrong_baseline(text, said):
    write({"a.md": SKIPPED} | ({"baseline.json": text} if text else {}))
    code, out, err = cli("check", "--fix", *WITH)
    assert (code, out, read("a.md")) == (2, "", SKIPPED)
    assert said in err
