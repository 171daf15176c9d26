"""Records that hold secrets, names that nearly match, and other edges of the report."""

import json

import pytest

from command_line import SKIPPED, cli, write
from reports import report

SECRET = "hunter2"


def thought(number):
    said = {"thought": f"Look at log {number}.", "thoughtNumber": number, "totalThoughts": 9, "nextThoughtNeeded": True}
    return json.dumps({"prompt": SECRET, **said}) + "\n"


@pytest.mark.parametrize("format", ["text", "json", "markdown", "html"])
@pytest.mark.parametrize("flags", [[], ["--ignore", "run-unfinished"], ["--protocol", "mcp-sequential-thinking"]])
def test_a_json_record_is_not_quoted_whole(format, flags):
    broken = f'{{"result": "{SECRET}" x\n'
    write({"a.jsonl": thought(1) + thought(5), "b.jsonl": thought(1) + broken + thought(2), "c.json": broken})
    shown = cli("report", "--format", format, *flags, "a.jsonl", "b.jsonl", "c.json").out
    assert "step-number" in shown
    assert SECRET not in shown


def test_the_json_value_at_fault_is_quoted():
    write({"a.jsonl": thought(1) + thought(5)})
    [run] = report()["runs"]
    excerpts = {concern["rule"]: concern["excerpt"] for concern in run["concerns"]}
    assert excerpts == {"step-number": '"thoughtNumber": 5', "run-unfinished": ""}


def test_conversations_of_different_files_are_different_sessions():
    chat = json.dumps([{"role": "user", "content": "Go"}, {"role": "assistant", "content": SKIPPED}])
    write({"a.json": chat, "b.json": chat})
    assert [one["session"] for one in report()["sessions"]] == ["conversation 1 of a.json", "conversation 1 of b.json"]


@pytest.mark.parametrize("key", ["agent", "model"])
def test_long_names_that_differ_at_the_end_stay_apart(key):
    names = [f"{'hosted/' * 20}v{version}" for version in (1, 2)]
    write({f"{at}.md": f"---\n{key}: {name}\n---\n\n{SKIPPED}" for at, name in enumerate(names)})
    assert [row[key] for row in report()[f"{key}s"]] == names


def test_a_date_may_have_slashes():
    write({"a.md": f"---\ndate: 2026/03/31\n---\n\n{SKIPPED}"})
    assert [row["week"] for row in report()["weeks"]] == ["2026-03-30"]


def test_of_rivals_that_draw_level_together_the_flip_names_the_winner():
    rows = "| A | 5 | 1 | 17 |\n| B | 2 | 4 | 14 |\n| C | 3 | 3 | 15 |\n"
    write({"a.md": "| Option | Cost (x3) | Speed (x2) | Total |\n|---|---|---|---|\n" + rows})
    flip = report()["runs"][0]["decision"]["flips"][-1]
    assert (flip["criterion"], flip["to"], flip["winner"]) == ("Cost", "2", "B")


def test_markdown_gives_a_path_as_it_is():
    path = f"{'a' * 150}/{'b' * 150}/two  spaces.md"
    write({path: SKIPPED})
    assert f"`{path}:" in cli("report", "--format", "markdown").out
