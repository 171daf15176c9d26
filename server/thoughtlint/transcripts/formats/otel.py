"""OpenTelemetry's GenAI spans and events. Only a model's output is read: its input repeats the history."""

from collections.abc import Iterator
from itertools import count, takewhile
from typing import Any

from thoughtlint.text.tuples import NamedTuple
from thoughtlint.transcripts.formats.otel_spans import ABSENT, Attribute, Span, spans_in
from thoughtlint.transcripts.formats.shapes import WINDOW, decoded
from thoughtlint.transcripts.model import Record, TranscriptFormat, Turn

Fields = dict[str, Attribute]

_OUTPUT, _INPUT, _OPERATION = "gen_ai.output.messages", "gen_ai.input.messages", "gen_ai.operation.name"
_OLD_OUTPUT, _OLD_INPUT = "gen_ai.completion", "gen_ai.prompt"
_AROUND_MODEL = ("invoke_agent", "invoke_workflow")  # Their output repeats the model's last.
_UNFINISHED = ("length", "max_tokens", "content_filter", "error")


class _Reply(NamedTuple):
    """What one call of a model gave, as a turn of its own."""

    turn: Turn
    span: Span
    is_around_model: bool
    prompt: int  # A hash of the last prompt and its place, which the calls of one turn share.
    follows_prompt: bool  # Whether the input ends with that prompt.


def _recognises(value: Any) -> bool:
    keys = (_OUTPUT, _OPERATION, f"{_OLD_OUTPUT}.0.content", f"{_OLD_OUTPUT}.0.role")
    return any(key in span.attributes for span in spans_in(value) for key in keys)


def _text(fields: Fields, *keys: str) -> str:
    for key in keys:  # Twice as quick as `next`.
        if key in fields:
            return fields[key].text
    return ""


def _numbered(fields: Fields, prefix: str, *keys: str) -> Iterator[str]:
    """The prefixes `NAME.0.`, `NAME.1.` and so on, for as long as one of the keys follows."""
    return takewhile(lambda at: any(at + key in fields for key in keys), (f"{prefix}.{n}." for n in count()))


def _parts(message: Fields) -> list[Fields]:
    return [part.fields() for part in message.get("parts", ABSENT).items()]


def _add_call(turn: Turn, fields: Fields, prefix: str, record: Record) -> None:
    arguments = fields.get(f"{prefix}arguments", ABSENT)
    name, id = _text(fields, f"{prefix}name"), _text(fields, f"{prefix}id")
    turn.call(name, decoded(arguments.plain()), record.at(*arguments.path), id)


def _add_output(turn: Turn, message: Fields, record: Record) -> None:
    for part in _parts(message):
        if (kind := _text(part, "type")) == "text" and "content" in part:
            turn.say(part["content"].value, record.at(*part["content"].path))
        elif kind == "tool_call":
            _add_call(turn, part, "", record)
    turn.is_cut_off |= _text(message, "finish_reason") in _UNFINISHED


def _add_old_output(turn: Turn, fields: Fields, prefix: str, record: Record) -> None:
    if content := fields.get(f"{prefix}content"):
        turn.say(content.value, record.at(*content.path))
    for call in _numbered(fields, f"{prefix}tool_calls", "name"):
        _add_call(turn, fields, call, record)
    turn.is_cut_off |= _text(fields, f"{prefix}finish_reason") in _UNFINISHED


def _outputs(fields: Fields, record: Record) -> Iterator[Turn]:
    """Several messages are choices, each an answer by itself."""
    for message in map(Attribute.fields, fields.get(_OUTPUT, ABSENT).items()):
        if _text(message, "role") in ("assistant", "model", ""):
            _add_output(turn := Turn(), message, record)
            yield turn
    for prefix in () if _OUTPUT in fields else _numbered(fields, _OLD_OUTPUT, "role", "content"):
        if _text(fields, f"{prefix}role") in ("assistant", "model", ""):
            _add_old_output(turn := Turn(), fields, prefix, record)
            yield turn


def _last_prompt(fields: Fields) -> tuple[int, bool]:
    messages = fields.get(_INPUT, ABSENT).items()
    for at in reversed(range(len(messages))):
        if _text(message := messages[at].fields(), "role") == "user":
            parts = _parts(message)
            if all(_text(part, "type") != "tool_call_response" for part in parts):
                return hash((at, *(_text(part, "content") for part in parts))), at == len(messages) - 1
    prefixes = list(_numbered(fields, _OLD_INPUT, "role"))
    for prefix in reversed(prefixes):
        if _text(fields, f"{prefix}role") == "user":
            return hash((prefix, _text(fields, f"{prefix}content"))), prefix == prefixes[-1]
    return 0, True


def _replies(record: Record) -> Iterator[_Reply]:
    for span in spans_in(record.value):
        fields = span.attributes
        if (operation := _text(fields, _OPERATION)) == "execute_tool":
            continue
        turns = [turn for turn in _outputs(fields, record) if turn.has_blank_text or not turn.is_empty]
        prompt = _last_prompt(fields) if turns else (0, True)
        for turn in turns:
            turn.agent, turn.time = _text(fields, "gen_ai.agent.name"), span.start
            turn.session = _text(fields, "gen_ai.conversation.id", "session.id") or span.trace
            turn.model = _text(fields, "gen_ai.response.model", "gen_ai.request.model")
            yield _Reply(turn, span._replace(attributes={}), operation in _AROUND_MODEL, *prompt)


def _without_repeats(replies: list[_Reply]) -> Iterator[_Reply]:
    """An agent's span, a framework's, the client's within it and an event may each hold the same output."""
    with_model = {reply.span.trace for reply in replies if not reply.is_around_model}
    seen: set[tuple[str, str, int]] = set()
    for reply in replies:
        span = reply.span
        if reply.is_around_model and span.trace in with_model:
            continue
        gist = hash((*(said.text for said in reply.turn.texts), *(call.id for call in reply.turn.calls)))
        if (span.trace, span.id, gist) not in seen and (span.trace, span.parent, gist) not in seen:
            yield reply
        if span.id:
            seen.add((span.trace, span.id, gist))


def _turns(replies: list[_Reply]) -> Iterator[Turn]:
    """Session by session, since their spans may be mixed."""
    sessions: dict[str, list[Turn]] = {}
    latest: dict[tuple[str, int], Turn] = {}
    for reply in _without_repeats(sorted(replies, key=lambda reply: reply.span.start)):
        new, key = reply.turn, (reply.turn.session, reply.prompt)
        if new.is_empty:
            yield new
        elif (turn := latest.get(key)) and (turn.is_cut_off or not reply.follows_prompt):
            turn.answers[-1] += new.texts
            turn.calls += new.calls
            turn.is_cut_off = new.is_cut_off
        else:
            latest[key] = new
            sessions.setdefault(new.session, []).append(new)
    for turns in sessions.values():
        yield from turns


def _read(records: Iterator[Record]) -> Iterator[Turn]:
    replies: list[_Reply] = []
    size = 0
    for record in records:
        replies += _replies(record)
        if (size := size + len(record.raw)) > WINDOW:
            yield from _turns(replies)
            replies, size = [], 0
    yield from _turns(replies)


FORMAT = TranscriptFormat("OpenTelemetry", _recognises, _read)
