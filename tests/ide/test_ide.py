"""Editor features as plain values. A `‸` in a document is the cursor."""

import pytest

from case_files import CASES
from helpers import example, rules_in
from overviews import folds_of, hints_in, outline_of, tokens_in
from thoughtlint.engine.checker import Checker
from thoughtlint.ide import actions, hover, navigation, outline, progress
from thoughtlint.ide.complete_data import complete_grammar
from thoughtlint.ide.completion import complete
from thoughtlint.ide.snippets import to_snippet
from thoughtlint.syntax.formats import format_of
from thoughtlint.text.edit import apply_edits
from thoughtlint.text.source import Source

DECOMPOSED = "[THINKING]\nPHASE: DECOMPOSE\n1. Size\n2. Speed\n3. Cost\n[/THINKING]\n\n"
TRACE_START = "task_id: a\nagent: b\nphases:\n  decompose:\n    sub_problems: [Size, Speed, Cost]\n"


def at_cursor(text, name="a.md"):
    checker = Checker(name, format_of(name))
    return checker, checker.check(Source(text.replace("‸", ""))), text.find("‸")


def suggestions(text, name="a.md", asked=True):
    return complete(*at_cursor(text, name), asked=asked)


def labels(text, name="a.md", **options):
    return [suggestion.label for suggestion in suggestions(text, name, **options)]


def accepted(text, name="a.md", place=0):
    """The text after taking a suggestion, indented as an editor would."""
    found, plain = suggestions(text, name)[place], text.replace("‸", "")
    line = plain[: found.start].rpartition("\n")[2]
    return (
        plain[: found.start]
        + found.text.replace("\n", "\n" + " " * (len(line) - len(line.lstrip())))
        + plain[found.end :]
    )


def hovered(text, name="a.md"):
    found = hover.hover(*at_cursor(text, name)[1:])
    return " ".join([*found.paragraphs, *(item for _, items in found.lists for item in items)])


@pytest.mark.parametrize("typed", ["[TH‸", "[th‸]", "[THINKING]‸", "PHASE:‸", "PHASE: RE‸", "rea‸", "‸"])
def test_a_marker_or_a_name_finds_the_phase_due_next(typed):
    assert accepted(DECOMPOSED + typed).startswith(DECOMPOSED + "[THINKING]\nPHASE: REASON\n1. Size: [TODO")


def test_what_is_due_depends_on_where_the_cursor_is():
    text = example(
        "standard.md", {"[THINKING]\nPHASE: REASON…[/THINKING]": "{}", "[THINKING]\nPHASE: SYNTH…[/THINKING]": "{}"}
    )
    assert labels(text.format("[TH‸", ""))[0] == "REASON"
    assert labels(text.format("", "[TH‸"))[0] == "SYNTHESIZE"


@pytest.mark.parametrize("typed", ["PHASE: ‸", "PHASE:‸", "PH‸", "PHASE: R‸"])
def test_inside_a_block_only_the_name_is_completed(typed):
    assert (
        accepted(f"{DECOMPOSED}[THINKING]\n{typed}\n[/THINKING]\n")
        == f"{DECOMPOSED}[THINKING]\nPHASE: REASON\n[/THINKING]\n"
    )


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("[TH‸", "DECOMPOSE"),
        ("PHASE:‸", "VERIFY"),
        ("## Phase‸", "Phase 3: Red-Team & Stress Testing"),
        ("### Thought‸", "Exception"),
    ],
)
def test_one_of_our_markers_opens_the_list_in_an_ordinary_file(typed, label):
    assert label in labels(f"# Notes\n\nSome text.\n\n{typed}\n")


def test_a_thought_is_completed_in_the_form_that_was_begun():
    assert (
        accepted("Some text.\n\n## Thought: Go‸") == "Some text.\n\n## Thought: Goal\nI need to [TODO: the objective]."
    )
    assert "\n### ✅ Thought: Synthesis\n" in accepted(
        example("thoughts-structured.md", {"### ✅…as it is.": "### Th‸"})
    )


@pytest.mark.parametrize(("name", "text"), [("a.md", "‸"), ("a.md", "# Title\n\n‸"), ("a.yaml", "‸"), ("a.json", "‸")])
def test_each_whole_run_in_an_empty_file_leaves_only_placeholders(name, text):
    offered = suggestions(text, name)
    assert len(offered) > 5
    for place in range(len(offered)):
        assert set(rules_in(accepted(text, name, place), name)) == {"placeholder-left"}, offered[place].label


