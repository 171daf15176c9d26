"""A document of traces and logs in its other form. Between the two stand plain values."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import starmap, zip_longest
from typing import Any

from thoughtlint.authoring.convert.pages import PAGE_CONVERTERS, page_records, read_pages, write_page
from thoughtlint.engine.data_reader import DataReader
from thoughtlint.engine.declarations import DocumentInfo
from thoughtlint.engine.markdown_reader import MarkdownReader, all_subjects
from thoughtlint.grammar.builtin import NAMES
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.failures import ReadFailure
from thoughtlint.model.record import Record
from thoughtlint.model.run import Phase, Run
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.packages import package_module
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.markdown import front_matter
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import listed
from thoughtlint.writing.convert.markup import (
    AFTERWORD,
    Converter,
    Original,
    data_comment,
    paragraphs,
    references_escaped,
    tidied,
    unescaped,
    without_data,
)
from thoughtlint.writing.convert.values import Data, Values, as_json, as_yaml, read_mapping, replaced, yaml_comments

CONVERTERS: dict[str, Converter] = {
    name: found for name in NAMES if (found := getattr(package_module(name, "convert"), "CONVERTER", None))
}
_NOUNS = [*(each.noun for each in CONVERTERS.values()), *(each.noun for each in PAGE_CONVERTERS.values())]
CONVERTIBLE = listed(list(dict.fromkeys(_NOUNS)), "or")
COMMENTS, ENVELOPE, ESCAPED = "yaml_comments", "envelope", "markup_escaped"
_RUNS = "runs"
# Where a trace or log stood in the data around it.
RUN_PLACE = "(the next run below)"
_TEXT_KEYS = {"properties": {key: {"type": "string"} for each in CONVERTERS.values() for key in each.text_keys}}


class ConvertError(Exception):
    """The message is the cause, without the file's name."""


class Trace(NamedTuple):
    """A trace, or a whole log."""

    grammar: Grammar
    values: Data


class Contents(NamedTuple):
    documents: list[Any]
    traces: list[Trace]  # Their values stand inside `documents`.


def read_contents(text: str, format: Format, info: DocumentInfo) -> Contents:
    text = re.sub(r"\r\n?", "\n", text)
    if format is Format.MARKDOWN:
        contents = _from_markdown(text, _runs_in(text, info), info)
        if not contents.traces:
            contents = _from_pages(text, info)
    else:
        contents = _from_data(text, format, info)
    if not contents.traces:
        raise ConvertError(f"it holds no {CONVERTIBLE}. If it is one, name it with --protocol")
    return contents


def write_contents(contents: Contents, format: Format, info: DocumentInfo) -> str:
    if format is Format.MARKDOWN:
        write = _pages_to_markdown if contents.traces[0].grammar.base in PAGE_CONVERTERS else _to_markdown
        return write(contents, info._replace(name="converted.md", declared=""))
    if format is Format.JSON:
        return as_json(contents.documents[0] if len(contents.documents) == 1 else contents.documents, 2) + "\n"
    first, *rest = contents.documents
    comments = first.get(COMMENTS) if isinstance(first, dict) else None
    if not isinstance(comments, list):
        return as_yaml(contents.documents)
    header = "".join(f"# {line}\n" for comment in comments for line in str(comment).splitlines())
    return header + as_yaml([{key: value for key, value in first.items() if key != COMMENTS}, *rest])


def _readable(subjects: Sequence[Subject]) -> list[Subject]:
    for subject in subjects:
        if isinstance(subject, ReadFailure) and not subject.runs_read:
            raise ConvertError(f"it cannot be read. {subject.message.rstrip('.')}")
    return [part for part in subjects if part.grammar.base in CONVERTERS and not isinstance(part, ReadFailure)]


def _name(info: DocumentInfo) -> str:
    return os.path.splitext(info.name)[0] or "untitled"


def _from_data(text: str, format: Format, info: DocumentInfo) -> Contents:
    reader = DataReader(info, format)
    every = reader.read(text).subjects
    subjects = _readable(every) or page_records(every)
    records = [record for subject in subjects if isinstance(record := getattr(subject, "record", subject), Record)]
    values = Values({record.node: record.schema for record in records})
    documents = [values.of(root) for root in reader.document.roots]
    traces = [Trace(record.grammar, values.made[record.node]) for record in records if record.node in values.made]
    run = next((subject for subject in subjects if isinstance(subject, Run)), None)
    if not traces and run and (from_entries := CONVERTERS[run.grammar.base].from_entries):
        # Bare entries, as in JSON Lines, are recognised in another form only inside a log.
        entries = [entry for root in documents for entry in (root if isinstance(root, list) else [root])]
        documents = [from_entries(entries, _name(info))]
        traces = [Trace(run.grammar, documents[0])]
    if format is Format.YAML and traces and isinstance(documents[0], dict) and (comments := yaml_comments(text)):
        documents[0][COMMENTS] = comments
    return Contents(documents, traces)


