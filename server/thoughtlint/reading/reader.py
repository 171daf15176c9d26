"""From a document's text to the subjects that rules judge."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.model import Context, Subject
from thoughtlint.reading.preamble import Directive, ReadFile
from thoughtlint.text.span import Span

if TYPE_CHECKING:
    from thoughtlint.reading.dialect import Dialect

# The protocols that need Python of their own. Any other grammar is served by its marker alone.
_DIALECTS = {
    "sequential-thinking": "protocols.sequential.dialect:SequentialDialect",
    "thought-protocol": "protocols.thoughts:ThoughtDialect",
    "deep-reasoning": "protocols.deep.dialect:DeepDialect",
    "reasoning-chain": "protocols.chain:ChainDialect",
    "react": "protocols.react:ReactDialect",
    "madr": "protocols.madr:MadrDialect",
    "mcp-sequential-thinking": "protocols.numbered:NumberedDialect",
}
OFF = "none"


class Brief(NamedTuple):
    """What the edge knows of a document, apart from its text."""

    name: str
    grammars: tuple[Grammar, ...]
    declared: str = ""  # By a flag or by a glob in the config.
    trusted: bool = True  # Whether the file may turn itself off.
    read_file: ReadFile | None = None

    def grammar_named(self, name: str) -> Grammar | None:
        return next((grammar for grammar in self.grammars if grammar.name == name), None)


class Trouble(Subject):
    """Why a file of ours could not be read. With `runs_read`, only something that its runs refer to could not."""

    def __init__(self, grammar: Grammar, rule: str, span: Span, message: str, *, runs_read: bool = False) -> None:
        self.runs_read = runs_read
        self.grammar = grammar
        self.rule = rule
        self.span = span
        self.message = message


class Reading(NamedTuple):
    subjects: Sequence[Subject] = ()
    directives: Sequence[Directive] = ()
    context: Context = Context({})


class Misdeclared(Subject):
    """A comment that declares a protocol of no known name."""

    def __init__(self, grammars: Sequence[Grammar], directive: Directive) -> None:
        self.grammar = grammars[0]
        self.known = [grammar.name for grammar in grammars]
        self.directive = directive


@lru_cache(maxsize=64)
def prototype(grammar: Grammar) -> Dialect:
    """A dialect that holds no document's runs. Each document takes a `fresh` copy."""
    by_marker = "markdown.blocks:BlockDialect" if grammar.marker == "block" else "dialect:Dialect"
    module, name = _DIALECTS.get(grammar.family, by_marker).split(":")
    dialect: Dialect = getattr(import_module(f"thoughtlint.reading.{module}"), name)(grammar)
    return dialect


def declaration(
    brief: Brief, directives: Sequence[Directive], stated: tuple[str, Span] | None
) -> tuple[str, Span | None]:
    """The protocol that is declared, and where. A file's own word comes first, if it is trusted."""
    known = {OFF, *(grammar.name for grammar in brief.grammars)}
    own = [(" ".join(d.names), d.span) for d in directives if d.kind == "protocol"] + ([stated] if stated else [])
    own = [(name, span) for name, span in own if name in known and (brief.trusted or name != OFF)]
    if own and (brief.trusted or brief.declared in ("", own[0][0])):
        return own[0]
    return brief.declared, None


def misdeclarations(brief: Brief, directives: Sequence[Directive]) -> list[Subject]:
    if not directives:
        return []
    known = {OFF, "grammar", *(grammar.name for grammar in brief.grammars)}
    return [
        Misdeclared(brief.grammars, d) for d in directives if d.kind == "protocol" and " ".join(d.names) not in known
    ]


def first_line_span(text: str) -> Span:
    return Span.fixed(0, len(text[:200].partition("\n")[0].partition("\r")[0]))
