"""What a rule is made of."""

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from thoughtlint.model.findings import Finding, Fix, Trait
from thoughtlint.model.subject import Subject
from thoughtlint.settings.model import Level
from thoughtlint.text.edit import Edit
from thoughtlint.text.span import Span
from thoughtlint.text.tuples import NamedTuple

Check = Callable[[Any], Iterable[Finding]]


class Rule(NamedTuple):
    """One name may have several checks, each for another class of subject. See `also`."""

    name: str
    level: Level
    traits: Trait
    page: str
    judges: type[Subject]
    check: Check


def rule(name: str, level: Level, traits: Trait = Trait.NONE) -> Callable[[Check], Rule]:
    """The function's docstring is the rule's page, and its annotation names the class of subject that it judges."""
    return lambda check: Rule(name, level, traits, check.__doc__ or "", _judged_by(check), check)


def also(declared: Rule) -> Callable[[Check], Rule]:
    """One more check that reports under the name of a rule."""
    return lambda check: declared._replace(judges=_judged_by(check), check=check)


def _judged_by(check: Check) -> type[Subject]:
    judged: type[Subject] | str = next(iter(check.__annotations__.values()))
    return check.__globals__[judged] if isinstance(judged, str) else judged


def rules_in(*modules: ModuleType) -> tuple[Rule, ...]:
    """Those that the modules define, and not those that they import."""
    return tuple(
        found
        for module in modules
        for found in vars(module).values()
        if isinstance(found, Rule) and found.check.__module__ == module.__name__
    )


def replacing(span: Span, text: str, title: str = "", *, safe: bool = True, whole: bool = True) -> Fix:
    return Fix(title or f"Change to {text}", lambda _: [Edit(span.start, span.end, text)], safe, whole)


def choices(span: Span, values: Iterable[str]) -> list[Fix]:
    """Only the author can pick among these, so `--fix` applies none."""
    return [replacing(span, value, safe=False, whole=False) for value in values]


Instruction = tuple[Rule, str]  # A rule, and what it asks of an agent.
