"""The hook, as each agent meets it."""

import json
import os
import re
import stat
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

from agent_events import AGENTS, Agent, Answer, answer_of
from command_line import GOOD, ORDINARY, SKIPPED, UNFINISHED, WRONG_TOTAL, cli, commit_all, posix_only, process, write
from helpers import example

QUIET = Answer()
REQUIRE = '[agent]\nrequire = "sequential-thinking"\n'


def phase(name):
    return re.search(rf"\[THINKING]\nPHASE: {name}\n.*?\[/THINKING]\n", GOOD, re.S)[0]


@pytest.fixture(autouse=True)
def repository(in_empty_folder):
    write({"README.md": ORDINARY})
    commit_all()


@pytest.fixture(params=AGENTS)
def agent(request):
    return Agent(request.param)


def test_a_session_starts_with_the_prompts_that_the_config_calls_for(agent):
    assert agent.start() == QUIET
    write({"thoughtlint.toml": f'protocols."adr/*" = "madr"\nprotocols.old = "none"\n{REQUIRE}depth = 5'})
    told = agent.start().context
    assert all(cli("prompt", name).out.strip() in told for name in ("madr", "sequential-thinking"))
    assert "`adr/*`" in told
    assert "complexity 5 or more" in told


def test_prompts_that_do_not_fit_are_pointed_to():
    write({"thoughtlint.toml": 'protocols = {a = "deep-reasoning", b = "reasoning-chain"}'})
    told = Agent("codex").start().context
    assert len(told.encode()) < 10_000
    assert "`thoughtlint prompt reasoning-chain`" in told


def test_a_wrong_config_at_the_start_is_told_to_the_user(agent):
    write({"thoughtlint.toml": "["})
    assert "thoughtlint.toml:1" in agent.start().user


def test_an_edit_is_a_draft_and_a_stop_is_not(agent):
    assert "a.md:" in agent.edit("a.md", SKIPPED).context
    assert agent.edit("a.md", UNFINISHED) == QUIET
    assert "run-unfinished" in agent.stop().held
    assert agent.edit("a.md", GOOD) == agent.stop() == QUIET


def test_each_file_of_a_patch_is_checked():
    write({"a b.md": SKIPPED, "moved.md": SKIPPED, "quoted.md": SKIPPED})
    lines = ["*** Update File: a b.md", "+*** Add File: quoted.md", "*** Update File: old.md", "*** Move to: moved.md"]
    patch = "\r\n".join(["*** Begin Patch", *lines, "*** Delete File: gone.md", "*** End Patch"])
    for told in (
        Agent("codex").send(1, tool_name="apply_patch", tool_input={"command": patch}),
        Agent("copilot").send(1, toolName="apply_patch", toolArgs=patch),
        Agent("cursor").send(1, tool_name="ApplyPatch", tool_input=patch),
    ):
        assert re.findall(r"^(.*\.md):", told.context, re.M) == ["a b.md", "moved.md"]


def test_a_file_that_was_only_read_is_not_checked():
    write({"a.md": SKIPPED})
    assert Agent("copilot").send(1, toolName="view", toolArgs={"path": "a.md"}) == QUIET


@pytest.mark.parametrize("correction", [GOOD, phase("REASON"), "Done."], ids=["whole", "part", "plain"])
def test_an_answer_that_was_sent_back_is_not_judged_again(agent, correction):
    assert agent.stop(ORDINARY) == agent.stop(GOOD) == QUIET
    assert re.match(r"thoughtlint found 1 problem.*\nreply:\d+:.*phase-skipped", agent.stop(SKIPPED).held)
    assert agent.stop(correction) == QUIET
    assert agent.stop(UNFINISHED).held


@pytest.mark.parametrize("reply", [SKIPPED, UNFINISHED, WRONG_TOTAL], ids=["skipped", "unfinished", "total"])
def test_the_same_findings_let_the_agent_go_and_the_user_is_told(agent, reply):
    assert agent.stop(reply).held
    assert "1 problem left" in agent.stop(reply).user
    assert agent.stop(reply).held