def test_nothing_is_offered_unasked_on_an_empty_line_or_inside_a_fence():
    assert labels(DECOMPOSED + " ‸", asked=False) == []
    assert labels(DECOMPOSED + "```\n[TH‸\n```\n") == []
    assert labels("Text.\n\n```\n[TH‸\n```\n") == []


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"| rule-based |": "| ‸ |"}, ["rule-based", "agent-override"]),
        ({"Tier** | Tier 2": "Tier** | ‸"}, ["Tier 1", "Tier 2", "Tier 3"]),
        ({"Two-Way Door": "tw‸"}, ["Two-Way Door"]),
        ({"| no |": "| [TODO: no / y‸es] |"}, ["no", "yes"]),
        ({"GIA | 14…3": "GI‸"}, ["GIA"]),
        ({"| 3.75 |": "| ‸ |"}, ["3.75"]),
        ({"## Phase 1…PDF.": "> PHASE SKIPPED: Phase 1 — Reason: ‸"}, ["user-requested", "time-budget-exceeded"]),
        ({"# Splitting": "<!-- thoughtlint-disable-file score-‸ -->\n#"}, ["score-range", "score-total"]),
        ({"# Splitting": "<!-- thoughtlint-protocol: deep‸ -->\n#"}, ["deep-reasoning"]),
    ],
)
def test_values_in_a_deep_run(changes, expected):
    assert labels(example("deep.md", changes)) == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.yaml", example("trace.yaml", {"status: pass": "status: ‸"}), ["pass", "fail", "partial"]),
        ("a.yaml", example("trace.yaml", {"mitigation: Close the cursor": "mit‸"}), ["mitigation"]),
        ("a.yaml", example("trace.yaml", {"complexity: 5": "complexity: 5\n  ‸"}), ["duration_ms", "token_count"]),
        ("a.yaml", "state:\n  thinking_traces:\n  - task_id: a\n    ‸", ["agent", "timestamp", "phases", "metadata"]),
        ("a.yaml", "thought_log:\n  lo‸", ["loop_id"]),
        ("a.yaml", example("chain-tvf.yaml", {"protocol: AC": "protocol: A‸"}), ["AC", "AS"]),
        ("a.json", example("audit.json", {'"rule-based"': '"ag‸"'}), ["agent-override"]),
        ("a.json", example("audit.json", {'"tierScore": "4",': '"tierS‸'}), ["tierScore"]),
    ],
)
def test_keys_and_values_are_completed_while_the_file_is_half_typed(name, text, expected):
    assert labels(text, name) == expected


def test_a_phase_in_yaml_is_filled_from_the_rest_of_a_broken_file():
    grown = accepted(TRACE_START + "  rea‸\nmetadata: {}\n", "a.yaml")
    assert "      - sub_problem: Speed\n" in grown
    assert set(rules_in(grown, "a.yaml")) == {"field-missing", "placeholder-left", "run-unfinished"}


def test_a_new_entry_of_a_log_offers_the_thought_due_next():
    grown = accepted(example("thought-log.yaml", {"- type: synthesis…iteration: 2\n": "- ‸\n"}), "a.yaml")
    assert rules_in(grown, "a.yaml") == ["placeholder-left"]


def test_a_grammar_file_completes_its_own_keys():
    text = "format: 1\nname: x\nphases:\n  Cause:\n    lists:\n      causes:\n        le"
    assert [suggestion.label for suggestion in complete_grammar(Source(text), len(text))] == ["at_least"]


@pytest.mark.parametrize(
    ("template", "snippet"),
    [
        ("$a} \\ [TODO: e$]", r"\$a\} \\ ${1:[TODO: e\$]}"),
        (
            "| A | [TODO: x] |\n| B | [TODO: x] |\n  | A | [TODO: x] |",
            "| A | ${1:[TODO: x]} |\n| B | ${2:[TODO: x]} |\n  | A | ${1:[TODO: x]} |",
        ),
        ("[TODO: b, c / d]", r"${1|[TODO: b\, c / d],b\, c,d|}"),
        ('"[TODO: true / false]"', '${1|"[TODO: true / false]",true,false|}'),
        ('"[TODO: name]": "[TODO: calls (a number)]"', '"${1:[TODO: name]}": ${2:"[TODO: calls (a number)]"}'),
    ],
)
def test_a_snippet_has_tab_stops_and_choices_and_picks_none(template, snippet):
    assert to_snippet(template) == snippet


