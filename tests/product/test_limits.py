"""Input that is too much, or shaped to be slow. Each is checked in a process that a runaway would get killed in."""

import json
import subprocess
import sys
from itertools import cycle, islice

import pytest
import yaml

from helpers import example

resource = pytest.importorskip("resource")

# Each is many times what the work needs, and far below what quadratic work or an expanded alias would take.
MEMORY, CPU_SECONDS = 1 << 30, 120

BLOCK = "[THINKING]\nPHASE: DECOMPOSE\nSub-problems:\n1. Size\n2. Speed\n"
LOG = "thought_log:\n  loop_id: a\n  thoughts:\n    - type: goal\n      content: "
JSON_LOG = '{"thought_log": {"loop_id": "a", "thoughts": [{"type": "goal", "content": '
CALL = '{"thought": "a", "thoughtNumber": 1, "totalThoughts": 1, "nextThoughtNeeded": false}\n'


def cap():
    if sys.platform == "linux":  # macOS may refuse this limit.
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def under_a_cap(folder, files, *arguments, stdin=""):
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    command = [sys.executable, "-m", "thoughtlint", *arguments]
    done = subprocess.run(command, cwd=folder, input=stdin, capture_output=True, encoding="utf-8", preexec_fn=cap)
    assert done.returncode in (0, 1, 2), done.stderr
    assert "Traceback" not in done.stderr
    return done


def rules_under_a_cap(folder, files, *flags):
    """The rules that each file breaks."""
    done = under_a_cap(folder, files, "check", "--format", "json", *flags, *files)
    assert done.returncode in (0, 1), done.stderr
    found = {name: [] for name in files}
    for finding in json.loads(done.stdout):
        found[finding["path"]].append(finding["rule"])
    return found


def assert_only_ours_exceed(folder, ours, others):
    expected = {name: ["limit-exceeded"] for name in ours} | {name: [] for name in others}
    assert rules_under_a_cap(folder, ours | others) == expected


def test_a_file_over_20_mb_is_refused_if_it_is_ours(tmp_path):
    filler = "Plain words.\n" * 1_700_000
    ours = {
        "run.md": BLOCK + filler,
        "declared.md": f"<!-- thoughtlint-protocol: madr -->\n{filler}",
        "log.yaml": LOG + "a\n" + "    - type: goal\n" * 1_300_000,
        "log.json": f'{JSON_LOG}"{"a" * 21_000_000}"}}]}}}}',
        "calls.jsonl": CALL * 260_000,
    }
    others = {
        "plain.md": filler,
        "plain.yaml": "- a\n" * 5_300_000,
        "off.md": f"<!-- thoughtlint-protocol: none -->\n{BLOCK}{filler}",
    }
    assert_only_ours_exceed(tmp_path, ours, others)


@pytest.mark.parametrize("depth", [201, 100_000])
def test_nesting_over_200_levels_is_refused_if_it_is_ours(tmp_path, depth):
    brackets = "[" * depth + "]" * depth
    ours = {
        "lists.md": f"{BLOCK}\n{'- ' * depth}a\n",
        "quotes.md": f"{BLOCK}\n{'>' * depth} a\n",
        "flow.yaml": LOG + brackets,
        "block.yaml": f"{LOG}\n        {'- ' * depth}a\n",
        "log.json": f"{JSON_LOG}{brackets}}}]}}}}",
        "calls.jsonl": CALL + brackets,
    }
    assert_only_ours_exceed(tmp_path, ours, {"plain.md": "> " * depth, "plain.yaml": brackets, "plain.json": brackets})


def test_nesting_within_the_limit_is_checked(tmp_path):
    brackets = "[" * 195 + "]" * 195
    files = {
        "log.yaml": LOG + brackets,
        "log.json": f"{JSON_LOG}{brackets}}}]}}}}",
        "run.md": f"{BLOCK}\n{'> ' * 200}a\n",
    }
    for rules in rules_under_a_cap(tmp_path, files).values():
        assert "run-unfinished" in rules
        assert "limit-exceeded" not in rules


