"""Markdown as site generators, formatters, word processors and terminals leave it."""

import re
from textwrap import indent

import pytest

import thoughtlint
from damage import DOCUMENTS, an_edit, by_chance, fresh_report, in_full, seeded
from helpers import check, example
from thoughtlint.engine.checker import Checker
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source

TABLE = """\
| Criterion | Weight | Tram | Bus |
|---|---|---|---|
| Cost | 60% | 3 | 5 |
| Reach | 40% | 4 | 3 |
| Total | 100% | 3.4 | 4.4 |
"""
SLIP = example("standard.md", {"PHASE: REASON": "PHASE: RESON"})
CODES = ["\x1b[0m", "\x1b[32;1m\x1b[1;3m", "\x1b[38;5;208m", "\x1b(B\x1b[m", "\x1b[2K"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("note", ["!!! note", '??? tip "Größe"', "???+ info", '=== "Tab"', '===+ "Tab"'])
def test_a_table_in_a_note_is_read(note, gap):
    inner = note + gap + indent(TABLE, "    ")
    check(f"Text.\n\n{inner}", "score-total = 4.4")
    check('=== "Outer"\n\n' + indent(inner, "    "), "score-total = 4.4")


@pytest.mark.parametrize(
    "text",
    [
        "!!! note\n\n" + indent(f"```\n{TABLE}```\n", "    "),
        "!!! note\n\n    Code:\n\n" + indent(TABLE, " " * 8),
        "!!! note\n\n    Text.\n\nCode:\n\n" + indent(TABLE, "    "),
        "日本語 text\n\n" + indent(TABLE, "    "),
    ],
)
def test_code_in_or_after_a_note_is_still_code(text):
    check(text)


@pytest.mark.parametrize("form", ["{{/*\n{}*/}}\n", "{{/* Old, is it?>\n\n{}\n*/}}\n", "{{ /*old\n\n{}*/ }}\n"])
def test_an_mdx_comment_is_not_read_and_what_follows_is(form):
    check(form.format(TABLE + "\n" + SLIP) + "\n" + TABLE.replace("4.4", "4.5"), "score-total = 4.5", path="a.mdx")


@pytest.mark.parametrize(
    "comment",
    [
        "{/* thoughtlint-disable-next-line score-total: as quoted */}",
        "{/*thoughtlint-disable-file score-total*/}",
        "{/* thoughtlint-protocol: none */}",
        "---\n# thoughtlint-disable-file score-total\ntitle: Transport\n---",
        "---\ntitle: Transport  # thoughtlint-protocol: none\n---",
    ],
)
def test_our_comments_in_mdx_and_front_matter(comment):
    assert thoughtlint.check(f"{comment}\n\n{TABLE}", "a.mdx") == []


def test_a_comment_in_front_matter_declares_and_silences_its_next_line():
    check("---\n# thoughtlint-protocol: madr\n---\n", "run-unfinished @ thoughtlint-protocol")
    check("---\n# thoughtlint-disable-next-line value-invalid\ncomplexity: 40\n---\n" + example("standard.md"))


@pytest.mark.parametrize("bullet", [*"–—•◦▪", "\\-", "1\\."])
def test_other_bullets(bullet):
    changes = {f"- {start}": f"{bullet} {start}" for start in ("Merchant answers", "Clock skew", "Worker dies")}
    check(example("standard.md", changes))
    check(example("standard.md", changes | {f"{bullet} Clock skew…\n": ""}), "edge-cases-few @ VALIDATE")


def test_an_escaped_underscore_is_part_of_a_name():
    check(example("lightweight.md", {"COMPLEXITY_": "COMPLEXITY\\_"}))


ROWS = "\n| # | Sub-problem |\n|---|---|\n| 1 | Flag parsing |\n| 2 | Messages to hide |\n"


@pytest.mark.parametrize("closer", ["| [/THINKING] |", "| \\[/THINKING\\] |    |", "|[/thinking]"])
def test_a_closing_marker_in_a_row_closes_and_is_no_item(closer):
    old = "1. Flag parsing…[/THINKING]\n"
    check(example("lightweight.md", {old: f"{ROWS}| 3 | Help text |\n{closer}\n"}))
    check(example("lightweight.md", {old: f"{ROWS}{closer}\n"}), "sub-problems-few @ DECOMPOSE")


def test_the_block_after_such_a_row_may_be_rows_too():
    rows = f"{ROWS}| 3 | Help text |\n| [/THINKING] |\n| [THINKING] |\n| PHASE: SYNTHESIZE |\n\n"
    check(example("lightweight.md", {"1. Flag parsing…PHASE: SYNTHESIZE\n": rows}))


def test_a_closing_marker_in_a_quotation_closes_unless_another_follows():
    check(example("lightweight.md", {"[/THINKING]": "\n> As asked.\n> [/THINKING]"}))
    check(example("lightweight.md", {"[/THINKING]": "\n> [/THINKING]\n\n[/THINKING]"}))


def coloured(text, chance):
    return re.sub(r"(?m)^|$|\b", lambda _: chance.choice(CODES) if chance.random() < 0.3 else "", text)


def as_shown(text):
    def shown(part):
        return re.sub(r"\x1b(?:\[[\d;]*[mK]|\(B)", "", part)

    findings = fresh_report(text).findings
    return [(found.rule, len(shown(text[: found.start])), shown(text[found.start : found.end])) for found in findings]


@seeded
@by_chance
def test_colour_codes_change_no_finding_and_no_place(chance):
    text = chance.choice([text for text in DOCUMENTS[Format.MARKDOWN] if not text.startswith("---")])
    assert as_shown(coloured(text, chance)) == as_shown(text)


def test_a_finding_and_its_fix_leave_the_colour_codes_out():
    text = SLIP.replace("PHASE: RESON", "\x1b[1mPHASE:\x1b[0m \x1b[32mRESON\x1b[0m")
    check(text, "phase-unknown = RESON", path="run.log")
    assert thoughtlint.fix(text, "run.log") == text.replace("RESON", "REASON")


@seeded
@by_chance
def test_an_edit_among_codes_notes_and_comments_equals_a_fresh_check(chance):
    text = chance.choice(DOCUMENTS[Format.MARKDOWN])
    text = chance.choice([text, coloured(text, chance)]) + "\n<!-- thoughtlint-protocol: sequential-thinking -->\n" * (
        chance.random() < 0.3
    )
    checker = Checker("notes", Format.MARKDOWN)
    for _ in range(6):
        start, end, typed = an_edit(chance, text)
        typed = chance.choice([typed, *CODES[:2], "\x1b", "\n{/* ", "*/}", "\n!!! note\n", "\n```\n"])
        text = text[:start] + typed + text[end:]
        report = checker.check(Source(text))
        assert "internal-error" not in [found.rule for found in report.findings]
        assert in_full(report) == in_full(fresh_report(text))


THOUGHTS = ["Goal: I need to find why the build fails.", "Extracton: From the log, libz is gone.", "Synthesis: Add it."]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_labels_in_a_note_are_read(gap):
    note = "!!! note" + gap + indent(gap.join(THOUGHTS) + "\n", "    ")
    check(f"Text.\n\n{note}", "thought-type-unknown = Extracton")
    check('=== "Outer"\n\n' + indent(note, "    "), "thought-type-unknown = Extracton")


def test_a_label_that_is_added_to_a_note_is_read():
    note = "!!! note\n\n" + indent(
        "Goal: I need a cause.\n\nExtraction: From the log, libz.\n\nProgress: Read.\n", "    "
    )
    assert thoughtlint.fix(note, "notes.md").splitlines()[-1].startswith("    Synthesis:")


@pytest.mark.parametrize("opening", ["!!! note\n\n    Code:\n\n    ", "- An item\n\n", "Code:\n\n"])
def test_labels_that_are_indented_otherwise_are_not_read(opening):
    head, _, margin = opening.rpartition("\n")
    check(f"{head}\n" + indent("\n".join(THOUGHTS), f"{margin}    "))
