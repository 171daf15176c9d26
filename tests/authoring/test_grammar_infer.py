"""`thoughtlint grammar infer`"""

import pytest

from grammar_helpers import is_recognised, report, rules
from helpers import ROOT, changed, tidy
from thoughtlint.authoring.inference.draft import infer_grammar
from thoughtlint.cli.main import main
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.syntax.formats import Format

POSTMORTEMS = [
    """
    # Mail was late

    ## Summary

    **Severity:** minor
    **Owner:** platform

    ## Timeline

    - 10:02 The queue fills.
    - 10:40 It drains.

    ## Root cause

    A worker ran out of memory. Note: it had done so before.

    ## Lessons

    Nobody watched the queue.

    ## Follow-up

    1. Raise the limit.
    """,
    """
    Search was empty
    ================

    ### 1. Summary

    - **Severity**: major
    - **Owner**: search

    ### 2. Timeline (UTC)

    * 03:00 The index is rebuilt.

    ### 3. Root causes

    The alias pointed at the old index [see the log].

    ### 4. Follow-up

    Swap the alias in the same job.

    ### Thanks

    To the night shift.
    """,
    """
    # Log-in looped

    ## 📝 Summary

    Owner: identity

    Severity: major

    ## Timeline

    | Time | Event |
    |---|---|
    | 14:00 | Deploy |

    ## Root cause analysis

    ### The cookie

    Its domain was wrong.

    ## Lessons

    Staging has one domain.

    ## Follow-up: by Friday

    - Add a second domain.
    """,
]
TOPICS = ("caching", "billing", "search")
SETS = {
    "postmortems": POSTMORTEMS,
    "labels": [f"Hypothesis: {t} is slow.\nMethod: Time {t}.\nResult: 2 s.\nNext step: Mend {t}.\n" for t in TOPICS],
    "bold lines": [
        f"**What broke**\n{t}\n\n**To repeat it**\n1. Open {t}\n\n**What I wanted**\nSpeed\n" for t in TOPICS
    ],
    "blocks": [
        "".join(f"[NOTE]\nSTAGE: {stage}\nAbout {t}.\n[/NOTE]\n\n" for stage in ("LOOK", "GUESS", "TEST"))
        for t in TOPICS
    ],
    "steps": [f"# {t}\n\n## Step 1: Gather\n{t}\n\n## Step 2: Weigh\n{t}\n\n## Step 3: Decide\n{t}\n" for t in TOPICS],
    "japanese": [
        f"# {t}\n\n## 背景\n{t}です。\n\n## 原因\n不明。\n\n## 対策\n直す。\n\n## 今後\n見る。\n" for t in TOPICS
    ],
    "top level": [f"# Claim\n{t}\n# Evidence\n## {t}\nx\n# Doubts?\ny\n# Verdict: {t}\nz\n" for t in TOPICS],
}
ORDINARY = [
    "# Tool\n\n## Summary\n\nIt sorts.\n\n## Install\n\nRun it.\n\n## Usage\n\nResult: sorted.\n",
    "# Trip\n\n## Summary\n\nRome.\n\n## Timeline\n\n- Monday: fly\n\n[NOTE]\nPack light.\n[/NOTE]\n",
    *(path.read_text("utf-8") for path in sorted((ROOT / "examples").glob("*.md"))),
]


def inferred(*texts, path="example-{}.md"):
    return infer_grammar("own", {path.format(at): tidy(text) for at, text in enumerate(texts)}).grammar


@pytest.mark.parametrize("kind", SETS)
def test_it_passes_its_examples_and_flags_any_lack(kind):
    own = inferred(*SETS[kind])
    for text in map(tidy, SETS[kind]):
        checked = report(own, text)
        assert checked.findings == []
        required = [phase for phase in checked.runs[0].phases if phase.spec.required]
        assert len(required) > 2
        for phase in required:
            [found] = report(own, text[: phase.extent.start] + text[phase.extent.end :]).findings
            assert found.rule in ("phase-skipped", "run-unfinished")
            assert phase.spec.short in found.message


@pytest.mark.parametrize("kind", SETS)
def test_it_leaves_other_files_alone_and_knows_its_own_template(kind):
    own = inferred(*SETS[kind])
    assert [text for text in ORDINARY if is_recognised(own, text)] == []
    assert set(rules(own, protocol_for(own).templates(Format.MARKDOWN)[0].text())) == {"placeholder-left"}


