"""Text to lines and trees, and what an edit leaves of them."""

import pytest

from thoughtlint.reading.preamble import read_front_matter
from thoughtlint.syntax.data import DataDocument, parse_data
from thoughtlint.syntax.formats import Format
from thoughtlint.syntax.line import CODE
from thoughtlint.syntax.markdown import MarkdownDocument
from thoughtlint.syntax.tree import ParseError
from thoughtlint.text.edit import find_change
from thoughtlint.text.slips import near_miss
from thoughtlint.text.source import Source


def markdown(text):
    document = MarkdownDocument()
    document.update(text, 0)
    return document


def written(text, node):
    return text[node.span.start : node.span.end]


def test_lines_end_at_lf_crlf_and_cr_and_nowhere_else():
    source = Source("a\u2028b\x0c\x85\r\nc\rd\n")
    assert [source.line(number) for number in range(len(source.line_starts))] == ["a\u2028b\x0c\x85", "c", "d", ""]


@pytest.mark.parametrize(
    ("old", "new", "change"), [("abc", "abXc", (2, 2, 3)), ("aaa", "aa", (2, 3, 2)), ("", "a", (0, 0, 1))]
)
def test_a_change_is_narrowed_to_what_differs(old, new, change):
    assert find_change(old, new) == change


@pytest.mark.parametrize(
    ("slip", "meant"),
    [("RAESON", "REASON"), ("reson", "REASON"), ("seasons", "REASON"), ("gaol", "Goal"), ("gold", None)],
)
def test_near_misses(slip, meant):
    assert near_miss(slip, ["REASON", "Goal"]) == meant


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Title\n===\ntext", "HEADING RULE TEXT"),
        ("```\n\n# a\n```\n# b", "FENCED FENCED FENCED FENCED HEADING"),
        ("````\n```\n\nGoal: a", "FENCED FENCED FENCED FENCED"),
        ("<!--\n\n# a\n-->\nb", "BLANK BLANK BLANK BLANK TEXT"),
        ("a\n\n    b\n\n- c\n\n    d", "TEXT BLANK INDENTED BLANK TEXT BLANK TEXT"),
        ("a | b\n--|--\n1 | 2\nGoal: c", "HEADER_ROW RULE ROW TEXT"),
        ("<details>\n# a", "TEXT HEADING"),
    ],
)
def test_the_kind_of_each_line(text, kinds):
    assert " ".join(line.kind.name for line in markdown(text).lines()) == kinds


def test_cells_and_inline_code_keep_their_columns_after_an_emoji():
    text = "| 🎯 `a` | b |\n|---|---|\n"
    line = markdown(text).line_at(0)
    assert [written(text, cell) for cell in line.cells] == ["🎯 `a`", "b"]
    assert line.text == f"| 🎯 {CODE * 3} | b |"


def test_an_edit_keeps_the_other_sections_and_moves_their_spans():
    text = "# One\n\nfirst\n\n# Two\n\nsecond\n\n# Three\n"
    document = markdown(text)
    before = document.sections
    for longer in ("second try", "second try, again"):
        document.update(edited := text.replace("second", longer), 0)
    assert [section.text for section in document.sections if section not in before] == ["second try, again\n\n"]
    assert written(edited, before[-1].lines[0]) == "# Three"


def test_yaml_positions_count_code_points_and_an_alias_has_its_own():
    text = "a: &x 🎯\u2028b\nc: *x\nd: {<<: {e: no}}\n"
    [root] = parse_data(text, Format.YAML).roots
    assert (root.word("c"), written(text, root.get("c")), root.word("d", "e")) == ("🎯\u2028b", "*x", "no")


def test_json_keeps_escaped_emoji_and_the_spelling_of_numbers():
    [root] = parse_data('{"a": "\\ud83c\\udfaf", "b": 1e3}', Format.JSON).roots
    assert (root.word("a"), root.word("b")) == ("🎯", "1e3")


LISTS = {
    Format.YAML: ("log:\n{}end: 1\n", "  - n: {}\n", ""),
    Format.JSON: ('{{"log": [{}]}}', '{{"n": {}}}', ", "),
    Format.JSONL: ("{}", '{{"n": {}}}\n', ""),
}


def listing(format, numbers):
    whole, entry, between = LISTS[format]
    return whole.format(between.join(map(entry.format, numbers)))


def entries(document):
    return (document.roots[0].get("log") or document.roots[0]).items


@pytest.mark.parametrize("format", LISTS)
@pytest.mark.parametrize("numbers", [(1, 2, 33, 4, 5), (1, 2, 3, 9, 4, 5), (1, 2, 4, 5), (1, 2, 3, 4, 5, 6)])
def test_changing_adding_or_removing_an_entry_keeps_those_far_from_it(format, numbers):
    document = DataDocument(format)
    document.update(listing(format, (1, 2, 3, 4, 5)))
    first = entries(document)[0]
    document.update(text := listing(format, numbers))
    assert entries(document)[0] is first
    assert [written(text, entry.get("n")) for entry in entries(document)] == list(map(str, numbers))


@pytest.mark.parametrize("format", [Format.YAML, Format.JSON])
def test_an_error_in_a_late_entry_is_placed_as_in_a_fresh_parse(format):
    document, broken = DataDocument(format), listing(format, (1, 2, 3, "4: 4", 5))
    document.update(listing(format, (1, 2, 3, 4, 5)))
    with pytest.raises(ParseError) as edited:
        document.update(broken)
    with pytest.raises(ParseError) as fresh:
        parse_data(broken, format)
    assert (edited.value.message, edited.value.offset) == (fresh.value.message, fresh.value.offset)


@pytest.mark.parametrize("end", ["", " ", "\t", " <!-- why -->", " |", " |  ", " \n", " \r\nmore"])
def test_a_row_has_the_cells_that_were_written_however_it_ends(end):
    document = MarkdownDocument()
    document.update(f"| a | b | c |\n|---|---|---|\n| x | y{end}", 0)
    assert [cell.text for cell in list(document.lines())[2].cells] == ["x", "y"]


@pytest.mark.parametrize(
    ("written", "value"),
    [("b c  # x", "b c"), ('"q # r" # s', "q # r"), ("'it's'", "it's"), ("", ""), ("# c", ""), ("a#b", "a#b")],
)
def test_a_value_in_front_matter_is_read_without_its_quotes_and_comment(written, value):
    text = f"Key: {written}\r\nnext: 1\r\n"
    found = read_front_matter(text, 0, len(text))["key"]
    assert found.text == text[found.span.start : found.span.end] == value
