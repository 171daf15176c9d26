"""A message of Anthropic's Messages API."""

from thoughtlint.transcripts.formats.shapes import Object, as_text, objects_in
from thoughtlint.transcripts.model import Record, Step, Turn

_CALLS = ("tool_use", "server_tool_use", "mcp_tool_use")
_UNFINISHED = ("tool_use", "max_tokens", "pause_turn", "refusal", "model_context_window_exceeded")


def holds_result(message: Object) -> bool:
    """Whether a user's message answers a call, and so is no prompt."""
    if isinstance(content := message.get("content"), list):
        for block in content:
            if isinstance(block, dict) and block.get("type") == "tool_result":
                return True
    return False


def add_results(turn: Turn, message: Object) -> None:
    for _, block in objects_in(message.get("content")):
        if block.get("is_error"):
            turn.failed.add(as_text(block.get("tool_use_id")))


def add_reply(turn: Turn, message: Object, record: Record, *path: Step) -> None:
    if isinstance(content := message.get("content"), str):
        turn.say(content, record.at(*path, "content"))
    for index, block in enumerate(content) if isinstance(content, list) else ():
        kind = block.get("type") if isinstance(block, dict) else None
        if kind == "text":
            turn.say(block.get("text"), record.at(*path, "content", index, "text"))
        elif kind in _CALLS:
            place = record.at(*path, "content", index, "input")
            turn.call(block.get("name"), block.get("input"), place, block.get("id"))
    if message.get("stop_reason") in _UNFINISHED:
        turn.is_cut_off = True
