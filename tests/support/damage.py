"""Damaged documents for the property tests. For a long hunt, set THOUGHTLINT_FUZZ to a number of examples."""

import json
import os
import re
from collections import Counter
from copy import deepcopy

import pytest
import yaml
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from case_files import CASES
from thoughtlint.engine.checker import Checker
from thoughtlint.settings.model import Settings
from thoughtlint.syntax.formats import Format, format_of
from thoughtlint.text.source import Source

HUNT = int(os.environ.get("THOUGHTLINT_FUZZ", "0"))
seeded = settings(
    max_examples=HUNT or 60,
    derandomize=not HUNT,
    database=None,
    phases=[Phase.generate],  # The edits are drawn by chance, so there is nothing to shrink.
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
# Hypothesis favours small numbers, which would crowd the edits into the first line.
by_chance = given(chance=st.randoms(use_true_random=True))
every_format = pytest.mark.parametrize("format", Format, ids=lambda format: format.value)

DOCUMENTS = {
    format: [case.text for case in CASES if case.text and (format_of(case.name) or Format.MARKDOWN) is format]
    for format in Format
}
FRAGMENTS = [
    *"\n\r\t :-#*_`|>[]{}\"',&!%=.0x\\é🎯→✓\u2028\u00a0\x00\x85İıſ",
    *("", "\r\n", "\n\n", "    ", "\n- ", "\n1. ", "\n```\n", "~~~", "<!--", "-->", "\n---\n", "\n===\n", "<pre>"),
    *("[THINKING]\n", "[/THINKING]\n", "\nPHASE: REASON\n", "\nGoal: ", "\nSynthesis: ", "\n### Thought: Goal\n"),
    *("\n## Phase 2\n", "<thought>\n", "</thought>\n", "[TODO: more]", "\n|---|---|\n", "\\ud83c"),
    *("&a ", "*a", "<<: ", "? ", "|\n", "null", "[]", "{}", "\n    - type: goal\n", ', {"thought": "a"}'),
]
NUMBERS = ["0", "0%", "-1", "1/0", "3.5", "4,5", "1e999", "NaN", ".inf", "9" * 40, "9" * 5000, "٣", "３", "²", "①", "½"]
VALUES = [None, True, 0, -1, 2.5, 10**40, "", " ", "a\nb", "[TODO: more]", [], [[]], [None], ["a"], {}, {"a": None}]


def some_lines(chance, text):
    starts = [*Source(text).line_starts, len(text)]
    first = chance.randrange(len(starts))
    return starts[first], starts[min(first + chance.choice([0, 1, 1, 2, 4, 9]), len(starts) - 1)]


def _typing(chance, text):
    start = chance.randint(0, len(text))
    return start, min(start + chance.choice([0, 0, 1, 1, 5, 40]), len(text)), chance.choice(FRAGMENTS)


def _copying_lines(chance, text):
    return *some_lines(chance, text), text[slice(*some_lines(chance, text))]


def _deleting_lines(chance, text):
    return *some_lines(chance, text), ""


def _changing_a_number(chance, text):
    places = [match.span() for match in re.finditer(r"\d+(?:\.\d+)?", text)]
    return *chance.choice(places or [(0, 0)]), chance.choice(NUMBERS)


def an_edit(chance, text):
    """Its start, its end and its text."""
    return chance.choice([_typing, _typing, _copying_lines, _deleting_lines, _changing_a_number])(chance, text)


def value_of(text, format):
    """None for data that is broken, or that JSON has no form for."""
    try:
        if format is Format.JSONL:
            return [json.loads(line) for line in text.splitlines()]
        return json.loads(text if format is Format.JSON else json.dumps(yaml.load(text, yaml.CSafeLoader), default=str))
    except (ValueError, yaml.YAMLError):
        return None


def spelt(value, format):
    if format is Format.YAML:
        return yaml.dump(value, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)
    return json.dumps(value, indent=2) if format is Format.JSON else "".join(f"{json.dumps(one)}\n" for one in value)


def paths_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield (key,)
        yield from ((key, *path) for path in paths_in(value[key]))


def with_value(value, path, new):
    """A copy of `value` that has `new` at this path."""
    holder = value = deepcopy(value)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = deepcopy(new)
    return value


def damaged(chance, format, most=3):
    """One of the cases after some edits. In data, half of them start with a value of the wrong type."""
    text = chance.choice(DOCUMENTS[format])
    value = value_of(text, format) if format is not Format.MARKDOWN and chance.random() < 0.5 else None
    if paths := list(paths_in(value)):
        text, most = spelt(with_value(value, chance.choice(paths), chance.choice(VALUES)), format), 1
    for _ in range(chance.randint(0, most)):
        start, end, typed = an_edit(chance, text)
        text = text[:start] + typed + text[end:]
    return text


def fresh_report(text, format=Format.MARKDOWN, grammars=()):
    return Checker("notes", format, Settings(grammars=grammars)).check(Source(text))


def in_full(report):
    """All that a user could see of a report, the edits of its fixes too."""
    return report.holds_reasoning, [
        (
            *finding[:6],
            [(fix.title, report.edits(fix)) for fix in finding.fixes],
            [(related.span.start, related.span.end, related.message) for related in finding.related],
        )
        for finding in report.findings
    ]


def rules_of(report):
    return Counter(finding.rule for finding in report.findings)
