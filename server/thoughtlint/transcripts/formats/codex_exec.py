"""What `codex exec --json` prints. An item is read once it is completed."""

from collections.abc import Iterator
from typing import Any

from thoughtlint.transcripts.formats.codex import AGENT
from thoughtlint.transcripts.formats.shapes import Object, as_object, as_text, decoded
from thoughtlint.transcripts.model import Record, TranscriptFormat, Turn

_TOOLS = ("command_execution", "file_change", "web_search", "collab_tool_call")
_EDGES = ("thread.started", "turn.started", "turn.completed", "turn.failed")


def _recognises(value: Any) -> bool:
    kind = as_object(value).get("type")
    return (kind == "thread.started" and "thread_id" in value) or (kind == "item.completed" and "item" in value)


def _add(turn: Turn, item: Object, record: Record) -> None:
    kind, id = item.get("type") or item.get("item_type"), as_text(item.get("id"))
    if kind in ("agent_message", "assistant_message"):
        turn.say(item.get("text"), record.at("item", "text"))
    elif kind == "mcp_tool_call":
        name = f"mcp__{as_text(item.get('server'))}__{as_text(item.get('tool'))}"
        turn.call(name, decoded(item.get("arguments")), record.at("item", "arguments"), id)
    elif kind in _TOOLS:
        turn.call(kind, {key: item[key] for key in ("command", "changes") if key in item}, record.at("item"), id)
    if item.get("status") == "failed":
        turn.failed.add(id)


def _read(records: Iterator[Record]) -> Iterator[Turn]:
    turn, is_running = Turn(AGENT), False
    for record in records:
        value = as_object(record.value)
        if (kind := value.get("type")) == "item.completed":
            _add(turn, as_object(value.get("item")), record)
        elif kind in _EDGES:
            turn.is_interrupted = kind == "turn.failed" or (is_running and kind != "turn.completed")
            yield turn
            turn, is_running = Turn(AGENT, as_text(value.get("thread_id")) or turn.session), kind == "turn.started"
    turn.is_cut_off |= is_running
    yield turn


FORMAT = TranscriptFormat("codex exec", _recognises, _read)
