"""Keys, values and templates in YAML and JSON, from the schema."""

import re
from typing import Any

from thoughtlint.engine.checker import Checker
from thoughtlint.engine.report import Report
from thoughtlint.grammar.builtin import schema as builtin_schema
from thoughtlint.grammar.format import public_schema
from thoughtlint.grammar.model import Grammar
from thoughtlint.ide.key_paths import ENTRY, Cursor, Path, json_cursor, yaml_cursor
from thoughtlint.ide.places import on_offer, run_at
from thoughtlint.ide.progress import due_at
from thoughtlint.model.run import DuePhase, Run
from thoughtlint.model.suggestion import LONGEST_PREAMBLE, WIDEST_RANGE, Suggestion, SuggestionKind, begins
from thoughtlint.protocols.editing import editing_for
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.reading.data.schemas import Schema, child_schema
from thoughtlint.syntax.formats import Format
from thoughtlint.text.patterns import lazy
from thoughtlint.text.source import Source
from thoughtlint.writing.catalogue import spelt_in
from thoughtlint.writing.data import phase_value, skeleton

_COMMENT = lazy(r"^[ \t]*#.*|^---", re.M)


def complete_data(checker: Checker, report: Report, offset: int) -> list[Suggestion]:
    source, format = report.source, checker.format
    typed = source.before(offset)
    if len(source.text) < LONGEST_PREAMBLE and re.fullmatch(r"[\w -]*", typed):
        rest = source.text[: offset - len(typed)] + source.text[offset:]
        if not _COMMENT.sub("", rest).strip():
            return _whole_runs(checker, report, typed, offset)
    grammars = [grammar for grammar in checker.info.grammars if grammar.data and _is_begun(grammar, report)]
    if not grammars or (cursor := _cursor(source, offset, format)) is None:
        return []
    for grammar in grammars:
        assert grammar.data is not None
        root = builtin_schema(grammar.data.schema)
        if (schema := _schema_here(cursor.path, root, grammar)) is not None:
            run = _run_without_line(checker, report, offset, cursor, grammar.data.phases)
            return _Offers(source, offset, cursor, format, root).of(schema, grammar, run)
    return []


def _cursor(source: Source, offset: int, format: Format) -> Cursor | None:
    if format is Format.YAML:
        return yaml_cursor(source, offset)
    return json_cursor(source, offset, by_line=format is Format.JSONL)


def complete_grammar(source: Source, offset: int) -> list[Suggestion]:
    root, cursor = public_schema(), yaml_cursor(source, offset)
    schema = _follow(cursor.path, root, root) if cursor else None
    return _Offers(source, offset, cursor, Format.YAML, root).of(schema) if cursor and schema else []


def _whole_runs(checker: Checker, report: Report, typed: str, offset: int) -> list[Suggestion]:
    found = []
    for grammar in sorted(on_offer(checker.info, report), key=lambda grammar: grammar.title):
        for template in (template for template in protocol_for(grammar).templates(checker.format) if template.whole):
            title = template.title if template.title == grammar.title else f"{grammar.title}: {template.title}"
            text, start = template.text(), offset - len(typed)
            if begins(typed, title, grammar.name, text.partition(":")[0]):
                found.append(
                    Suggestion(f"{title} (whole run)", text, start, offset, SuggestionKind.TEMPLATE, template.help)
                )
    return found


def _is_begun(grammar: Grammar, report: Report) -> bool:
    """Whether the file is the grammar's, or has the one key that opens its form."""
    if report.subjects:
        return report.subjects[0].grammar is grammar
    assert grammar.data is not None
    openers = {paths[0].partition(".")[0] for paths in grammar.data.recognise if len(paths) == 1 and "_" in paths[0]}
    return any(f"{key}:" in report.source.text or f'"{key}":' in report.source.text for key in openers)


def _follow(path: Path, schema: Schema, root: Schema) -> Schema | None:
    for step in path:
        if not (schema := child_schema(schema, step, root)):
            return None
    return schema


def _schema_here(path: Path, root: Schema, grammar: Grammar) -> Schema | None:
    """A run may stand anywhere in a file, so the path is tried from each of its steps."""
    assert grammar.data is not None
    if grammar.data.records and path in ([], [ENTRY]):  # JSON Lines, or a bare list of entries.
        return _follow([*grammar.data.records.split("."), ENTRY], root, root)
    for start in range(len(path)):
        if schema := _follow(path[start:], root, root):
            return schema
    keys = [step for step in path if step != ENTRY]
    return root if not keys or keys[-1] in list(grammar.data.under) else None