def _from_markdown(text: str, runs: list[Run], info: DocumentInfo) -> Contents:
    if not runs:
        return Contents([], [])
    front, start = _front_matter_of(text)
    envelope = front.pop(ENVELOPE) if isinstance(front.get(ENVELOPE), list) else None
    is_escaped = front.pop(ESCAPED, False)
    original = Original(text)
    heads, end = _read_between_phases(runs, original, start)
    groups, traces = list(_grouped(runs, heads)), []
    for group in groups:
        head = (front if len(groups) == 1 else {}) | heads[group[0]]
        if group is groups[-1] and (afterword := tidied(text[end:])):
            head[AFTERWORD] = afterword
        grammar = group[0].grammar
        values = CONVERTERS[grammar.base].to_data(group, head, original, _name(info))
        traces.append(Trace(grammar, unescaped(values) if is_escaped else values))
    return _enveloped(traces, envelope or _usual_envelope(traces, front if len(traces) > 1 else {}))


def _from_pages(text: str, info: DocumentInfo) -> Contents:
    front, start = _front_matter_of(text)
    has_envelope = list(front) == [ENVELOPE] and isinstance(front[ENVELOPE], list)
    traces = list(starmap(Trace, read_pages(text[start:] if has_envelope else text, info)))
    return _enveloped(traces, front[ENVELOPE] if has_envelope else [])


def _enveloped(traces: list[Trace], shell: list[Any]) -> Contents:
    pending = [trace.values for trace in traces]
    documents = replaced(shell, lambda value: pending.pop(0) if value == RUN_PLACE and pending else None)
    return Contents([*documents, *pending], traces)


def _front_matter_of(text: str) -> tuple[Data, int]:
    """Its keys, and where it ends. Front matter that is no mapping is left as text."""
    matter = front_matter(text)
    front = read_mapping(matter[1], Format.YAML, _TEXT_KEYS) if matter else None
    return (front, matter.end()) if matter and front is not None else ({}, 0)


def _read_between_phases(runs: list[Run], original: Original, start: int) -> tuple[dict[Run, Data], int]:
    """Fills the original's prefaces. Gives the keys that data comments there hold, and where the last phase ends."""
    heads: dict[Run, Data] = {run: {} for run in runs}
    for run in runs:
        for phase in run.phases:
            original.prefaces[phase], kept = without_data(original.text[start : phase.extent.start])
            heads[run] |= kept
            start = original.end_of(phase.extent)
    return heads, start


def _runs_in(text: str, info: DocumentInfo) -> list[Run]:
    """A run that stands inside another is that one's text."""
    subjects = all_subjects(MarkdownReader(info).read(text), info)
    runs = [run for run in _readable(subjects) if isinstance(run, Run)]
    apart: list[Run] = []
    for run in sorted((run for run in runs if run.phases), key=lambda run: run.extent.start):
        if not apart or run.extent.start >= apart[-1].extent.end:
            apart.append(run)
    return apart


def _grouped(runs: list[Run], heads: dict[Run, Data]) -> Iterator[list[Run]]:
    """A trace is one run, and a log holds several."""
    group = runs[:1]
    for run in runs[1:]:
        if run.grammar is group[0].grammar and run.grammar.data and run.grammar.data.records and not heads[run]:
            group.append(run)
        else:
            yield group
            group = [run]
    yield group


def _holding_keys(grammar: Grammar) -> list[str]:
    """The first holds one trace, and the last several."""
    return list(grammar.data.under) if grammar.data else []


def _usual_envelope(traces: list[Trace], front: Data) -> list[Any]:
    grammar, values = traces[0]
    keys = _holding_keys(grammar) if all(trace.grammar.base == grammar.base for trace in traces) else []
    if len(traces) > 1:
        return [front | {keys[-1] if keys else _RUNS: [RUN_PLACE] * len(traces)}]
    if not (keys and grammar.data):
        return [RUN_PLACE]
    # By itself, a trace is recognised only by its first phase.
    phases = values.get(grammar.data.phases)
    first = next(spec.key for spec in grammar.phases.values() if spec.key)
    return [RUN_PLACE if isinstance(phases, dict) and first in phases else {keys[0]: RUN_PLACE}]