def doubled(first, each):
    return f"a0: &a0 {first}\n" + "".join(f"a{n + 1}: &a{n + 1} {each.replace('*', f'*a{n}')}\n" for n in range(60))


def test_aliases_that_expand_too_far_are_refused_if_they_are_ours(tmp_path):
    ours = {
        "lists.yaml": f"{doubled('[a]', '[*, *]')}{LOG}*a60\n",
        "merges.yaml": f"{doubled('{a: b}', '{<<: [*, *]}')}{LOG}*a60\n",
        "text.yaml": f"long: &long {'a' * 1_000_000}\n{LOG}[{'*long, ' * 5000}]\n",
    }
    assert_only_ours_exceed(tmp_path, ours, {"plain.yaml": doubled("[a]", "[*, *]")})


def test_an_alias_inside_itself_is_a_syntax_error(tmp_path):
    assert rules_under_a_cap(tmp_path, {"log.yaml": f"{LOG}&a [*a]\n"}) == {"log.yaml": ["syntax-error"]}


def test_ten_thousand_things_that_are_never_closed(tmp_path):
    run = example("standard.md")
    quiet = {
        "fences.md": run + "```a\n\n" * 10_000,
        "growing-fences.md": run + "".join("`" * (3 + count) + "a\n\n" for count in range(1000)),
        "comments.md": run + "<!-- a\n\n" * 10_000,
        "inline-comments.md": run + "a <!-- b\n" * 10_000,
        "code-spans.md": run + "a `b\n" * 10_000,
        "tags.md": example("deep.md") + "\n" + "<thought>\n" * 10_000,
    }
    blocks = {"blocks.md": "[THINKING]\nPHASE: DECOMPOSE\n" * 10_000, "markers.md": run + "[THINKING]\n" * 10_000}
    found = rules_under_a_cap(tmp_path, quiet | blocks)
    assert [name for name in quiet if found[name]] == []
    assert found["blocks.md"].count("block-unclosed") == 10_000
    assert "block-unclosed" in found["markers.md"]


FILLERS = [
    " ",
    "a",
    "a ",
    "1",
    "1.",
    "1, ",
    "*",
    "_",
    "-",
    "#",
    "(",
    "[",
    ":",
    "`a",
    "→ ",
    "✓",
    "é",
    "\\",
    "[TODO:",
    "<!--",
]


def with_long_lines(text, first):
    """Every line keeps its text, for its marker, and runs on with the next filler in turn."""
    fillers = islice(cycle(FILLERS), first, None)
    return "".join(
        f"{line}{filler * (20_000 // len(filler))}!\n" if line else "\n"
        for line, filler in zip(text.splitlines(), fillers, strict=False)
    )


@pytest.mark.parametrize("name", ["standard.md", "deep.md", "thoughts-inline.md", "cycle.md"])
def test_no_pattern_backtracks_on_long_lines(tmp_path, name):
    text = example(name)
    files = {f"{first}.md": text + with_long_lines(text, first) for first in range(0, len(FILLERS), 4)}
    assert all("internal-error" not in rules for rules in rules_under_a_cap(tmp_path, files).values())


def test_one_enormous_line(tmp_path):
    words = "the cache drops a key, " * 100_000
    files = {
        "run.md": example("standard.md", {"Deliveries to": words}),
        "log.yaml": example("thought-log.yaml", {"Stop the": words}),
        "calls.jsonl": CALL.replace('"a"', f'"{words}"'),
        "plain.md": words,
    }
    assert rules_under_a_cap(tmp_path, files) == {name: [] for name in files}


def test_many_findings_on_one_line(tmp_path):
    """As in minified JSON. The line must not be worked on again for each of them."""
    thoughts = [{"type": "gaol", "content": "word " * 200}] * 5000
    files = {"log.json": json.dumps({"thought_log": {"loop_id": "a", "thoughts": thoughts}})}
    log = json.loads(under_a_cap(tmp_path, files, "check", "--format", "sarif").stdout)
    assert sum(result["ruleId"] == "thought-type-unknown" for result in log["runs"][0]["results"]) == 5000


