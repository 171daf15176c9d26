"""What a block's wording shows: commands, trade-offs and verdicts."""

import re
from collections.abc import Iterator

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.items import Form, Item
from thoughtlint.model.run import Phase
from thoughtlint.reading.body.marks import without_marks
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.syntax.line import Kind
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.words import clauses, mentions, stems

_MAY_BE_COMMAND = lazy(r"\S*[$(]|PS |[<\[●⏺]|(?i:tool)")  # Much quicker to compile than the next.
_COMMAND = lazy(
    r"(?:[\w.-]{1,40}@[\w.-]{1,60}:\S{0,80}\$|\$|PS [A-Z]:\S{0,80}>) (?!(?:per|is|are|of|and|or|in|for a|sign)\b)"
    r"(?:sudo )?[a-zA-Z./~][\w./-]*(?:\s|$)"
    r"|<(?:tool_call|tool_use|function_calls?|invoke)\b"
    r"|\[?(?i:tool[ _]call)(?:\]|\(|\s?:\s?"
    r"(?:[{\x1a]|[\w.-]{1,60}(?:[(\]]|$| [^a-z])|\w{1,30}_\w|(?i:bash|grep|read)\b))"
    r"|(?:[●⏺] )?(?:Bash|Read|Write|Edit|Grep|Glob|WebFetch|WebSearch)\(.*\)$"
)
_CONCLUSION = lazy(r"[,;.]\s(?:so|therefore|hence|thus)\b", re.I)
_HYPOTHESIS = lazy(r"\bH-?(\d{1,2})\b")
_HYPOTHESES = lazy(r"\bH-?\d{1,2}\b(?:(?:[,/&]|,? and| &) ?H-?\d{1,2}\b)*")
_CLAUSE_START = lazy(r"(?:^|[.;:] )[\W_]*$")


def commands_in(phase: Phase) -> list[Value]:
    """The lines of a block that run something."""
    lines = phase.passage.lines if phase.passage else []
    return [
        line.value(line.content_at)
        for line in lines
        if _is_command(line.content) and line.kind in (Kind.TEXT, Kind.INDENTED) and ">" not in line.margin
    ]


def _is_command(text: str) -> bool:
    return _MAY_BE_COMMAND.match(text) is not None and _COMMAND.match(text) is not None


def weighs_options(entry: Item, grammar: Grammar) -> bool:
    """Whether a REASON entry shows an alternative, a contrast or a citation of the spec."""
    if has_placeholder(entry.text) or mentions(entry.text, grammar.words["contrast"]) or _picks_one(entry.text):
        return True
    if entry.form is Form.ENTRY:
        return entry.has_alternatives
    # Several lines, or several columns, are taken for options.
    return entry.text.count("|") > 2 if entry.form is Form.ROW else entry.text.count("\n") > 1


def _picks_one(text: str) -> bool:
    """`The queue expires, the table lasts, so the table`: the conclusion takes up one statement and drops another."""
    if (conclusion := _CONCLUSION.search(text)) is None:
        return False
    picked = stems(text[conclusion.end() :])
    statements = map(stems, clauses(text[: conclusion.start()]))
    return {picked.isdisjoint(statement) for statement in statements if len(statement) > 1} == {True, False}


def judged_hypotheses(verify: Phase) -> Iterator[Value]:
    """The number of each `Hn` that gets a verdict. `The page has no H4` gives none, nor does one called new."""
    verdicts = verify.grammar.words["verdict"]
    for line in verify.passage.lines if verify.passage else ():
        if line.kind is Kind.FENCED or mentions(line.text, ("new hypothes*", "(new)", "new:", "newly")):
            continue
        for group in _HYPOTHESES.finditer(line.text, line.content_at):
            before = line.text[max(line.content_at, group.start() - 40) : group.start()]
            opens_line = not before.strip("*_|[]x ") or not without_marks(before).strip("*_: ")
            is_judged = mentions(before[-15:] + line.text[group.end() : group.end() + 20], verdicts)
            if opens_line or (is_judged and _CLAUSE_START.search(before)):
                named = _HYPOTHESIS.finditer(line.text, *group.span())
                yield from (Value(str(int(match[1])), line.part(*match.span())) for match in named)