def test_an_unwritten_total_has_a_fix_and_errors_come_first():
    checker, report, offset = at_cursor(example("matrix.md", {"**3.95**": "[TODO: to‸tal]"}))
    assert actions.actions(checker, report, offset, offset)[0].title == "Write the total, 3.95"
    text = example(
        "standard.md", {"[THINKING]\nPHASE: REASON…[/THINKING]": "", "- Clock…\n": "", "VALIDATE": "VALI‸DATE"}
    )
    checker, report, offset = at_cursor(text)
    assert actions.actions(checker, report, offset, offset)[0].title == "Insert REASON"


def titles_at(text, name="a.md"):
    checker, report, offset = at_cursor(text, name)
    return {action.title: action for action in actions.actions(checker, report, offset, offset)}


@pytest.mark.parametrize(
    ("name", "text", "rule"),
    [
        (
            "a.md",
            example("deep.md", {"GGN |…\n\n": "~~~\nGGN | Busiest: session\nNo‸thing of the kind\n~~~\n\n"}),
            "ledger-format",
        ),
        (
            "a.md",
            example("standard.md", {"1. Backoff schedule": "\n    1. Backoff schedule\n    2. ‸[TODO: it]"}),
            "placeholder-left",
        ),
        (
            "a.yaml",
            example(
                "trace.yaml", {"- requirement: Opens…pass": '- {requirement: "It\n          opens", status: fi‸ne}'}
            ),
            "value-invalid",
        ),
    ],
    ids=["fence", "indented", "inside a scalar"],
)
def test_where_no_comment_can_stand_a_finding_is_suppressed_from_the_top(name, text, rule):
    plain = text.replace("‸", "")
    silenced = apply_edits(plain, titles_at(text, name)[f"Suppress {rule} in this file"].edits)
    assert silenced.endswith(plain)
    assert rule not in rules_in(silenced, name)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Goal: Run `ls | wc`.\nExtraction: From `ps | grep`, [TODO:‸ b]\nSynthesis: Done.\n", "placeholder-left"),
        ("|A|B (60%)|C (40%)|Total|\n|---|---|---|---|\n|x|4|2|3.2|\n|y|4|2|3.‸4|\n", "score-total"),
    ],
    ids=["lines with bars", "table"],
)
def test_a_suppression_goes_where_it_silences_its_finding(text, rule):
    silenced = apply_edits(text.replace("‸", ""), titles_at(text)[f"Suppress {rule} here"].edits)
    assert {rule, "suppression-unused"}.isdisjoint(rules_in(silenced))


@pytest.mark.parametrize(
    "thought",
    [
        "### Thought: Pro‸gress — the floor\nSo far I have swept.",
        "### Thought: Pro‸gress\n<!-- to be read again -->\nSo far I have swept.",
        "Pro‸gress (revised): So far I have swept.",
    ],
)
def test_a_thought_keeps_its_form_where_the_other_would_lose_words(thought):
    text = "### Thought: Goal\nI need to tidy up.\n\n{}\n\n### Thought: Synthesis\nIt is tidy.\n"
    assert list(titles_at(text.format("Pro‸gress: So far I have swept."))) == ["Write this thought under a heading"]
    assert [title for title in titles_at(text.format(thought)) if title.startswith("Write")] == []


def test_hover_on_a_total_gives_its_sum_its_margin_and_the_smallest_flip():
    text = hovered(example("matrix.md", {"3.95": "3.‸95"}))
    assert "5×40% + 2×35% + 5×25% = 3.95" in text
    assert "by a margin of 0.4." in text
    assert 'Cost of "☁️ Object store" from 4 to past 3 (by 1). "💾 Local disk" would then win' in text


def test_no_flip_goes_off_the_scale():
    table = "| Option | A (50%) | B (50%) | Total |\n|---|---|---|---|\n| X | 5 | 5 | ‸5.0 |\n| Y | 1 | 2 | 1.5 |\n"
    assert "No change of one score" in hovered(table)


def test_in_a_trade_off_the_lowest_total_leads():
    assert 'It trails the leader, "shard", by a margin of 0.2.' in hovered(
        example("chain-tvf.yaml", {"1.6": "1.‸6"}), "a.yaml"
    )


