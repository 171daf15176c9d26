"""The rules' pages, made from their docstrings."""

from inspect import cleandoc

from thoughtlint.model.findings import Trait
from thoughtlint.protocols.registry import all_rules
from thoughtlint.rules.base import Rule


def first_paragraph(rule: Rule) -> str:
    return " ".join(cleandoc(rule.page).partition("\n\n")[0].split())


def first_sentence(rule: Rule) -> str:
    return first_paragraph(rule).partition(". ")[0].removesuffix(".") + "."


def page(rule: Rule) -> str:
    incomplete = " It makes a run `INCOMPLETE_REASONING`." if Trait.INCOMPLETE in rule.traits else ""
    return f"## {rule.name}\n\nLevel: {rule.level.value}.{incomplete}\n\n{cleandoc(rule.page)}\n"


def reference() -> str:
    """All of `docs/rules.md`."""
    rules = all_rules().values()
    rows = "\n".join(f"| [{rule.name}](#{rule.name}) | {rule.level.value} | {first_sentence(rule)} |" for rule in rules)
    return (
        "<!-- Made by `thoughtlint explain --all > docs/rules.md`. Edit the rules' docstrings, not this page. -->\n\n"
        "# Rules\n\nAn **error** is certainly against the protocol. A **warning** is a gap that a reviewer would send "
        "back. An **info** is a judgement from wording, and never fails a check.\n\n"
        f"| Rule | Level | When |\n|---|---|---|\n{rows}\n\n" + "\n".join(map(page, rules))
    )
