"""`thoughtlint new`"""

import argparse

from thoughtlint.cli.protocols import current_project, grammar_named, known_grammars
from thoughtlint.cli.terminal import CLEAN, print_document
from thoughtlint.grammar.builtin import builtins
from thoughtlint.grammar.model import Grammar, Size
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.settings.config import ConfigError
from thoughtlint.syntax.formats import Format
from thoughtlint.text.printable import printable
from thoughtlint.text.words import did_you_mean, excerpt, listed
from thoughtlint.writing.catalogue import RUN, Template, slug


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "protocol", nargs="?", metavar="PROTOCOL", help="a built-in one, or your team's own; --list names them"
    )
    parser.add_argument(
        "template", nargs="?", metavar="TEMPLATE", help="a phase or another part (default: a whole run)"
    )
    parser.add_argument("--list", action="store_true", help="list the protocols, or the templates of PROTOCOL")
    for flag, up_to, help in _sizes():
        metavar = f"1-{up_to}" if up_to > 5 else None
        parser.add_argument(f"--{flag}", type=int, choices=range(1, up_to + 1), metavar=metavar, help=help)
    parser.add_argument(
        "--as",
        dest="format",
        choices=[format.value for format in Format],
        help="the format to print it in (default: the protocol's usual one)",
    )
    parser.add_argument("--config", metavar="FILE", help="take a team's own grammars from this config")


def run(options: argparse.Namespace) -> int:
    project = current_project(options.config)
    if options.protocol is None and options.list:
        _print_rows([(name, grammar.help) for name, grammar in known_grammars(project).items()])
        return CLEAN
    grammar = grammar_named(options.protocol, project)
    offered = _offered(grammar, options)
    if options.list:
        _print_rows([(name, template.help) for name, template in offered.items()])
    else:
        print_document(_named(options.template or RUN, offered, grammar).text() + "\n")
    return CLEAN


def _sizes() -> list[Size]:
    return list({grammar.size.flag: grammar.size for grammar in builtins() if grammar.size}.values())


def _offered(grammar: Grammar, options: argparse.Namespace) -> dict[str, Template]:
    protocol = protocol_for(grammar)
    for flag, _, _ in _sizes():
        sized = [other.name for other in builtins() if other.size and other.size.flag == flag]
        if getattr(options, flag) and grammar.base not in sized:
            raise ConfigError(f"--{flag} goes with {listed(sized, 'or')}, not with {grammar.name}.")
    size = getattr(options, grammar.size.flag) if grammar.size else None
    formats = [Format(options.format)] if options.format else protocol.usual_formats
    found = [template for format in formats for template in protocol.templates(format, size)]
    if not found:
        raise ConfigError(f"{grammar.name} has no {formats[0].value} form. Leave out --as.")
    offered = {RUN: found[0]}
    for template in found:
        offered.setdefault(template.name, template)
    return offered


def _named(name: str, offered: dict[str, Template], grammar: Grammar) -> Template:
    """By its name or its title, in any spelling."""
    by_title = {slug(template.title): template for template in offered.values()}
    if template := offered.get(slug(name)) or by_title.get(slug(name)):
        return template
    formats = [
        format.value for format in Format if slug(name) in (t.name for t in protocol_for(grammar).templates(format))
    ]
    if formats:
        raise ConfigError(f'{grammar.name} has no "{slug(name)}" in this format. Add --as {formats[0]}.')
    hint = did_you_mean(slug(name), offered) or f" `thoughtlint new {grammar.name} --list` names them."
    raise ConfigError(f'{grammar.name} has no template "{excerpt(name)}".{hint}')


def _print_rows(rows: list[tuple[str, str]]) -> None:
    width = max(len(name) for name, _ in rows)
    for name, summary in rows:
        print(printable(f"{name:{width}}  {' '.join(summary.split())}".rstrip()))
