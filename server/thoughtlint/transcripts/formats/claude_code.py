"""Claude Code's session files, and what it prints with `--output-format stream-json` or `json`."""

from collections.abc import Iterator
from typing import Any

from thoughtlint.transcripts.formats import anthropic
from thoughtlint.transcripts.formats.shapes import Object, Seen, as_object, as_text, first_words, objects_in
from thoughtlint.transcripts.model import Record, Step, TranscriptFormat, Turn

_AGENT = "claude-code"
_INTERRUPTED, _SENT_BACK = "[Request interrupted", ("Stop hook", "SubagentStop hook")
_NO_PROMPT = (_INTERRUPTED, *_SENT_BACK, "<local-command-", "<bash-", "<task-notification")
_MAIN = ""
_RESULT = ('"role":"user","content":[{"tool_use_id":', '"role":"user","content":[{"type":"tool_result"')


def _is_message(value: Object) -> bool:
    return value.get("type") in ("user", "assistant") and isinstance(value.get("message"), dict)


def _is_start(value: Object) -> bool:
    return value.get("type") == "system" and value.get("subtype") == "init" and "session_id" in value


def _is_result(value: Object) -> bool:
    return value.get("type") == "result" and "session_id" in value and "subtype" in value


def _recognises(value: Any) -> bool:
    if isinstance(value, list):
        return any(_recognises(item) for _, item in objects_in(value))
    value = as_object(value)
    if _is_message(value):
        return "sessionId" in value or "session_id" in value or "parentUuid" in value
    return _is_start(value) or _is_result(value)


def _is_idle(raw: str) -> bool:
    """A tool's result, unless it failed. Inside a string, the quotes would be escaped."""
    return raw.startswith(_RESULT, raw.find('"role":')) and raw[0] == "{" and '"is_error":true' not in raw


def _speaker(value: Object) -> str:
    """Subagents' records may stand among those of the main agent."""
    if value.get("isSidechain"):
        return as_text(value.get("agentId")) or "subagent"
    return as_text(value.get("parent_tool_use_id"))


def _is_prompt(value: Object) -> bool:
    if value.get("isMeta") or value.get("isCompactSummary") or value.get("isSynthetic"):
        return False
    return not first_words(value["message"].get("content")).startswith(_NO_PROMPT)


def _opens_turn(value: Any) -> bool:
    if not _is_message(value := as_object(value)) or value["type"] != "user" or _speaker(value) != _MAIN:
        return False
    return not anthropic.holds_result(value["message"]) and _is_prompt(value)


def _add_reply(turn: Turn, value: Object, record: Record, path: tuple[Step, ...]) -> None:
    message = value["message"]
    if (model := message.get("model")) == "<synthetic>":
        turn.is_cut_off |= bool(value.get("isApiErrorMessage"))
        return
    if not turn.model:
        turn.session = as_text(value.get("sessionId") or value.get("session_id"))
        turn.model, turn.time = as_text(model), as_text(value.get("timestamp"))
    anthropic.add_reply(turn, message, record, *path, "message")


def _add_feedback(turn: Turn, words: str) -> None:
    if words.startswith(_INTERRUPTED):
        turn.is_interrupted = True
    elif words.startswith(_SENT_BACK):
        turn.send_back()


class _Session:
    def __init__(self) -> None:
        self.turns: dict[str, Turn] = {}  # Those that are open, by speaker.
        self.awaits_result = False
        self._seen = Seen()  # A resumed session repeats its records.

    def turn_of(self, speaker: str) -> Turn:
        if (turn := self.turns.get(speaker)) is None:
            turn = self.turns[speaker] = Turn(_AGENT)
            turn.is_subagent = speaker != _MAIN
        return turn

    def end(self, speaker: str = _MAIN) -> list[Turn]:
        """The main agent's turn ends its subagents' too, and comes last."""
        ended = [self.turns.pop(speaker)] if speaker in self.turns else []
        if speaker == _MAIN:
            ended[:0], self.turns = self.turns.values(), {}
        return ended

    def stop(self) -> list[Turn]:
        if self.awaits_result and _MAIN in self.turns:
            self.turns[_MAIN].is_cut_off = True
        return self.end()

    def add(self, value: Object, record: Record, path: tuple[Step, ...]) -> list[Turn] | None:
        """Gives the turns that this record ends."""
        if not _is_message(value):
            return self._add_event(value, record, path)
        if isinstance(uuid := value.get("uuid"), str) and not self._seen.is_new(uuid):
            return None
        speaker = _speaker(value) if value.get("isSidechain") or "parent_tool_use_id" in value else _MAIN
        turn = self.turns.get(speaker) or self.turn_of(speaker)
        if value["type"] == "assistant":
            _add_reply(turn, value, record, path)
        elif anthropic.holds_result(value["message"]):
            anthropic.add_results(turn, value["message"])
        elif _is_prompt(value):
            return self.end(speaker)
        else:
            _add_feedback(turn, first_words(value["message"].get("content")))
        return None

    def _add_event(self, value: Object, record: Record, path: tuple[Step, ...]) -> list[Turn] | None:
        if _is_start(value):
            ended, self.awaits_result = self.stop(), True
            return ended
        if not _is_result(value):
            return None
        turn = self.turn_of(_MAIN)
        if value.get("is_error") or value["subtype"] != "success":
            turn.is_interrupted = True
        elif turn.is_empty and not self.awaits_result:  # `json` prints nothing else. In a stream it is a repeat.
            turn.session = as_text(value["session_id"])
            turn.say(value.get("result"), record.at(*path, "result"))
        self.awaits_result = False
        return self.end()


def _read(records: Iterator[Record]) -> Iterator[Turn]:
    session = _Session()
    for record in records:
        if isinstance(record.value, list):
            for index, value in objects_in(record.value):
                yield from session.add(value, record, (index,)) or ()
        elif ended := session.add(record.value, record, ()):
            yield from ended
    yield from session.stop()


FORMAT = TranscriptFormat("Claude Code", _recognises, _read, _opens_turn, _is_idle)
