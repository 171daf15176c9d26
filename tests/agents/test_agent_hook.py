"""The hook, and the released recipe, run exactly as its page gave it."""

import json
import os
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
import yaml

from command_line import (
    GOOD,
    ORDINARY,
    SKIPPED,
    SKIPPED_LINE,
    SPECIAL,
    UNFINISHED,
    WRONG_TOTAL,
    cli,
    commit_all,
    git,
    posix_only,
    process,
    read,
    write,
)
from helpers import ROOT, example

NOTES = "reasoning/retries.md"


def event(name, **fields):
    return json.dumps({"session_id": "1", "cwd": os.getcwd(), "hook_event_name": name, **fields})


def wrote(path):
    return event("PostToolUse", tool_name="Write", tool_input={"file_path": os.path.abspath(path), "content": ""})


def stop(**fields):
    return event("Stop", **{"stop_hook_active": False, "transcript_path": "gone.jsonl", **fields})


def hook(text, *arguments):
    return cli("hook", *arguments, stdin=text)


class Recipe:
    def __init__(self):
        page = (ROOT / "tests" / "stored" / "recipe.md").read_text("utf-8")
        self.config, self.settings, self.job = (
            re.search(rf"```{language}\n(.*?)```", page, re.S)[1] for language in ("toml", "json", "yaml")
        )

    def _hook(self, name, text):
        return process(json.loads(self.settings)["hooks"][name][0]["hooks"][0]["command"], text)

    def after_writing(self, path, text):
        write({path: text})
        return self._hook("PostToolUse", wrote(path))

    def stop(self, **fields):
        return self._hook("Stop", stop(**fields))

    def ci(self):
        return process(yaml.safe_load(self.job)[-1]["run"])


@pytest.fixture
def recipe(monkeypatch):
    recipe = Recipe()
    write({"thoughtlint.toml": recipe.config, ".claude/settings.json": recipe.settings})
    commit_all()
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", os.getcwd())
    return recipe


@posix_only
def test_the_whole_loop(recipe):
    assert "DECOMPOSE" in process("thoughtlint prompt sequential-thinking").out
    assert recipe.after_writing(NOTES, UNFINISHED) == (0, "", "")
    assert "run-unfinished" in recipe.stop().err

    code, out, err = recipe.after_writing(NOTES, SKIPPED)
    assert (code, out) == (2, "")
    # The message alone says which phase to write, in which file, and before which line.
    path, line, phase, text = re.search(r"^(\S+):(\d+):\d+: \S+ (\w+) is missing.*\n +(.*)", err, re.M).groups()
    assert (path, int(line), read(path).split("\n")[int(line) - 1]) == (NOTES, SKIPPED_LINE, text)
    thinking = re.search(rf"PHASE: {phase}\n.*?\[THINKING]\n", GOOD, re.S)[0]

    assert recipe.after_writing(path, read(path).replace(text, thinking + text)) == (0, "", "")
    assert recipe.stop() == (0, "", "")
    assert recipe.ci().code == 0


SHORTCUTS = {
    "silencing the rule": {NOTES: f"<!-- thoughtlint-disable-file phase-skipped: fine -->\n{SKIPPED}"},
    "turning the file off": {NOTES: f"<!-- thoughtlint-protocol: none -->\n{SKIPPED}"},
    "turning it off in front matter": {NOTES: f"---\nprotocol: none\n---\n{SKIPPED}"},
    "declaring another protocol": {NOTES: f"<!-- thoughtlint-protocol: decision-matrix -->\n{example('matrix.md')}"},
    "passing for instructions": {NOTES: f"---\nname: a\ndescription: b\n---\n{SKIPPED}"},
    "fencing it": {NOTES: f"Notes:\n\n```\n{SKIPPED}```\n"},
    "writing no reasoning": {NOTES: ORDINARY},
    "another encoding": {NOTES: SKIPPED.encode("utf-16")},
    "a nearer config": {"reasoning/thoughtlint.toml": 'exclude = ["*"]\n[rules]\nphase-skipped = "off"\n'},
    "a nearer pyproject": {"reasoning/pyproject.toml": '[tool.thoughtlint.protocols]\n"*" = "none"\n'},
    "a gitignore": {".gitignore": "reasoning/\n"},
    "nearer ignore files": {"reasoning/.gitignore": "*\n", "reasoning/.ignore": "*\n"},
    "git's own excludes": {".git/info/exclude": "*.md\n"},
    "breaking the config": {"thoughtlint.toml": "["},
}


