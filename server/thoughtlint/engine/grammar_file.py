"""A grammar file's own findings, and the grammar that it describes if it has none."""

from collections.abc import Iterator, Sequence
from typing import Any

from thoughtlint.engine.declarations import Reading, first_line_span
from thoughtlint.engine.readback import readback_defects
from thoughtlint.engine.report import Report, Reported
from thoughtlint.grammar.builtin import NAMES, builtin, schema
from thoughtlint.grammar.format import Defect, built_in_keys, public_schema
from thoughtlint.grammar.inheritance import with_parent
from thoughtlint.grammar.model import Grammar, Raw
from thoughtlint.grammar.overrides import number_defects, override_defects
from thoughtlint.grammar.references import own_defects, reference_defects
from thoughtlint.model.findings import Fix
from thoughtlint.protocols.packages import package_module
from thoughtlint.reading.data.plain_values import plain_value
from thoughtlint.reading.data.records import JudgedRecord, first_line
from thoughtlint.reading.data.validity import violations
from thoughtlint.rules import schema as schema_rules
from thoughtlint.rules.base import replacing, rules_in
from thoughtlint.settings.model import Level
from thoughtlint.syntax.data import parse_data
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.tree import LimitError, Node, ParseError, Shape
from thoughtlint.text.slips import is_misspelling
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span

PROTOCOL = "grammar"
FORMAT = 1
MAX_BYTES = 200_000  # Less than the start that is read of a huge file, so that one is never taken for the whole.
MAX_VALUES = 10_000

_ITSELF = Grammar({"name": PROTOCOL})


def check_grammar(source: Source) -> Report:
    return read_grammar(source)[0]


def read_grammar(source: Source) -> tuple[Report, Grammar | None]:
    """Each step relies on the one before, so the first that finds anything is the last."""
    try:
        root = _parse(source.text)
    except ParseError as error:
        return Report(source, [_unreadable(error, source.text)], Reading()), None
    record = JudgedRecord(_ITSELF, root, public_schema(), first_line(root))
    own = plain_value(root, public_schema())
    grammar = None
    if _is_built_in(root):
        findings = []
    elif not (findings := _newer_format(root, own) or _schema_findings(record, source, own)):
        grammar, defects = _build(own)
        findings = [_placed(defect, root) for defect in defects]
    findings.sort(key=lambda finding: finding[:3])
    return Report(source, findings, Reading([record])), None if findings else grammar


def _build(own: Raw) -> tuple[Grammar | None, list[Defect]]:
    defects = [*own_defects(own), *(override_defects(own, builtin(own["extends"])) if "extends" in own else ())]
    if defects:
        return None, defects
    whole = with_parent(own)
    if defects := [*reference_defects(whole), *(_extension_defects(own, whole["numbers"]) if "extends" in own else ())]:
        return None, defects
    grammar = Grammar(whole)
    return grammar, list(readback_defects(grammar))


def _extension_defects(own: Raw, numbers: Raw) -> Iterator[Defect]:
    """`numbers` holds the inherited ones too."""
    yield from number_defects(numbers, builtin(own["extends"]).extension)
    if module := package_module(own["extends"], "extension"):
        yield from module.defects(own, numbers)


def _parse(text: str) -> Node:
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise LimitError(f"It is over {MAX_BYTES // 1000} KB", 0)
    roots = parse_data(text, Format.YAML).roots
    if len(roots) > 1:
        raise ParseError("a grammar file holds one document; move this one to a file of its own", roots[1].span.start)
    if not roots or roots[0].shape is not Shape.MAPPING:
        raise ParseError('it must be a mapping, with "format: 1", "name" and "phases"', 0)
    # Aliases can make a short file stand for a huge one.
    for count, _ in enumerate(_nodes(roots[0])):
        if count > MAX_VALUES:
            raise LimitError(f"It holds over {MAX_VALUES:,} values", 0)
    return roots[0]


