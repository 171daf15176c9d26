"""The documents that are timed. Their words are drawn at random, so no run repeats another and no cache flatters us."""

from __future__ import annotations

import random
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

_NOUNS = """
    account adapter archive backlog batch bucket buffer bundle cache catalogue channel client cluster column cookie
    cursor daemon digest driver endpoint export feed folder gateway handler header image import index invoice journal
    kernel lease ledger listener lock mailbox manifest meter mirror module packet parser partition payload pool proxy
    queue quota record registry replica report router sample schema secret sensor session shard signal snapshot socket
    stream table tenant ticket timer token upload vault volume widget worker
"""
_VERBS = "blocks copies delays drains drops feeds fills guards holds loads locks opens reads retries signs skips writes"
_ADJECTIVES = "busy cold daily early empty idle large late local nightly old outer remote shared slow small spare stale"


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def _one(self, words: str) -> str:
        return self.random.choice(words.split())

    def thing(self) -> str:
        return f"{self._one(_ADJECTIVES)} {self._one(_NOUNS)} {self._one(_NOUNS)}"

    def title(self) -> str:
        return self.thing().capitalize()

    def clause(self) -> str:
        return f"the {self.thing()} {self._one(_VERBS)} the {self._one(_NOUNS)}"

    def sentence(self) -> str:
        return f"{self.clause().capitalize()}, because {self.clause()}."

    def paragraph(self) -> str:
        return "\n".join(self.sentence() for _ in range(self.random.randint(2, 5)))

    def block_run(self) -> str:
        parts = list(enumerate((self.title() for _ in range(self.random.randint(3, 5))), 1))
        weighed = [
            f"{number}. {part}:\n   - {self.title()}: simple, but {self.clause()}\n"
            f"   - {(chosen := self.title())}: safe, but {self.clause()}\n   → {chosen}"
            for number, part in parts
        ]
        phases = {
            "DECOMPOSE": [self.sentence(), "Sub-problems:", *(f"{number}. {part}" for number, part in parts)],
            "REASON": weighed,
            "VALIDATE": [
                "Checks:",
                *(f"✓ {self.clause().capitalize()}" for _ in range(3)),
                "Edge cases:",
                *(f"- {self.title()} fails → {self.clause()}" for _ in range(3)),
                "Contradictions found: None",
            ],
            "SYNTHESIZE": [f"{number}. {part}: {self.clause()}" for number, part in parts],
        }
        blocks = ["\n".join(["[THINKING]", f"PHASE: {name}", *body, "[/THINKING]"]) for name, body in phases.items()]
        return "\n\n".join([f"## {self.title()}", *blocks])

    def matrix(self) -> str:
        """One total in twenty is wrong, so that there are findings to send."""
        rows = ["| Option | Cost (40%) | Safety (35%) | Effort (25%) | Total |", "|---|---|---|---|---|"]
        for _ in range(3):
            cost, safety, effort = (self.random.randint(2, 5) for _ in range(3))
            total = 40 * cost + 35 * safety + 25 * effort + 10 * (self.random.random() < 0.05)
            rows.append(f"| {self.title()} | {cost} | {safety} | {effort} | {total / 100:.2f} |")
        return "\n".join([f"## {self.title()}", "", *rows])

    def thought(self, kind: str) -> str:
        return {
            "Goal": f"I need to mend the {self.thing()}.",
            "Research": f"I need to find out why {self.clause()}, because {self.clause()}.",
            "Extraction": f"From the {self.thing()} log, {self.clause()}.",
            "Reasoning": f"This means I should move the {self.thing()}, because {self.clause()}.",
            "Progress": f"So far I have moved the {self.thing()}.",
            "Synthesis": f"Combining all evidence, {self.clause()}.",
        }[kind]

    def kinds(self, count: int) -> list[str]:
        middle = ["Research", "Extraction", "Reasoning", "Progress"]
        return ["Goal", *middle, *self.random.choices(middle, k=max(count - 6, 0)), "Synthesis"]

    def thought_run(self, count: int = 8) -> str:
        return "\n\n".join([f"## {self.title()}", *(f"{kind}: {self.thought(kind)}" for kind in self.kinds(count))])

    def prose(self) -> str:
        return f"## {self.title()}\n\n{self.paragraph()}\n\n{self.paragraph()}"

    def steps(self) -> str:
        return "\n".join(f"- **{self.title()}** — [{self.thing()}]({self._one(_NOUNS)}.md)" for _ in range(5))

    def code(self) -> str:
        return "\n".join(["```sh", *(f"{self._one(_NOUNS)} --{self._one(_NOUNS)} 8080" for _ in range(4)), "```"])

    def table(self) -> str:
        rows = (f"| `{self._one(_NOUNS)}` | {self.random.randint(1, 99)} | {self.clause()} |" for _ in range(5))
        return "\n".join(["| Setting | Default | Notes |", "|---|---|---|", *rows])

    def page(self, lines: int, *makers: Callable[[], str]) -> str:
        parts, length = [f"# {self.title()}"], 2
        while length < lines:
            parts.append(self.random.choice(makers)())
            length += parts[-1].count("\n") + 2
        return "\n\n".join(parts) + "\n"


def many_runs(lines: int, seed: int = 0) -> str:
    writer = Writer(seed)
    return writer.page(lines, writer.block_run, writer.block_run, writer.thought_run, writer.matrix)


def thought_log(lines: int, seed: int = 0) -> str:
    return Writer(seed).thought_run(lines // 2) + "\n"


def yaml_log(lines: int, seed: int = 0) -> str:
    writer, start = Writer(seed), datetime(2026, 3, 4, tzinfo=UTC)
    entries = (
        f"    - type: {kind.lower()}\n      content: {writer.thought(kind)}\n"
        f'      timestamp: "{start + timedelta(seconds=at):%Y-%m-%dT%H:%M:%SZ}"\n      iteration: {at // 20 + 1}\n'
        for at, kind in enumerate(writer.kinds(lines // 4))
    )
    return "thought_log:\n  loop_id: nightly\n  thoughts:\n" + "".join(entries)


def wrong_yaml_log(lines: int) -> str:
    return yaml_log(lines).replace("iteration: 1", "iteration: first", 1)


def specification(lines: int, seed: int = 0) -> str:
    """Prose, with a requirement to each hundred lines."""
    writer = Writer(seed)
    parts = (f"{writer.page(100, writer.prose)}\n- REQ-{at + 1}: {writer.sentence()}\n" for at in range(lines // 100))
    return "\n".join(parts)


def small_run(seed: int = 0) -> str:
    return Writer(seed).block_run() + "\n"


def ordinary(seed: int) -> str:
    writer = Writer(seed)
    return writer.page(
        writer.random.randint(20, 300), writer.prose, writer.prose, writer.steps, writer.code, writer.table
    )