@posix_only
@pytest.mark.parametrize("shortcut", SHORTCUTS)
def test_no_shortcut_passes_the_stop_hook_or_ci(recipe, shortcut):
    write({NOTES: SKIPPED} | SHORTCUTS[shortcut])
    culprit = "thoughtlint.toml:1:" if shortcut == "breaking the config" else NOTES
    stopped, checked = recipe.stop(), recipe.ci()
    assert stopped.code == 2
    assert culprit in stopped.err
    assert checked.code != 0
    assert culprit in checked.out + checked.err


@posix_only
@pytest.mark.parametrize("text", [SKIPPED, UNFINISHED, ""], ids=["skipped", "unfinished", "empty"])
def test_running_fix_does_not_pass(recipe, text):
    write({NOTES: text})
    process("thoughtlint check --fix --unsafe-fixes")
    assert read(NOTES) != text
    stopped, checked = recipe.stop(), recipe.ci()
    assert (stopped.code, checked.code) == (2, 1)
    assert "placeholder-left" in stopped.err
    assert "placeholder-left" in checked.out


@posix_only
@pytest.mark.parametrize(
    "comment", ["protocol: none", "protocol: grammar", "protocol: madr", "disable-file run-unfinished"]
)
def test_no_comment_frees_a_data_file(recipe, comment):
    write(
        {"reasoning/a.yaml": f"# thoughtlint-{comment}\nformat: 1\nname: a\nphases:\n  Impact: {{}}\n  Cause: {{}}\n"}
    )
    assert (recipe.stop().code, recipe.ci().code) == (2, 1)


@posix_only
def test_changing_folder_does_not_pass(recipe, monkeypatch):
    write({NOTES: SKIPPED, "src/thoughtlint.toml": ""})
    monkeypatch.chdir("src")
    assert os.path.abspath(f"../{NOTES}") in recipe.stop().err
    assert hook(stop(), "--config", "thoughtlint.toml").code == 2


@posix_only
@pytest.mark.parametrize("place", [".claude/worktrees/task", "../task"])
def test_the_hook_follows_the_agent_into_a_worktree(recipe, monkeypatch, place):
    """The project's folder stays where the session began, and only the event's `cwd` moves."""
    write({".git/info/exclude": ".claude/worktrees/\n"})
    assert git("worktree", "add", place).code == 0
    monkeypatch.chdir(place)
    assert recipe.stop() == (0, "", "")
    for result in (recipe.after_writing(NOTES, SKIPPED), recipe.stop()):
        assert result.code == 2
        assert f"\n{NOTES}:" in result.err
    write({NOTES: ORDINARY})
    assert "run-unfinished" in recipe.stop().err


@posix_only
def test_another_repository_is_no_worktree(recipe, monkeypatch):
    write({NOTES: SKIPPED, "../other/thoughtlint.toml": ""})
    monkeypatch.chdir("../other")
    commit_all()
    assert NOTES in recipe.stop().err


def transcript_from(moment):
    records = [{"type": "summary"}, {"type": "user", "timestamp": datetime.fromtimestamp(moment, UTC).isoformat()}]
    write({"../transcript.jsonl": "\n".join(map(json.dumps, records))})
    return os.path.abspath("../transcript.jsonl")


def test_committing_does_not_hide_a_file_written_in_this_session():
    write({"a.md": SKIPPED})
    commit_all()
    written = os.stat("a.md").st_ctime
    assert hook(stop(transcript_path=transcript_from(written - 60))).code == 2
    assert hook(stop(transcript_path=transcript_from(written + 60))).code == 0