def test_what_all_share_is_required_and_what_one_has_is_left_out():
    own = inferred(*POSTMORTEMS)
    required = {name: spec.required for name, spec in own.phases.items()}
    assert required == {"Summary": True, "Timeline": True, "Root cause": True, "Lessons": False, "Follow-up": True}
    assert own.phases["Root cause"].aliases == ("Root causes", "Root cause analysis")
    assert rules(own, changed(tidy(POSTMORTEMS[0]), {"**Owner:** platform\n": ""})) == ["field-missing"]
    assert rules(own, changed(tidy(POSTMORTEMS[0]), {"minor": "critical"})) == []


def headed(*names):
    return "".join(f"## {name}\n\nSome words.\n\n" for name in names)


def test_examples_that_disagree_on_order_leave_it_free():
    assert not inferred(headed("Aim", "Cost", "Risk"), headed("Aim", "Risk", "Cost")).ordered


def test_repeats_and_loops_are_noticed():
    repeating = inferred(headed("Bug", "Attempt 1", "Attempt 2", "Fix"), headed("Bug", "Attempt 1", "Fix"))
    assert rules(repeating, headed("Bug", "Attempt 1", "Attempt 2", "Attempt 3", "Fix")) == []
    looping = inferred(headed("Bug", "Guess", "Test", "Guess", "Test", "Fix"), headed("Bug", "Guess", "Test", "Fix"))
    assert rules(looping, headed("Bug", "Guess", "Test", "Guess", "Fix")) == ["phase-skipped"]


def test_a_template_gives_help_values_and_placeholders():
    own = inferred("""
        # {Title}

        ## Change

        - **Risk:** [low / medium / high]
        - **Date:** <YYYY/MM/DD>

        ## Reason

        <!-- Why it must be now. -->

        ## Rollback

        {How to undo it}

        <!-- This one is optional. -->
        ## Links

        - {a link}
    """)
    fields = own.phases["Change"].fields
    assert (fields["Risk"].values, fields["Date"].values) == (("low", "medium", "high"), ())
    assert fields["Date"].type == "date"
    assert [spec.help for spec in own.phases.values()] == ["", "Why it must be now.", "How to undo it", ""]
    assert [spec.required for spec in own.phases.values()] == [True, True, True, False]
    text = "## Change\nRisk: huge\nDate: 2026/03/04\n## Reason\nIt leaks.\n## Rollback\n{How to undo it}\n"
    assert rules(own, text) == ["value-invalid", "placeholder-left"]


def test_awkward_headings_stay_text():
    names = ["No", "Yes & *more*", "C# vs. F#", "a, b", "5 Whys", "null"]
    own = inferred(headed(*names), headed(*names))
    assert len(own.phases) == len(names)
    assert rules(own, headed(*names[:-1])) == ["run-unfinished"]


def test_the_command_prints_a_grammar_that_works_as_saved(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for at, text in enumerate(POSTMORTEMS):
        (tmp_path / f"{at}.md").write_text(tidy(text), "utf-8")
    assert main(["grammar", "infer", "--name", "postmortem", "0.md", "1.md", "2.md"]) == 0
    out, err = capsys.readouterr()
    assert (out.splitlines()[0], err) == ("# thoughtlint-protocol: grammar", "")
    (tmp_path / "own.yaml").write_text(out, "utf-8")
    (tmp_path / "thoughtlint.toml").write_text('grammars = ["own.yaml"]')
    assert main(["grammar", "check", "own.yaml"]) == main(["check", "."]) == 0
    (tmp_path / "3.md").write_text(changed(tidy(POSTMORTEMS[0]), {"## Timeline…drains.": ""}), "utf-8")
    assert main(["check", "."]) == 1
    assert "Timeline is missing" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["absent.md"], "absent.md: no such file"),
        (["plain.md"], "fewer than two"),
        (["data.json"], "Markdown"),
        (["plain.md", "--name", "madr"], "taken"),
        (["plain.md", "--name", "My Notes"], "lower case"),
    ],
)
def test_bad_input_gets_a_message_and_no_grammar(arguments, said, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plain.md").write_text("# One heading\n\nAnd some words.\n")
    assert main(["grammar", "infer", *arguments]) == 2
    out, err = capsys.readouterr()
    assert (out, said in err) == ("", True)
