"""`thoughtlint init`"""

import json
import os
import subprocess
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from command_line import SKIPPED, WRONG_TOTAL, cli, commit_all, found, git, posix_only, process, read, write
from helpers import ROOT
from thoughtlint.agents.setup import origin
from thoughtlint.agents.setup.hooks import AGENTS
from thoughtlint.agents.setup.json_file import read_json

CLAUDE, PRE_COMMIT = ".claude/settings.json", ".pre-commit-config.yaml"
WORKFLOW = ".github/workflows/thoughtlint.yml"
EVERYTHING = [*(f"--agent={name}" for name in AGENTS), "--protocol=madr", "--ci=github", "--pre-commit"]


@pytest.fixture(autouse=True)
def repository():
    git("init")


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and ".git" not in path.parts}


def init(*arguments):
    """Twice, since the second run must change nothing."""
    code, out, err = cli("init", *arguments)
    assert (code, err) == (0, "")
    written = files()
    assert "Nothing was changed" in cli("init", *arguments).out
    assert files() == written
    return out


def refusal(*arguments):
    before = files()
    code, _, err = cli("init", *arguments)
    assert (code, files()) == (2, before)
    return err


def commands(name, event):
    entries = read_json(read(AGENTS[name].settings).lstrip("\ufeff"), name)["hooks"][event]
    return [hook["command"] for entry in entries for hook in entry.get("hooks", [entry])]


def only_gained(before, after):
    characters = iter(after)
    return all(character in characters for character in before)


def test_it_names_each_file_that_it_wrote_and_what_is_left_to_do():
    out = init(*EVERYTHING)
    assert len(files()) == 8
    for path, data in files().items():
        assert f"Wrote {path.as_posix()}" in out
        assert os.getcwd() not in data.decode()
        assert str(ROOT) not in data.decode()
    assert "/hooks" in out.partition("Still to do")[2]


def test_diff_shows_the_changes_and_writes_nothing():
    write({"old.md": SKIPPED})
    code, out, _ = cli("init", "--diff", *EVERYTHING)
    assert (code, list(files()), out.count("\n+++ ")) == (0, [Path("old.md")], 9)


@pytest.mark.parametrize(("name", "sign"), [(name, sign) for name, agent in AGENTS.items() for sign in agent.signs])
def test_by_default_it_serves_the_agents_in_use(name, sign):
    write({sign if sign.endswith((".md", "rules")) else f"{sign}/kept": ""})
    init()
    assert [other for other, agent in AGENTS.items() if Path(agent.settings).exists()] == [name]


def test_it_asks_rather_than_guess():
    assert "--agent" in refusal()
    assert 'Did you mean "madr"?' in refusal("--agent=codex", "--protocol=mard")


def test_it_sets_up_the_top_of_the_repository_but_never_a_home_folder(monkeypatch):
    write({"sub/kept": ""})
    with monkeypatch.context() as patched:
        for variable in ("HOME", "USERPROFILE"):
            patched.setenv(variable, os.getcwd())
        assert "home folder" in refusal("--agent=codex")
    monkeypatch.chdir("sub")
    init("--agent=codex")
    assert Path("../.codex/hooks.json").exists()


THEIRS = {"hooks": [{"type": "command", "command": "echo 'a // b' /* c */,]"}]}
SETTINGS = {"model": "é", "hooks": {"Stop": [THEIRS], "Other": []}, "n": 1.5}
JSON_FILES = {
    "four spaces": json.dumps(SETTINGS, indent=4, ensure_ascii=False) + "\n",
    "tabs, CRLF and a mark": "\ufeff" + json.dumps(SETTINGS, indent="\t").replace("\n", "\r\n"),
    "one line": json.dumps(SETTINGS),
    "comments": '// top {\n{\n  "model": "é", /* a */ "n": 1.50,\n  "hooks": { // b\n    "Other": [/* c */],\n'
    f'    "Stop": [\n      {json.dumps(THEIRS)} // d, ]\n    ] // e\n  }}\n}} // f',
    "trailing commas": f'{{\n  "hooks": {{\n    "Stop": [{json.dumps(THEIRS)},],\n    "Other": [],\n  }},\n'
    '  "n": 1.5,\n  "model": "é",\n}\n',
}


@pytest.mark.parametrize("text", JSON_FILES.values(), ids=JSON_FILES)
def test_settings_lose_nothing(text):
    write({CLAUDE: text})
    init()
    after = read(CLAUDE)
    assert only_gained(text, after)
    settings = read_json(after.lstrip("\ufeff"), CLAUDE)
    assert (settings["model"], settings["n"], settings["hooks"]["Stop"][0]) == ("é", 1.5, THEIRS)
    assert all("thoughtlint hook" in "".join(commands("claude-code", event)) for event in AGENTS["claude-code"].events)


@pytest.mark.parametrize(("indent", "end"), [(2, "\n"), (4, "\n"), ("\t", "\r\n"), (None, "\n")])
def test_what_is_added_is_laid_out_as_the_rest(indent, end):
    write({CLAUDE: json.dumps(SETTINGS, indent=indent).replace("\n", end)})
    init()
    assert read(CLAUDE) == json.dumps(json.loads(read(CLAUDE)), indent=indent).replace("\n", end)


