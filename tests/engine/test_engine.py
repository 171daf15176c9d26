"""The checker and the fix loop: what they keep between edits, and what they do when a rule goes wrong."""

import pytest

from helpers import check, example, rules_in
from thoughtlint.engine.checker import Checker
from thoughtlint.engine.fixer import MOST_ROUNDS, fix_all
from thoughtlint.engine.markdown_reader import MarkdownReader, might_be_reasoning
from thoughtlint.grammar.builtin import builtin
from thoughtlint.model.findings import Finding, Fix
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.rules.base import replacing
from thoughtlint.rules.structure import phase_order
from thoughtlint.syntax.formats import Format
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source

RUN, MATRIX = example("standard.md"), example("matrix.md", {"3.95": "3.90"})


@pytest.fixture
def add_check(monkeypatch):
    """Adds one more check of runs."""

    def add(extra):
        protocol = protocol_for(builtin("sequential-thinking"))
        monkeypatch.setattr(protocol, "every_rule", [*protocol.every_rule, phase_order._replace(check=extra)])

    return add


def test_a_rule_that_raises_is_reported_and_logged_and_the_others_still_speak(add_check, caplog):
    add_check(lambda run: 1 / 0)
    silenced = f"<!-- thoughtlint-disable-file internal-error -->\n{RUN}\n{MATRIX}"
    assert {"internal-error", "score-total"} <= set(rules_in(silenced))
    assert "ZeroDivisionError" in caplog.text


def test_a_reader_that_raises_is_reported_and_the_next_check_starts_afresh(monkeypatch):
    checker = Checker("notes.md", Format.MARKDOWN)
    with monkeypatch.context() as patched:
        patched.setattr(MarkdownReader, "read", lambda reader, text: 1 / 0)
        assert [found.rule for found in checker.check(Source(MATRIX)).findings] == ["internal-error"]
    assert [found.rule for found in checker.check(Source(MATRIX)).findings] == ["score-total"]


def test_an_edit_judges_only_the_run_that_it_touched(add_check):
    judged = []
    add_check(lambda run: judged.append(run) or ())
    checker = Checker("notes.md", Format.MARKDOWN)
    first, _, last = checker.check(Source(RUN * 3)).runs
    judged.clear()
    runs = checker.check(Source(RUN + RUN.replace("Fixed delay", "A fixed delay") + RUN)).runs
    assert [first, *judged, last] == runs


@pytest.mark.parametrize("name", ["standard.md", "thoughts-inline.md", "deep.md"])
def test_an_edit_reads_only_the_phase_that_it_touched(name):
    checker, text = Checker("notes.md", Format.MARKDOWN), f"{example(name)}\n" * 3
    before = [phase for run in checker.check(Source(text)).runs for phase in run.phases]
    middle = len(before) // 2
    at = before[middle].passage.last.whole.end
    after = [phase for run in checker.check(Source(f"{text[:at]} so{text[at:]}")).runs for phase in run.phases]
    assert [at for at, (old, new) in enumerate(zip(before, after, strict=True)) if old is not new] == [middle]


def test_a_protocol_that_an_edit_brings_in_is_read():
    checker, thoughts = Checker("notes.md", Format.MARKDOWN), example("thoughts-inline.md")
    checker.check(Source(RUN))
    runs = checker.check(Source(f"{RUN}\n{thoughts}")).runs
    assert [run.grammar.name for run in runs] == ["sequential-thinking", "thought-protocol"]


def test_an_ordinary_file_is_not_parsed():
    text = "# Summary\n\nGoal: ship it. Our [thinking cap](a.md) is on.\n\n| Total | Notes |\n|---|---|\n| 4 | 50% |\n"
    assert not might_be_reasoning(text, Checker("notes.md", Format.MARKDOWN).info)


def fixing_with(edits):
    return lambda run: [Finding(run.header, "Wrong.", [Fix("Mend it", edits)])]


def test_a_fix_that_never_settles_is_stopped(add_check):
    add_check(lambda run: [Finding(run.header, f"At {run.header.start}.", [replacing(run.header.part(0, 0), "\n")])])
    fixed = fix_all(Checker("notes.md", Format.MARKDOWN), Source(RUN), unsafe=False)
    assert (fixed.applied, fixed.settled) == (MOST_ROUNDS, False)


def test_a_fix_that_would_land_in_an_open_fence_is_dropped_and_the_others_are_kept():
    unfinished = RUN[: RUN.index("Contradictions")] + "```\n"
    fixed = fix_all(Checker("notes.md", Format.MARKDOWN), Source(f"{MATRIX}\n{unfinished}"), unsafe=True)
    assert fixed.settled
    assert "**3.95**" in fixed.report.source.text
    assert fixed.report.source.text.endswith("```\n")


@pytest.mark.parametrize("edits", [lambda source: [Edit(0, 0, "[")], lambda source: [Edit(0, len(source.text), "")]])
def test_a_fix_that_would_break_or_empty_the_file_is_dropped(add_check, edits):
    add_check(fixing_with(edits))
    log = example("thought-log.yaml")
    fixed = fix_all(Checker("log.yaml", Format.YAML), Source(log), unsafe=False)
    assert (fixed.report.source.text, fixed.applied) == (log, 0)


def test_a_text_over_the_size_limit_is_refused_by_its_bytes():
    assert rules_in(RUN + "\n" + "é" * 11_000_000) == ["limit-exceeded"]


def test_a_broken_file_is_a_syntax_error_only_if_it_is_ours():
    check("thought_log:\n  thoughts: [a\n", "syntax-error @ thoughts", path="log.yaml")
    check("# As in thought_log: and thoughts:\nsteps: [a\n", path="build.yaml")
    check("steps: [a\n", "syntax-error @ steps", path="build.yaml", protocol="thought-protocol")


def test_a_declaration_of_no_known_protocol_gets_the_likely_one():
    [found] = check("<!-- thoughtlint-protocol: deep-reasonig -->\n", "value-invalid @ reasonig")
    assert '"deep-reasoning"' in found.message


def test_a_suppression_is_unused_only_where_it_silences_nothing():
    comment = "<!-- thoughtlint-disable-file score-total -->\n"
    assert rules_in(comment + MATRIX) == []
    assert rules_in(comment + RUN) == ["suppression-unused"]
    assert rules_in(comment + "Plain words.\n") == []


def test_a_comment_covers_the_next_line_alone_unless_that_starts_a_table():
    comment, log = "<!-- thoughtlint-disable-next-line placeholder-left score-total -->\n", "Synthesis: Done.\n"
    thoughts = "Goal: Run `ls | wc` [TODO: a]\nExtraction: From `ps | grep`, [TODO: b]\n"
    check(comment + thoughts + log, "placeholder-left = [TODO: b]")
    check(comment + MATRIX[MATRIX.index("|") :])
