"""A fix removes its finding, keeps the author's words, leaves data valid, and settles. A conversion is valid too."""

import json
import random
import re
from collections import Counter
from itertools import product

import pytest
import yaml

from damage import DOCUMENTS, HUNT, by_chance, damaged, every_format, fresh_report, rules_of, seeded, some_lines
from thoughtlint.authoring.convert.document import ConvertError, read_contents, write_contents
from thoughtlint.engine.checker import Checker
from thoughtlint.engine.fixer import automatic_fix, fix_all
from thoughtlint.settings.model import Level
from thoughtlint.syntax.formats import Format
from thoughtlint.text.edit import apply_edits
from thoughtlint.text.source import Source

# Their fixes replace the words that are wrong.
CORRECTIONS = {"phase-unknown", "thought-type-unknown", "key-unknown", "value-invalid", "claim-mismatch"}
# So that no test passes because nothing was fixed or converted.
LEAST_FIXES = {Format.MARKDOWN: 200, Format.YAML: 25, Format.JSON: 10, Format.JSONL: 2}
# The JSON Lines cases are logs of a tool, which have no other form.
LEAST_CONVERSIONS = {Format.MARKDOWN: 25, Format.YAML: 20, Format.JSON: 8, Format.JSONL: 0}


def words_of(text):
    return Counter(re.findall(r"[^\W\d_]+", text))


def parses(text, format):
    """By parsers that are not ours."""
    try:
        if format is Format.YAML:
            list(yaml.compose_all(text, yaml.CSafeLoader))
        decoder, rest = json.JSONDecoder(), text.strip()
        while rest and format in (Format.JSON, Format.JSONL):
            rest = rest[decoder.raw_decode(rest)[1] :].strip()
    except (ValueError, yaml.YAMLError):
        return False
    return True


def count_of(finding, report):
    return sum((other.rule, other.message) == (finding.rule, finding.message) for other in report.findings)


def fixes_that_work(text, format):
    """How many whole fixes there are. Each is tried."""
    report, tried = fresh_report(text, format), 0
    for finding in report.findings:
        if (fix := automatic_fix(finding, unsafe=True)) and (edits := report.edits(fix)):
            fixed = apply_edits(text, edits)
            assert parses(fixed, format) or not parses(text, format), (finding, text, fixed)
            assert count_of(finding, fresh_report(fixed, format)) < count_of(finding, report), (finding, text, fixed)
            wrong = text[finding.start : finding.end] if finding.rule in CORRECTIONS else ""
            lost = words_of(text) - words_of(f"{fixed} {wrong}")
            assert lost.keys() <= {"null", "pattern", "pipeline"}, (finding, text, fixed)  # A chain's wrong kind.
            tried += 1
    return tried


@every_format
def test_each_whole_fix_of_each_case_removes_its_finding_and_keeps_the_rest(format):
    tried = sum(fixes_that_work(text, format) for text in DOCUMENTS[format])
    assert tried >= LEAST_FIXES[format]


@every_format
@seeded
@by_chance
def test_a_whole_fix_removes_its_finding_and_keeps_the_rest(format, chance):
    """Authors leave things out far more often than they garble them."""
    text = chance.choice(DOCUMENTS[format])
    start, end = some_lines(chance, text)
    fixes_that_work(text[:start] + text[end:], format)


def some_damaged(format, most):
    chance = random.Random(None if HUNT else 11)
    return [damaged(chance, format, most=most) for _ in range(HUNT or 60)]


@every_format
def test_no_fix_or_choice_breaks_a_file(format):
    changed = 0
    for text in some_damaged(format, most=1):
        report = fresh_report(text, format)
        for fix in (fix for finding in report.findings for fix in finding.fixes[:2]):
            fixed = apply_edits(text, report.edits(fix))
            assert parses(fixed, format) or not parses(text, format), fixed
            new = rules_of(fresh_report(fixed, format)) - rules_of(report)
            assert new.keys().isdisjoint({"syntax-error", "key-duplicate", "internal-error"}), fixed
            changed += fixed != text
    assert changed >= 5


@every_format
@seeded
@by_chance
def test_fixing_twice_changes_nothing_more(format, chance):
    text, unsafe = damaged(chance, format, most=2), chance.random() < 0.7
    once = fix_all(Checker("notes", format), Source(text), unsafe=unsafe)
    assert once.settled, text
    twice = fix_all(Checker("notes", format), once.report.source, unsafe=unsafe)
    assert twice.report.source.text == once.report.source.text, text
    assert parses(once.report.source.text, format) or not parses(text, format), text


def fails(report):
    return any(finding.level in (Level.ERROR, Level.WARNING) for finding in report.findings)


@pytest.mark.parametrize(("format", "floor"), [(Format.MARKDOWN, 70), (Format.YAML, 20), (Format.JSON, 5)])
def test_a_file_with_no_error_or_warning_is_left_as_it_is(format, floor):
    """Only the fixes of infos, which are unsafe, may touch it."""
    chance = random.Random(10)
    texts = sorted({*DOCUMENTS[format], *(damaged(chance, format, most=2) for _ in range(150))})
    seen = Counter()
    for text in texts:
        report = fresh_report(text, format)
        has_unsafe_fix = any(automatic_fix(finding, unsafe=True) for finding in report.findings)
        if fails(report):
            if seen["mended"] < 5:
                seen["mended"] += fixed_text(text, format, unsafe=False) != text
            continue
        assert fixed_text(text, format, unsafe=False) == text
        assert has_unsafe_fix or fixed_text(text, format, unsafe=True) == text
        seen.update(runs=report.holds_reasoning, tempting=has_unsafe_fix)
    assert seen["runs"] >= floor
    assert seen["mended"] == 5
    assert seen["tempting"] or format is not Format.MARKDOWN


def fixed_text(text, format, *, unsafe):
    return fix_all(Checker("notes", format), Source(text), unsafe=unsafe).report.source.text


@every_format
def test_a_conversion_is_refused_or_valid(format):
    info, done = Checker("notes", format).info, 0
    targets = {Format.MARKDOWN, Format.YAML, Format.JSON} - {format}
    for text, target in product(some_damaged(format, most=2), targets):
        try:
            converted = write_contents(read_contents(text, format, info), target, info)
        except ConvertError:
            continue
        assert parses(converted, target), text
        assert rules_of(fresh_report(converted, target)).keys().isdisjoint({"syntax-error", "internal-error"}), text
        done += 1
    assert done >= LEAST_CONVERSIONS[format]
