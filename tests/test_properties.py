"""What must hold for any document and any edit. For a long hunt, set THOUGHTLINT_FUZZ to a number of examples."""

import json
import os
import re
from collections import Counter
from unittest.mock import patch

import pytest
import yaml
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

from case_files import CASES
from helpers import EXAMPLES
from thoughtlint.engine.checker import Checker
from thoughtlint.engine.fixer import automatic_fix, fix_all
from thoughtlint.grammar.builtin import builtins
from thoughtlint.grammar.model import Grammar
from thoughtlint.reading.markdown.scan import Scan
from thoughtlint.settings.model import Settings
from thoughtlint.syntax.formats import Format, format_of
from thoughtlint.text.edit import apply_edits
from thoughtlint.text.source import Source

HUNT = int(os.environ.get("THOUGHTLINT_FUZZ", "0"))
seeded = settings(
    max_examples=HUNT or 60,
    derandomize=not HUNT,
    database=None,
    phases=[Phase.generate],  # The edits are drawn by chance, so there is nothing to shrink.
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

DOCUMENTS = {case.title: (format_of(case.name) or Format.MARKDOWN, case.text) for case in CASES if case.text}
TITLES = {format: [title for title in DOCUMENTS if DOCUMENTS[title][0] is format] for format in Format}
FRAGMENTS = [
    *"\n\r\t :-#*_`|>[]{}\"',&!%=.0x\\é🎯→✓\u2028\u00a0\x00",
    *("", "\r\n", "\n\n", "    ", "\n- ", "\n1. ", "\n```\n", "~~~", "<!--", "-->", "\n---\n", "\n===\n", "<pre>"),
    *("[THINKING]\n", "[/THINKING]\n", "\nPHASE: REASON\n", "\nGoal: ", "\nSynthesis: ", "\n### Thought: Goal\n"),
    *("\n## Phase 2\n", "<thought>\n", "</thought>\n", "[TODO: more]", "\n|---|---|\n", "9" * 40, "²", "0%", "-1"),
    *("&a ", "*a", "<<: ", "? ", "|\n", "null", "[]", "{}", "\n    - type: goal\n", ', {"thought": "a"}'),
]


@st.composite
def edits(draw, text):
    """Typing, deleting, and moving or copying whole lines."""
    # Hypothesis favours small numbers, which would crowd the edits into the first line.
    chance, starts = draw(st.randoms(use_true_random=True)), [*Source(text).line_starts, len(text)]
    if draw(st.booleans()):
        start = chance.randint(0, len(text))
        return start, min(start + chance.choice([0, 0, 1, 1, 5, 40]), len(text)), chance.choice(FRAGMENTS)

    def lines():
        first = chance.randrange(len(starts))
        return starts[first], starts[min(first + chance.choice([0, 0, 1, 1, 2, 4, 9]), len(starts) - 1)]

    return *lines(), text[slice(*lines())]


def titles(format):
    return st.sampled_from(TITLES[format])


def damaged(data, text, most=3):
    for _ in range(data.draw(st.integers(0, most))):
        start, end, typed = data.draw(edits(text))
        text = text[:start] + typed + text[end:]
    return text


def fresh_report(text, format=Format.MARKDOWN, grammars=()):
    return Checker("notes", format, Settings(grammars=grammars)).check(Source(text))


def in_full(report):
    """All that a user could see of a report, the edits of its fixes too."""
    return report.holds_reasoning, [
        (
            *finding[:6],
            [(fix.title, report.edits(fix)) for fix in finding.fixes],
            [(related.span.start, related.span.end, related.message) for related in finding.related],
        )
        for finding in report.findings
    ]


def rules_of(report):
    return Counter(finding.rule for finding in report.findings)


def assert_sound(report):
    text = report.source.text
    assert "internal-error" not in rules_of(report)
    for finding in report.findings:
        places = [finding, *(edit for fix in finding.fixes for edit in report.edits(fix))]
        assert all(0 <= place.start <= place.end <= len(text) for place in places), finding


every_format = pytest.mark.parametrize("format", Format, ids=lambda format: format.value)


@pytest.mark.parametrize("path", sorted(EXAMPLES.iterdir()), ids=lambda path: path.name)
def test_an_example_can_be_typed_from_its_first_letter_to_its_last(path):
    text, checker = path.read_text("utf-8"), Checker("notes", format_of(path.name))
    for end in range(len(text) + 1):
        assert "internal-error" not in rules_of(checker.check(Source(text[:end]))), text[:end]


@every_format
@seeded
@given(data=st.data())
def test_any_prefix_of_any_edit_gives_findings_and_no_crash(format, data):
    text = damaged(data, DOCUMENTS[data.draw(titles(format))][1], most=6)
    assert_sound(fresh_report(text, format))
    assert_sound(fresh_report(text[: data.draw(st.integers(0, len(text)))], format))


@every_format
@seeded
@given(data=st.data(), newline=st.sampled_from(["\n", "\n", "\r\n", "\r"]))
def test_after_any_edits_a_checker_equals_a_fresh_one(format, data, newline):
    chosen = data.draw(st.lists(titles(format), min_size=1, max_size=3 if format is Format.MARKDOWN else 1))
    source = Source("\n".join(DOCUMENTS[title][1] for title in chosen).replace("\n", newline))
    checker = Checker("notes", format)
    checker.check(source)
    for _ in range(6):
        edited = source.replace(*data.draw(edits(source.text)))
        report = checker.check(edited)
        assert in_full(report) == in_full(fresh_report(edited.text, format)), (source.text, edited.text)
        # Undoing most of what breaks the syntax keeps the later edits from being wasted.
        if "syntax-error" not in rules_of(report) or data.draw(st.integers(0, 5)) == 5:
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


def words_of(text):
    return Counter(re.findall(r"[^\W\d_]+", text))


def assert_parses(text, format):
    if format is Format.YAML:
        list(yaml.compose_all(text, yaml.CSafeLoader))
    elif format is not Format.MARKDOWN:
        decoder, rest = json.JSONDecoder(), text.strip()
        while rest:
            rest = rest[decoder.raw_decode(rest)[1] :].strip()


def without_lines(data, text):
    """Authors leave things out far more often than they garble them."""
    lines, chance = text.splitlines(keepends=True), data.draw(st.randoms(use_true_random=True))
    first = chance.randrange(len(lines))
    return "".join(lines[:first] + lines[first + chance.choice([0, 1, 1, 2, 4]) :])


@every_format
@seeded
@given(data=st.data())
def test_a_whole_fix_removes_its_finding_and_keeps_the_rest(format, data):
    text = without_lines(data, DOCUMENTS[data.draw(titles(format))][1])
    report = fresh_report(text, format)
    for finding in report.findings:
        if (fix := automatic_fix(finding, unsafe=True)) and (changes := report.edits(fix)):
            fixed = apply_edits(text, changes)
            assert_parses(fixed, format)
            before, after = (
                [(other.rule, other.message) for other in each.findings].count((finding.rule, finding.message))
                for each in (report, fresh_report(fixed, format))
            )
            assert after < before, (finding, text, fixed)
            # A correction replaces the word that it corrects.
            assert (words_of(text) - words_of(fixed)).total() <= 3, (finding, text, fixed)


@every_format
@seeded
@given(data=st.data())
def test_fixing_settles(format, data):
    text = damaged(data, DOCUMENTS[data.draw(titles(format))][1], most=2)
    once = fix_all(Checker("notes", format), Source(text), unsafe=True)
    assert once.settled, text
    assert fix_all(Checker("notes", format), once.report.source, unsafe=True).applied == 0, text
    assert "syntax-error" not in rules_of(once.report) - rules_of(fresh_report(text, format))


SPELLINGS = {
    "CRLF": ("\n", "\r\n"),
    "stars for bullets": (r"(?m)^( *)- ", r"\1* "),
    "pluses for bullets": (r"(?m)^( *)- ", r"\1+ "),
    "brackets after numbers": (r"(?m)^(\d+)\. ", r"\1) "),
    "plain arrows": ("→", "->"),
    "double arrows": ("→", "=>"),
    "heavy ticks": ("✓", "✅"),
    "heavy crosses": ("✗", "❌"),
    "non-breaking spaces": (": ", ":\u00a0"),
    "deeper headings": (r"(?m)^(#{1,5} )", r"#\1"),
    "an emoji in each heading": (r"(?m)^(#{1,6} )(?=Phase|Step)", r"\1📌 "),
    "dashes in titles": (r"(?m)^(#+ (?:Phase|Step) \d): ", r"\1 — "),
    "and for &": (r"(?m)^(#.*) & ", r"\1 and "),
    "bold labels": (r"(?m)^(Goal|Synthesis|Checks|Edge cases|Sub-problems|Conclusion):", r"**\1:**"),
    "colons outside the bold": (r":\*\*", "**:"),
    "lower-case phases": (r"(?m)^PHASE: [A-Z]+$", lambda match: match[0].lower()),
    "decimal commas": (r"(?<=[|*] \d)\.(?=\d+ \|)", ","),
    "spaces at line ends": (r"(?=\r?\n)(?<!\r)", " "),
}


@seeded
@given(title=titles(Format.MARKDOWN), names=st.lists(st.sampled_from(list(SPELLINGS)), max_size=6, unique=True))
def test_equivalent_spellings_change_nothing(title, names):
    def findings(text):
        report = fresh_report(text)
        return sorted((report.source.line_of(found.start), found.rule) for found in report.findings)

    text = respelt = DOCUMENTS[title][1]
    assume(not text.startswith("---"))  # Front matter is YAML, and has other spellings.
    for name in names:
        respelt = re.sub(*SPELLINGS[name], respelt)
    assert findings(respelt) == findings(text)


def read_without_the_scans(text, grammars=()):
    def every_grammar(*_):
        return [*grammars, *builtins()]

    with (
        patch.object(Scan, "suspects", every_grammar),
        patch("thoughtlint.reading.markdown.landmarks.might_hold_matrix", return_value=True),
    ):
        return in_full(fresh_report(text, grammars=grammars))


def test_the_scans_turn_away_none_of_the_cases():
    for title in TITLES[Format.MARKDOWN]:
        assert in_full(fresh_report(DOCUMENTS[title][1])) == read_without_the_scans(DOCUMENTS[title][1]), title


@seeded
@given(data=st.data())
def test_the_scans_turn_away_no_edit_of_a_case(data):
    text = damaged(data, DOCUMENTS[data.draw(titles(Format.MARKDOWN))][1], most=8)
    assert in_full(fresh_report(text)) == read_without_the_scans(text)


WORDS = st.sampled_from(
    ["Cause", "and", "Größe", "İzin", "ılık", "Σοφός", "Причина", "原因", "कारण", "Évité", "x", "2"]
)
NAMES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)
RESPELLINGS = [str, str.upper, str.lower, str.casefold] + [
    lambda name, old=old, new=new: name.replace(old, new)
    for old, new in [("and", "&"), (" ", "-"), (" ", "\u00a0"), (" ", ""), (" ", " <!-- so --> "), ("a", "*a*")]
]
FRAMES = {
    "heading": ["## {}", "### 1. **{}** 🎯", "{}\n---", "> {}\n> ===", "## {}: more", "## <!-- a --> {}", "# `a` {}"],
    "label": ["{}: text", "**{}:** text", "🎯 _{}_： text", "{} 3 (tag): text"],
    "block": ["[{block}]\nSTEP: {}\ntext\n[/{block}]", "**\\[{block}\\]** step: {}"],
}


@seeded
@given(data=st.data(), marker=st.sampled_from(list(FRAMES)), names=st.lists(NAMES, min_size=1, max_size=3), block=WORDS)
def test_the_scans_turn_away_no_run_of_a_grammar_in_any_language(data, marker, names, block):
    raw = {"name": "own", "marker": marker, "block": {"name": block, "label": "STEP"}}
    grammars = (Grammar(raw | {"phases": {name: {} for name in names}}),)
    frames, respellings = st.sampled_from(FRAMES[marker]), st.sampled_from(RESPELLINGS)
    text = "\n\n".join(data.draw(frames).format(data.draw(respellings)(name), block=block) for name in names)
    assert in_full(fresh_report(text, grammars=grammars)) == read_without_the_scans(text, grammars)
