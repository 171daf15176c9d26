import pytest

from command_line import FEW_EDGE_CASES, GOOD, ORDINARY, SKIPPED, WRONG_TOTAL, cli, findings, found, read, write
from thoughtlint.settings.globs import matches

OFF = '[rules]\nedge-cases-few = "off"\n'
GRAMMAR = "format: 1\nname: review\nphases:\n  Impact: {}\n  Cause:\n    required: true\n"


def test_the_nearest_config_wins_whole():
    write({"thoughtlint.toml": OFF, "near/thoughtlint.toml": ""})
    write(dict.fromkeys(["a.md", "far/a.md", "near/deep/a.md"], FEW_EDGE_CASES))
    assert found() == ["near/deep/a.md edge-cases-few"]
    assert found("--config", "thoughtlint.toml") == []


def test_pyproject_counts_only_with_our_table():
    write({"pyproject.toml": OFF.replace("rules", "tool.thoughtlint.rules"), "sub/a.md": FEW_EDGE_CASES})
    write({"sub/pyproject.toml": '[project]\ndependencies = ["thoughtlint"]\n'})
    assert found() == []
    write({"thoughtlint.toml": ""})
    assert found() == ["sub/a.md edge-cases-few"]


def test_globs_declare_and_the_last_one_decides():
    write({"thoughtlint.toml": '[protocols]\n"adr/**/*.md" = "madr"\n"README.md" = "none"\n'})
    write({"adr/a.md": ORDINARY, "adr/README.md": SKIPPED, "b.md": ORDINARY})
    assert found() == ["adr/a.md run-unfinished"]


def test_a_config_kept_elsewhere_speaks_from_the_current_folder():
    write({"../ci/strict.toml": '[protocols]\n"adr/*.md" = "madr"\n', "adr/a.md": ORDINARY})
    assert found("--config", "../ci/strict.toml") == ["adr/a.md run-unfinished"]


@pytest.mark.parametrize("glob", ["vendor", "vendor/", "vendor/**", "vendor/*", "./vendor", "vendor\\**", "**/x/*.md"])
def test_exclude(glob):
    write({"thoughtlint.toml": f"exclude = ['{glob}']", "vendor/x/a.md": SKIPPED, "vendors/a.md": SKIPPED})
    assert found() == ["vendors/a.md phase-skipped"]


@pytest.mark.parametrize(
    ("glob", "covered", "other"),
    [
        ("*.md", "a/b.md", "a.md/b.txt"),
        ("a/*.md", "a/b.md", "a/b/c.md"),
        ("a/**/*.md", "a/b.md", "x/a/b.md"),
        ("/a.md", "a.md", "b/a.md"),
        ("notes", "x/notes/a.md", "notes2/a.md"),
        ("{*.md,*.txt}", "a.txt", "a.log"),
        ("adr/[0-9]*.md", "adr/01.md", "adr/index.md"),
        ("a[!x]b", "a-b", "a/b"),
        ("notes/**.md", "notes/a/b.md", "notes/a/b.txt"),
        ("a/**", "a/b/c.md", "a"),
        ("{a,b/c}/*.md", "b/c/d.md", "b/d.md"),
        ("**/x/**/y/*.md", "x/y/x/z/y/a.md", "y/x/a.md"),
        ("a(1)+[.md", "a(1)+[.md", "a1.md"),
    ],
)
def test_what_a_glob_covers(glob, covered, other):
    assert matches(glob, covered)
    assert not matches(glob, other)


