"""Real agents and a scripted model, in a repository that `init` alone has set up."""

import json
import sysconfig

import pytest
from real_agents import ClaudeCode, Codex, Copilot, Gemini

from command_line import GOOD, SKIPPED, UNFINISHED, WRONG_TOTAL, write
from helpers import ROOT

WRONG_ROW = "| Local disk | 5 | 2 | 5 | 4.25 |"
RIGHT_ROW = "| Local disk | 5 | 2 | 5 | 3.95 |"
RIGHT_TOTAL = WRONG_TOTAL.replace(WRONG_ROW, RIGHT_ROW)
OUR_MESSAGE = "Total is 4.25, but the scores give 3.95"
PROMPT = "Choose the storage. The password is swordfish."


def in_repository(kind, folder):
    agent = kind(folder)
    assert agent.shell("git", "init").returncode == 0
    return agent


@pytest.fixture(params=[Codex, Gemini, ClaudeCode, Copilot], ids=lambda kind: kind.name)
def agent(request, tmp_path):
    return in_repository(request.param, tmp_path)


def init(agent, *options):
    done = agent.shell("thoughtlint", "init", "--agent", agent.name, *options)
    assert done.returncode == 0, done.stderr


def told(turn, words):
    """For each request to the model, whether it holds the words."""
    return [words in json.dumps(request, ensure_ascii=False) for request in turn.requests]


def findings(agent, *arguments):
    done = agent.shell("thoughtlint", "check", "--format", "json", *arguments)
    assert done.returncode in (0, 1), done.stderr
    return [finding["message"][: len(OUR_MESSAGE)] for finding in json.loads(done.stdout)]


def test_a_faulty_reply_is_sent_back_and_a_mended_one_ends_the_turn(agent):
    init(agent)
    turn = agent.ask(PROMPT, [{"text": WRONG_TOTAL}, {"text": RIGHT_TOTAL}])
    assert told(turn, OUR_MESSAGE) == [False, True]

    later = agent.ask("Thank you.", [{"text": "You are welcome."}], *agent.resume)
    assert told(later, RIGHT_ROW) == [True]


def test_a_faulty_file_gets_feedback_after_the_edit_and_holds_the_stop(agent):
    init(agent)
    script = [agent.writes("storage.md", WRONG_TOTAL), {"text": "Done."}]
    turn = agent.ask(PROMPT, [*script, agent.replaces("storage.md", WRONG_ROW, RIGHT_ROW), {"text": "Mended."}])
    assert told(turn, OUR_MESSAGE) == [False, True, True, True]
    assert (agent.project / "storage.md").read_text(encoding="utf-8") == RIGHT_TOTAL


def test_a_required_protocol_is_taught_at_the_start_and_asked_for_after_an_edit(agent):
    init(agent, "--protocol", "sequential-thinking")
    script = [agent.writes("store.py", "SIZE = 1\n"), {"text": "Done."}, {"text": SKIPPED}, {"text": GOOD}]
    turn = agent.ask(PROMPT, script)
    assert len(turn.requests) == len(script)
    taught = agent.shell("thoughtlint", "prompt", "sequential-thinking").stdout.strip().splitlines()
    assert [line for line in taught if not told(turn, json.dumps(line, ensure_ascii=False)[1:-1])[0]] == []


@pytest.mark.parametrize("kind", [Codex, Gemini, ClaudeCode])
def test_the_sessions_that_an_agent_left_are_found(kind, tmp_path):
    agent = in_repository(kind, tmp_path)
    turn = agent.ask(PROMPT, [{"text": WRONG_TOTAL} | agent.writes("store.py", "SIZE = 1\n"), {"text": GOOD}])
    assert findings(agent, "--sessions") == [OUR_MESSAGE]

    report = agent.shell("thoughtlint", "report", "--sessions", "--format", "json")
    assert report.returncode == 0, report.stderr
    assert agent.model in report.stdout
    assert "swordfish" not in report.stdout

    if kind is not Gemini:
        (agent.home / "printed.jsonl").write_text(turn.out, encoding="utf-8")
        assert findings(agent, agent.home / "printed.jsonl") == [OUR_MESSAGE]


def test_a_teammate_without_thoughtlint_is_not_held(agent):
    init(agent)
    agent.path.remove(sysconfig.get_path("scripts"))
    turn = agent.ask(PROMPT, [agent.writes("storage.md", WRONG_TOTAL), {"text": WRONG_TOTAL}])
    assert len(turn.requests) == 2
    assert told(turn, "not found") == [False, False]


def test_codex_is_checked_when_started_in_a_subfolder(tmp_path):
    agent = in_repository(Codex, tmp_path)
    init(agent)
    (agent.project / "docs").mkdir()
    script = [agent.writes("storage.md", WRONG_TOTAL), agent.replaces("storage.md", WRONG_ROW, RIGHT_ROW)]
    turn = agent.ask(PROMPT, [*script, {"text": "It is in storage.md."}], folder="docs")
    assert told(turn, OUR_MESSAGE) == [False, True, True]


def test_copilot_also_runs_claude_code_s_hooks_and_is_told_each_thing_once(tmp_path):
    agent = in_repository(Copilot, tmp_path)
    init(agent, "--agent", "claude-code")
    script = [agent.writes("storage.md", WRONG_TOTAL), agent.replaces("storage.md", WRONG_ROW, RIGHT_ROW)]
    turn = agent.ask(PROMPT, [*script, {"text": WRONG_TOTAL}, {"text": RIGHT_TOTAL}])
    assert [json.dumps(request).count(OUR_MESSAGE) for request in turn.requests] == [0, 1, 1, 2]


def test_a_subagent_of_claude_code_is_held_for_the_file_that_it_wrote(tmp_path):
    agent = in_repository(ClaudeCode, tmp_path)
    init(agent)
    task = {"description": "Compare", "prompt": PROMPT, "subagent_type": "general-purpose", "run_in_background": False}
    faulty = [agent.writes("storage.md", WRONG_TOTAL), {"text": "Written."}]
    mended = [agent.replaces("storage.md", WRONG_ROW, RIGHT_ROW), {"text": "Mended."}]
    turn = agent.ask(PROMPT, [{"call": "Agent", "input": task}, *faulty, *mended, {"text": "Done."}])
    assert told(turn, OUR_MESSAGE) == [False, False, True, True, True, False]


def test_the_released_recipe_works_in_claude_code(tmp_path):
    agent = in_repository(ClaudeCode, tmp_path)
    recipe = (ROOT / "tests" / "stored" / "recipe.md").read_text(encoding="utf-8")
    for language, name in (("toml", "thoughtlint.toml"), ("json", ".claude/settings.json")):
        write({agent.project / name: recipe.split(f"```{language}\n")[1].split("```")[0]})
    script = [agent.writes("reasoning/task.md", UNFINISHED), {"text": "Done."}]
    turn = agent.ask(PROMPT, [*script, agent.writes("reasoning/task.md", GOOD), {"text": "Done now."}])
    assert told(turn, "run-unfinished") == [False, False, True, True]
