"""What Claude Code tells a hook on standard input."""

import json
from typing import Any, NamedTuple

from thoughtlint.text.words import did_you_mean, excerpt

AFTER_TOOL = "PostToolUse"
EVENTS = (AFTER_TOOL, "Stop", "SubagentStop")
_EXPECTED = "`thoughtlint hook` reads a Claude Code hook event; to check files, use `thoughtlint check`."


class EventError(Exception):
    pass


class Event(NamedTuple):
    name: str
    cwd: str
    file_path: str  # Nothing, where the tool wrote no file.
    stop_hook_active: bool  # The agent is at work only because a Stop hook sent it back.
    transcript_path: str
    subagent_transcript_path: str | None  # None where it is no subagent that stops.
    is_pause: bool  # The agent is waiting for a background task, or for its plan to be approved.


def read_event(data: bytes) -> Event:
    try:
        raw = json.loads(data)
    except (ValueError, RecursionError) as error:
        problem = f"This is not JSON ({getattr(error, 'msg', 'it cannot be read')})" if data.strip() else "It is empty"
        raise EventError(f"standard input:{getattr(error, 'lineno', 1)}: {problem}. {_EXPECTED}") from None
    if not isinstance(raw, dict):
        raise EventError(f"standard input:1: This is no JSON object. {_EXPECTED}")
    fields = _Fields(data)
    implied = AFTER_TOOL if "tool_input" in raw else "Stop" if "stop_hook_active" in raw else ""
    name = fields.get(raw, "hook_event_name", implied)
    if not name:
        raise EventError(f'standard input:1: The event has no "hook_event_name". {_EXPECTED}')
    if name not in EVENTS:
        hint = did_you_mean(name, EVENTS) or " Register it for PostToolUse and Stop."
        raise fields.error("hook_event_name", f'This hook does not serve "{excerpt(name)}".{hint}')
    # An event that does not tell a subagent from its parent has one transcript for both.
    own = "agent_transcript_path" if "agent_transcript_path" in raw or "agent_id" in raw else "transcript_path"
    return Event(
        name,
        cwd=fields.get(raw, "cwd", ""),
        file_path=fields.get(fields.get(raw, "tool_input", {}), "file_path", ""),
        stop_hook_active=fields.get(raw, "stop_hook_active", False),
        transcript_path=fields.get(raw, "transcript_path", ""),
        subagent_transcript_path=fields.get(raw, own, "") if name == "SubagentStop" else None,
        is_pause=bool(raw.get("background_tasks")) or raw.get("permission_mode") == "plan",
    )


class _Fields(NamedTuple):
    data: bytes

    def get(self, holder: dict[str, Any], key: str, default: Any) -> Any:
        """The value must be of the default's type."""
        value = holder.get(key)
        if value is not None and not isinstance(value, type(default)):
            kinds = {str: "text", dict: "an object", bool: "true or false"}
            raise self.error(key, f'"{key}" must be {kinds[type(default)]}.')
        return default if value is None else value

    def error(self, key: str, message: str) -> EventError:
        line = self.data.count(b"\n", 0, max(self.data.find(f'"{key}"'.encode()), 0)) + 1
        return EventError(f"standard input:{line}: {message}")
