"""A `cot-audit` or `cot-decision` record, read into the same audit as the table in Markdown."""

import re

from thoughtlint.grammar.builtin import schema as builtin_schema
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.subject import Subject
from thoughtlint.protocols.deep_reasoning.audit import Audit, Highlights, Reentry, Statement
from thoughtlint.protocols.deep_reasoning.claims import says_none
from thoughtlint.protocols.deep_reasoning.numbers import numbers_of
from thoughtlint.protocols.deep_reasoning.tiers import Stated
from thoughtlint.reading.body.placeholders import has_placeholder
from thoughtlint.reading.data.records import JudgedRecord, as_meant, first_line
from thoughtlint.reading.data.runs import DECLARED, is_recognised
from thoughtlint.syntax.tree import Node, Shape
from thoughtlint.text.patterns import lazy
from thoughtlint.text.span import Value
from thoughtlint.text.words import name_key
from thoughtlint.writing.data_edits import add_entries

_WHOLE = lazy(r"\d{1,6}", re.A)
_SCORE = lazy(r"\d{1,6}(?:\.\d{1,6})?", re.A)


def read_audit_record(grammar: Grammar, node: Node, key: str) -> list[Subject] | None:
    assert grammar.data is not None
    if not node.pairs or not (is_recognised(node, grammar.data) or key == DECLARED):
        return None
    schema = builtin_schema(grammar.data.schema)
    audit = Audit(grammar)
    audit.record = JudgedRecord(grammar, node, schema, first_line(node))
    metadata = as_meant(node, schema, schema).get("metadata")
    if metadata and name_key(node.word("kind")) == "cotaudit":
        _read_metadata(audit, metadata)
    return [audit]


def _read_metadata(audit: Audit, metadata: Node) -> None:
    values = {name: metadata.scalar(name) for name in metadata.lookup}
    rows = {
        name: Statement(value.text, value.span, value)
        for name, value in values.items()
        if value and not has_placeholder(value.text, audit.grammar)
    }
    numbers = {name: Stated(int(row.text), row.row) for name, row in rows.items() if _WHOLE.fullmatch(row.text)}
    if (tier := numbers.get("complexityTier")) and tier.value in numbers_of(audit.grammar).tiers:
        audit.tier = tier
    audit.method, audit.budget_row = rows.get("tierMethod"), rows.get("mcpCallsUsed")
    audit.used, audit.allocated = numbers.get("mcpCallsUsed"), numbers.get("mcpBudget")
    audit.ledger_entries = numbers.get("ledgerEntries")
    if (score := rows.get("tierScore")) and _SCORE.fullmatch(score.text):
        audit.detection.score, audit.detection.score_span = float(score.text), score.row
    if (escalation := rows.get("escalation")) and not says_none(escalation.text):
        audit.escalation = escalation
    event, reentry = rows.get("cotEventType"), rows.get("phaseReentry")
    if reentry and reentry.text.lower() in ("true", "yes"):
        audit.reentry = Reentry(reentry.row, "", 1)
    elif event and event.text == "phase-reentry":
        audit.reentry = Reentry(event.row, "", 1)
    if event and event.text == "session-complete":
        audit.highlights = _highlights(metadata, "ledgerHighlights")


def _highlights(metadata: Node, key: str) -> Highlights | None:
    if (entries := metadata.get(key)) is None or entries.shape is not Shape.LIST:
        return None
    name = Value(key, metadata.key_span(key))
    return Highlights(name, len(entries.items), lambda source, lines: add_entries(source, entries, lines))