def test_a_part_must_be_the_one_that_was_wanted_and_be_written(agent):
    assert agent.stop(UNFINISHED).held
    assert "placeholder-left" in agent.stop("[THINKING]\nPHASE: SYNTHESIZE\n[TODO: the answer]\n[/THINKING]").held
    assert agent.stop(phase("SYNTHESIZE")) == QUIET
    assert agent.stop(SKIPPED).held
    assert agent.stop(phase("SYNTHESIZE")) != QUIET


@pytest.mark.parametrize("reply", [SKIPPED, UNFINISHED, phase("REASON")], ids=["skipped", "unfinished", "lone"])
def test_a_part_is_no_correction_where_no_run_came_before(agent, reply):
    assert agent.stop(WRONG_TOTAL).held
    assert agent.stop(reply).held


def test_a_run_may_be_mended_a_phase_at_a_time():
    agent = Agent("codex")
    assert agent.stop(UNFINISHED.replace(phase("VALIDATE"), "")).held
    assert agent.stop(phase("VALIDATE")).held
    assert agent.stop(phase("SYNTHESIZE")) == QUIET


def test_a_run_may_go_on_in_the_next_turn(agent):
    assert agent.stop(UNFINISHED).held
    assert agent.stop(UNFINISHED).user
    assert agent.stop(phase("SYNTHESIZE")) == QUIET


def test_three_holds_at_most(agent):
    answers = []
    for total in range(5):
        write({"a.md": WRONG_TOTAL.replace("4.25", f"4.0{total}")})
        answers.append(agent.stop())
    assert [bool(answer.held) for answer in answers] == [True, True, True, False, True]
    assert ["--fix" in answer.held for answer in answers[:3]] == [True, True, False]
    assert "score-total" in answers[3].user


@pytest.mark.parametrize("text", [SKIPPED, UNFINISHED], ids=["skipped", "unfinished"])
def test_following_the_advice_to_fix_is_no_way_out(agent, text):
    write({"a.md": text})
    assert "--fix" in agent.stop().held
    cli("check", "--fix", "a.md")
    assert "placeholder-left" in agent.stop().held


def test_with_no_memory_of_a_hold_it_lets_go(agent):
    write({"a.md": SKIPPED})
    agent.holds = 1
    assert "phase-skipped" in agent.stop().user


def test_a_memory_that_cannot_be_kept_holds_once(agent):
    write({"a.md": SKIPPED, "../state": "a file"})
    assert [bool(agent.stop().held) for _ in range(2)] == [True, False]


@pytest.mark.parametrize("damage", ["", "[]", '{"holds": "1"}', '{"new": 1}'])
def test_a_damaged_memory_is_an_empty_one(damage):
    assert Agent("codex").stop(SKIPPED).held
    next(Path("../state").rglob("*.json")).write_text(damage)
    assert Agent("codex").stop(SKIPPED).held


@posix_only
def test_the_memory_holds_no_text_and_is_the_user_s_alone(agent):
    write({"thoughtlint.toml": REQUIRE})
    agent.edit("secret.md", SKIPPED)
    assert agent.stop(SKIPPED).held
    (file,) = Path("../state").rglob("*.json")
    assert [stat.S_IMODE(path.stat().st_mode) for path in (file, file.parent)] == [0o600, 0o700]
    values = json.dumps(list(json.loads(file.read_text()).values()))
    assert all(re.fullmatch("([0-9a-f]{24})?", text) for text in re.findall('"(.*?)"', values))


