"""The Agent Trajectory Interchange Format: version 1 is one object, and version 2 is JSON Lines."""

from collections.abc import Iterator
from typing import Any

from thoughtlint.transcripts.formats.shapes import Object, as_object, as_text, decoded, objects_in
from thoughtlint.transcripts.model import Record, Step, TranscriptFormat, Turn

# A step's keys in versions 1 and 2.
_TEXTS = ("message", "content")
_CALLS = (("tool_calls", "function_name", "tool_call_id"), ("actions", "name", "action_id"))


def _recognises(value: Any) -> bool:
    value = as_object(value)
    head = as_object(value.get("meta")) or value
    return as_text(head.get("schema_version")).startswith("ATIF-") and head.get("document_type") != "events"


def _model(holder: Object) -> str:
    return as_text(holder.get("model_name") or as_object(holder.get("model")).get("name"))


class _Trajectory:
    def __init__(self, head: Object, session: object, is_subagent: bool) -> None:
        self._agent = as_object(head.get("agent"))
        self._session, self._is_subagent = as_text(session), is_subagent
        self.turn = self._new_turn()

    def _new_turn(self) -> Turn:
        turn = Turn(as_text(self._agent.get("name")), self._session, _model(self._agent))
        turn.is_subagent = self._is_subagent
        return turn

    def add(self, step: Object, record: Record, *path: Step) -> Iterator[Turn]:
        """Gives the turn that this step ends."""
        if step.get("is_copied_context"):
            return
        if step.get("source") == "user":
            yield self.turn
            self.turn = self._new_turn()
        elif step.get("source") == "agent":
            _add_reply(self.turn, step, record, *path)


def _add_reply(turn: Turn, step: Object, record: Record, *path: Step) -> None:
    if turn.is_empty:
        turn.model, turn.time = _model(step) or turn.model, as_text(step.get("timestamp") or step.get("start_time"))
    for key in _TEXTS:
        if (content := step.get(key)) is None:
            continue
        if isinstance(content, str):
            turn.say(content, record.at(*path, key))
        for index, part in objects_in(content):
            if part.get("type") == "text":
                turn.say(part.get("text"), record.at(*path, key, index, "text"))
    for key, name, id in _CALLS:
        for index, call in objects_in(step[key]) if key in step else ():
            place = record.at(*path, key, index, "arguments")
            turn.call(call.get(name), decoded(call.get("arguments")), place, call.get(id))
    turn.is_cut_off |= step.get("stop_reason") not in (None, "completed")


def _read_whole(record: Record) -> Iterator[Turn]:
    waiting: list[tuple[Object, tuple[Step, ...]]] = [(record.value, ())]
    for value, path in waiting:
        trajectory = _Trajectory(value, value.get("session_id") or record.value.get("session_id"), bool(path))
        for index, step in objects_in(value.get("steps")):
            yield from trajectory.add(step, record, *path, "steps", index)
        yield trajectory.turn
        key = "subagent_trajectories"
        waiting += [(child, (*path, key, index)) for index, child in objects_in(value.get(key))]


def _read(records: Iterator[Record]) -> Iterator[Turn]:
    trajectories: dict[str, _Trajectory] = {}
    for record in records:
        value = as_object(record.value)
        kind, id = value.get("type"), as_text(value.get("trajectory_id"))
        if "steps" in value:
            yield from _read_whole(record)
        elif kind == "trajectory":
            head = as_object(value.get("trajectory"))
            if id in trajectories or not head.get("parent_trajectory_id"):
                yield from (trajectory.turn for trajectory in trajectories.values())
                trajectories.clear()
            trajectories[id] = _Trajectory(head, value.get("session_id") or id, head.get("parent_reason") == "subagent")
        elif kind == "step":
            if id not in trajectories:
                trajectories[id] = _Trajectory({}, value.get("session_id") or id, is_subagent=False)
            yield from trajectories[id].add(as_object(value.get("step")), record, "step")
    yield from (trajectory.turn for trajectory in trajectories.values())


FORMAT = TranscriptFormat("ATIF", _recognises, _read)
