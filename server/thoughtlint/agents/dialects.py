"""What each agent calls its events, and how it wants to be answered."""

import json
from collections.abc import Mapping
from enum import Enum
from typing import Any

from thoughtlint.text.tuples import NamedTuple

GO_ON, TELL_USER, TELL_AGENT = 0, 1, 2  # Claude Code's exit codes, not those of `check`.


class Moment(Enum):
    START = "start"
    EDIT = "edit"
    PLAN = "plan"
    REPLY = "reply"  # The agent has spoken, and its stop will not repeat the text.
    STOP = "stop"


class Response(NamedTuple):
    code: int = GO_ON
    out: str = ""
    err: str = ""


def _json(answer: Mapping[str, Any]) -> Response:
    return Response(out=json.dumps(answer) + "\n")


class Dialect:
    """Each answer has only keys that its agent knows, since Codex drops one that has any other."""

    name: str
    events: Mapping[str, Moment]
    project_variable = "CLAUDE_PROJECT_DIR"
    own_hooks = ""  # For an agent that runs Claude Code's hooks too: the files that hold its own, as a glob.
    room = 9_900  # For an answer's text, in bytes.
    logs_late = False  # Its stop has no text, and comes before the reply is in its log.

    def inform(self, event: str, text: str) -> Response:
        return _json({"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}})

    def object_to_edit(self, event: str, text: str) -> Response:
        return self.inform(event, text)

    def refuse_plan(self, event: str, text: str) -> Response:
        refusal = {"hookEventName": event, "permissionDecision": "deny", "permissionDecisionReason": text}
        return _json({"hookSpecificOutput": refusal})

    def hold(self, text: str) -> Response:
        return _json({"decision": "block", "reason": text})

    def tell_user(self, text: str) -> Response:
        return _json({"systemMessage": text})


class ClaudeCode(Dialect):
    name = "claude-code"
    events: Mapping[str, Moment] = {
        "SessionStart": Moment.START,
        "PostToolUse": Moment.EDIT,
        "PreToolUse": Moment.PLAN,
        "Stop": Moment.STOP,
        "SubagentStop": Moment.STOP,
    }


class ClaudeCodeByExitCode(ClaudeCode):
    def object_to_edit(self, event: str, text: str) -> Response:
        return self.hold(text)

    def hold(self, text: str) -> Response:
        return Response(TELL_AGENT, err=f"{text}\n")


class Codex(Dialect):
    name = "codex"
    events = ClaudeCode.events
    project_variable = ""


class Gemini(Dialect):
    name = "gemini"
    events: Mapping[str, Moment] = {
        "SessionStart": Moment.START,
        "AfterTool": Moment.EDIT,
        "BeforeTool": Moment.PLAN,
        "AfterAgent": Moment.STOP,
    }
    project_variable = "GEMINI_PROJECT_DIR"

    def refuse_plan(self, event: str, text: str) -> Response:
        return _json({"decision": "deny", "reason": text})


class _Borrower(Dialect):
    """It runs Claude Code's hooks beside its own, and has no key for a message to the user."""

    def tell_user(self, text: str) -> Response:
        return Response(err=f"{text}\n")


class Cursor(_Borrower):
    name = "cursor"
    events: Mapping[str, Moment] = {
        "sessionStart": Moment.START,
        "postToolUse": Moment.EDIT,
        "afterAgentResponse": Moment.REPLY,
        "stop": Moment.STOP,
        "subagentStop": Moment.STOP,
        "preToolUse": Moment.PLAN,
        **ClaudeCode.events,
    }
    project_variable = "CURSOR_PROJECT_DIR"
    own_hooks = ".cursor/hooks.json"

    def inform(self, event: str, text: str) -> Response:
        return _json({"additional_context": text})

    def hold(self, text: str) -> Response:
        return _json({"followup_message": text})


class CursorAsClaudeCode(Cursor):
    def hold(self, text: str) -> Response:
        return Dialect.hold(self, text)


class Copilot(_Borrower):
    name = "copilot"
    events: Mapping[str, Moment] = {
        "sessionStart": Moment.START,
        "postToolUse": Moment.EDIT,
        "agentStop": Moment.STOP,
        **ClaudeCode.events,
    }
    own_hooks = ".github/hooks/*.json"
    logs_late = True

    def inform(self, event: str, text: str) -> Response:
        return _json({"additionalContext": text})


DIALECTS: dict[str, Dialect] = {
    dialect.name: dialect for dialect in (ClaudeCode(), Codex(), Gemini(), Cursor(), Copilot())
}
DEFAULT_AGENT = ClaudeCode.name


def dialect_of(raw: Mapping[str, Any], agent: str, *, exit_zero: bool) -> Dialect:
    """An entry in Claude Code's settings may be run by another agent, which its event gives away."""
    if agent != DEFAULT_AGENT:
        return DIALECTS[agent]
    if "cursor_version" in raw:
        return CursorAsClaudeCode()
    if raw.get("hook_event_name") in ("AfterTool", "BeforeTool", "AfterAgent"):
        return Gemini()
    if "timestamp" in raw:
        return Copilot()
    return ClaudeCode() if exit_zero else ClaudeCodeByExitCode()
