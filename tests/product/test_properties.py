"""Any document gives findings and no crash, and any series of edits gives what a fresh check does."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from damage import (
    DOCUMENTS,
    NUMBERS,
    an_edit,
    by_chance,
    damaged,
    every_format,
    fresh_report,
    in_full,
    paths_in,
    rules_of,
    seeded,
    spelt,
    value_of,
    with_value,
)
from helpers import EXAMPLES, ROOT
from thoughtlint.engine.checker import Checker
from thoughtlint.syntax.formats import Format, format_of
from thoughtlint.text.source import Source

FILES = [path for folder in (EXAMPLES, ROOT / "examples") for path in sorted(folder.rglob("*")) if format_of(path.name)]


def each_of(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.name}")


def assert_sound(report):
    text = report.source.text
    assert "internal-error" not in rules_of(report), text
    for finding in report.findings:
        places = [finding, *(edit for fix in finding.fixes for edit in report.edits(fix))]
        assert all(0 <= place.start <= place.end <= len(text) for place in places), (finding, text)
        assert len(finding.message) < 1000, (finding, text)


@each_of(FILES)
def test_every_prefix_of_an_example_gives_findings_and_no_crash(path):
    text, format = path.read_text("utf-8"), format_of(path.name)
    checker = Checker("notes", format)
    for end in range(len(text) + 1):
        report = checker.check(Source(text[:end]))
        assert "internal-error" not in rules_of(report), text[:end]
        if text.startswith("\n", end):
            assert in_full(report) == in_full(fresh_report(text[:end], format)), text[:end]


@each_of([path for path in sorted(EXAMPLES.iterdir()) if path.suffix != ".md"])
def test_a_value_of_any_type_at_any_key_gives_findings_and_no_crash(path):
    value = value_of(path.read_text("utf-8"), format_of(path.name))
    for place in paths_in(value):
        for new in (None, True, 2.5, "", [[]], {"a": None}):
            assert_sound(fresh_report(spelt(with_value(value, place, new), Format.JSON), Format.JSON))


@each_of(sorted(EXAMPLES.iterdir()))
def test_odd_numbers_give_findings_and_no_crash(path):
    text, format = path.read_text("utf-8"), format_of(path.name)
    for at, number in enumerate(re.finditer(r"\d+(?:\.\d+)?", text)):
        for odd in NUMBERS[at % 8 :: 8]:
            assert_sound(fresh_report(text[: number.start()] + odd + text[number.end() :], format))


@every_format
@seeded
@by_chance
def test_any_prefix_of_any_edit_gives_findings_and_no_crash(format, chance):
    text = damaged(chance, format, most=6)
    assert_sound(fresh_report(text, format))
    assert_sound(fresh_report(text[: chance.randint(0, len(text))], format))


@every_format
@seeded
@by_chance
def test_after_any_edits_a_checker_equals_a_fresh_one(format, chance):
    chosen = chance.choices(DOCUMENTS[format], k=chance.randint(1, 3) if format is Format.MARKDOWN else 1)
    source = Source("\n".join(chosen).replace("\n", chance.choice(["\n", "\n", "\r\n", "\r"])))
    checker = Checker("notes", format)
    checker.check(source)
    for _ in range(6):
        edited = source.replace(*an_edit(chance, source.text))
        report = checker.check(edited)
        assert in_full(report) == in_full(fresh_report(edited.text, format)), (source.text, edited.text)
        # Undoing most of what breaks the syntax keeps the later edits from being wasted.
        if "syntax-error" not in rules_of(report) or chance.random() < 0.2:
            source = edited


@seeded
@given(data=st.data(), text=st.text("a\r\n\u2028", max_size=30))
def test_an_edited_source_has_the_lines_of_a_fresh_one(data, text):
    source = Source(text)
    for _ in range(8):
        start, end = sorted(data.draw(st.integers(0, len(source.text))) for _ in range(2))
        source = source.replace(start, end, data.draw(st.text("a\r\n", max_size=5)))
        starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", source.text))]
        assert list(source.line_starts) == starts
        for offset in range(len(source.text) + 1):
            assert source.line_of(offset) == sum(start <= offset for start in starts) - 1
