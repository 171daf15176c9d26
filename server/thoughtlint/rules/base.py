"""What a rule is made of, and the list of them all."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from thoughtlint.settings.model import Level
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span


class Fix(NamedTuple):
    """Its edits are worked out only when it is wanted. They write LF, and the engine makes that the file's own."""

    title: str
    edits: Callable[[Source], list[Edit]]
    safe: bool = True
    whole: bool = True  # False for a partial fix or a choice, which only the editor offers.
    stacks: bool = False  # Its insertion stays right beside another of the same rule at the same place.
    # Makes it unsafe by text outside its subject, which may change while the finding is kept.
    doubt: Callable[[Source], bool] | None = None

    def rated(self, source: Source, level: Level) -> Fix:
        """An info fails nothing, and a plain `--fix` must not turn it into a placeholder that does."""
        is_doubtful = self.safe and (level is Level.INFO or (self.doubt is not None and self.doubt(source)))
        return self._replace(safe=False) if is_doubtful else self


class Related(NamedTuple):
    span: Span
    message: str


class Finding(NamedTuple):
    span: Span
    message: str
    fixes: Sequence[Fix] = ()
    related: Sequence[Related] = ()
    level: Level | None = None  # Where this case is not of the rule's usual level.


Check = Callable[[Any], Iterable[Finding]]
CheckT = TypeVar("CheckT", bound=Check)


class Rule:
    def __init__(self, name: str, level: Level, page: str, module: str, *, specific: bool, incomplete: bool) -> None:
        self.name = name
        self.level = level
        self.page = page
        self.module = module
        self.specific = specific  # It silences `value-invalid` and `field-missing` in the same place.
        self.incomplete = incomplete  # It makes a run INCOMPLETE_REASONING.


# Each module of rules, and the family or group that it serves. Only those that a file needs are imported.
MODULES = {
    "structure": "",
    "fields": "",
    "lists": "",
    "coverage": "",
    "blocks": "",
    "matrix": "tables",
    "files": "files",
    "sequential": "sequential-thinking",
    "research": "sequential-thinking",
    "validation": "sequential-thinking",
    "thoughts": "thought-protocol",
    "thought_runs": "thought-protocol",
    "deep": "deep-reasoning",
    "selection": "deep-reasoning",
    "tiers": "deep-reasoning",
    "budget": "deep-reasoning",
    "chain": "reasoning-chain",
    "chain_flow": "reasoning-chain",
    "react": "react",
    "records": "madr",
    "numbered": "mcp-sequential-thinking",
    "schema": "data",
}
# Groups judge one class of subject in any protocol. They are named, since importing the class is the cost to avoid.
_GROUPS = {"Matrix": "tables", "Record": "data", "Trouble": "files", "Misdeclared": "files"}
_RULES: dict[str, Rule] = {}
_CHECKS: list[tuple[str, type, str, Check]] = []


def rule(
    name: str, level: Level, on: type, *, specific: bool = False, incomplete: bool = False
) -> Callable[[CheckT], CheckT]:
    """Declares a rule, and its check of each subject of the class `on`. The docstring is the rule's page."""

    def declare(check: CheckT) -> CheckT:
        module = check.__module__.rpartition(".")[2]
        _RULES[name] = Rule(name, level, check.__doc__ or "", module, specific=specific, incomplete=incomplete)
        return also(name, on)(check)

    return declare


def reported_by_engine(name: str, level: Level) -> Callable[[Callable[[], None]], None]:
    """Declares a rule that judges other findings, and so has a page here but no check."""

    def declare(page: Callable[[], None]) -> None:
        module = page.__module__.rpartition(".")[2]
        _RULES[name] = Rule(name, level, page.__doc__ or "", module, specific=False, incomplete=False)

    return declare


def also(name: str, on: type) -> Callable[[CheckT], CheckT]:
    """One more check for a rule that is declared elsewhere."""

    def add(check: CheckT) -> CheckT:
        _CHECKS.append((name, on, MODULES[check.__module__.rpartition(".")[2]], check))
        return check

    return add


def _load(*families: str) -> None:
    for module, family in MODULES.items():
        if family in families:
            import_module(f"thoughtlint.rules.{module}")


@cache
def all_rules() -> dict[str, Rule]:
    _load(*MODULES.values())
    return dict(sorted(_RULES.items()))


def rule_named(name: str) -> Rule:
    if name not in _RULES:
        _load("", "files")
    return _RULES[name] if name in _RULES else all_rules()[name]


@cache
def checks_for(subject: type, family: str) -> list[tuple[Rule, Check]]:
    """The checks for a class of subject, in a protocol of this family."""
    families = ("", family, *(_GROUPS[base.__name__] for base in subject.__mro__ if base.__name__ in _GROUPS))
    _load(*families)
    wanted = [(name, check) for name, on, owner, check in _CHECKS if owner in families and issubclass(subject, on)]
    return [(rule_named(name), check) for name, check in wanted]


def replacing(span: Span, text: str, title: str = "", *, safe: bool = True, whole: bool = True) -> Fix:
    return Fix(title or f"Change to {text}", lambda _: [Edit(span.start, span.end, text)], safe, whole)


def choices(span: Span, values: Iterable[str]) -> list[Fix]:
    """Only the author can pick among these, so `--fix` applies none."""
    return [replacing(span, value, safe=False, whole=False) for value in values]
