"""A thought log, between Markdown and data."""

import re

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.header import Naming
from thoughtlint.model.run import Phase, Run
from thoughtlint.text.patterns import lazy
from thoughtlint.text.words import name_key
from thoughtlint.writing.convert.markup import (
    LABEL,
    MISSING,
    PREFACE,
    AsMarkdown,
    Converter,
    Keys,
    Original,
    completed,
    hanging,
    joined,
    lines,
    paragraphs,
    without_data,
)
from thoughtlint.writing.convert.values import Data

LOG, THOUGHTS = "thought_log", "thoughts"
_BESIDE, _UNTYPED = "beside_log", "untyped"
_HEADING = lazy(r"^(#{1,6}) ", re.M)
_TYPE = lazy(r"[^\W\d_]{1,30}")


def to_data(runs: list[Run], head: Data, original: Original, name: str) -> Data:
    beside = head.pop(_BESIDE) if isinstance(head.get(_BESIDE), dict) else {}
    thoughts = [_entry(phase, original) for run in runs for phase in run.phases]
    named = {} if {MISSING, "loop_id"} & head.keys() else {"loop_id": name}
    return {LOG: joined(completed(named, head), {THOUGHTS: thoughts}), **beside}


def _entry(thought: Phase, original: Original) -> Data:
    assert thought.passage is not None
    header = thought.passage.header
    line = header.line.whole
    label_end = line.start + (len(header.line.raw.rstrip()) if header.line.level else header.body_at)
    underline = thought.passage.lines[:1] if header.line.level and "#" not in header.line.raw[:4] else []
    start = underline[0].whole.end if underline else label_end
    content, kept = without_data(hanging(original.text[start : original.end_of(thought.extent)]))
    written = thought.spec.name if thought.naming is Naming.KNOWN else thought.name.text
    entry = {"type": "" if written.lower() == _UNTYPED else written.lower(), "content": content}
    label = original.text[line.start : label_end].strip()
    # A malformed label is a finding, and a label such as `Thought 3 [Goal]` says more than its type.
    says_more = name_key(label) not in (name_key(written), name_key(f"thought{written}"))
    extras = {PREFACE: original.prefaces[thought], LABEL: label if header.flaw or says_more else ""}
    missing = kept[MISSING] if isinstance(kept.get(MISSING), list) else []
    return joined({key: value for key, value in entry.items() if key not in missing}, completed(extras, kept))


def to_markdown(record: object, grammar: Grammar, *, alone: bool, escaping: bool) -> AsMarkdown:
    if not isinstance(record, dict) or not isinstance(record.get(LOG), dict):
        return AsMarkdown({}, [])  # A declared file may hold anything.
    log = Keys(record[LOG], ["loop_id"], escaping=escaping)
    entries = log.entries(THOUGHTS, dict) or []
    # The author's own headings must end a thought, so none may be deeper than the thoughts' headings.
    levels = (len(hashes) for entry in entries for hashes in _HEADING.findall(str(entry.get(PREFACE))))
    hashes = "#" * max([3, *levels])
    thoughts = [_thought(log.inner(entry, ["type", "content"]), hashes, grammar) for entry in entries]
    beside = {key: value for key, value in record.items() if key != LOG}
    return AsMarkdown(log.rest | ({_BESIDE: beside} if beside else {}), thoughts)


def _thought(entry: Keys, hashes: str, grammar: Grammar) -> str:
    kind = entry.rest.get("type")
    name = kind if isinstance(kind, str) and _TYPE.fullmatch(kind) else _UNTYPED
    if name == kind == name.lower():
        del entry.rest["type"]
    if entry.rest.get("content") == "":
        del entry.rest["content"]
    spec = grammar.by_spelling.get(name_key(name))
    heading = " ".join(filter(None, [hashes, spec.emoji if spec else "", f"Thought: {name.capitalize()}"]))
    preface, label, content = entry.text(PREFACE), entry.text(LABEL), entry.text("content")
    if label and not label.startswith("#"):
        gap = "\n" if "\n" in content and not content[0].isalnum() else " "
        return paragraphs([preface, " ".join(filter(None, [label, entry.comment()])) + f"{gap}{content}".rstrip()])
    return paragraphs([preface, lines([" ".join(filter(None, [label or heading, entry.comment()])), content])])


def _from_entries(entries: list[object], name: str) -> Data:
    return {LOG: {"loop_id": name, THOUGHTS: entries}}


CONVERTER = Converter("thought log", to_data, to_markdown, "thought loop id", ["loop_id"], from_entries=_from_entries)