@pytest.mark.parametrize(
    ("config", "line", "said"),
    [
        ("# exclud\nexclud = []", 2, 'Did you mean "exclude"?'),
        ('edge-cases-few = "off"', 1, "It belongs under [rules]."),
        ('exclude = ["rules", "score-totl"]\n[rules]\n\nscore-totl = "off"', 4, 'Did you mean "score-total"?'),
        ('[rules]\r\n"score-total" = "warn"\r\n', 2, 'Did you mean "warning"?'),
        ("\ufeff[rules]\rscore-total = false", 2, "Write error, warning, info or off"),
        ("[rules]\nscore-total = off\n", 2, "quotes"),
        ('[rules]\nexclude = ["a"]', 2, "Move it above"),
        ("```toml\n[rules]\n```", 1, "Remove the code fence."),
        ('[rules]\nscore-total =\xa0"off"', 2, "non-breaking space"),
        pytest.param("[rules]\nscore-total = 0x" + "f" * 9000, 2, "Write error, warning", id="a huge number"),
        ("[rules]\n[rules]", 2, "Join the two"),
        ('\nexclude = "vendor"', 2, "must be a list"),
        ("\nrules = false", 2, "must be a table"),
        ('exclude = ["a\\notes\\old"]', 1, "forward slashes"),
        ('[protocols]\n"a/*" = "madr"\n"b/*" = "thought-protocl"', 3, 'Did you mean "thought-protocol"?'),
        ('[protocols]\nmadr = ["a/*"]', 2, "a glob in quotes, then its protocol"),
    ],
)
def test_a_wrong_config_names_the_file_the_line_and_the_intent(config, line, said):
    write({"thoughtlint.toml": config, "a.md": GOOD})
    code, out, err = cli("check")
    assert (code, out) == (2, "")
    assert f"thoughtlint.toml:{line}: " in err
    assert said in err


def test_a_fault_in_pyproject_is_looked_for_in_our_table():
    write({"pyproject.toml": "[tool.other]\nrule = 1\n\n[tool.thoughtlint]\nrule = 1\n", "a.md": GOOD})
    assert 'pyproject.toml:5: "rule" is no setting. Did you mean "rules"?' in cli("check").err


def test_a_config_that_is_not_utf8():
    write({"thoughtlint.toml": OFF.encode("utf-16"), "a.md": GOOD})
    assert "thoughtlint.toml: it is not UTF-8" in cli("check").err


def test_a_listed_grammar_applies_and_is_no_reasoning_itself():
    write(
        {"thoughtlint.toml": 'grammars = ["g.yaml"]', "g.yaml": GRAMMAR, "a.md": "## Impact\n\n## Cause\n\nA leak.\n"}
    )
    assert found() == ["a.md phase-empty"]
    assert cli("check", "g.yaml") == (0, "Read 1 file; 0 held reasoning. No findings.\n", "")


def test_a_wrong_grammar_gets_findings_and_its_documents_do_not_pass():
    write({"thoughtlint.toml": 'grammars = ["g.yaml"]', "g.yaml": GRAMMAR.replace("required", "requird")})
    write({"a.md": GOOD, "b.md": GOOD})
    assert [(finding["rule"], finding["line"]) for finding in findings()] == [("key-unknown", 6)]
    assert cli("check", "g.yaml").code == 1
    code, _, err = cli("check", "a.md", "b.md")
    assert (code, err.count("g.yaml:6: ")) == (2, 1)
    assert cli("check", "--fix", "g.yaml").code == 0
    assert read("g.yaml") == GRAMMAR


def test_a_grammar_that_says_so_need_not_be_listed():
    write({"g.yaml": "# thoughtlint-protocol: grammar\n" + GRAMMAR.replace("required", "requird")})
    assert found() == ["g.yaml key-unknown"]


@pytest.mark.parametrize(
    "comment",
    [
        "thoughtlint-disable-next-line score-total: as printed",
        "thoughtlint-disable-file score-total",
        "thoughtlint-protocol: none",
    ],
)
def test_a_comment_silences_unless_suppressions_are_off(comment):
    write({"a.md": f"<!-- {comment} -->\n\n{WRONG_TOTAL}"})
    assert found() == []
    assert found("--no-suppressions") == ["a.md score-total"]


def test_next_line_reaches_no_further():
    write({"a.md": f"<!-- thoughtlint-disable-next-line score-total -->\n{WRONG_TOTAL}\nAgain:\n\n{WRONG_TOTAL}"})
    assert [finding["line"] for finding in findings()] == [11]


@pytest.mark.parametrize(
    ("names", "said"),
    [("score-total", "no score-total here"), ("score-totl", 'Did you mean "score-total"?'), ("", "names no rule")],
)
def test_a_comment_that_silences_nothing(names, said):
    write({"a.md": f"<!-- thoughtlint-disable-file {names} -->\n{GOOD}"})
    [finding] = findings()
    assert (finding["rule"], finding["level"]) == ("suppression-unused", "info")
    assert said in finding["message"]


def test_a_comment_for_a_rule_that_did_not_run_is_not_called_unused():
    write({"a.md": f"<!-- thoughtlint-disable-file score-total -->\n{WRONG_TOTAL}"})
    assert found("--ignore", "score-total") == []