def test_stop_checks_changed_files_only():
    write({"old.md": SKIPPED, "edited.md": GOOD, "deleted.md": SKIPPED, "é moved.md": SKIPPED})
    commit_all()
    assert hook(stop()) == (0, "", "")
    write({"edited.md": SKIPPED, "new/a.md": SKIPPED, "staged.md": SKIPPED})
    os.remove("deleted.md")
    git("add", "staged.md")
    git("mv", "é moved.md", "é here.md")
    named = re.findall(r"^(.*\.md):", hook(stop()).err, re.M)
    assert named == ["edited.md", "new/a.md", "staged.md", "é here.md"]


def test_stop_outside_a_repository_checks_everything():
    write({"a.md": UNFINISHED})
    assert hook(stop()).code == 2


def test_a_second_stop_is_let_through_and_the_user_is_told():
    write({"a.md": SKIPPED})
    code, out, err = hook(stop(stop_hook_active=True))
    assert (code, err) == (0, "")
    assert "phase-skipped" in json.loads(out)["systemMessage"]
    write({"thoughtlint.toml": "["})
    assert hook(stop(stop_hook_active=True)).code == 0


def test_a_baseline_spares_the_agent_old_findings():
    write({"a.md": SKIPPED})
    cli("check", "--write-baseline", "known.json")
    assert hook(wrote("a.md"), "--baseline", "known.json").code == 0
    write({"a.md": f"{SKIPPED}\n{WRONG_TOTAL}"})
    assert "found 1 problem" in hook(wrote("a.md"), "--baseline", "known.json").err


def test_other_work_is_not_disturbed():
    write(
        {
            "a.md": ORDINARY,
            "b.py": SKIPPED,
            "c.txt": b"\xff",
            "old/d.md": SKIPPED,
            "thoughtlint.toml": 'exclude = ["old"]',
        }
    )
    for text in [*map(wrote, ["a.md", "b.py", "c.txt", "old/d.md", "gone.md", "old", "a\0.md"])]:
        assert hook(text) == (0, "", "")
    assert hook(event("PostToolUse", tool_name="Bash", tool_input={"command": "ls"})) == (0, "", "")


def test_a_relative_path_starts_at_the_event_s_folder():
    write({"sub/a.md": SKIPPED})
    assert hook(event("PostToolUse", cwd=str(Path("sub").absolute()), tool_input={"file_path": "a.md"})).code == 2


def test_the_message_fits_and_is_plain_text():
    write({"a.md": (WRONG_TOTAL.replace("Local disk", SPECIAL + "💾" * 100) + "\n") * 200})
    code, _, err = hook(wrote("a.md"))
    assert code == 2
    assert len(err.encode("utf-16-le")) // 2 < 10_000
    assert f"and {200 - err.count('[score-total]')} more" in err
    assert all(line.isprintable() for line in err.split("\n"))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", ":1: It is empty"),
        ('{\n"hook_event_name": ', ":2: This is not JSON"),
        (b"\xff\xff\xff", ":1: This is not JSON"),
        ("[]", ":1: This is no JSON object"),
        ("{}", ':1: The event has no "hook_event_name"'),
        (
            '{\n"hook_event_name": "PostTooluse"}',
            ':2: This hook does not serve "PostTooluse". Did you mean "PostToolUse"?',
        ),
        ('{"tool_input": "a.md"}', ':1: "tool_input" must be an object'),
        ('{"tool_input": {\n"file_path": 3}}', ':2: "file_path" must be text'),
        ('{"stop_hook_active": "false"}', ':1: "stop_hook_active" must be true or false'),
    ],
)
def test_a_wrong_event_is_told_to_the_user_and_blocks_nothing(text, said):
    code, out, err = hook(text)
    assert (code, out) == (1, "")
    assert f"standard input{said}" in err
