"""What needs attention, who skips what, decisions, and what was checked."""

import cProfile
import pstats
import random
from collections import Counter
from decimal import Decimal
from pathlib import Path

import pytest

from command_line import GOOD, ORDINARY, SKIPPED, SKIPPED_LINE, UNFINISHED, WRONG_TOTAL, cli, findings, write
from helpers import example
from plan_files import PLAN, TASKS
from reports import only_run, report
from sessions import SECRET, claude_code
from thoughtlint.model.summary import Decision, Score
from thoughtlint.report.decisions import bars_of

FORMATS = ["text", "json", "markdown", "html"]
NO_VALIDATE = example("standard.md", {"[THINKING]\nPHASE: VALIDATE…[/THINKING]\n\n": ""})
HUSHED = f"<!-- thoughtlint-disable-file phase-skipped: known -->\n{SKIPPED}"


def by(agent, text, more=""):
    return f"---\nagent: {agent}\n{more}---\n\n{text}"


def left_out(row):
    states = ("missing", "skipped")
    return {(phase, state): cell[state] for phase, cell in row["phases"].items() for state in states if cell[state]}


def matrix(*rows, weights=("50%", "50%")):
    head = f"| Option | Cost ({weights[0]}) | Speed ({weights[1]}) | Total |\n|---|---|---|---|\n"
    return head + "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows)


def test_attention_is_in_order_with_reason_and_source():
    write({"a.md": GOOD, "b.md": WRONG_TOTAL, "c.md": SKIPPED})
    whole = report()
    runs = {run["anchor"]: run for run in whole["runs"]}
    first, second = (runs[anchor]["concerns"][0] for anchor in whole["attention"])
    assert (first["path"], first["line"], first["excerpt"]) == ("c.md", SKIPPED_LINE, "PHASE: VALIDATE")
    assert (second["rule"], second["excerpt"]) == ("score-total", "| Local disk | 5 | 2 | 5 | 4.25 |")


def test_a_hidden_cause_is_a_note():
    [concern] = only_run(HUSHED)["concerns"]
    assert (concern["level"], concern["rule"], concern["excerpt"]) == ("note", "phase-skipped", "PHASE: VALIDATE")


@pytest.mark.parametrize("flags", [["--baseline", "known.json"], ["--ignore", "phase-skipped"]])
def test_what_the_team_accepted_needs_no_attention_unlike_what_a_comment_hides(flags):
    write({"a.md": SKIPPED})
    cli("check", "--write-baseline", "known.json")
    whole = report(*flags)
    assert (whole["attention"], whole["total"]["incomplete"]) == ([], 1)
    write({"a.md": HUSHED})
    assert len(report()["attention"]) == 1


def test_anchors_differ_and_outlast_moved_lines_and_other_files():
    write({"x/a.md": f"{GOOD}\n{GOOD}", "y/a.md": GOOD})
    anchors = [run["anchor"] for run in report()["runs"]]
    write({"x/a.md": f"# Notes\n\n{GOOD}\n{GOOD}", "b.md": GOOD})
    assert len(set(anchors)) == 3
    assert [run["anchor"] for run in report()["runs"]][1:] == anchors


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("flags", [[], ["--ignore", "phase-skipped"]])
def test_a_transcript_is_quoted_by_its_reasoning_alone(format, flags):
    write({"a.jsonl": claude_code([("Bash", {"command": SECRET}), SKIPPED], GOOD) + f'{{"type": "user", "{SECRET}\n'})
    out = cli("report", "--format", format, *flags).out
    assert SECRET not in out
    assert "PHASE: VALIDATE" in out or (flags and "no run needs attention" in out)


def test_agents_that_omit_different_phases_differ():
    write({"a.md": by("one", SKIPPED), "b.md": by("two", NO_VALIDATE), "c.md": by("two", GOOD)})
    [grid] = report()["skips"]
    assert [left_out(row) for row in grid["agents"]] == [{("REASON", "missing"): 1}, {("VALIDATE", "missing"): 1}]
    assert "agent two (2 runs): VALIDATE 1 of 2 missing" in cli("report").out