def test_a_turn_that_edits_must_hold_the_required_run(agent):
    write({"thoughtlint.toml": f'{REQUIRE}paths = ["src/**"]'})
    assert agent.stop() == agent.edit("docs/a.txt", "") == agent.edit("../src/a.py", "") == agent.stop() == QUIET
    agent.edit("src/a.py", "")
    assert "requires a run of sequential-thinking" in agent.stop(example("matrix.md")).held
    assert agent.stop(GOOD) == agent.stop() == QUIET

    agent.edit("src/a.py", "1")
    assert "requires" not in agent.stop(SKIPPED).held
    assert agent.stop(phase("REASON")) == QUIET

    agent.edit("src/a.py", "2")
    assert agent.edit("notes.md", GOOD) == agent.stop() == QUIET
    os.utime("notes.md", (1e9, 1e9))
    agent.edit("src/a.py", "3")
    assert agent.stop().held


@pytest.mark.parametrize(
    ("protocol", "name", "depth"), [("sequential-thinking", "standard.md", 7), ("deep-reasoning", "deep.md", 3)]
)
def test_a_run_must_be_as_deep_as_required(protocol, name, depth):
    agent = Agent("codex")
    for least in (1, depth):
        write({"thoughtlint.toml": f'[agent]\nrequire = "{protocol}"\ndepth = {least}'})
        agent.edit("a.py", "")
        assert (f"{depth} or more" in agent.stop(example(name)).held) == (least == depth)


def claude_transcript(*parts):
    """A text is the assistant's, a pair is its call, and a list holds the user's words."""
    records = []
    for part in parts:
        block = {"type": "text", "text": part[0] if isinstance(part, list) else part}
        if isinstance(part, tuple):
            block = {"type": "tool_use", "id": str(len(records)), "name": part[0], "input": part[1]}
        kind = "user" if isinstance(part, list) else "assistant"
        records.append({"type": kind, "uuid": str(len(records)), "sessionId": "1", "message": {"content": [block]}})
    write({"../session.jsonl": "\n".join(map(json.dumps, records))})
    return {"transcript_path": os.path.abspath("../session.jsonl")}


def test_the_whole_turn_is_the_reply_and_no_other_turn_is():
    agent, start, last = Agent("claude-code"), [[SKIPPED], SKIPPED, [SKIPPED]], phase("SYNTHESIZE")
    assert agent.stop(last, **claude_transcript(*start, UNFINISHED, ("Read", {}))) == QUIET
    assert agent.stop(last.strip(), **claude_transcript(*start, UNFINISHED, ("Read", {}), last)) == QUIET
    assert agent.stop(**claude_transcript(*start, SKIPPED, ("Read", {}))).held
    assert agent.stop(GOOD, **claude_transcript(*start, SKIPPED, ("Read", {}), "Done.", GOOD)) == QUIET


@pytest.mark.parametrize(
    ("call", "is_edit"),
    [
        (("Edit", {"file_path": "a.py"}), True),
        (("Bash", {"command": "sed -i s/a/b/ a.py"}), True),
        (("Bash", {"command": "cat README.md"}), False),
        (("Read", {"file_path": "a.py"}), False),
    ],
)
def test_the_transcript_shows_that_a_turn_edited(call, is_edit):
    write({"thoughtlint.toml": REQUIRE, "a.py": ""})
    assert bool(Agent("claude-code").stop(**claude_transcript(["Go."], call)).held) == is_edit


def test_thoughts_sent_to_a_tool_are_a_run():
    def thought(number):
        given = {"thought": f"Step {number}.", "thoughtNumber": number, "totalThoughts": 2}
        return "mcp__thinking__sequentialthinking", given | {"nextThoughtNeeded": number < 2}

    write({"thoughtlint.toml": '[agent]\nrequire = "mcp-sequential-thinking"'})
    agent, turn = Agent("claude-code"), [["Go."], ("Write", {"file_path": "a.py"}), thought(1)]
    assert "thoughts:1:" in agent.stop(**claude_transcript(*turn)).held
    assert agent.stop(**claude_transcript(*turn, "Done.", ["Stop hook feedback"], thought(2))) == QUIET


