"""A message of OpenAI's Chat Completions API."""

from thoughtlint.transcripts.formats.shapes import Object, as_object, decoded, objects_in
from thoughtlint.transcripts.model import Record, Step, Turn

_THINK, _END_THINK = "<think>", "</think>"


def _without_thinking(text: str) -> str:
    """Open models think in tags before they answer. Line ends take its place, so that the answer keeps its offsets."""
    if not text.lstrip().startswith(_THINK) or (end := text.find(_END_THINK)) < 0:
        return text
    return text[end + len(_END_THINK) :].rjust(len(text), "\n")


def _add_call(turn: Turn, function: Object, id: object, record: Record, *path: Step) -> None:
    turn.call(function.get("name"), decoded(function.get("arguments")), record.at(*path, "arguments"), id)


def add_text(turn: Turn, text: str, record: Record, *path: Step) -> None:
    turn.say(_without_thinking(text), record.at(*path, "content"))


def add_calls(turn: Turn, message: Object, record: Record, *path: Step) -> None:
    for index, call in objects_in(message.get("tool_calls")):
        _add_call(turn, as_object(call.get("function")), call.get("id"), record, *path, "tool_calls", index, "function")
    if function := as_object(message.get("function_call")):
        _add_call(turn, function, "", record, *path, "function_call")