def test_a_phase_that_a_run_does_not_need_is_not_owed():
    write({"a.md": GOOD, "b.md": example("lightweight.md")})
    phases = report()["skips"][0]["total"]["phases"]
    assert list(phases) == ["COMPLEXITY_ASSESSMENT", "DECOMPOSE", "REASON", "VALIDATE", "SYNTHESIZE"]
    assert phases["REASON"] == {"present": 1, "missing": 0, "skipped": 0, "not_owed": 1}


def test_a_skip_with_a_notice_is_counted():
    deep = example("deep.md")
    start, end = (deep.rindex("\n", 0, deep.index(f"Phase {number}")) for number in (3, 4))
    write({"a.md": f"{deep[:start]}\n> ⚠️ PHASE SKIPPED: Phase 3 — Reason: user requested\n{deep[end:]}"})
    assert left_out(report()["skips"][0]["total"]) == {("Phase 3", "skipped"): 1}


def test_the_trend_takes_dates_from_front_matter_and_transcripts():
    write({"a.md": by("one", SKIPPED, "date: 2026-01-14\nmodel: m\n"), "b.md": by("one", GOOD, "date: soon\n")})
    write({"c.jsonl": claude_code(GOOD, times=["2026-01-07T10:00:00Z"])})
    [grid] = report()["skips"]
    assert [(row["week"], row["with_missing"]) for row in grid["weeks"]] == [("2026-01-05", 0), ("2026-01-12", 1)]
    assert [row["model"] for row in grid["models"]] == ["claude-a", "m", None]


def test_a_wrong_total_stands_beside_the_right_one():
    wrong = [score for score in only_run(WRONG_TOTAL)["decision"]["scores"] if score["is_wrong"]]
    assert [(score["option"], score["written"], score["total"]) for score in wrong] == [("Local disk", "4.25", 3.95)]


def test_a_choice_against_the_scores():
    decision = only_run(matrix(("Redis", 5, 3, 4), ("Kafka", 2, 4, 3)) + "\nDecision: Kafka\n")["decision"]
    assert (decision["choice"], decision["favoured"], decision["margin"]) == ("Kafka", ["Redis"], -1)


@pytest.mark.parametrize(
    ("weights", "totals", "flip"),
    [(("50%", "50%"), (4, 3), ("Cost", "50%", "25%", True)), (("×2", "×2"), (16, 12), ("Cost", "2", "0.667", False))],
)
def test_the_weight_that_flips_it(weights, totals, flip):
    text = matrix(("Redis", 5, 3, totals[0]), ("Kafka", 2, 4, totals[1]), weights=weights)
    found = only_run(text)["decision"]["flips"][-1]
    assert (found["criterion"], found["now"], found["to"], found["rescales"], found["winner"]) == (*flip, "Kafka")


