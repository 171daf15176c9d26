"""Claude Code's session files."""

from collections.abc import Iterator
from typing import Any

from thoughtlint.transcripts.model import Record, TranscriptFormat, Turn

_AGENT = "claude-code"
_INTERRUPTED, _SENT_BACK = "[Request interrupted", "Stop hook"
_NO_PROMPT = (_INTERRUPTED, _SENT_BACK, "<local-command-", "<bash-", "<task-notification")


def _is_message(value: Any) -> bool:
    return isinstance(value, dict) and value.get("type") in ("user", "assistant") and type(value.get("message")) is dict


def _recognises(value: Any) -> bool:
    return _is_message(value) and "sessionId" in value and "uuid" in value


def _blocks(value: Any) -> list[Any]:
    content = value["message"].get("content")
    return content if isinstance(content, list) else []


def _words(value: Any) -> str | None:
    """How a user's record opens. None where it is a tool's result."""
    if isinstance(content := value["message"].get("content"), str):
        return content
    blocks = [block for block in _blocks(value) if isinstance(block, dict)]
    if any(block.get("type") == "tool_result" for block in blocks):
        return None
    return next((block["text"] for block in blocks if isinstance(block.get("text"), str)), "")


def _opens_turn(value: Any) -> bool:
    if not _is_message(value) or value["type"] != "user" or value.get("isMeta") or value.get("isCompactSummary"):
        return False
    return (words := _words(value)) is not None and not words.startswith(_NO_PROMPT)


def _add_reply(turn: Turn, record: Record) -> None:
    value, message = record.value, record.value["message"]
    if message.get("model") == "<synthetic>":
        return
    if turn.is_empty:
        turn.session, turn.time = str(value.get("sessionId") or ""), str(value.get("timestamp") or "")
        turn.model, turn.is_subagent = str(message.get("model") or ""), bool(value.get("isSidechain"))
    if isinstance(content := message.get("content"), str):
        turn.say(content, record.at("message", "content"))
    for index, block in enumerate(_blocks(value)):
        kind = block.get("type") if isinstance(block, dict) else None
        if kind == "text":
            turn.say(block.get("text"), record.at("message", "content", index, "text"))
        elif kind == "tool_use":
            place = record.at("message", "content", index, "input")
            turn.call(block.get("name"), block.get("input"), place, block.get("id"))


def _add_feedback(turn: Turn, value: Any) -> None:
    words = _words(value)
    if words is None:
        failures = (block for block in _blocks(value) if isinstance(block, dict) and block.get("is_error"))
        turn.failed.update(str(block.get("tool_use_id")) for block in failures)
    elif words.startswith(_INTERRUPTED):
        turn.is_interrupted = True
    elif words.startswith(_SENT_BACK):
        turn.send_back()


def _read(records: Iterator[Record]) -> Iterator[Turn]:
    turn = Turn(_AGENT)
    seen: set[int] = set()  # A resumed session repeats its records.
    for record in records:
        if not _is_message(value := record.value):
            continue
        if isinstance(uuid := value.get("uuid"), str):
            if hash(uuid) in seen:
                continue
            seen.add(hash(uuid))
        if value["type"] == "assistant":
            _add_reply(turn, record)
        elif _opens_turn(value):
            yield turn
            turn = Turn(_AGENT)
        else:
            _add_feedback(turn, value)
    yield turn


FORMAT = TranscriptFormat("Claude Code", _recognises, _read, _opens_turn)