def test_a_diff_of_thousands_of_like_changes(tmp_path):
    text = "".join(f"[THINKING]\nPHASE: DECOMPOSE\nProblem {number}\n" for number in range(10_000))
    done = under_a_cap(tmp_path, {"a.md": text}, "check", "--diff", "--select", "block-unclosed")
    assert done.stdout.count("\n+[/THINKING]") == 10_000


# The other commands. Each file is made only when it is wanted, since some are huge.
BRACKETS = "[" * 100_000 + "]" * 100_000
WORDS = "the cache drops a key, " * 30_000
TOO_MUCH = {
    "large.md": (lambda: BLOCK + "Plain words.\n" * 1_700_000, "over 20 MB"),
    "deep.md": (lambda: f"{BLOCK}\n{'- ' * 100_000}a\n", "200 levels"),
    "deep.yaml": (lambda: LOG + BRACKETS, "200 levels"),
    "deep.json": (lambda: f"{JSON_LOG}{BRACKETS}}}]}}}}", "200 levels"),
    "deep.jsonl": (lambda: CALL + BRACKETS, "200 levels"),
    "aliases.yaml": (lambda: f"{doubled('[a]', '[*, *]')}{LOG}*a60\n", "1,000,000 nodes"),
}
STOP = '{"hook_event_name": "Stop"}'


@pytest.mark.parametrize(("arguments", "code"), [("check --fix --unsafe-fixes", 1), ("report", 0), ("hook", 2)])
def test_each_command_that_checks_names_the_limit_and_changes_nothing(tmp_path, monkeypatch, arguments, code):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(tmp_path))
    files = {name: make() for name, (make, _) in TOO_MUCH.items()}
    done = under_a_cap(tmp_path, files, *arguments.split(), stdin=STOP)
    assert done.returncode == code
    for name, (_, cause) in TOO_MUCH.items():
        assert cause in "".join((done.stdout + done.stderr).partition(f"{name}:")[2].splitlines()[:2])
        assert (tmp_path / name).read_text("utf-8") == files[name]


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *(("convert --to json", name) for name in TOO_MUCH),
        *(("grammar infer", name) for name in TOO_MUCH if name.endswith(".md")),
    ],
)
def test_convert_and_infer_refuse_with_the_limit(tmp_path, command, name):
    make, cause = TOO_MUCH[name]
    done = under_a_cap(tmp_path, {name: make()}, *command.split(), name)
    assert (done.returncode, done.stdout) == (2, "")
    assert name in done.stderr
    assert cause in done.stderr


@pytest.mark.parametrize(("arguments", "code"), [("check -", 1), ("check - --fix", 2), ("convert - --to json", 2)])
def test_standard_input_has_the_same_limit(tmp_path, arguments, code):
    done = under_a_cap(tmp_path, {}, *arguments.split(), stdin=TOO_MUCH["large.md"][0]())
    assert done.returncode == code
    assert "over 20 MB" in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ("check --fix a.md", 1, "Applied"),
        ("check --diff a.md", 1, "+[/THINKING]"),
        ("report --format html a.md", 0, "block-unclosed"),
        ("hook", 2, "more. `thoughtlint check` lists a file's."),
        ("convert --to json a.md", 0, "the cache drops a key"),
        ("grammar infer a.md", 0, "DECOMPOSE"),
    ],
)
def test_each_command_copes_with_an_enormous_line_and_unclosed_blocks(tmp_path, monkeypatch, arguments, code, said):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(tmp_path))
    text = example("standard.md", {"Deliveries to": WORDS}) + "[THINKING]\n" * 10_000
    done = under_a_cap(tmp_path, {"a.md": text}, *arguments.split(), stdin=STOP)
    assert done.returncode == code
    assert said in done.stdout + done.stderr


def test_an_enormous_heading_is_no_phase(tmp_path):
    text = f"## {WORDS}\n\na\n\n## Aim\n\nb\n\n## Cost\n\nc\n"
    drafted = under_a_cap(tmp_path, {"a.md": text}, "grammar", "infer", "a.md").stdout
    assert list(yaml.safe_load(drafted)["phases"]) == ["Aim", "Cost"]