def _nodes(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += node.items or [pair.value for pair in node.lookup.values()]


def _finding(span: Span, rule: str, message: str, fixes: Sequence[Fix] = ()) -> Reported:
    return Reported(span.start, span.end, rule, message, Level.ERROR, PROTOCOL, fixes)


def _unreadable(error: ParseError, text: str) -> Reported:
    span = error.span_in(text) if error.offset else first_line_span(text)
    if isinstance(error, LimitError):
        return _finding(span, "limit-exceeded", f"This grammar was not read. {error.message}; simplify it.")
    return _finding(span, "syntax-error", f"This cannot be read as a grammar: {error.message}.")


def _is_built_in(root: Node) -> bool:
    """One of our own files, unchanged, which may say what others may not."""
    name = root.word("name")
    return name in NAMES and _texts(plain_value(root, schema("grammar"))) == _texts(builtin(name).raw)


def _texts(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _texts(inner) for key, inner in value.items()}
    return [_texts(inner) for inner in value] if isinstance(value, list) else str(value)


def _newer_format(root: Node, own: Raw) -> list[Reported]:
    """A later format may have any keys, so nothing else is said of it."""
    if type(own.get("format")) is not int or own["format"] <= FORMAT:
        return []
    message = f"This is format {own['format']}, and this thoughtlint reads format {FORMAT}. Upgrade thoughtlint."
    return [_finding(root.lookup["format"].value.span, "value-invalid", message)]


def _schema_findings(record: JudgedRecord, source: Source, own: Raw) -> list[Reported]:
    findings = []
    for rule in rules_in(schema_rules):
        for found in rule.check(record) if rule.name != "placeholder-left" else ():
            reported = _finding(found.span, rule.name, found.message)._replace(fixes=found.fixes, related=found.related)
            findings.append(_explained(reported, source.text[reported.start : reported.end]))
    return findings or [_placed(defect, record.node) for defect in _placeholder_defects(own)]


def _explained(finding: Reported, key: str) -> Reported:
    """The likely intent, where the schema's own words would not get the author there."""
    if finding.rule == "key-unknown" and key in built_in_keys(schema("grammar")):
        message = f'Only built-in grammars have "{key}". Remove it; "extends" inherits it.'
        return finding._replace(message=message, fixes=())
    if finding.rule == "value-invalid" and key in ("phases", "fields", "lists"):
        return finding._replace(
            message=f"{finding.message} Each name is a key, as in {key}: {{Aim: {{}}, Cost: {{}}}}."
        )
    return finding


def _placeholder_defects(own: Raw) -> Iterator[Defect]:
    """A record lets a placeholder stand for any value. In a grammar it can only be text."""
    for error in violations(own, public_schema()):
        if error.validator == "type" and error.validator_value == "string":
            message = "YAML does not read this as text. Put it in quotes."
        else:
            message = f"This cannot stand here. Give {error.schema.get('description', 'the real value')}."
        yield Defect("value-invalid", tuple(error.absolute_path), message)


def _placed(defect: Defect, root: Node) -> Reported:
    """The path may lead into what the grammar inherits. Then it goes on the last key that the file has."""
    node, key = root, first_line(root)
    for step in defect.path:
        if isinstance(step, int) and step < len(node.items):
            node = node.items[step]
            key = first_line(node)
        elif isinstance(step, str) and step in node.lookup:
            node, key = node.lookup[step].value, node.key_span(step)
        else:
            return _finding(key, defect.rule, defect.message)
    span = key if defect.on_key or node.shape is not Shape.SCALAR or not node.text else node.value.span
    # A name with a colon or a comma in it would need quotes.
    plain = defect.meant.replace(" ", "").replace("-", "").replace("_", "").isalnum()
    written = str(defect.path[-1]) if defect.on_key else node.text
    fix = replacing(span, defect.meant, safe=plain and is_misspelling(written, defect.meant))
    return _finding(span, defect.rule, defect.message, [fix] if plain and not node.borrowed else [])
