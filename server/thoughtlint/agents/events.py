"""What an agent tells a hook on standard input, in one shape for all of them."""

import json
import os
from typing import Any

from thoughtlint.agents.dialects import Dialect, Moment
from thoughtlint.agents.session import seconds_of
from thoughtlint.agents.session_calls import edited_by
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import did_you_mean, excerpt, listed

_EXPECTED = "`thoughtlint hook` reads an agent's hook event; to check files, use `thoughtlint check`."
# Copilot's own events have no name.
_IMPLIED_BY = {
    "tool_input": Moment.EDIT,
    "toolName": Moment.EDIT,
    "stop_hook_active": Moment.STOP,
    "stopReason": Moment.STOP,
    "source": Moment.START,
    "initialPrompt": Moment.START,
}
_PLAN_TOOLS = ("ExitPlanMode", "exit_plan_mode")


class EventError(Exception):
    pass


class Event(NamedTuple):
    name: str
    moment: Moment
    session: str
    cwd: str
    workspaces: list[str]
    edited: list[str]  # As the tool was given them.
    text: str  # The plan, or the agent's last words.
    is_whole_turn: bool  # The text joins all that the turn said, even an answer that was sent back.
    plan_path: str
    was_sent_back: bool | None  # The agent is at work only because a hook held it. None where it does not say.
    follow_ups: int | None  # How many holds Cursor has counted.
    transcript_path: str
    subagent: str
    subagent_transcript_path: str | None  # None where it is no subagent that stops.
    is_pause: bool  # The agent is waiting for a background task, or for its plan to be approved.
    is_cut_short: bool  # By the user, or by an error.
    time: float | None


def parse_event(data: bytes) -> dict[str, Any]:
    try:
        raw = json.loads(data)
    except (ValueError, RecursionError) as error:
        problem = f"This is not JSON ({getattr(error, 'msg', 'it cannot be read')})" if data.strip() else "It is empty"
        raise EventError(f"standard input:{getattr(error, 'lineno', 1)}: {problem}. {_EXPECTED}") from None
    if not isinstance(raw, dict):
        raise EventError(f"standard input:1: This is no JSON object. {_EXPECTED}")
    return raw


def read_event(raw: dict[str, Any], data: bytes, dialect: Dialect) -> Event:
    fields = _Fields(raw, data)
    name = _name(fields, dialect)
    moment = dialect.events[name]
    tool, given = fields.text("tool_name", "toolName"), _tool_input(fields)
    text, plan_path = fields.text("last_assistant_message", "prompt_response", "text"), ""
    if moment is Moment.PLAN:
        text, plan_path = _plan(_Fields(given, data)) if tool in _PLAN_TOOLS and isinstance(given, dict) else ("", "")
    # An event that does not tell a subagent from its parent has one transcript for both.
    own = "agent_transcript_path" if "agent_transcript_path" in raw or "agent_id" in raw else "transcript_path"
    is_subagent = name.lower() == "subagentstop"
    return Event(
        name,
        moment,
        session=fields.text("conversation_id", "session_id", "sessionId"),
        cwd=fields.text("cwd"),
        workspaces=[root for root in fields.get("workspace_roots", list) or () if isinstance(root, str)],
        edited=edited_by(tool, given) if moment is Moment.EDIT else [],
        text=text,
        is_whole_turn="prompt_response" in raw,
        plan_path=plan_path,
        was_sent_back=fields.get("stop_hook_active", bool),
        follow_ups=fields.get("loop_count", int),
        transcript_path=os.path.expanduser(fields.text("transcript_path", "transcriptPath").replace("\0", "")),
        subagent=fields.text("agent_id", own) or name if is_subagent else "",
        subagent_transcript_path=os.path.expanduser(fields.text(own).replace("\0", "")) if is_subagent else None,
        is_pause=_is_waiting(raw) or raw.get("permission_mode") == "plan",
        is_cut_short=fields.text("status") not in ("", "completed"),
        time=_time(raw.get("timestamp")),
    )


def _time(stamp: object) -> float | None:
    return stamp / 1000 if isinstance(stamp, int) and abs(stamp) < 1e15 else seconds_of(stamp)


class _Fields(NamedTuple):
    raw: dict[str, Any]
    data: bytes

    def get(self, key: str, kind: type) -> Any:
        value = self.raw.get(key)
        if value is not None and not isinstance(value, kind):
            kinds = {str: "text", dict: "an object", list: "a list", bool: "true or false", int: "a whole number"}
            raise self.error(key, f'"{key}" must be {kinds[kind]}.')
        return value

    def text(self, *keys: str) -> str:
        """Under the first of these that has any."""
        return next(filter(None, (self.get(key, str) for key in keys)), "")

    def error(self, key: str, message: str) -> EventError:
        line = self.data.count(b"\n", 0, max(self.data.find(f'"{key}"'.encode()), 0)) + 1
        return EventError(f"standard input:{line}: {message}")


def _is_waiting(raw: dict[str, Any]) -> bool:
    """A subagent that stops is itself among the tasks."""
    tasks, own = raw.get("background_tasks") or [], raw.get("agent_id")
    if own and isinstance(tasks, list):
        return any(not isinstance(task, dict) or task.get("id") != own for task in tasks)
    return bool(tasks)


def _name(fields: _Fields, dialect: Dialect) -> str:
    if not (name := fields.text("hook_event_name")):
        implied = next((moment for key, moment in _IMPLIED_BY.items() if key in fields.raw), None)
        name = next((name for name, moment in dialect.events.items() if moment is implied), "")
    if not name:
        raise EventError(f'standard input:1: The event has no "hook_event_name". {_EXPECTED}')
    if name not in dialect.events:
        served = list(dialect.events)
        hint = did_you_mean(name, served) or f" For --agent {dialect.name}, register it for {listed(served)}."
        raise fields.error("hook_event_name", f'This hook does not serve "{excerpt(name)}".{hint}')
    return name


def _tool_input(fields: _Fields) -> object:
    """An object, or text that holds one or is a patch."""
    given = fields.raw.get("toolArgs", fields.raw.get("tool_input"))
    if isinstance(given, str) and (given.lstrip().startswith(("{", "***")) or "toolArgs" in fields.raw):
        return given
    given = given if isinstance(given, dict) else fields.get("tool_input", dict) or {}
    _Fields(given, fields.data).get("file_path", str)
    return given


def _plan(given: _Fields) -> tuple[str, str]:
    """Its text, or else its file."""
    if name := given.text("plan_filename"):
        return "", os.path.join(os.environ.get("GEMINI_PLANS_DIR", ""), name)
    return given.text("plan"), given.text("planFilePath", "plan_path")
