"""Lists of API messages. Anthropic's and OpenAI's two kinds have no wrapper that tells them apart, so each message is
asked."""

from collections.abc import Iterator
from typing import Any

from thoughtlint.text.tuples import NamedTuple
from thoughtlint.transcripts.formats import anthropic, openai_chat, openai_responses
from thoughtlint.transcripts.formats.shapes import Object, as_text, first_words, objects_in
from thoughtlint.transcripts.model import Record, Step, TranscriptFormat, Turn, new_tuple

NUMBERED_SESSION = "conversation "  # These formats name none, so each file counts its own.
# Where requests, responses, batches and logs keep messages, the earlier first.
_WRAPPERS = ("request", "messages", "input", "items", "response", "result", "body", "output", "choices")
_RESPONSES_KEYS = frozenset({"type", "phase", "status"})
_DEPTH = 6
_ENDED = ("end_turn", "stop")


class _Message(NamedTuple):
    value: Object
    path: tuple[Step, ...]
    model: str
    stop: object  # Why the model stopped, where its wrapper says.

    @property
    def gist(self) -> tuple[object, str]:
        """What stays the same when a reply comes back as history."""
        return self.value.get("role"), first_words(self.value.get("content"))


def _is_message(value: Object) -> bool:
    if "role" in value:
        return "content" in value or "tool_calls" in value or "function_call" in value
    kind = as_text(value.get("type"))
    return kind.endswith(("_call", "_call_output")) and ("call_id" in value or "server_label" in value)


def _is_bare_output(value: Object) -> bool:
    """A tool's output that cannot say whether the call failed, and so adds nothing to a turn."""
    return value.get("role") == "tool" and isinstance(value.get("content"), str)


def _messages(value: Any, path: tuple[Step, ...], model: str = "", stop: object = None) -> Iterator[_Message]:
    if len(path) > _DEPTH:
        return
    if isinstance(value, list):
        for index, item in objects_in(value):
            if not _is_bare_output(item):
                yield from _messages(item, (*path, index), model, stop)
    elif isinstance(value, dict):
        model = as_text(value.get("model")) or model
        stop = value.get("finish_reason") or value.get("stop_reason") or stop
        if _is_message(value):
            yield new_tuple(_Message, (value, path, model, stop))
            return
        for key in (*_WRAPPERS, "message") if path and path != (0,) else _WRAPPERS:
            if key in value:
                yield from _messages(value[key], (*path, key), model, stop)


def _conversations(value: Any) -> Iterator[list[_Message]]:
    """A list is one conversation if it has messages of its own, and otherwise each of its items is one."""
    if isinstance(value, list) and not any(_is_message(item) for _, item in objects_in(value)):
        yield from (list(_messages(item, (index,))) for index, item in enumerate(value))
    else:
        yield list(_messages(value, ()))


def _is_assistants(message: Object) -> bool:
    if message.get("type") in openai_responses.CALLS:
        return "name" in message
    return message.get("role") == "assistant" and isinstance(message.get("content"), (str, list, type(None)))


def _recognises(value: Any) -> bool:
    return any(_is_assistants(message.value) for messages in _conversations(value) for message in messages)


def _add(turn: Turn, message: _Message, record: Record) -> None:
    value, path = message.value, message.path
    if value.get("role") == "assistant":
        if isinstance(content := value.get("content"), str):
            openai_chat.add_text(turn, content, record, *path)
        elif content or message.stop:
            anthropic.add_reply(turn, value, record, *path)
        openai_chat.add_calls(turn, value, record, *path)
        turn.is_cut_off |= message.stop in ("length", "content_filter", "max_tokens")
    else:
        anthropic.add_results(turn, value)
    if not _RESPONSES_KEYS.isdisjoint(value) or isinstance(value.get("content"), list):
        openai_responses.add_item(turn, value, record, *path)
    turn.model = message.model or turn.model


def _is_prompt(message: Object) -> bool:
    return message.get("role") == "user" and not anthropic.holds_result(message)


def has_prompt(value: Any) -> bool:
    return any(_is_prompt(message.value) for messages in _conversations(value) for message in messages)


def _extends(messages: list[_Message], earlier: list[_Message]) -> bool:
    """In a log of requests, each holds all that came before."""
    return 0 < len(earlier) < len(messages) and all(a.gist == b.gist for a, b in zip(earlier, messages, strict=False))


def _read(records: Iterator[Record]) -> Iterator[Turn]:
    count, turn = 1, Turn(session=f"{NUMBERED_SESSION}1")
    earlier: list[_Message] = []
    for record in records:
        for messages in filter(None, _conversations(record.value)):
            is_bare = not messages[0].path  # One message to a line.
            known = len(earlier) if _extends(messages, earlier) else 0
            goes_on = turn.is_cut_off and not any(_is_prompt(message.value) for message in messages)
            if earlier and not (is_bare or known or goes_on):
                yield turn
                count += 1
                turn = Turn(session=f"{NUMBERED_SESSION}{count}")
            for message in messages[known:]:
                _add(turn, message, record)
                if _is_prompt(message.value) or (message.stop in _ENDED and not turn.is_cut_off and _is_reply(message)):
                    yield turn
                    turn = Turn(session=turn.session)
            earlier = messages
    yield turn


def _is_reply(message: _Message) -> bool:
    """A whole response, rather than history that stands beside one."""
    return "stop_reason" in message.value or message.path[-1:] == ("message",)


FORMAT = TranscriptFormat("Anthropic or OpenAI messages", _recognises, _read)