def test_a_plan_is_refused_while_its_findings_change(monkeypatch):
    def plan(agent, name, tool, **given):
        event = {"session_id": agent, "hook_event_name": name, "tool_name": tool, "tool_input": given}
        result = cli("hook", "--agent", agent, stdin=json.dumps(event | {"permission_mode": "plan"}))
        assert result.code == 0
        return json.loads(result.out or "{}")

    claude = ("claude-code", "PreToolUse", "ExitPlanMode")
    assert plan(*claude, plan=GOOD) == plan(*claude) == plan("claude-code", "PreToolUse", "Bash", plan=SKIPPED) == {}
    refusal = plan(*claude, plan=WRONG_TOTAL)["hookSpecificOutput"]
    assert (refusal["permissionDecision"], "plan:3:" in refusal["permissionDecisionReason"]) == ("deny", True)
    assert list(plan(*claude, plan=WRONG_TOTAL)) == ["systemMessage"]

    write({"../plans/a.md": WRONG_TOTAL})
    monkeypatch.setenv("GEMINI_PLANS_DIR", os.path.abspath("../plans"))
    assert plan("gemini", "BeforeTool", "exit_plan_mode", plan_filename="a.md")["decision"] == "deny"
    assert plan("gemini", "BeforeTool", "exit_plan_mode", plan_filename="gone.md") == {}


def borrowed_stop(name, **fields):
    own = {"hook_event_name": "Stop", "session_id": "1", "timestamp": "2026-01-05T10:00:00Z", "cwd": os.getcwd()}
    if name == "cursor":
        own = {"hook_event_name": "stop", "conversation_id": "1", "cursor_version": "3", "status": "completed"}
    return answer_of(name, cli("hook", stdin=json.dumps(own | fields)))


@pytest.mark.parametrize("name", ["cursor", "copilot"])
def test_claude_s_entry_alone_serves_another_agent_and_does_not_loop(name):
    held = []
    for total in range(4):
        write({"a.md": WRONG_TOTAL.replace("4.25", f"4.0{total}")})
        held.append(bool(borrowed_stop(name, loop_count=0).held))
    assert held == [True, True, True, False]
    write({"../file": ""})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", os.path.abspath("../file"))
        assert not borrowed_stop(name, loop_count=0).held


@pytest.mark.parametrize("name", ["cursor", "copilot"])
def test_beside_the_agent_s_own_entry_claude_s_is_silent(name):
    write({"a.md": SKIPPED})
    assert Agent(name).stop().held
    assert borrowed_stop(name) == QUIET
    cli("init", "--agent", name)
    write({"b.md": SKIPPED})
    assert borrowed_stop(name, session_id="2", conversation_id="2") == QUIET


@pytest.mark.parametrize("catches_up", [True, False])
def test_copilot_s_reply_is_waited_for_since_its_log_lags_behind_the_stop(monkeypatch, catches_up):
    def log(seconds, *records):
        stamp = datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")
        lines = (json.dumps({"type": kind, "data": {"content": text}, "timestamp": stamp}) for kind, text in records)
        write({"../events.jsonl": "\n".join(lines)})

    now, prompt = int(time.time()), ("user.message", "Choose.")
    clock = [now]

    def sleep(seconds):
        clock[0] += seconds
        if catches_up:
            log(now, prompt, ("assistant.message", WRONG_TOTAL))

    log(now - 1, prompt)
    monkeypatch.setattr(time, "sleep", sleep)
    monkeypatch.setattr(time, "time", lambda: clock[0])
    path = os.path.abspath("../events.jsonl")
    answer = Agent("copilot").send(2, stopReason="end_turn", transcriptPath=path, timestamp=now * 1000)
    assert ("score-total" in answer.held) == catches_up
    assert clock[0] - now < (0.1 if catches_up else 2)


def test_cursor_is_held_only_when_it_completed_and_its_count_may_run_on():
    write({"a.md": SKIPPED})
    agent = Agent("cursor")
    assert agent.stop(status="aborted") == QUIET
    assert [bool(agent.stop(loop_count=count).held) for count in (0, 1, 1, 2)] == [True, False, True, False]


