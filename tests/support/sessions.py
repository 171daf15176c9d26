"""Agents' sessions, saved where each agent keeps them under a home of the test's own."""

import json
import re
from pathlib import Path

from command_line import write

SECRET = "hunter2-in-a-prompt-or-a-tool"
TIME = "2026-01-07T10:00:00.000Z"


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def claude_code(*turns, folder="/shop", session="s-1", model="claude-a", times=()):
    """A turn is a reply, or a list of replies and calls. A call is (tool, arguments), or (tool, arguments, failed)."""
    records = [{"type": "file-history-snapshot", "snapshot": {}}]

    def add(role, content, time):
        message = {"role": role, "content": content} | ({"model": model} if role == "assistant" else {})
        common = {"parentUuid": None, "uuid": f"{session}-{len(records)}", "sessionId": session, "cwd": str(folder)}
        records.append(common | {"type": role, "timestamp": time, "message": message})

    for turn, time in zip(turns, times or [TIME] * len(turns), strict=True):
        add("user", SECRET, time)
        for part in [turn] if isinstance(turn, str) else turn:
            if isinstance(part, str):
                add("assistant", [{"type": "text", "text": part}], time)
                continue
            id, (name, arguments, *failed) = f"call-{len(records)}", part
            add("assistant", [{"type": "tool_use", "id": id, "name": name, "input": arguments}], time)
            add("user", [{"type": "tool_result", "tool_use_id": id, "content": SECRET, "is_error": any(failed)}], time)
    return lines(records)


def codex(reply, folder="/shop", session="s-2", calls=()):
    def message(role, kind, text):
        return "response_item", {"type": "message", "role": role, "content": [{"type": kind, "text": text}]}

    rows = [
        ("session_meta", {"id": session, "cwd": str(folder), "cli_version": "0.1"}),
        ("event_msg", {"type": "task_started"}),
        ("turn_context", {"model": "gpt-b"}),
        message("user", "input_text", SECRET),
        *(
            (
                "response_item",
                {"type": "function_call", "call_id": str(at), "name": name, "arguments": json.dumps(given)},
            )
            for at, (name, given) in enumerate(calls)
        ),
        message("assistant", "output_text", reply),
        ("event_msg", {"type": "task_complete"}),
    ]
    return lines({"timestamp": TIME, "type": kind, "payload": payload} for kind, payload in rows)


def gemini(reply, session="s-3"):
    return lines(
        [
            {"sessionId": session, "projectHash": "ab" * 32, "startTime": TIME, "kind": "main"},
            {"id": "1", "timestamp": TIME, "type": "user", "content": [{"text": SECRET}]},
            {"id": "2", "timestamp": TIME, "type": "gemini", "content": reply, "model": "gemini-c"},
        ]
    )


def claude_folder(folder):
    return Path.home() / ".claude" / "projects" / re.sub("[^a-zA-Z0-9]", "-", str(folder))[:200]


def save_sessions(name, folder, reply):
    """One for each agent, with the name in its file's."""
    home = Path.home()
    write(
        {
            claude_folder(folder) / f"claude-{name}.jsonl": claude_code(reply, folder=folder, session=f"a-{name}"),
            home / f".codex/sessions/2026/01/07/codex-{name}.jsonl": codex(reply, folder, f"b-{name}"),
            home / f".gemini/tmp/{name}/.project_root": str(folder),
            home / f".gemini/tmp/{name}/chats/gemini-{name}.jsonl": gemini(reply, f"c-{name}"),
        }
    )
