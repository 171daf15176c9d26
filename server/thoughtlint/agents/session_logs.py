"""The logs of Cursor and Copilot. Neither maker documents its own, so only the hook reads them, for the last turn."""

from collections.abc import Iterator
from typing import Any

from thoughtlint.transcripts.model import Record, TranscriptFormat, Turn


def _is_prompt(value: Any) -> bool:
    return isinstance(value, dict) and (value.get("type") == "user.message" or value.get("role") == "user")


def _recognises(value: Any) -> bool:
    match value:
        case {"type": "session.start" | "user.message" | "assistant.message", "data": dict()}:
            return True
        case {"role": "user" | "assistant", "message": {"content": list()}}:
            return True
    return False


def _read(records: Iterator[Record]) -> Iterator[Turn]:
    turn = Turn()
    for record in records:
        match record.value:
            case value if _is_prompt(value):
                yield turn
                turn = Turn(time=time if isinstance(time := value.get("timestamp"), str) else "")
            case {"agentId": str()} | {"data": {"parentToolCallId": str()}}:  # A subagent's.
                continue
            case {"type": "assistant.message", "data": {"content": text}}:
                turn.say(text, record.at("data", "content"))
            case {"type": "tool.execution_start", "data": {"toolName": name, "arguments": given, "toolCallId": id}}:
                turn.call(name, given, record.at("data", "arguments"), id)
            case {"type": "tool.execution_complete", "data": {"success": False, "toolCallId": str(id)}}:
                turn.failed.add(id)
            case {"role": "assistant", "message": {"content": [*blocks]}}:
                _read_blocks(blocks, record, turn)
    yield turn


def _read_blocks(blocks: list[Any], record: Record, turn: Turn) -> None:
    for at, block in enumerate(blocks):
        match block:
            case {"type": "text", "text": text}:
                turn.say(text, record.at("message", "content", at, "text"))
            case {"type": "tool_use", "name": name, "input": given}:
                turn.call(name, given, record.at("message", "content", at, "input"))


EDITOR_LOGS = TranscriptFormat("cursor-or-copilot", _recognises, _read, _is_prompt)