def _run_without_line(checker: Checker, report: Report, offset: int, cursor: Cursor, phases_key: str) -> Run | None:
    """A half-typed key breaks the file, yet a phase's template is filled from the rest of it."""
    if report.runs or cursor.path[-1:] != [phases_key]:
        return run_at(report, offset)
    source = report.source
    start = offset - len(cursor.typed)
    mended = source.text[:start].rstrip(" \t\r\n,").ljust(start) + source.text[source.line_end(offset) :]
    return run_at(Checker(checker.info.name, checker.format, checker.settings).check(Source(mended)), offset)


def _allowed_values(schema: Schema) -> list[Any]:
    if "minimum" in schema and "maximum" in schema and schema["maximum"] - schema["minimum"] <= WIDEST_RANGE:
        return list(range(schema["minimum"], schema["maximum"] + 1))
    return list(schema.get("enum", ())) or ([True, False] if schema.get("type") == "boolean" else [])


class _Offers:
    def __init__(self, source: Source, offset: int, cursor: Cursor, format: Format, root: Schema) -> None:
        self.cursor = cursor
        self.root = root
        self.is_yaml = format is Format.YAML
        self.offset = offset
        self.start = offset - len(cursor.typed)
        # An editor closes the quote as it is opened.
        self.end = offset + (cursor.typed[:1] in ('"', "'") and source.text[offset : offset + 1] == cursor.typed[0])
        self.gap = " " * (source.text[self.start - 1 : self.start] == ":")

    def of(self, schema: Schema, grammar: Grammar | None = None, run: Run | None = None) -> list[Suggestion]:
        if self.cursor.key is not None:
            return self._values(child_schema(schema, self.cursor.key, self.root), grammar)
        due = due_at(run, self.offset) if run else None
        phases = self._phases(schema, grammar, run, due) if grammar else []
        taken = self.cursor.siblings | {suggestion.label for suggestion in phases}
        keys = sorted(
            (key for key in schema.get("properties", ()) if key not in taken),
            key=lambda key: key not in schema.get("required", ()),
        )
        found = phases + [self._key(key, child_schema(schema, key, self.root)) for key in keys]
        return [suggestion for suggestion in found if begins(self.cursor.typed, suggestion.label)]

    def _values(self, schema: Schema, grammar: Grammar | None) -> list[Suggestion]:
        details = grammar.terms if grammar else {}
        own = editing_for(grammar).data_values(self.cursor.key or "") if grammar else ()
        values = own or _allowed_values(schema)
        spelt = [
            (_json_line(value).strip('"'), value if self.is_yaml and isinstance(value, str) else _json_line(value))
            for value in values
        ]
        return [
            Suggestion(label, self.gap + text, self.start, self.end, detail=details.get(label, ""))
            for label, text in spelt
            if begins(self.cursor.typed, label)
        ]

    def _phases(self, schema: Schema, grammar: Grammar, run: Run | None, due: DuePhase | None) -> list[Suggestion]:
        form, found = grammar.data, []
        assert form is not None
        is_among_phases = bool(form.phases) and self.cursor.path[-1:] == [form.phases]
        for spec in grammar.phases.values():
            if is_among_phases and spec.key and spec.key not in self.cursor.siblings:
                value: Any = phase_value(grammar, DuePhase(spec), run)
                label, value = spec.key, {spec.key: [value] if spec.for_each else value}
            elif form.type_key in schema.get("properties", ()) and not self.cursor.siblings:
                label, value = spec.title, phase_value(grammar, DuePhase(spec))
            else:
                continue
            is_due = due is not None and due.spec is spec
            found.append(
                Suggestion(label, self._spelt(value), self.start, self.end, SuggestionKind.TEMPLATE, spec.help, is_due)
            )
        return found

    def _key(self, key: str, schema: Schema) -> Suggestion:
        value = skeleton(schema, self.root, key)
        if self.is_yaml and value == {}:
            text = f"{key}:\n{' ' * (self.cursor.column + 2)}"
        else:
            text = self._spelt({key: value})
        return Suggestion(key, text, self.start, self.end, SuggestionKind.KEY, schema.get("description", ""))

    def _spelt(self, value: dict[str, Any]) -> str:
        if self.is_yaml:
            return spelt_in(Format.YAML, value).replace("\n", "\n" + " " * self.cursor.column)
        return _json_line(value)[1:-1]


def _json_line(value: Any) -> str:
    return spelt_in(Format.JSONL, [value])
