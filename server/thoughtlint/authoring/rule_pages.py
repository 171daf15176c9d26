"""The rules' pages, made from their docstrings."""

from inspect import cleandoc

from thoughtlint.grammar.builtin import builtins
from thoughtlint.model.findings import Trait
from thoughtlint.protocols.registry import all_rules, protocol_for
from thoughtlint.rules import common, schema
from thoughtlint.rules.base import Rule, rules_in


def first_paragraph(rule: Rule) -> str:
    return " ".join(cleandoc(rule.page).partition("\n\n")[0].split())


def first_sentence(rule: Rule) -> str:
    return first_paragraph(rule).partition(". ")[0].removesuffix(".") + "."


def _protocols(rule: Rule) -> str:
    """The built-in protocols that it belongs to. Empty for a rule that they all share."""
    if any(shared.name == rule.name for shared in (*common.COMMON_RULES, *rules_in(schema))):
        return ""
    owners = (grammar for grammar in builtins() if any(own.name == rule.name for own in protocol_for(grammar).rules))
    return ", ".join(sorted(f"`{grammar.name}`" for grammar in owners))


def page(rule: Rule) -> str:
    incomplete = " It makes a run `INCOMPLETE_REASONING`." if Trait.INCOMPLETE in rule.traits else ""
    scope = f" For {protocols}." if (protocols := _protocols(rule)) else ""
    return f"## {rule.name}\n\nLevel: {rule.level.value}.{scope}{incomplete}\n\n{cleandoc(rule.page)}\n"


def reference() -> str:
    """All of `docs/rules.md`."""
    rules = all_rules().values()
    rows = "\n".join(
        f"| [{rule.name}](#{rule.name}) | {rule.level.value} | {_protocols(rule)} | {first_sentence(rule)} |"
        for rule in rules
    )
    return (
        "<!-- Made by `thoughtlint explain --all > docs/rules.md`. Edit the rules' docstrings, not this page. -->\n\n"
        "# Rules\n\nAn **error** is certainly against the protocol. A **warning** is a gap that a reviewer would send "
        "back. An **info** is a judgement from wording, and never fails a check.\n\n"
        "A rule with no protocol beside it is shared. The [protocols' pages](protocols) explain their terms. The "
        "[config](configuration.md) sets a rule's level, and `thoughtlint explain RULE` prints its page.\n\n"
        f"| Rule | Level | Protocol | When |\n|---|---|---|---|\n{rows}\n\n" + "\n".join(map(page, rules))
    )