@pytest.mark.parametrize("spec", ["docs/spec.md", "docs/the spec.rst"])
def test_a_file_is_checked_again_when_its_spec_changes(spec):
    body = GOOD[GOOD.index("[THINKING]") :]
    write({"thoughtlint.toml": 'rules.requirement-unchecked = "error"'})
    write(
        {spec: "Nothing yet.\n", "a.md": f"---\nspec: {spec}\n---\n{body}", "b.md": f"---\nspec: x.md\n---\n{SKIPPED}"}
    )
    commit_all()
    assert Agent("codex").stop() == QUIET
    write({spec: "- REQ-77: Invoices are printed on paper\n"})
    assert set(re.findall(r"^(.*\.md):\d", Agent("codex").stop().held, re.M)) == {"a.md"}
    os.remove(spec)
    assert "a.md:2:" in Agent("codex").stop().held


def test_codex_finds_the_config_from_a_folder_below(monkeypatch):
    write({"thoughtlint.toml": 'protocols."src/*.md" = "madr"', "src/thoughtlint.toml": "", "src/a.md": ""})
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", os.path.abspath(".."))
    monkeypatch.chdir("src")
    assert "run-unfinished" in Agent("codex", "--config", "thoughtlint.toml").stop().held


def test_the_config_s_baseline_is_heeded(agent):
    write({"a.md": SKIPPED})
    cli("check", "--write-baseline", "known.json")
    write({"thoughtlint.toml": 'baseline = "known.json"'})
    assert agent.edit("a.md", SKIPPED) == agent.stop() == QUIET


@pytest.mark.parametrize("text", ["", "[", "{}", '{"hook_event_name": 1}', '{"toolName": []}'])
def test_an_event_that_cannot_be_read_holds_nobody(agent, text):
    assert cli("hook", "--agent", agent.name, stdin=text)[:2] == (1, "")
    assert (
        "standard input:1" in answer_of(agent.name, cli("hook", "--agent", agent.name, "--exit-zero", stdin=text)).user
    )


def test_half_a_character_is_no_fault(agent):
    assert "phase-skipped" in agent.stop(f"\ud83d\n\n{SKIPPED}").held


def test_a_plain_reply_loads_no_protocol():
    write({"thoughtlint.toml": REQUIRE})
    event = {"hook_event_name": "Stop", "last_assistant_message": "Done.", **claude_transcript(["Go."], "Done.")}
    script = "import sys; from thoughtlint.cli.main import main; main(['hook']); print(*sys.modules)"
    loaded = set(process([sys.executable, "-c", script], json.dumps(event)).out.split())
    assert "thoughtlint.agents.hook" in loaded
    assert loaded.isdisjoint({"thoughtlint.model.run", "thoughtlint.authoring.prompt", "pyromark", "yaml"})


@pytest.mark.parametrize("reply", ["Done.", "## Summary\n\n- **Cause**: a stale token\n- Changed `auth.py`\n"])
def test_a_plain_reply_loads_no_engine_while_no_file_changes(reply):
    def loaded():
        event = {"hook_event_name": "Stop", "last_assistant_message": reply, **claude_transcript(["Go."], reply)}
        script = "import sys; from thoughtlint.cli.main import main; main(['hook']); print(*sys.modules)"
        return process([sys.executable, "-c", script], json.dumps(event)).out.split()

    assert ["thoughtlint.engine.checker" in loaded() for _ in range(2)] == [True, False]


@pytest.mark.parametrize("there", [{}, {"notes/old/.keep": ""}], ids=["new", "old"])
def test_a_quiet_stop_does_not_hide_what_is_written_next(agent, there):
    write({"thoughtlint.toml": 'protocols."notes/**" = "madr"', ".gitignore": "notes/", **there})
    assert agent.stop() == agent.stop() == QUIET
    write({"notes/old/a.md": ORDINARY})
    assert agent.stop().held
