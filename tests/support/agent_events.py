"""Each agent's events, and its answers as it would take them."""

import json
import os
from typing import NamedTuple

from command_line import cli, write

AGENTS = ["claude-code", "codex", "gemini", "cursor", "copilot"]
_NAMES = {
    "claude-code": ("SessionStart", "PostToolUse", "Stop"),
    "codex": ("SessionStart", "PostToolUse", "Stop"),
    "gemini": ("SessionStart", "AfterTool", "AfterAgent"),
    "cursor": ("sessionStart", "postToolUse", "stop"),
}


class Answer(NamedTuple):
    held: str = ""
    context: str = ""
    user: str = ""


def answer_of(agent, result):
    """It fails on a key that the agent does not know."""
    assert result.code == 0, result
    said = json.loads(result.out or "{}")
    match agent, said:
        case _, {} if not said:
            return Answer(user=result.err)
        case "cursor", {"followup_message": text, **rest} if not rest:
            return Answer(held=text)
        case "cursor", {"additional_context": text, **rest} if not rest:
            return Answer(context=text)
        case "copilot", {"additionalContext": text, **rest} if not rest:
            return Answer(context=text)
        case _, {"decision": "block", "reason": text, **rest} if not rest:
            return Answer(held=text)
        case "claude-code" | "codex" | "gemini", {"hookSpecificOutput": {"additionalContext": text}, **rest} if (
            not rest
        ):
            return Answer(context=text)
        case "claude-code" | "codex" | "gemini", {"systemMessage": text, **rest} if not rest:
            return Answer(user=text)
    raise AssertionError(said)


class Agent:
    """One session. It keeps a transcript only where its events carry no text."""

    def __init__(self, name, *flags):
        self.name, self.flags = name, flags
        self.holds = 0
        self.said = []
        self.log = os.path.abspath("../events.jsonl")
        self.records = []

    def send(self, at, **fields):
        if self.name == "copilot":
            event = {"sessionId": "1", "timestamp": 1, "cwd": os.getcwd()}
        elif self.name == "cursor":
            event = {"conversation_id": "1", "cursor_version": "3", "workspace_roots": [os.getcwd()]}
        else:
            event = {"session_id": "1", "cwd": os.getcwd()}
        if self.name in _NAMES:
            event["hook_event_name"] = _NAMES[self.name][at]
        result = cli("hook", "--agent", self.name, "--exit-zero", *self.flags, stdin=json.dumps(event | fields))
        return answer_of(self.name, result)

    def start(self):
        return self.send(0, source="startup")

    def edit(self, path, text):
        write({path: text})
        if self.name == "copilot":
            return self.send(1, toolName="create", toolArgs=json.dumps({"path": path}))
        if self.name == "codex":
            patch = f"*** Begin Patch\n*** Add File: {path}\n+text\n*** End Patch\n"
            return self.send(1, tool_name="apply_patch", tool_input={"command": patch})
        return self.send(
            1, tool_name="write_file" if self.name == "gemini" else "Write", tool_input={"file_path": path}
        )

    def stop(self, reply="Done.", **fields):
        self.said = [*self.said, reply] if self.holds else [reply]
        own = {"stop_hook_active": bool(self.holds)}
        if self.name == "cursor":
            assert self.send(2, hook_event_name="afterAgentResponse", text=reply) == Answer()
            own = {"status": "completed", "loop_count": self.holds}
        elif self.name == "copilot":
            self.records += [("user.message", "Go on."), ("assistant.message", reply)]
            lines = (json.dumps({"type": kind, "data": {"content": text}}) for kind, text in self.records)
            write({self.log: "\n".join(lines)})
            own |= {"stopReason": "end_turn", "transcriptPath": self.log}
        elif self.name == "gemini":
            own["prompt_response"] = "\n".join(self.said)
        else:
            own["last_assistant_message"] = reply
        answer = self.send(2, **own | fields)
        self.holds = self.holds + 1 if answer.held else 0
        return answer
