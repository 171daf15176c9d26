"""What a conversion could not carry over as it was. It is found by comparing the result with the source."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from thoughtlint.authoring.convert.document import COMMENTS, CONVERTERS, ENVELOPE, ESCAPED, RUN_PLACE, Contents
from thoughtlint.authoring.convert.pages import PAGE_CONVERTERS
from thoughtlint.grammar.builtin import schema as builtin_schema
from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.data.schemas import Schema, child_schema
from thoughtlint.syntax.data import parse_data
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.markdown import front_matter
from thoughtlint.syntax.tree import Node
from thoughtlint.text.patterns import lazy
from thoughtlint.text.tuples import NamedTuple
from thoughtlint.text.words import counted, listed, words
from thoughtlint.writing.convert.markup import FLAW, MISSING, ORDER, UNSTATED, with_data_as_words, without_data
from thoughtlint.writing.convert.values import read_mapping, yaml_comments

_NAMES = {Format.MARKDOWN: "Markdown", Format.YAML: "YAML", Format.JSON: "JSON", Format.JSONL: "JSON Lines"}
_LAYOUT = {"true", "false", "null", "data", "missing", "keys"}.union(
    *(words(converter.layout_words) for converter in CONVERTERS.values())
)
_FRONT_KEYS = {ENVELOPE, ESCAPED, COMMENTS, MISSING, "protocol"}.union(
    *(converter.front_keys for converter in CONVERTERS.values())
)
_OWN_WORDS = lazy("|".join(map(re.escape, (UNSTATED, RUN_PLACE, f"{ENVELOPE}:", ESCAPED, COMMENTS))))


class Side(NamedTuple):
    text: str
    format: Format
    findings: list[tuple[str, int, str]]  # Rule, line and message.


def notes_on(source: Side, result: Side, contents: Contents) -> Iterator[str]:
    form = _NAMES[result.format]
    source, result = map(_without_own_placeholders, (source, result))
    if source.format is Format.MARKDOWN:
        yield from _notes_on_data(contents)
    elif result.format is Format.MARKDOWN:
        yield from _notes_on_markdown(result.text)
    if source.format is Format.YAML:
        yield from _notes_on_yaml(source.text, form, contents)
    if lost := _lost_words(source, result, {trace.grammar for trace in contents.traces}):
        yield f"These words have no place in {form}, and are left out: {' '.join(lost)}"
    for rule, line, message in _unmatched(source, result):
        yield f"{form} cannot show the {rule} finding of line {line}: {message}"
    for rule, line, message in _unmatched(result, source):
        yield f"The result has a finding that the source has not, {rule} on its line {line}: {message}"


def _without_own_placeholders(side: Side) -> Side:
    """They have a note of their own."""
    return side._replace(findings=[finding for finding in side.findings if UNSTATED not in finding[2]])


def _notes_on_data(contents: Contents) -> Iterator[str]:
    extra: dict[str, None] = {}
    unstated: dict[str, None] = {}
    for trace in contents.traces:
        assert trace.grammar.data is not None
        schema = builtin_schema(trace.grammar.data.schema)
        for key, value, is_known in _keys(trace.values, schema, schema):
            if not is_known:
                extra[key] = None
            elif value in (UNSTATED, [UNSTATED]):
                unstated[key] = None
    if extra:
        yield f"The schema has no place for some of the text. It is kept under {listed(list(extra))}."
    if unstated:
        yield f"The schema needs {listed(list(unstated))}, which the Markdown does not set apart. Fill in each [TODO]."


def _keys(value: Any, schema: Schema, root: Schema) -> Iterator[tuple[str, Any, bool]]:
    """Each key with its value, and whether the schema knows it."""
    for entry in value if isinstance(value, list) else ():
        yield from _keys(entry, child_schema(schema, 0, root), root)
    for key, part in value.items() if isinstance(value, dict) else ():
        inner = child_schema(schema, key[:], root)
        yield key[:], part, bool(inner)
        if inner:
            yield from _keys(part, inner, root)


def _notes_on_markdown(text: str) -> Iterator[str]:
    matter = front_matter(text)
    front = (read_mapping(matter[1], Format.YAML) if matter else None) or {}
    if keys := [key for key in front if key not in _FRONT_KEYS]:
        yield f"Markdown has no place for {listed(keys)}, so the front matter keeps {_them(keys)}."
    if ESCAPED in front:
        yield "Some of the text would be read as markup, so its punctuation is written as character references."
    if ENVELOPE in front:
        yield f"Markdown has no place for the data around the reasoning, so the front matter keeps it as {ENVELOPE}."
    if keys := [key for key in without_data(text)[1] if key != MISSING]:
        yield f"Markdown has no place for {listed(keys)}, so <!-- data: … --> comments keep {_them(keys)}."


def _them(keys: list[str]) -> str:
    return "it" if len(keys) == 1 else "them"


def _notes_on_yaml(text: str, form: str, contents: Contents) -> Iterator[str]:
    first = contents.documents[0]
    if isinstance(first, dict) and COMMENTS in first:
        yield f"{form} has no place for {counted(len(yaml_comments(text)), 'comment')}; see the key {COMMENTS}."
    if parse_data(text, Format.YAML).uses_aliases:
        yield f"{form} has no anchors, so each alias is written out in full."
    if len(contents.documents) > 1 and form == "JSON":
        yield "JSON has no streams, so the documents become one list."


def _lost_words(source: Side, result: Side, grammars: set[Grammar]) -> list[str]:
    """The words of the source that the result has nowhere. Keys and the numbers of lists are layout."""
    kept = {*_words_in(result), *words(result.text), *words(str(without_data(result.text)[1]))} | _LAYOUT
    kept.update(*map(_marker_words, grammars))
    in_markdown = source.format is Format.MARKDOWN
    return [
        word for word in dict.fromkeys(_words_in(source)) if word not in kept and not (in_markdown and word.isdigit())
    ]


def _marker_words(grammar: Grammar) -> list[str]:
    """A team's grammar may have translated them."""
    specs = (part for spec in grammar.phases.values() for part in (spec, *spec.fields.values(), *spec.lists.values()))
    layout = PAGE_CONVERTERS[grammar.base].layout_words if grammar.base in PAGE_CONVERTERS else ""
    return words(
        " ".join([layout, grammar.block_name, grammar.block_label, *(name for spec in specs for name in spec.names)])
    )


def _words_in(side: Side) -> list[str]:
    """Without those that an earlier conversion wrote."""
    if side.format is Format.MARKDOWN:
        return words(_OWN_WORDS.sub("", with_data_as_words(side.text)))
    roots: list[Node] = parse_data(side.text, side.format).roots
    comments = yaml_comments(side.text) if side.format is Format.YAML else []
    return words(_OWN_WORDS.sub("", "\n".join([*comments, *(text for root in roots for text in _texts(root))])))


def _texts(node: Node) -> Iterator[str]:
    yield node.text
    for child in node.items or [pair.value for pair in node.pairs if pair.key.text not in (ORDER, FLAW, MISSING)]:
        yield from _texts(child)


def _unmatched(one: Side, other: Side) -> Iterator[tuple[str, int, str]]:
    """The findings that the other side has no twin for: one with the same message, else with the same rule."""
    messages = Counter((rule, message) for rule, _, message in other.findings)
    unlike = []
    for rule, line, message in one.findings:
        if messages[rule, message]:
            messages[rule, message] -= 1
        else:
            unlike.append((rule, line, message))
    spare = Counter(rule for rule, _ in messages.elements())
    for rule, line, message in unlike:
        if spare[rule]:
            spare[rule] -= 1
        else:
            yield rule, line, message
