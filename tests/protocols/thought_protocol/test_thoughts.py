import re

import pytest

import thoughtlint
from helpers import ROOT, check, example, rules_in

EMOJI = {
    "Goal": "🎯",
    "Research": "🔬",
    "Extraction": "🔍",
    "Exception": "⚠️",
    "Reasoning": "💭",
    "Progress": "📊",
    "Synthesis": "✅",
}
LABELS = [
    "**{name}:** ",
    "__{name}__: ",
    "{emoji} {name}: ",
    "**{name}** {emoji}: ",
    "{name}：",
    "{name}:\n",
    "## Thought: {name}\n",
    "### {emoji} Thought: {name}\n\n",
    "### Thought 1: {name}\n",
    "### Thought — {name}\n",
    "### Thought: {name} (step 2)\n",
    "Thought: {name}\n---\n",
    "**Thought: {name}**\n",
    "THOUGHT [{name}]: ",
    "Thought [{emoji} {name}]: ",
    "**Thought - {name}**: ",
]


def log(changes=None, label="{name}: "):
    text = example("thoughts-inline.md", changes)
    return re.sub(
        rf"(?m)^({'|'.join(EMOJI)}): ", lambda found: label.format(name=found[1], emoji=EMOJI[found[1]]), text
    )


def test_the_page_shows_logs_that_pass():
    page = (ROOT / "docs" / "protocols" / "thought-protocol.md").read_text("utf-8")
    text, data = re.findall(r"```\w+\n(.*?)```", page, re.S)
    assert rules_in(text) == rules_in(data, "log.yaml") == []
    assert (
        rules_in(text.partition("\n")[2]) == rules_in(data.replace("goal", "progress"), "log.yaml") == ["goal-missing"]
    )


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"Goal: I need…\n": ""}, "goal-missing"),
        ({"Research:…affected.\n": ""}, "research-missing"),
        ({"Synthesis:…\n": ""}, "run-unfinished"),
        ({"So far…\n": "\n"}, "thought-empty"),
    ],
)
def test_each_gap_is_found_and_filled_in_each_spelling(label, changes, rule):
    check(log(label=label))
    text = log(changes, label)
    assert rules_in(text) == [rule]
    assert set(rules_in(thoughtlint.fix(text, "notes.md"))) == {"placeholder-left"}


@pytest.mark.parametrize("label", ["Research 2:", "Research (again):"])
def test_a_qualified_label_is_still_its_type(label):
    check(log({"Research:": label}))


@pytest.mark.parametrize(
    "line", ["Reason: x", "Goals: x", "Execution: x", "Excerpt: x", "**Research** shows this.", "Exception (IO): x"]
)
def test_other_labels_are_text(line):
    assert rules_in(log({"Progress:…\n": f"{line}\n"})) == []


@pytest.mark.parametrize("slip", ["Gaol", "Gol", "Goall"])
def test_a_misspelt_type_counts_as_that_type(slip):
    text = log({"Goal: I": f"{slip}: I"})
    check(text, f"thought-type-unknown = {slip}")
    assert thoughtlint.fix(text, "notes.md") == log()


@pytest.mark.parametrize("label", ["Reasoning -", "Reasoning —", "Reasoning;"])
def test_a_malformed_label_is_rewritten(label):
    text = log({"Reasoning:": label})
    check(text, "thought-format @ Reasoning")
    assert thoughtlint.fix(text, "notes.md") == log()


def test_a_label_may_have_headings_of_its_own():
    check(log({"So far…\n": "\n\n#### Done\n- the reordering\n"}))


def test_placeholders_of_the_protocol_itself():
    check(log({"resize.py, the": "[source], the"}), "placeholder-left = [source]")
    check(log({"resize.py, the": "the [data] section and rows[items], the"}))


def test_a_long_run_needs_progress():
    more = "Extraction: From the test run, all pass.\n\nExtraction: From the samples, all stand upright.\n"
    check(log({"Progress:…\n": more}), "progress-missing @ Synthesis")
    check(log({"Progress:": f"{more}\nProgress:"}))


@pytest.mark.parametrize(
    ("exception", "is_open"),
    [
        ("Wait, the disk is nearly full.", True),
        ("Wait, the disk is nearly full. I need to clear it.", False),
        ("Wait, one sample is still sideways.", False),
    ],
)
def test_an_exception_before_the_synthesis(exception, is_open):
    text = log({"Synthesis:": f"Exception: {exception}\n\nSynthesis:"})
    check(text, *["exception-unaddressed @ the disk"] * is_open)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"This means…resize.py\n": "I will rotate the photo.\n"}, ["thought-incomplete"]),
        ({"This means…resize.py\n": "Ich drehe das Foto zuerst.\n"}, []),
        ({"I need to find out how": "I changed the resizer to see how"}, ["research-modifies"]),
        ({"# Thumb": "---\nagent: debugger\n---\n# Thumb"}, []),
        ({"# Thumb": "---\nagent: debugger\n---\n# Thumb", "Exception:…\n": ""}, ["role-emphasis"]),
    ],
)
def test_infos_from_wording(changes, expected):
    assert rules_in(log(changes)) == expected


def test_wording_is_judged_only_when_asked(tmp_path):
    path = tmp_path / "notes.md"
    assert rules_in(log()) == []
    (tmp_path / "thoughtlint.toml").write_text('[rules]\nthought-wording = "warning"\n')
    check(log(), "thought-wording @ Synthesis", path=path)
    check(log({"Synthesis: ": "Synthesis: **Combining** all evidence: "}), path=path)


def test_a_misspelt_label_counts_toward_recognising_a_log():
    check(
        "Goal: Free some space.\n\nExtracton: From du, 40 GB.\n\nSynthesis: Rotate.\n",
        "thought-type-unknown = Extracton",
    )


def test_a_plain_fix_leaves_a_file_that_passes_alone():
    text = "Goal: Free some space.\n\nReasoning: I rotate the logs.\n\nSynthesis: Done.\n"
    check(text, "thought-incomplete @ Reasoning")
    assert thoughtlint.fix(text) == text
    assert "because [TODO" in thoughtlint.fix(text, unsafe=True)