@pytest.mark.parametrize("seed", range(20))
def test_each_flip_turns_the_winner_just_past_its_value(seed):
    chance, criteria = random.Random(seed), ["Cost", "Speed", "Risk"]
    weights = [50, 30, 20]
    scores = {name: [chance.randint(1, 5) for _ in criteria] for name in ("Redis", "Kafka", "NATS")}

    def totals(scores, weights):
        return {name: sum(a * b for a, b in zip(row, weights, strict=True)) / 100 for name, row in scores.items()}

    def winner_at(flip, value):
        at, rows, shares = criteria.index(flip["criterion"]), {name: [*row] for name, row in scores.items()}, weights
        if flip["option"]:
            rows[flip["option"]][at] = value
        else:
            shares = [weight * (100 - value) / (100 - weights[at]) for weight in weights]
            shares[at] = value
        moved = totals(rows, shares)
        return {name for name, total in moved.items() if total > max(moved.values()) - 1e-9}

    head = "| Option | Cost (50%) | Speed (30%) | Risk (20%) | Total |\n|---|---|---|---|---|\n"
    rows = [[name, *scores[name], total] for name, total in totals(scores, weights).items()]
    decision = only_run(head + "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows))["decision"]
    assert decision["choice"] or not decision["flips"]
    for flip in decision["flips"]:
        now, to = (float(flip[key].rstrip("%")) for key in ("now", "to"))
        step = 0.002 if to > now else -0.002
        assert winner_at(flip, to - step) == {decision["choice"]}
        assert flip["winner"] in winner_at(flip, to + step)


def test_no_weight_flips_an_option_that_wins_everywhere():
    flips = only_run(matrix(("Redis", 4, 4, 4), ("Kafka", 3, 3.5, 3.25)))["decision"]["flips"]
    assert [bool(flip["option"]) for flip in flips] == [True]


def test_a_negative_score_may_fall_too():
    [flip] = only_run(matrix(("Redis", -1, -1, -1), ("Kafka", -9, -1, -5)))["decision"]["flips"][:1]
    assert (flip["option"], flip["to"]) == ("Kafka", "-1")
    [flip] = only_run(matrix(("Redis", -1, -1, -1), ("Kafka", -3, -3, -3), ("NATS", -9, -9, -9)))["decision"]["flips"]
    assert (flip["option"], flip["to"], flip["winner"]) == ("Redis", "-5", "Kafka")


def test_a_tie_of_three():
    write({"a.md": matrix(("Redis", 5, 3, 4), ("Kafka", 3, 5, 4), ("NATS", 4, 4, 4), ("Cron", 1, 2, 1.5))})
    assert "a tie between Redis, Kafka and NATS\n" in cli("report").out


@pytest.mark.parametrize(
    ("totals", "lowest_wins"),
    [((-2, -10), False), ((3, 0, -10), False), ((1, 2), True), ((0, 2), True), ((-4, 1), True)],
)
def test_the_better_total_has_the_longer_bar(totals, lowest_wins):
    bars = bars_of(Decision("", scores=tuple(Score("", Decimal(n), False) for n in totals), lowest_wins=lowest_wins))
    assert bars[0] == 1 > bars[-1] > 0
    assert bars == sorted(bars, reverse=True)


def stages(run):
    return [(one["name"], "planned" if one["planned"] else one["state"]) for one in run["phases"]]


@pytest.mark.parametrize("name", ["chain-tvf.yaml", "chain-compare.md"])
def test_a_chain_shows_its_decision_and_its_scores(name):
    decision = only_run(example(name), name)["decision"]
    assert decision["choice"] and decision["margin"] > 0 and len(decision["favoured"]) == 1
    assert decision["lowest_wins"] == name.endswith(".yaml")


@pytest.mark.parametrize("name", ["chain-assumptions.yaml", "chain-assume.md", "chain-plain.md"])
def test_a_chain_of_assumptions_comes_to_its_gaps(name):
    assert only_run(example(name), name)["decision"]["choice"].startswith("Forecast, with gaps at ")


def test_cycles_come_to_their_last_conclusion():
    assert only_run(example("cycle.md"))["decision"]["choice"].endswith("(Pass)")


def test_a_line_only_plans_its_stages():
    run = only_run("Pipeline (T-V-F): TA → AC\n")
    assert stages(run) == [("TA", "planned"), ("AC", "planned"), ("DF", "missing")]


@pytest.mark.parametrize(
    ("status", "rest", "ending"),
    [
        ("validated", "", [("gate validation", "missing"), ("DF", "missing")]),
        (
            "validated",
            "    - gate: validation\n    - protocol: DF\n",
            [("gate validation", "planned"), ("DF", "planned")],
        ),
        ("refuted", "", []),
    ],
)
def test_the_stages_of_a_chain_file(status, rest, ending):
    head = "reasoning_chain:\n  name: validate-and-forecast\n  stages:\n    - research: domain-researcher\n"
    claim = ", final_claim: Add the index" if status == "validated" else ""
    run = only_run(f"{head}    - protocol: AC\n      output: {{validation_status: {status}{claim}}}\n{rest}", "a.yaml")
    assert stages(run) == [("research", "done"), ("AC", "done"), *ending]


def test_it_says_what_was_checked_and_silenced():
    write({"thoughtlint.toml": '[rules]\nedge-cases-few = "off"\n', "old.md": NO_VALIDATE})
    cli("check", "--write-baseline", "known.json")
    write({"a.md": HUSHED, "b.md": UNFINISHED, "c.md": WRONG_TOTAL, "e.md": ORDINARY})
    write({"d.md": f"<!-- thoughtlint-protocol: none -->\n{SKIPPED}"})
    flags = ["--ignore", "score-total", "--draft", "--baseline", "known.json"]
    checked = report(*flags, ".", "e.md")["checked"]
    assert checked["silenced"] == {
        "comments": {"phase-skipped": 1},
        "--draft": {"run-unfinished": 1},
        "--select or --ignore": {"score-total": 1},
        "baseline": {"phase-skipped": 1},
    }
    assert (checked["folder"], checked["flags"], checked["configs"]) == (str(Path.cwd()), flags, ["thoughtlint.toml"])
    assert (checked["rules_off"], checked["files_off"]) == (["edge-cases-few"], ["d.md"])
    assert checked["without_reasoning"] == ["e.md"]


@pytest.mark.parametrize("flags", [[], ["--draft"], ["--no-suppressions"], ["--baseline", "known.json"]])
def test_the_counts_equal_check_s_for_files_transcripts_and_plans_together(flags):
    write({"a.md": SKIPPED})
    cli("check", "--write-baseline", "known.json")
    write(PLAN | {TASKS: PLAN[TASKS].replace("FR-003", "FR-009"), "b.md": WRONG_TOTAL, "c.md": HUSHED})
    write({"d.jsonl": claude_code(NO_VALIDATE, UNFINISHED, GOOD), "e.yaml": example("trace.yaml") + "\n: ["})
    whole, expected = report(*flags), findings(*flags)
    concerns = [one for run in whole["runs"] for one in run["concerns"] if one["level"] != "note"]

    def places(rows):
        return Counter((row["path"], row["line"], row["level"], row["rule"]) for row in rows)

    assert {row["path"] for row in expected} >= {TASKS, "b.md", "d.jsonl", "e.yaml"}
    assert places(concerns) == places(expected)
    assert whole["total"]["findings_by_rule"] == Counter(row["rule"] for row in expected)
    assert Counter({level: whole["total"][f"{level}s"] for level in ("error", "warning", "info")}) == Counter(
        row["level"] for row in expected
    )
    assert f"Read {whole['files_read']} files; {whole['files_with_reasoning']} held" in cli("check", *flags).out


def unanswered(count):
    exceptions = "".join(f"Exception: Wait, call {number} timed out.\n\n" for number in range(count))
    return f"Goal: I need to find the cause.\n\n{exceptions}Synthesis: Install libz on the runner.\n"


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "files",
    [
        lambda count: {"a.md": unanswered(count)},
        lambda count: {"a.jsonl": claude_code(unanswered(count))},
        lambda count: {"a.md": unanswered(1) * count},
    ],
    ids=["exceptions", "in a transcript", "runs"],
)
def test_its_work_is_linear(format, files):
    def calls(count):
        write(files(count))
        with cProfile.Profile() as profile:
            cli(
                "report",
                "--format",
                format,
                "--ignore",
                "exception-unaddressed" if format == "text" else "goal-missing",
            )
        return pstats.Stats(profile).total_calls

    calls(2)
    assert calls(160) < 4.4 * calls(40)


def test_a_flip_says_which_way_the_figure_would_go():
    write({"a.md": matrix(("Redis", 5, 3, 4), ("Kafka", 3, 4.5, 3.75))})
    told = cli("report", "a.md").out
    assert "score of Kafka rose from 3 to above 3.5" in told
    assert "weight of Cost fell from 50% to below 42.857%" in told
