"""An item of OpenAI's Responses API."""

import re

from thoughtlint.text.patterns import lazy
from thoughtlint.transcripts.formats.shapes import Object, as_text, decoded, first_words, objects_in
from thoughtlint.transcripts.model import Record, Step, Turn

CALLS = ("function_call", "custom_tool_call", "mcp_call")
_OUTPUTS = ("function_call_output", "custom_tool_call_output")
# An output has no flag for failure. Codex writes the exit code above it, or in JSON after it.
_EXIT_CODE = lazy(
    r'^(?:Process exited with code|Exit code:) (-?\d+)|"metadata": ?\{"exit_code": ?(-?\d+)', re.MULTILINE
)
_EDGE = 200


def _has_failed(output: str) -> bool:
    match = _EXIT_CODE.search(output[-_EDGE:] if output[:1] == "{" else output[:_EDGE])
    return match is not None and (match[1] or match[2]) != "0"


def _add_call(turn: Turn, item: Object, record: Record, *path: Step) -> None:
    name, id = as_text(item.get("name")), as_text(item.get("call_id") or item.get("id"))
    if server := as_text(item.get("namespace") or item.get("server_label")):
        name = f"{server.rstrip('_')}__{name}"
    key = "input" if "input" in item else "arguments"
    turn.call(name, decoded(item.get(key)), record.at(*path, key), id)
    if item.get("error"):
        turn.failed.add(id)


def add_item(turn: Turn, item: Object, record: Record, *path: Step) -> None:
    kind = item.get("type")
    if kind in CALLS:
        _add_call(turn, item, record, *path)
    elif kind in _OUTPUTS:
        if _has_failed(first_words(item.get("output"))):
            turn.failed.add(as_text(item.get("call_id")))
    elif item.get("role") == "assistant":
        for index, part in objects_in(item.get("content")):
            if part.get("type") == "output_text":
                turn.say(part.get("text"), record.at(*path, "content", index, "text"))
        if item.get("phase") == "commentary" or item.get("status") in ("incomplete", "in_progress"):
            turn.is_cut_off = True
    elif as_text(kind).endswith("_call"):  # A tool that is built in, such as `local_shell_call`.
        turn.call(item["type"].removesuffix("_call"), item.get("action"), record.at(*path), item.get("call_id"))
