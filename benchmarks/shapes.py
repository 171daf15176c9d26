"""Inputs of every shape, by size. Run by itself, it prints how the cost of one grows: `shapes.py SHAPE`."""

from __future__ import annotations

import gc
import json
import sys
import time
import tracemalloc
from collections.abc import Callable
from statistics import mean, median

import documents

_SECONDS_A_SHAPE = 4  # A slow check is steadier than a quick one, and needs fewer rounds.
_OPEN = "[THINKING]\nPHASE: DECOMPOSE\nSub-problems:\n"
_LOG = "thought_log:\n  loop_id: a\n  thoughts:\n    - type: goal\n      content: Mend it\n"


def _numbered(count: int, seed: int) -> str:
    writer = documents.Writer(seed)
    return "".join(f"{number}. {writer.title()}\n" for number in range(1, count + 1))


def _long_list(size: int) -> str:
    items = _numbered(size // 2, 0)
    return f"{_OPEN}{items}[/THINKING]\n[THINKING]\nPHASE: REASON\n{items}[/THINKING]\n"


def _long_table(size: int) -> str:
    rows = "".join(f"| Option {number} | {number % 5 + 1} | 3 | 3.0 |\n" for number in range(size))
    return f"| Option | Cost (10%) | Speed (90%) | Total |\n|---|---|---|---|\n{rows}"


def _calls(size: int) -> list[dict[str, object]]:
    writer = documents.Writer(0)
    return [
        {"thought": writer.sentence(), "thoughtNumber": at, "totalThoughts": size, "nextThoughtNeeded": at < size}
        for at in range(1, size + 1)
    ]


# A size is about a number of lines.
SHAPES: dict[str, tuple[str, Callable[[int], str]]] = {
    "many runs": ("md", documents.many_runs),
    "thought log": ("md", documents.thought_log),
    "YAML log": ("yaml", documents.yaml_log),
    "JSON": ("json", lambda size: json.dumps(_calls(size // 6), indent=2)),
    "JSON Lines": ("jsonl", lambda size: "\n".join(map(json.dumps, _calls(size // 4)))),
    "one list": ("md", _long_list),
    "one table": ("md", _long_table),
    "one line": ("md", lambda size: _OPEN + "1. " + documents.thought_log(size).replace("\n", " ")),
    "unclosed blocks": ("md", lambda size: "[THINKING]\nPHASE: REASON\n" * (size // 2)),
    "unclosed fence": ("md", lambda size: f"{_OPEN}```\n{documents.thought_log(size)}"),
    "fences": ("md", lambda size: _OPEN + "```\na\n```\n" * (size // 3)),
    "unclosed comments": ("md", lambda size: _OPEN + "a <!-- b\n" * size),
    "one paragraph": ("md", lambda size: documents.thought_log(size * 2).replace("\n\n", " | so\n")),
    "suppressions": ("md", lambda size: "<!-- thoughtlint-disable-next-line a -->\n\n" * (size // 2) + _OPEN),
    "faulty keys": ("yaml", lambda size: _LOG + "      content: again\n" * size),
}


def growth(shape: str) -> tuple[float, float]:
    """How many times the CPU time and the peak memory grow from 1,000 lines to 10,000, once all is imported."""
    import thoughtlint

    gc.disable()  # Python's full collections come in steps, which a small check has none of.
    extension, make = SHAPES[shape]
    small, large, name = make(1000), make(10_000), f"shape.{extension}"

    def seconds(text: str) -> float:
        thoughtlint.check("Another text, since the scan remembers its last.", "other.md")
        gc.collect()
        began = time.process_time()
        thoughtlint.check(text, name)
        return time.process_time() - began

    def peak(text: str) -> int:
        gc.collect()
        tracemalloc.start()
        thoughtlint.check(text, name)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    def factor() -> float:
        """The small checks stand on both sides of the large one, so a slow spell hits both alike."""
        times = [seconds(text) for text in [small] * 3 + [large] + [small] * 3]
        return times.pop(3) / mean(times)

    seconds(small)
    factors: list[float] = []
    enough = time.process_time() + _SECONDS_A_SHAPE
    while len(factors) < 3 or (len(factors) < 7 and time.process_time() < enough):
        factors.append(factor())
    return median(factors), peak(large) / peak(small)


if __name__ == "__main__":
    print(*growth(sys.argv[1]))