@pytest.mark.parametrize(
    ("name", "changes", "expected"),
    [
        ("deep.md", {"GIA |": "G‸IA |"}, "graph_impact_analysis"),
        ("deep.md", {"| **Escalation**…\n": "", "Reasoning Audit": "Reasoning ‸Audit"}, 'has no "Escalation"'),
        (
            "standard.md",
            {"2. Duplicate deliveries:…→ At least once\n": "", "PHASE: REASON": "PHASE: ‸REASON"},
            "Duplicate deliveries",
        ),
        ("chain-tvf.yaml", {"protocol: DF": "protocol: D‸F"}, "Downstream Forecasting"),
        ("chain-tvf.yaml", {"reasoning_chain": "reasoning‸_chain"}, "At worst it takes 4 invocations"),
        ("trace.yaml", {"  validate:": "  vali‸date:"}, "at least 3 edge cases"),
        ("thoughts-inline.md", {"Research:": "Res‸earch:"}, "What to look up"),
    ],
)
def test_hover(name, changes, expected):
    assert expected in hovered(example(name, changes), name)


@pytest.mark.parametrize(
    ("name", "changes", "starts"),
    [
        ("standard.md", {"2. Duplicate": "2. Dupl‸icate"}, ["2. Duplicate deliveries", "2. Duplicate deliveries:"]),
        ("trace.yaml", {"- Large": "- La‸rge"}, ["Large accounts", "sub_problem: Large accounts"]),
        (
            "deep.md",
            {"| B. Render": "| B. Ren‸der"},
            ["- **Approach B", "| B. Render", "**Selected:**", "| **B. Render"],
        ),
    ],
)
def test_the_places_that_speak_of_one_thing(name, changes, starts):
    _, report, offset = at_cursor(example(name, changes), name)
    found = navigation.references_at(report, offset)
    places = [report.source.text[span.start : span.end] for span in (found.origin, *found.uses)]
    assert [place[: len(start)] for place, start in zip(places, starts, strict=True)] == starts


@pytest.mark.parametrize(
    ("name", "changes", "expected"),
    [
        ("matrix.md", {"**3.95**": "", "4.35": "4.55"}, ["3.95", "= 4.35"]),
        ("deep.md", {}, ["3/14 calls", "3/3 approaches"]),
        ("trace.yaml", {}, ["3/3 sub-problems", "3/3 sub-problems", "3/3 edge cases"]),
    ],
)
def test_inlay_hints(name, changes, expected):
    _, report, _ = at_cursor(example(name, changes), name)
    assert [hint.text for hint in hints_in(report, 0, 10_000)] == expected


@pytest.mark.parametrize(
    ("name", "changes", "expected"),
    [
        ("lightweight.md", {}, "Lightweight · 2 of 2 phases"),
        ("deep.md", {"## Phase 3…issuing.\n\n": ""}, "Tier 2 · 6 of 7 phases · next: Phase 3"),
        ("thoughts-inline.md", {"Goal: I need…\n\n": ""}, "Thought log · 6 thoughts · next: Goal"),
    ],
)
def test_the_lens(name, changes, expected):
    assert [lens.title for lens in progress.lenses(at_cursor(example(name, changes), name)[1])] == [expected]


@pytest.mark.parametrize("case", CASES[::7], ids=lambda case: case.title)
def test_every_feature_stays_inside_the_document(case):
    checker, report, _ = at_cursor(case.text, case.name)
    size = len(case.text)
    for symbol, _ in outline.flattened(outline_of(report)):
        assert 0 <= symbol.extent.start <= symbol.header.start <= symbol.header.end <= symbol.extent.end <= size
    assert all(first < last for first, last in folds_of(report))
    places = [token.span.end for token in tokens_in(report, 0, size)] + [
        hint.offset for hint in hints_in(report, 0, size)
    ]
    for offset in [*range(0, size, 131), *(finding.start for finding in report.findings)]:
        places += [suggestion.end for suggestion in complete(checker, report, offset, asked=True)]
        places += [edit.end for action in actions.actions(checker, report, offset, offset) for edit in action.edits]
        places += [edit.end for edit in progress.add_next(report, offset)]
        places += [span.end for span, _, _ in navigation.definitions(report, offset)]
        places += [found.span.end for found in [hover.hover(report, offset)] if found]
    assert all(0 <= place <= size for place in places)


def test_a_name_is_completed_in_a_run_of_fenced_blocks():
    run = f"```\n{DECOMPOSED.strip()}\n```\n\n```\n[THINKING]\nPHASE: {{}}\n[/THINKING]\n```\n"
    assert accepted(run.format("R‸")) == run.format("REASON")
    assert labels(f"```\n{DECOMPOSED}[TH‸\n```\n")[0] == "REASON"
