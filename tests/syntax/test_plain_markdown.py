"""A section that is read without the parser is read as the parser would."""

import pytest

from damage import DOCUMENTS, by_chance, seeded
from thoughtlint.syntax.commonmark import parse
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.markdown import MarkdownDocument, Section
from thoughtlint.syntax.plain_markdown import read_plain

PIECES = [
    *["\n"] * 8,
    *("\r\n", "\r", "\t", " ", "  ", "    ", "\xa0", "\x0c", "\u2028", "a", "é", "1", "word "),
    *("- ", "* ", "1. ", "2) ", "# ", "## ", ">", "---", "---\n", "=", "!!! ", "~~~", "```", "```\n"),
    *("`", "`a`", "\\", "*", "**", "_", "[", "]", "(", ")", "](", ":", '"', "<", "{/*", "*/}"),
    *("<!--", "-->", "<!-- x -->", "<!-- `x` -->", "|", "| a |", "| |", "|\n", "|a|\n|-|\n", "|a|b|\n|-|:-:|\n"),
    *("| `a|b` |\n", "| `a` |\r\n", "| \\| |\n", "<!-- `-->` -->"),
]


def sections(text):
    document = MarkdownDocument()
    document.update(text, 0)
    return document.sections


def is_plain(section):
    return read_plain(section.text, 0, len(section.text)) is not None


def in_full(section):
    def placed(values):
        return [(value.text.strip(), value.span.start) for value in values]

    lines = [
        (line.raw, line.text, line.kind, line.level, line.content_at, placed(line.cells)) for line in section.lines
    ]
    return lines, placed(section.comments), placed(section.quoted), placed(filter(None, [section.unclosed]))


def plain_sections_held_to_the_parser(text):
    plain = list(filter(is_plain, sections(text)))
    for section in plain:
        assert in_full(section) == in_full(Section(section.anchor.offset, section.text, parse(section.text)))
    return len(plain)


def test_most_sections_of_the_cases_are_plain():
    texts = DOCUMENTS[Format.MARKDOWN]
    assert sum(map(plain_sections_held_to_the_parser, texts)) > 0.8 * sum(len(sections(text)) for text in texts)


@seeded
@by_chance
def test_any_jumble_of_marks(chance):
    texts = ["".join(chance.choices(PIECES, k=chance.randint(1, 10))) for _ in range(200)]
    assert sum(map(plain_sections_held_to_the_parser, texts)) > 10


@pytest.mark.parametrize("text", ["<!-- a -->", "> a\n\n  <!-- a -->", "<pre>a</pre>"])
def test_what_closes_at_the_very_end_is_not_open(text):
    assert [section.unclosed for section in sections(text) if section.unclosed] == []
