"""`thoughtlint explain`"""

import argparse

from thoughtlint.authoring.rule_pages import first_sentence, page, reference
from thoughtlint.cli.terminal import CLEAN
from thoughtlint.protocols.registry import all_rules
from thoughtlint.settings.config import ConfigError
from thoughtlint.text.words import did_you_mean, excerpt


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule", nargs="?", metavar="RULE", help="such as score-total (default: list them all)")
    parser.add_argument("--all", action="store_true", help="print every rule's page")


def run(options: argparse.Namespace) -> int:
    rules = all_rules()
    if options.all:
        print(reference(), end="")
    elif options.rule is None:
        for rule in rules.values():
            print(f"{rule.name:24} {rule.level.value:8} {first_sentence(rule)}")
    elif options.rule in rules:
        print(page(rules[options.rule]), end="")
    else:
        hint = did_you_mean(options.rule, rules) or " `thoughtlint explain` lists them."
        raise ConfigError(f'"{excerpt(options.rule)}" is no rule.{hint}')
    return CLEAN
