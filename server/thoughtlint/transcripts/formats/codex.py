"""Codex's rollouts. A text stands in them up to four times, and only its `response_item` is read."""

from collections.abc import Iterator
from typing import Any

from thoughtlint.text.patterns import lazy
from thoughtlint.transcripts.formats.openai_responses import add_item
from thoughtlint.transcripts.formats.shapes import Object, as_object, as_text, first_words
from thoughtlint.transcripts.model import Record, TranscriptFormat, Turn

AGENT = "codex"
_STARTS, _ENDS = ("task_started", "turn_started"), ("task_complete", "turn_complete")
_SENT_BACK, _INTERRUPTED = "<hook_prompt", "<turn_aborted"
_NO_PROMPT = ("# AGENTS.md", "<environment_context", "<user_instructions", "<skill>", "<subagent_", "<user_shell_")
_REPEAT = lazy(r'\{"timestamp":"[^"]*+",(?:"ordinal":\d++,)?"type":"event_msg","payload":\{"type":"(?!task_|turn_)')


def _is_idle(raw: str) -> bool:
    return _REPEAT.match(raw) is not None


def _recognises(value: Any) -> bool:
    value = as_object(value)
    kinds = ("session_meta", "response_item", "turn_context")
    return value.get("type") in kinds and isinstance(value.get("payload"), dict)


def _opens_turn(value: Any) -> bool:
    value = as_object(value)
    return value.get("type") == "event_msg" and as_object(value.get("payload")).get("type") in _STARTS


def _is_ordered(id: str) -> bool:
    """A UUID of version 7 begins with its time."""
    return id[13:15] == "-7"


class _Rollout:
    def __init__(self) -> None:
        self.session = self.model = ""
        self.is_subagent = False
        self.is_running = False  # Between the events of a turn, which old rollouts lack.
        self.copied_at: str | None = None  # While a fork copies in its parent, which has a rollout of its own.
        self.in_older_turn = False
        self.parent: object = None
        self.turn = Turn(AGENT)

    def end(self) -> Turn:
        turn, self.turn = self.turn, Turn(AGENT)
        turn.session, turn.is_subagent = self.session, self.is_subagent
        turn.is_cut_off |= self.is_running
        self.is_running = False
        return turn

    def add(self, record: Record, value: Object, payload: Object) -> Turn | None:
        """Gives the turn that this record ends."""
        kind = value.get("type")
        if kind == "session_meta":
            return self._add_meta(value, payload)
        if self.copied_at is not None and self._is_copy(value, payload):
            return None
        self.copied_at = None
        if kind == "response_item":
            if payload.get("role") == "user":
                return self._add_users(first_words(payload.get("content")))
            if self.turn.is_empty:
                self.turn.model, self.turn.time = self.model, as_text(value.get("timestamp"))
            add_item(self.turn, payload, record, "payload")
        elif kind == "event_msg":
            return self._add_event(payload.get("type"))
        elif kind == "turn_context":
            self.model = as_text(payload.get("model"))
        elif kind == "compacted":
            self._drop_summary(as_text(payload.get("message")))
        return None

    def _add_meta(self, value: Object, payload: Object) -> Turn | None:
        id = as_text(payload.get("id"))
        if id == self.session:
            return None
        if id == self.parent:
            self.copied_at = as_text(value.get("timestamp"))
            return None
        if self.copied_at is not None:  # The parent was a fork too.
            return None
        ended, source = self.end(), as_object(payload.get("source"))
        self.session, self.is_subagent = id, "subagent" in source
        self.parent = payload.get("forked_from_id")
        return ended

    def _is_copy(self, value: Object, payload: Object) -> bool:
        turn_id = as_text(payload.get("turn_id"))
        if _is_ordered(self.session) and _is_ordered(turn_id):
            self.in_older_turn = turn_id < self.session
            return self.in_older_turn
        if self.in_older_turn:
            return True
        # Turns had no ids at first. The copy is written all at once.
        return _is_ordered(self.session) and as_text(value.get("timestamp")) <= (self.copied_at or "")

    def _add_users(self, words: str) -> Turn | None:
        if words.startswith(_SENT_BACK):
            self.turn.send_back()
        elif words.startswith(_INTERRUPTED):
            self.turn.is_interrupted |= not self.turn.is_empty
        elif not self.is_running and not words.startswith(_NO_PROMPT):
            return self.end()
        return None

    def _add_event(self, kind: object) -> Turn | None:
        if kind in _STARTS:
            ended, self.is_running = self.end(), True
            return ended
        if kind in _ENDS:
            self.is_running = False
            return self.end()
        if kind == "turn_aborted":
            self.turn.is_interrupted = True
            return self.end()
        return None

    def _drop_summary(self, summary: str) -> None:
        """The model writes it as it would a reply."""
        if (answer := self.turn.answers[-1]) and summary.rstrip().endswith(answer[-1].text.strip()):
            answer.pop()


def _read(records: Iterator[Record]) -> Iterator[Turn]:
    rollout = _Rollout()
    for record in records:
        value = as_object(record.value)
        if isinstance(payload := value.get("payload"), dict) and (ended := rollout.add(record, value, payload)):
            yield ended
    yield rollout.end()


FORMAT = TranscriptFormat("Codex", _recognises, _read, _opens_turn, _is_idle)
