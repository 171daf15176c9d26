"""A long Claude Code session, shaped as real ones are: mostly tools' output, with a run now and then."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from uuid import uuid4

import documents

SESSION = str(uuid4())  # The hook remembers sessions.
PLAIN_REPLY = "The tests pass now."
TURNS_PER_RUN = 50
# What a program pays just to look at each record.
LOADS = "import json, sys\nfor line in open(sys.argv[1], encoding='utf-8'): json.loads(line)"
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024 ** (2 if sys.platform == 'darwin' else 1))"
)
_USAGE = {"input_tokens": 6, "cache_creation_input_tokens": 840, "cache_read_input_tokens": 1818, "output_tokens": 218}

_Message = dict[str, object]


def _reply(block: _Message) -> _Message:
    return {"role": "assistant", "type": "message", "model": "model", "content": [block], "usage": _USAGE}


def _turn(writer: documents.Writer, outputs: list[str], answer: str) -> Iterator[_Message]:
    yield {"role": "user", "content": writer.title()}
    for number in range(8):
        if number % 2 == 0:
            yield _reply({"type": "text", "text": f"Next I will look at the {writer.thing()}."})
        yield _reply({"type": "tool_use", "id": f"t{number}", "name": "Read", "input": {"file_path": writer.thing()}})
        result = {"type": "tool_result", "tool_use_id": f"t{number}", "content": writer.random.choice(outputs)}
        yield {"role": "user", "content": [result]}
    yield _reply({"type": "text", "text": answer})


def write_session(path: Path, size: int, turns_per_run: int = TURNS_PER_RUN) -> None:
    """Its last reply is a plain one."""
    writer, ids = documents.Writer(0), count()
    outputs = [documents.ordinary(number)[:4000] for number in range(50)]
    common = {"isSidechain": False, "cwd": str(path.parent), "sessionId": SESSION, "timestamp": "2026-01-05T10:00:00Z"}
    with path.open("w", encoding="utf-8") as file:
        for number in count(1):
            is_last = file.tell() >= size
            answer = documents.ordinary(number)[:800] if number % turns_per_run else documents.small_run()
            for message in _turn(writer, outputs, PLAIN_REPLY if is_last else answer):
                record = {**common, "type": message["role"], "message": message, "uuid": f"{next(ids):036}"}
                file.write(json.dumps(record, separators=(",", ":")) + "\n")
            if is_last:
                return


def stop_event(path: Path) -> bytes:
    event = {"hook_event_name": "Stop", "session_id": SESSION, "transcript_path": str(path), "cwd": str(path.parent)}
    return json.dumps(event | {"stop_hook_active": False, "last_assistant_message": PLAIN_REPLY}).encode()