GRAMMAR = "format: 1\nname: own\nphases:\n  Aim: {}\n  Cost: {}\n"
BASELINE = '{"format": 1, "findings": ['
# By the file that is wrong: its text, and what must be said.
SETTINGS = {
    "thoughtlint.toml": {
        "size": (lambda: "# Words\n" * 2_700_000 + 'exclude = ["*"]', "over 20 MB"),
        "arrays": (lambda: f"exclude = {BRACKETS}", "200 levels"),
        "dotted key": (lambda: "a." * 100_000 + "a = 1", "200 levels"),
        "dotted table": (lambda: "[" + '"a" . ' * 100_000 + "a]", "200 levels"),
        "line": (lambda: f'"{WORDS}" = 1', "is no setting"),
        "long glob": (lambda: f'exclude = ["{"a*" * 100_000}"]', "1,000 characters"),
        "braces": (lambda: f'[protocols]\n"{"{a,b}" * 60}" = "madr"', "1,000 alternatives"),
    },
    "own.yaml": {
        "size": (lambda: GRAMMAR + "# 語語語語語語\n" * 1_000_000, "over 20 MB"),
        "nesting": (lambda: GRAMMAR + "help: " + "[" * 5000, "200 levels"),
        "aliases": (lambda: GRAMMAR + doubled("[a]", "[*, *]"), "1,000,000 nodes"),
        "line": (lambda: f"{GRAMMAR}help: {WORDS}", "over 200 KB"),
    },
    "baseline.json": {
        "size": (lambda: BASELINE + " " * 21_000_000 + "]}", "over 20 MB"),
        "nesting": (lambda: BASELINE + BRACKETS + "]}", "200 levels"),
        "line": (lambda: f'{BASELINE}{{"{WORDS}": 1}}]}}', 'no text under "path"'),
    },
}


@pytest.mark.parametrize(("name", "shape"), [(name, shape) for name in SETTINGS for shape in SETTINGS[name]])
def test_a_config_a_grammar_or_a_baseline_that_is_too_much_is_refused(tmp_path, name, shape):
    make, said = SETTINGS[name][shape]
    files = {"thoughtlint.toml": 'grammars = ["own.yaml"]', "own.yaml": GRAMMAR, "baseline.json": BASELINE + "]}"}
    done = under_a_cap(tmp_path, files | {"a.md": BLOCK, name: make()}, "check", "a.md", "--baseline", "baseline.json")
    assert done.returncode == 2
    assert name in done.stderr
    assert said in done.stderr
    assert len(done.stderr) < 1000


def test_a_huge_grammar_is_never_judged_by_its_start(tmp_path):
    text = "# thoughtlint-protocol: grammar\n" + SETTINGS["own.yaml"]["size"][0]()
    assert rules_under_a_cap(tmp_path, {"own.yaml": text}) == {"own.yaml": ["limit-exceeded"]}


def test_no_glob_backtracks(tmp_path):
    config = f'exclude = ["{"*a" * 40}*b", "{"**/a/" * 40}b"]'
    folder = tmp_path.joinpath(*"a" * 60)
    folder.mkdir(parents=True)
    (folder / f"{'a' * 100}.md").write_text(BLOCK)
    assert "Read 1 file" in under_a_cap(tmp_path, {"thoughtlint.toml": config}, "check").stdout


@pytest.mark.parametrize(
    ("make", "rules"),
    [
        pytest.param(lambda: "REQ-1 Stay up\n" * 1_600_000, ["reference-invalid"], id="too large to read"),
        pytest.param(lambda: "REQ-1 Stay up\n\n" + "> " * 100_000, ["requirement-unchecked"], id="nesting"),
        pytest.param(lambda: f"REQ-1 {WORDS}", ["requirement-unchecked"], id="line"),
        pytest.param(lambda: "REQ-1 Stay up\n\n" + "```a\n\n" * 10_000, ["requirement-unchecked"], id="fences"),
    ],
)
def test_a_spec_of_any_shape(tmp_path, make, rules):
    (tmp_path / "spec.md").write_text(make())
    assert rules_under_a_cap(tmp_path, {"a.md": "---\nspec: spec.md\n---\n" + example("standard.md")}) == {
        "a.md": rules
    }
