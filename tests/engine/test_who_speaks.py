"""Which grammar judges a file, and which files only quote one."""

import pytest

import thoughtlint
from helpers import ROOT, check, example

GERMAN = (ROOT / "examples" / "grammars" / "madr-de.yaml").read_text("utf-8")
OWN = "format: 1\nname: own\nextends: madr\nphases:\n"
STRICT = OWN + "  Considered Options: {lists: {considered options: {at_least: 4}}}\n"
LONGER = OWN + "  Rollout: {}\n"
REVIEW = "format: 1\nname: review\nphases: {Summary: {}, Timeline: {}, Actions: {}}\n"
RECORD = "## {}\n\nMail is slow.\n\n## {}\n\n- A queue\n\n## {}\n\n{}\n"
IN_ENGLISH = RECORD.format(
    "Context and Problem Statement", "Considered Options", "Decision Outcome", "Chosen option: A queue, because it is."
)
IN_GERMAN = RECORD.format(
    "Kontext", "Betrachtete Optionen", "Entscheidung", "Gewählte Option: A queue, weil sie da ist."
)
WRONG_TOTAL = example("matrix.md", {"**4.35**": "**4.15**"})
SLIP = example("standard.md", {"PHASE: REASON": "PHASE: RESON"})


def beside(folder, *grammars):
    names = [f"{at}.yaml" for at in range(len(grammars))]
    for name, grammar in zip(names, grammars, strict=True):
        (folder / name).write_text(grammar, "utf-8")
    (folder / "thoughtlint.toml").write_text(f"grammars = {names}\n")
    return folder / "notes.md"


@pytest.mark.parametrize(
    ("grammars", "text", "speaker"),
    [
        ([GERMAN], IN_ENGLISH, "madr"),
        ([GERMAN], IN_GERMAN, "madr-de"),
        ([GERMAN], IN_GERMAN.replace("Kontext", "Context and Problem Statement"), "madr-de"),
        ([GERMAN], "<!-- thoughtlint-protocol: madr-de -->\n" + IN_ENGLISH, "madr-de"),
        ([STRICT], IN_ENGLISH, "own"),
        ([LONGER], IN_ENGLISH, "own"),
        ([GERMAN, STRICT], IN_ENGLISH, "own"),
        ([STRICT, GERMAN], IN_GERMAN, "madr-de"),
    ],
)
def test_the_grammar_whose_titles_the_file_uses_speaks(tmp_path, grammars, text, speaker):
    assert {found.protocol for found in thoughtlint.check(text, beside(tmp_path, *grammars))} == {speaker}


def review(timeline, after=""):
    body = f"## Summary\n\nIt failed.\n\n## Timeline\n\n{timeline}\n\n## Actions\n\nRetry.\n\n{after}"
    return f"<!-- thoughtlint-protocol: review -->\n\n{body}"


def test_labels_in_a_declared_run_are_its_own_text(tmp_path):
    labels = "Goal: load the orders.\n\nExtraction: stopped early.\n\nException: connection reset."
    check(review(labels), path=beside(tmp_path, REVIEW))


def test_a_run_beside_a_declared_one_or_marked_inside_it_is_checked(tmp_path):
    path = beside(tmp_path, REVIEW)
    check(review("At noon.", IN_ENGLISH), "options-few @ Considered Options", path=path)
    check(review(SLIP[SLIP.index("[THINKING]") :]), "phase-unknown = RESON", path=path)


@pytest.mark.parametrize("name", ["email-template-choice.md", "0007-use-a-template.md", "templated-mail.md"])
def test_a_file_about_templates_is_checked_unless_it_is_all_blanks(name):
    check(IN_ENGLISH, "options-few @ Considered Options", path=name)
    check(IN_ENGLISH.replace("Mail is slow.", "{the problem}").replace("A queue", "{an option}"), path=name)


@pytest.mark.parametrize(
    "name", ["SKILL.md", "AGENTS.md", "TEMPLATE.md", "plan-template.md", "0000-template.md", "template-adr.md"]
)
def test_instructions_have_only_their_filled_matrices_judged(name):
    check(f"{SLIP}\n{WRONG_TOTAL}", "score-total = 4.15", path=name)
    check(WRONG_TOTAL.replace("**2.95**", "[TODO: total]"), path=name)