BROKEN = [
    *((CLAUDE, text) for text in ('{"a": }', "[]", "[,]", '{"hooks": []}', '{"hooks": {"Stop": {}}}', "{} /* open")),
    (CLAUDE, "[" * 100_000),
    (CLAUDE, "{}".encode("utf-16")),
    ("thoughtlint.toml", "["),
    *((PRE_COMMIT, text) for text in ("repos: [", "- a", "repos: 3", "repos: []\n---\na: 1")),
    (WORKFLOW, "name: theirs\n"),
]


@pytest.mark.parametrize(("name", "text"), BROKEN, ids=range(len(BROKEN)))
def test_a_file_that_cannot_be_merged_stops_it_before_anything_is_written(name, text):
    write({name: text})
    assert name in refusal(*EVERYTHING).replace(os.sep, "/")


@posix_only
def test_it_does_not_write_through_a_link_that_leaves_the_repository(tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    Path(".claude").symlink_to(elsewhere)
    assert "link" in refusal()
    assert not list(elsewhere.iterdir())


def test_the_released_recipe_is_not_doubled():
    recipe = (ROOT / "tests" / "stored" / "recipe.md").read_text("utf-8").split("```json\n")[1].split("```")[0]
    write({CLAUDE: recipe.replace('"}]', ' --baseline \\"$CLAUDE_PROJECT_DIR/known.json\\""}]'), "old.md": SKIPPED})
    cli("check", "--write-baseline", "known.json")
    before = read(CLAUDE)
    init()
    assert only_gained(before, read(CLAUDE))
    for event in AGENTS["claude-code"].events:
        (ours,) = (command for command in commands("claude-code", event) if "thoughtlint hook" in command)
        assert "known.json" in ours
    assert tomllib.loads(read("thoughtlint.toml")) == {"baseline": "known.json"}


CONFIGS = [
    ("thoughtlint.toml", ""),
    ("thoughtlint.toml", '# Ours.\r\n[rules] # why\r\nscore-total = "error"'),
    ("thoughtlint.toml", '[agent]\nrequire = "madr" # why\n[rules]\n'),
    ("thoughtlint.toml", "agent = {}\n"),
    ("thoughtlint.toml", 'exclude = ["""\n[agent]\n"""]\n[agent]\n'),
    ("pyproject.toml", '[project]\nname = "a"\n\n[tool.thoughtlint] # ours\nexclude = []\n\n[tool.b]\nc = nan\n'),
    ("pyproject.toml", '[tool.thoughtlint.rules]\nscore-total = "error"\n'),
    ("pyproject.toml", "[tool]\nthoughtlint = { exclude = [] }\n"),
    ("pyproject.toml", "[tool]\nthoughtlint.exclude = []\n"),
]


@pytest.mark.parametrize(("name", "text"), CONFIGS)
def test_a_config_loses_nothing(name, text):
    write({name: text, "old.md": SKIPPED})
    init("--agent=codex", "--protocol=madr")
    config = tomllib.loads(read(name))
    assert config.get("tool", {}).get("thoughtlint", config)["agent"] == {"require": "madr"}
    assert only_gained(text, read(name))
    assert read(name).count("\r") == (read(name).count("\n") if "\r" in text else 0)
    assert f"--config {name}" in commands("codex", "Stop")[0]
    assert found() == []


def test_another_protocol_replaces_the_required_one_unless_its_depth_forbids():
    write({"thoughtlint.toml": '[agent]\nrequire = "sequential-thinking" # why\ndepth = 2\n'})
    assert "depth" in refusal("--agent=codex", "--protocol=madr")
    init("--agent=codex", "--protocol=deep-reasoning")
    assert read("thoughtlint.toml") == '[agent]\nrequire = "deep-reasoning" # why\ndepth = 2\n'


def test_the_findings_of_today_are_accepted_and_no_later_ones():
    write({"old.md": SKIPPED, "silenced.md": f"<!-- thoughtlint-disable-file phase-skipped -->\n{SKIPPED}"})
    assert "baseline of today's 2 findings" in init("--agent=codex")
    write({"new.md": WRONG_TOTAL})
    init("--agent=gemini")
    assert found() == found("--no-suppressions") == ["new.md score-total"]


def test_a_clean_repository_gets_no_baseline_even_later():
    init("--agent=codex")
    write({"new.md": SKIPPED})
    init()
    assert found() == ["new.md phase-skipped"]


def test_nearer_configs_of_the_team_keep_their_say():
    write({"part/thoughtlint.toml": "", "part/old.md": SKIPPED, "old.md": SKIPPED})
    init("--agent=codex")
    assert "--config" not in commands("codex", "Stop")[0]
    assert found() == []


@posix_only
@pytest.mark.parametrize("name", AGENTS)
def test_the_commands_instruct_the_agent_and_hold_it_for_new_findings_only(name, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    write({"old.md": SKIPPED})
    init(f"--agent={name}", "--protocol=madr")
    start, *others = AGENTS[name].events
    stop = next(event for event in others if event in ("Stop", "AfterAgent", "stop", "agentStop"))

    def answer(event, **fields):
        sent = {"session_id": "1", "cwd": os.getcwd(), "hook_event_name": event, **fields}
        code, out, err = process(commands(name, event)[0], json.dumps(sent))
        assert (code, err) == (0, "")
        return out

    assert "madr" in answer(start)
    write({"old.md": f"Moved down.\n\n{SKIPPED}", "new.md": WRONG_TOTAL})
    held = answer(stop, status="completed", loop_count=0, stop_hook_active=False)
    assert "score-total" in held
    assert "phase-skipped" not in held
    assert json.loads(held).keys() & {"decision", "followup_message"}


def without_thoughtlint(*command):
    return subprocess.run(command, input="{}", capture_output=True, text=True, env={"PATH": "/usr/bin:/bin"})


@posix_only
@pytest.mark.parametrize("name", AGENTS)
def test_a_teammate_without_thoughtlint_is_told_and_not_blocked(name):
    init(f"--agent={name}")
    start, *others = AGENTS[name].events
    notice = commands(name, start)[1]
    assert "uv tool install" in json.loads(without_thoughtlint("sh", "-c", notice).stdout)[AGENTS[name].notice_key]
    assert process(notice) == (0, "", "")
    for event in others:
        (command,) = commands(name, event)
        assert without_thoughtlint("sh", "-c", command).returncode == (0 if name == "gemini" else 127)


BLACK = "- repo: theirs\n  rev: v1 # pinned\n  hooks: [{id: a}]\n"
PRE_COMMIT_FILES = [
    "",
    "# Only a comment.",
    "repos: [] # none\nfail_fast: true\n",
    "repos:\nfail_fast: true\n",
    f"repos:\n{BLACK}\n# Why.\nfail_fast: true\n",
    f"repos:\n{BLACK}".replace("\n", "\r\n").rstrip(),
    "repos:\n    -   repo: é🙂\n        hooks:\n            - id: a\n              entry: |\n                # b\n",
    "repos: [{repo: theirs}]\n",
]


@pytest.mark.parametrize("text", PRE_COMMIT_FILES)
def test_the_pre_commit_config_loses_nothing(text):
    write({PRE_COMMIT: text})
    init("--pre-commit")
    before, after = yaml.safe_load(text) or {}, yaml.safe_load(read(PRE_COMMIT))
    assert after["repos"].pop()["hooks"][0]["id"] == "thoughtlint"
    assert after == before | {"repos": before.get("repos") or []}
    assert only_gained(text.replace(" []", ""), read(PRE_COMMIT))


@posix_only
def test_pre_commit_runs_the_hook_and_lets_a_teammate_without_it_commit(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("pre-commit")))
    init("--pre-commit")
    write({"new one.md": SKIPPED})
    commit_all()
    code, out, _ = process("pre-commit run --all-files")
    assert (code, "phase-skipped" in out) == (1, True)
    entry = yaml.safe_load(read(PRE_COMMIT))["repos"][0]["hooks"][0]["entry"]
    done = without_thoughtlint("sh", "-c", f"{entry} 'new one.md'")
    assert (done.returncode, "uv tool install" in done.stdout) == (0, True)


GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123"}}


@pytest.mark.parametrize(
    ("record", "source"),
    [
        ({"url": "https://me:secret@example.com/a.git", **GIT}, "git+https://example.com/a.git@abc123"),
        ({"url": "ssh://git@example.com/a.git", **GIT}, "git+ssh://git@example.com/a.git@abc123"),
        ({"url": "https://example.com/a.whl"}, "https://example.com/a.whl"),
        ({"url": "https://example.com/a.whl?token=secret"}, None),
        ({"url": "https://example.com/a'b.whl"}, None),
        ({"url": "file:///home/me/a", **GIT}, None),
        ({}, None),
    ],
)
def test_ci_installs_from_where_this_copy_came_or_from_a_variable(record, source, monkeypatch):
    monkeypatch.setattr(origin, "distribution", lambda _: SimpleNamespace(read_text=lambda _: json.dumps(record)))
    out = init("--ci=github")
    install = yaml.safe_load(read(WORKFLOW))["jobs"]["reasoning"]["steps"][1]
    assert install["env"] == {"THOUGHTLINT_SOURCE": source or "${{ vars.THOUGHTLINT_SOURCE }}"}
    assert ("THOUGHTLINT_SOURCE" in out) == (source is None)


@pytest.mark.parametrize("step", ["run: thoughtlint check", "uses: team/thoughtlint@v1"])
def test_a_workflow_that_checks_already_is_not_doubled(step):
    write({".github/workflows/ci.yaml": f"jobs:\n  a:\n    steps:\n      - {step}\n"})
    init("--ci=github")
    assert not Path(WORKFLOW).exists()
