"""The protocol that serves each grammar, and the rules of them all. An ordinary file loads none of them."""

from __future__ import annotations

from functools import cache, lru_cache
from importlib import import_module
from operator import attrgetter
from typing import TYPE_CHECKING

from thoughtlint.grammar.builtin import builtins
from thoughtlint.grammar.model import Grammar
from thoughtlint.model.failures import MissingRun
from thoughtlint.protocols.packages import package_module
from thoughtlint.rules.base import Rule, rules_in
from thoughtlint.syntax.formats import Format
from thoughtlint.text.span import Span

if TYPE_CHECKING:
    from thoughtlint.protocols.base import Protocol


@lru_cache(maxsize=64)
def protocol_for(grammar: Grammar) -> Protocol:
    """That of the grammar's package, or of the one that it extends. With no package, its marker alone decides."""
    shared = "blocks" if grammar.marker == "block" else "base"
    module = package_module(grammar.base, "protocol") or import_module(f"{__package__}.{shared}")
    protocol: Protocol = module.PROTOCOL(grammar)
    return protocol


@cache
def all_rules() -> dict[str, Rule]:
    """By name, in order. It loads every protocol."""
    from thoughtlint.rules import common, schema

    own = (rule for grammar in builtins() for rule in protocol_for(grammar).rules)
    every = [*common.COMMON_RULES, *rules_in(schema), *own]
    return {rule.name: rule for rule in sorted(every, key=attrgetter("name"))}


def missing_run(grammar: Grammar, span: Span, format: Format) -> MissingRun:
    offered = protocol_for(grammar).templates(format)
    return MissingRun(grammar, span, format, offered[0].text() if offered else "")