def _pages_to_markdown(contents: Contents, info: DocumentInfo) -> str:
    pages = [write_page(grammar, values, info, alone=len(contents.traces) == 1) for grammar, values in contents.traces]
    if not all(pages):
        raise ConvertError("it has nothing that Markdown could show. Run `thoughtlint check`")
    shell = _shell(contents)
    front = f"---\n{as_yaml([{ENVELOPE: shell}])}---" if shell != [RUN_PLACE] * len(pages) else ""
    return paragraphs([front, *pages]) + "\n"


def _to_markdown(contents: Contents, info: DocumentInfo) -> str:
    """The plainest writing that reads back best. So text is escaped only where it would be taken for markup, and the
    protocol is declared only where it would not be recognised."""
    attempts: list[tuple[tuple[int, bool, int], str]] = []
    for escaping, declared in ((False, False), (False, True), (True, False), (True, True)):
        text, phases = _markdown(contents, escaping=escaping, declared=declared)
        faults = _misreading(text, phases, contents, info)
        if not any(faults):
            return text
        attempts.append((faults, text))
    return min(attempts, key=lambda attempt: attempt[0])[1]


def _misreading(text: str, phases: list[str], contents: Contents, info: DocumentInfo) -> tuple[int, bool, int]:
    """Worst first: how many phases come or go, whether any is cut short, and how many values change."""
    runs = _runs_in(text, info)
    read = [phase for run in runs for phase in run.phases]
    if len(read) != len(phases):
        return abs(len(read) - len(phases)), True, 0
    is_cut = not all(_is_whole(phase, written, text) for phase, written in zip(read, phases, strict=True))
    return 0, is_cut, _changes(contents.documents, _from_markdown(text, runs, info).documents)


def _changes(old: Any, new: Any) -> int:
    if isinstance(old, dict) and isinstance(new, dict):
        return sum(_changes(old.get(key), new.get(key)) for key in old.keys() | new.keys())
    if isinstance(old, list) and isinstance(new, list):
        return sum(starmap(_changes, zip_longest(old, new)))
    return int(old != new)


def _is_whole(phase: Phase, written: str, text: str) -> bool:
    """Whether the phase is read to its end, and no further."""
    read, _ = without_data(text[phase.extent.start : phase.extent.end])
    return without_data(written)[0].endswith(read)


def _shell(contents: Contents) -> Any:
    places = {id(trace.values) for trace in contents.traces}
    return replaced(contents.documents, lambda value: RUN_PLACE if id(value) in places else None)


def _outer_keys(contents: Contents) -> Data:
    """What the front matter must keep of the data around the traces."""
    shell = _shell(contents)
    outer = shell[0] if len(contents.traces) > 1 and isinstance(shell[0], dict) else {}
    holders = (_RUNS, *_holding_keys(contents.traces[0].grammar)[-1:])
    front = {key: value for key, value in outer.items() if key not in holders}
    return front if shell == _usual_envelope(contents.traces, front) else {ENVELOPE: shell}


def _markdown(contents: Contents, *, escaping: bool, declared: bool) -> tuple[str, list[str]]:
    """The document, and each of its phases."""
    traces, front = contents.traces, _outer_keys(contents)
    parts, phases = [], []
    for trace in traces:
        values = references_escaped(trace.values) if escaping else trace.values
        write = CONVERTERS[trace.grammar.base].to_markdown
        written = write(values, trace.grammar, alone=len(traces) == 1, escaping=escaping)
        if not written.phases:
            raise ConvertError("it has a trace or log with no phase that Markdown could show. Run `thoughtlint check`")
        afterword = written.head.pop(AFTERWORD) if isinstance(written.head.get(AFTERWORD), str) else ""
        if len(traces) == 1:
            front = written.head | front
        parts += [data_comment(written.head) if len(traces) > 1 else "", *written.phases, afterword]
        phases += written.phases
    if escaping:
        front = front | {ESCAPED: True}
    if declared:
        front = front | {"protocol": traces[0].grammar.name}
    return paragraphs([f"---\n{as_yaml([front])}---" if front else "", *parts]) + "\n", phases
