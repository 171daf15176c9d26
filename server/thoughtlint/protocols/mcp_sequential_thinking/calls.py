"""Which entries of a log of the sequential-thinking tool are the calls that it took."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from thoughtlint.model.record import Problem
from thoughtlint.model.run import Phase
from thoughtlint.reading.data.keys import snake_case
from thoughtlint.syntax.tree import Node

_REQUIRED = ("thought", "thoughtNumber", "totalThoughts", "nextThoughtNeeded")
_THOUGHT_KEYS = frozenset((*_REQUIRED, *map(snake_case, _REQUIRED)))
_REPLY_KEYS = frozenset(
    ("thoughtHistoryLength", "thought_history_length", "branches", "error", "isError", "is_error", "status", "result")
)
_REFUSED_FOR = (Problem.MISSING, Problem.INVALID, Problem.UNKNOWN_KEY)


def has_thought_keys(entry: Node) -> bool:
    return not _THOUGHT_KEYS.isdisjoint(entry.lookup)


def is_reply(entry: Node) -> bool:
    """The tool echoes a call's numbers, but never its thought."""
    keys = entry.lookup
    return "thought" not in keys and (not _REPLY_KEYS.isdisjoint(keys) or bool(entry.entries("content")))


def is_refusal(entry: Node) -> bool:
    flags = (entry.word(key).lower() for key in ("isError", "is_error"))
    error = entry.get("error")
    has_error = error is not None and (bool(error.pairs) or entry.word("error") not in ("", "false"))
    return has_error or "true" in flags or entry.word("status") in ("failed", "error")


def without_refused(calls: Sequence[Phase], refused: set[int]) -> Iterator[Phase]:
    """A call that was sent again gives way to the later one. `refused` has the places of those that a reply refused."""
    for at, (call, later) in enumerate(zip_longest(calls, calls[1:])):
        if later is None or not (at in refused or _is_sent_again(call, later)):
            yield call


def _is_sent_again(call: Phase, later: Phase) -> bool:
    if call.numbers and call.numbers != later.numbers:
        return False
    if call.text and call.text == later.text:
        return True
    # A log of calls alone shows no refusal, but the tool takes no faulty call.
    if not call.numbers or call.ends_run or _branch(call) != _branch(later):
        return False
    return _is_faulty(call) and not _is_faulty(later)


def _branch(call: Phase) -> str:
    return call.origin.word("branchId") if isinstance(call.origin, Node) else ""


def _is_faulty(call: Phase) -> bool:
    faults = call.record.faults if call.record else ()
    return any(fault.problem in _REFUSED_FOR and not fault.schema.get("x-advised") for fault in faults)
