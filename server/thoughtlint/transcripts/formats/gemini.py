"""Gemini CLI's chat logs: one object, or JSON Lines in which later records rewrite earlier ones."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from thoughtlint.text.tuples import NamedTuple
from thoughtlint.transcripts.formats.shapes import (
    WINDOW,
    Object,
    Seen,
    as_list,
    as_object,
    as_text,
    first_words,
    objects_in,
)
from thoughtlint.transcripts.model import Place, Record, Step, TranscriptFormat, Turn, new_tuple

_AGENT = "gemini"
_SENT_BACK = "thoughtlint found "  # A stop hook's feedback looks like a prompt, so only our own can be told.
_NO_PROMPT = ("<session_context>", "<hook_context>", "<state_snapshot>", "<scratchpad>", _SENT_BACK)
_NUDGES = ("Please continue.", "System: Please continue.")
_AFTER_SUMMARY = "Got it. Thanks for the additional context!"
_CANCELLED = "Request cancelled"


class _Message(NamedTuple):
    value: Object
    place: Place
    content: Any  # With its own place, since a patch may bring it.
    content_place: Place
    size: int


def _recognises(value: Any) -> bool:
    value = as_object(value)
    if "sessionId" in value and "projectHash" in value:
        return "startTime" in value or "messages" in value or "kind" in value
    return value.get("type") == "gemini" and "id" in value and "content" in value


def _is_prompt(content: object) -> bool:
    if any("functionResponse" in part for _, part in objects_in(content)):
        return False
    words = first_words(content).lstrip()
    return not words.startswith(_NO_PROMPT) and words not in _NUDGES


def _opens_turn(value: Any) -> bool:
    return as_object(value).get("type") == "user" and _is_prompt(value.get("content"))


def _below(place: Place, *path: Step) -> Place:
    return new_tuple(Place, (place.raw, place.line, place.path + path, None))


def _add_reply(turn: Turn, message: _Message) -> None:
    value, content, place = message.value, message.content, message.content_place
    if first_words(content) == _AFTER_SUMMARY:
        return
    if turn.is_empty:
        turn.model, turn.time = as_text(value.get("model")), as_text(value.get("timestamp"))
    turn.say(content, place)
    if isinstance(content, dict):
        turn.say(content.get("text"), _below(place, "text"))
    calls = objects_in(value.get("toolCalls"))
    for index, part in objects_in(content):
        if not part.get("thought"):
            turn.say(part.get("text"), _below(place, index, "text"))
        if not calls and (call := as_object(part.get("functionCall"))):
            turn.call(call.get("name"), call.get("args"), _below(place, index, "functionCall", "args"), call.get("id"))
    for index, call in calls:
        turn.call(call.get("name"), call.get("args"), _below(message.place, "toolCalls", index, "args"), call.get("id"))
        if call.get("status") in ("error", "cancelled"):
            turn.failed.add(as_text(call.get("id")))


class _Log:
    """The messages as they stand after the records so far."""

    def __init__(self) -> None:
        self.head: Object = {}
        self.messages: dict[object, _Message] = {}
        self.size = 0
        self._settled = Seen()

    def add(self, record: Record) -> None:
        value = as_object(record.value)
        if "$rewindTo" in value:
            self._rewind(as_text(value["$rewindTo"]))
        elif "$patch" in value:
            self._patch(as_object(value["$patch"]), record)
        elif "$set" in value:
            if isinstance(messages := as_object(value["$set"]).get("messages"), list):
                self.messages, self.size = {}, 0
                self._put_all(messages, record, "$set", "messages")
        elif "projectHash" in value:
            self.head = {key: value.get(key) for key in ("sessionId", "kind")}
            self._put_all(as_list(value.get("messages")), record, "messages")
        elif "type" in value:
            self._put(value, record.at(), len(record.raw))

    def settle(self) -> Iterator[_Message]:
        """Takes out the older half, which no later record can then change."""
        for id in list(islice(self.messages, len(self.messages) // 2)):
            self._settled.add(id)
            yield self.messages.pop(id)
        self.size = sum(message.size for message in self.messages.values())

    def _put(self, value: Object, place: Place, size: int) -> None:
        id = as_text(value.get("id")) or (place.line, place.path)
        if id not in self._settled:
            self.messages[id] = new_tuple(
                _Message, (value, place, value.get("content"), _below(place, "content"), size)
            )
            self.size += size

    def _put_all(self, messages: list[Any], record: Record, *path: Step) -> None:
        for index, message in objects_in(messages):
            self._put(message, record.at(*path, index), len(record.raw) // len(messages))

    def _rewind(self, id: str) -> None:
        while self.messages and self.messages.popitem()[0] != id:
            pass

    def _patch(self, patch: Object, record: Record) -> None:
        updates = [(update, ("updates", index)) for index, update in objects_in(patch.get("updates"))]
        for update, path in [(patch, ()), *updates]:
            if "content" in update and (message := self.messages.get(id := as_text(update.get("id")))):
                place = record.at("$patch", *path, "content")
                self.messages[id] = message._replace(content=update["content"], content_place=place)
        for id in map(as_text, as_list(patch.get("removeIds"))):
            self.messages.pop(id, None)
        for id in map(as_text, as_list(patch.get("orderIds"))):
            if id in self.messages:
                self.messages[id] = self.messages.pop(id)


def _replayed(log: _Log, records: Iterable[Record]) -> Iterator[_Message]:
    for record in records:
        log.add(record)
        if log.size > WINDOW:
            yield from log.settle()
    yield from log.messages.values()


def _read(records: Iterator[Record]) -> Iterator[Turn]:
    log, turn = _Log(), Turn(_AGENT)
    for message in _replayed(log, records):
        if (kind := message.value.get("type")) == "gemini":
            turn.session, turn.is_subagent = as_text(log.head.get("sessionId")), log.head.get("kind") == "subagent"
            _add_reply(turn, message)
        elif kind == "user" and _is_prompt(message.content):
            yield turn
            turn = Turn(_AGENT)
        elif kind == "user" and first_words(message.content).startswith(_SENT_BACK):
            turn.send_back()
        elif kind == "error":
            turn.is_cut_off = True
        elif kind == "info" and first_words(message.content).startswith(_CANCELLED):
            turn.is_interrupted = True
    yield turn


FORMAT = TranscriptFormat("Gemini CLI", _recognises, _read, _opens_turn)
