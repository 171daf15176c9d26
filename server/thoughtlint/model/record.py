"""A YAML or JSON value that has a schema, and the ways in which it breaks it."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import cached_property
from types import MappingProxyType
from typing import Any

from thoughtlint.grammar.model import Grammar
from thoughtlint.model.subject import Subject
from thoughtlint.model.summary import Summary, stated_in
from thoughtlint.syntax.tree import Node
from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple


class Problem(Enum):
    MISSING = auto()
    INVALID = auto()
    MISCASED = auto()
    UNKNOWN_KEY = auto()
    DUPLICATE_KEY = auto()
    PLACEHOLDER = auto()


class Fault(NamedTuple):
    problem: Problem
    span: Span
    node: Node  # The mapping that lacks or holds the key, or the value that is wrong.
    key: str
    schema: Mapping[str, Any] = MappingProxyType({})  # Of the missing key, or of the wrong value.
    detail: str = ""  # The keyword that failed, the right spelling, or a key that may hold what is missing.
    order: tuple[str, ...] = ()  # For a missing key, the order of its mapping's keys.


class Record(Subject):
    """`apart` is a list whose entries are records of their own, so that an edit to one judges only that one."""

    def __init__(
        self, grammar: Grammar, node: Node, schema: Mapping[str, Any], place: Span, apart: Node | None = None
    ) -> None:
        self.grammar = grammar
        self.node = node
        self.schema = schema
        self.place = place
        self.apart = apart
        self.own_keys: tuple[str, ...] = ()  # Keys whose values a rule of the protocol judges.

    @cached_property
    def faults(self) -> list[Fault]:
        """The reader finds them."""
        raise NotImplementedError

    def summary(self) -> Summary:
        return Summary(self.node.span, agent=stated_in(self.node, "agent"), is_run=False)
