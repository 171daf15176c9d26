"""Each agent's settings, and our entries in them."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from thoughtlint.agents.setup.json_file import read_json, with_member
from thoughtlint.agents.setup.plan import Plan
from thoughtlint.settings.config import ConfigError
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple

_OUR_HOOK = lazy(r"""\bthoughtlint(?:\.exe)?["']?\s+hook\b""")
_LOOK_UP = "command -v thoughtlint"


class Agent(NamedTuple):
    title: str
    settings: str
    signs: tuple[str, ...]  # That a repository is used with it.
    events: Mapping[str, str]  # With their matchers. The first is the start of a session.
    next_step: str
    is_flat: bool = False
    notice_key: str = "systemMessage"
    ending: str = ""


AGENTS = {
    "claude-code": Agent(
        "Claude Code",
        ".claude/settings.json",
        (".claude", "CLAUDE.md"),
        {"SessionStart": "", "PostToolUse": "Write|Edit", "PreToolUse": "ExitPlanMode", "Stop": "", "SubagentStop": ""},
        "start a new session",
    ),
    "codex": Agent(
        "Codex",
        ".codex/hooks.json",
        (".codex", "AGENTS.md"),
        {"SessionStart": "", "PostToolUse": "apply_patch", "Stop": ""},
        "trust the project, and approve each hook under /hooks; until then they are skipped without a word",
    ),
    "gemini": Agent(
        "Gemini CLI",
        ".gemini/settings.json",
        (".gemini", "GEMINI.md"),
        {"SessionStart": "", "AfterTool": "write_file|replace", "BeforeTool": "exit_plan_mode", "AfterAgent": ""},
        "trust the folder, and start a new session",
        ending="; exit 0",  # It takes the shell's 127, for a command that is not found, as a refusal.
    ),
    "cursor": Agent(
        "Cursor",
        ".cursor/hooks.json",
        (".cursor", ".cursorrules"),
        {"sessionStart": "", "postToolUse": "Write|ApplyPatch", "afterAgentResponse": "", "stop": ""},
        "trust the workspace, and start a new chat",
        is_flat=True,
        notice_key="additional_context",
    ),
    "copilot": Agent(
        "Copilot",
        ".github/hooks/thoughtlint.json",
        (".github/copilot-instructions.md", ".github/instructions", ".github/hooks"),
        {"sessionStart": "", "postToolUse": "create|edit|apply_patch", "agentStop": ""},
        "trust the folder, and start a new session",
        is_flat=True,
        notice_key="additionalContext",
    ),
}


def agents_in_use(plan: Plan) -> list[str]:
    return [name for name, agent in AGENTS.items() if any(map(plan.has, agent.signs))]


def our_commands(plan: Plan, name: str) -> list[str]:
    """Those by which this agent runs the hook already."""
    return list(filter(_OUR_HOOK.search, _texts(_settings(plan, AGENTS[name]).get("hooks"))))


def add_hooks(plan: Plan, name: str, flags: str, notice: str) -> None:
    """An event that runs the hook already is left as it is, and the others get the same command."""
    agent = AGENTS[name]
    settings, text = _settings(plan, agent), _text(plan, agent)
    # PowerShell would turn an exit code of 2 into 1.
    command = next(iter(our_commands(plan, name)), f"thoughtlint hook{flags} --exit-zero{agent.ending}")
    if "--agent" not in command:
        command = _OUR_HOOK.sub(rf"\g<0> --agent {name}", command)
    if agent.is_flat and "version" not in settings:
        text = with_member(text, [], 1, "version")
    if "hooks" not in settings:
        text = with_member(text, [], {}, "hooks")
    hooks = settings.get("hooks", {})
    for at, (event, matcher) in enumerate(agent.events.items()):
        if any(map(_OUR_HOOK.search, _texts(hooks.get(event)))):
            continue
        commands = [command]
        if at == 0 and command.startswith("thoughtlint ") and not any(_LOOK_UP in known for known in _texts(hooks)):
            commands.append(_if_missing(json.dumps({agent.notice_key: notice})))
        if event not in hooks:
            text = with_member(text, ["hooks"], [], event)
        for entry in _entries(agent, matcher, commands):
            text = with_member(text, ["hooks", event], entry)
    if text != _text(plan, agent):
        plan.put(agent.settings, text, f"hooks for {agent.title}")
        plan.notes.append(f"In {agent.title}, {agent.next_step}.")
    if settings.get("disableAllHooks"):
        plan.notes.append(f'Remove "disableAllHooks" from {agent.settings}, or no hook runs.')


def _text(plan: Plan, agent: Agent) -> str:
    text = plan.text(agent.settings)
    return text if text.strip() else "{}\n"


def _settings(plan: Plan, agent: Agent) -> dict[str, Any]:
    settings = read_json(_text(plan, agent), agent.settings)
    if not isinstance(settings, dict):
        raise ConfigError(f"{agent.settings}: It must hold one object, in braces.")
    if not isinstance(hooks := settings.get("hooks", {}), dict):
        raise ConfigError(f'{agent.settings}: "hooks" must be an object, in braces.')
    for event in agent.events:
        if not isinstance(hooks.get(event, []), list):
            raise ConfigError(f'{agent.settings}: "{event}" must be a list, in square brackets.')
    return settings


def _texts(value: object) -> Iterator[str]:
    left = [value]
    while left:
        if isinstance(value := left.pop(), str):
            yield value
        elif isinstance(value, list | dict):
            left += reversed(value.values() if isinstance(value, dict) else value)


def _entries(agent: Agent, matcher: str, commands: list[str]) -> list[dict[str, Any]]:
    matching = {"matcher": matcher} if matcher else {}
    hooks = [{"type": "command", "command": command} for command in commands]
    return [matching | hook for hook in hooks] if agent.is_flat else [matching | {"hooks": hooks}]


def _if_missing(answer: str) -> str:
    """sh and Windows PowerShell share no `if`. To PowerShell `<# … #>` is a comment, and sh has left before `#>`."""
    in_sh = f"{_LOOK_UP} >/dev/null || echo '{answer}'; exit 0"
    in_powershell = f"if (!(Get-Command thoughtlint -ErrorAction Ignore)) {{ '{answer}' }}"
    return f"echo `# <#` >/dev/null; {in_sh} #> | Out-Null; {in_powershell}"
