"""A team's own grammar, from its text."""

from helpers import tidy
from thoughtlint.engine.checker import Checker
from thoughtlint.engine.fixer import fix_all
from thoughtlint.engine.grammar_file import read_grammar
from thoughtlint.settings.model import Settings
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source

HEAD = "format: 1\nname: own\n"


def grammar(body):
    report, loaded = read_grammar(Source(HEAD + tidy(body)))
    assert [(found.rule, found.message) for found in report.findings] == []
    return loaded


def checker(own, format=Format.MARKDOWN, **settings):
    return Checker("notes.md", format, Settings(grammars=(own,), **settings))


def report(own, text, **options):
    return checker(own, **options).check(Source(tidy(text)))


def rules(own, text, **options):
    return [found.rule for found in report(own, text, **options).findings]


def is_recognised(own, text, **options):
    return any(subject.grammar is own for subject in report(own, text, **options).subjects)


def fixed(own, text, **options):
    return fix_all(checker(own, **options), Source(tidy(text)), unsafe=True).report.source.text
