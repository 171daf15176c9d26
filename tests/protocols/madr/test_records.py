"""Decision records as people keep them."""

import pytest

import thoughtlint
from helpers import check, rules_in

DECLARED = "<!-- thoughtlint-protocol: madr -->\n"
CONTEXT = "## Context and Problem Statement\n\nThe page loads slowly.\n\n"
OPTIONS = "## Considered Options\n\n* System fonts\n* Web fonts\n\n"
OUTCOME = '## Decision Outcome\n\nChosen option: "System fonts", because they need no download.\n\n'
BARE = 'Chosen option: "System fonts".'
NO_REASON = "field-missing @ Decision Outcome"


def deciding(outcome, options=OPTIONS):
    return f"# Fonts\n\n{CONTEXT}{options}## Decision Outcome\n\n{outcome}\n"


def section(heading, body):
    return f"## {heading}\n\n{body}\n\n"


@pytest.mark.parametrize(
    "heading",
    ["Options", "Options Considered", "2. Options considered", "Alternatives Considered", "Evaluated options"],
)
def test_other_headings_for_the_options(heading):
    check(CONTEXT + section(heading, "* System fonts") + OUTCOME, f"options-few @ {heading}")
    assert rules_in(CONTEXT + section(heading, "* System fonts\n* Web fonts") + OUTCOME) == []


@pytest.mark.parametrize(
    "context",
    [
        section("Context", "It is slow."),
        section("Background", "It is slow."),
        section("Context", "It is slow.") + section("Problem Statement", "What do we do?"),
        section("Problem Statement", "What do we do?") + section("Context", "It is slow."),
        "## Context\n\n" + section("Problem Statement", "What do we do?"),
        section("Background", "It is slow.") + CONTEXT,
    ],
)
def test_other_headings_for_the_context(context):
    check(context + section("Considered Options", "* System fonts") + OUTCOME, "options-few @ Considered Options")


def test_another_heading_for_the_outcome():
    check(CONTEXT + OPTIONS + section("Decision", BARE), "field-missing @ ## Decision")
    check(section("Context", "Slow.") + OPTIONS + section("Decision", BARE), "field-missing @ ## Decision")


@pytest.mark.parametrize("heading", ["Alternatives Considered", "Other options", "Rejected alternatives"])
def test_one_alternative_beside_the_choice_is_enough(heading):
    assert rules_in(CONTEXT + OUTCOME + section(heading, "* Images")) == []


@pytest.mark.parametrize("body", ["", "### Consequences\n\n* Good, because they are fast."])
def test_the_choice_may_stand_in_the_heading(body):
    outcome = section("Decision Outcome: system fonts", body)
    check(CONTEXT + section("Considered Options", "* System fonts") + outcome, "options-few @ Considered Options")


def test_a_record_of_several_decisions():
    topics = ("text", "icons")
    parts = (
        OPTIONS.replace("Options", f"Options - {t}") + OUTCOME.replace("Outcome", f"Outcome - {t}") for t in topics
    )
    assert rules_in(CONTEXT + "".join(parts)) == []


def test_an_option_that_goes_on_from_earlier_ones():
    assert rules_in(CONTEXT + section("Considered Options", "* Option #3: System fonts") + OUTCOME) == []


def test_the_options_may_follow_the_outcome():
    assert rules_in(CONTEXT + OUTCOME + OPTIONS) == []


def test_headings_inside_an_option_start_no_part():
    detail = "## Pros and Cons of the Options\n\n### Web fonts\n\n#### Context\n\nNew.\n\n#### Decision\n\nNo.\n"
    assert rules_in(CONTEXT + OPTIONS + OUTCOME + detail) == []


def test_each_record_of_a_log_is_read():
    second = section("Context", "Slow.") + section("Options", "* Images") + "## Decision Outcome\n\nWe take images.\n"
    check(section("Context", "Slow.") + OPTIONS + OUTCOME + second, "options-few @ ## Options")


@pytest.mark.parametrize("more", ["", section("Alternatives Considered", ""), section("Options", "* Images")])
def test_a_record_in_nygards_form_is_left_alone(more):
    parts = section("Status", "Accepted") + section("Context", "") + section("Decision", "Images.")
    assert rules_in(parts + more + section("Consequences", "Faster.")) == []


@pytest.mark.parametrize(
    "options",
    [
        section("Options", "* System fonts\n* Web fonts"),
        section("Pros and Cons of the Options", "### System fonts\n\nFast."),
        section("Option 1: System fonts", "Fast.") + section("Option 2: Web fonts", "Pretty."),
        "## Considered Options\n\n" + section("Option A", "System fonts.") + section("Option B", "Web fonts."),
    ],
)
def test_no_part_is_added_that_is_there_under_another_name(options):
    text = DECLARED + section("Context", "Slow.") + options + section("Decision", "We take system fonts.")
    assert rules_in(text) == []
    assert thoughtlint.fix(text, "notes.md") == text


@pytest.mark.parametrize(
    "outcome",
    [
        'Chosen option: "System fonts" — they need no download.',
        "Chosen option: System fonts (they are there already)",
        'Chosen option: "System fonts", because\n\n- they are fast\n- they are free',
        'Chosen option: "System fonts", because\nthey are fast.',
        f"{BARE}\n\nThey are fast.",
        f"{BARE}\n\nThat leaves one line of style to keep up:\n\n```css\nfont: system-ui\n```",
        f"{BARE}\n\n**Rationale:**\nThey are there. That gives two things:\n- speed\n- thrift",
        f"{BARE}\n\n### Consequences\n\n* Good, because they are fast.",
        f"{BARE}\n\n### Positive Consequences\n\n* Text shows at once.",
        f"{BARE}\n\n## Rationale\n\nText shows at once.",
        f"{BARE}\n\n## Consequences\n\n* Good, because they are fast.",
    ],
)
def test_a_reason_may_stand_anywhere_in_the_outcome(outcome):
    assert rules_in(deciding(outcome)) == []


@pytest.mark.parametrize(
    "outcome",
    [
        'Chosen option: "Switch to system fonts".',
        "Chosen option: System fonts, because",
        'Chosen option: "System fonts", because ...',
        "Chosen option:\n\nSystem fonts",
        f"{BARE}\n\nRationale:",
        f"{BARE}\n\n### Consequences\n\n* Good, because\n* Bad, because they look plain.",
        f"{BARE}\n\n### Negative Consequences\n\n* They look plain.",
        f"{BARE}\n\n## Links\n\n* The style guide",
    ],
)
def test_a_reason_that_was_never_written(outcome):
    check(deciding(outcome), NO_REASON)
    assert rules_in(thoughtlint.fix(deciding(outcome), "notes.md", unsafe=True)) == ["placeholder-left"]


def test_the_fix_goes_on_from_the_authors_because():
    fixed = thoughtlint.fix(deciding('Chosen option: "System fonts", because'), "notes.md")
    assert '"System fonts", because [TODO:' in fixed


STORES = section("Considered Options", "* **A. MongoDB store**\n* **B. Plain old files store**, kept on `tmpfs`")


@pytest.mark.parametrize(
    "choice",
    [
        "A set of engines",
        "Go by size. Large ones use the MongoDB store",
        "**A**",
        "(b)",
        "2",
        "Option B",
        "Mongo",
        "POF",
        "`tmpfs`",
        "both",
        "the first",
        "Keep orders in files",
    ],
)
def test_a_choice_by_letter_number_or_paraphrase_is_listed(choice):
    assert rules_in(deciding(f"Chosen option: {choice}, because it is simple.", STORES)) == []


@pytest.mark.parametrize("choice", ['"Redis"', "A Redis store"])
def test_a_choice_like_no_option(choice):
    assert rules_in(deciding(f"Chosen option: {choice}, because it is simple.", STORES)) == ["choice-unlisted"]


def form(context, option, outcome):
    options = section("Considered Options", f"* {option}\n* {option.replace('1', '2')}")
    return section("Context and Problem Statement", context) + options + section("Decision Outcome", outcome)


FORMS = {
    "2": form("[Describe the context and problem here.]", "[option 1]", 'Chosen option: "[option 1]", because [why].'),
    "angled": form("Slow.", "<option 1>", 'Chosen option: "<option 1>", because it is fast.'),
    "angled hint": form(
        "<Describe the context and problem.>", "Font 1", 'Chosen option: "Font 1", because it is fast.'
    ),
    "3 beta": form("Slow.", "{option 1}", 'Chosen option: "{option 1}", because it is fast.'),
    "3": form("{Describe the context and problem\nhere.}", "Font 1", 'Chosen option: "Font 1", because it is fast.'),
    "4": form("Slow.", "Font 1", 'Chosen option: "Font 1", because {justification. e.g., a {force} | …}.'),
    "bare": form("Slow.", "Font 1", 'Chosen option: "", because'),
    "bare minimal": form("", "<!-- option -->", ""),
}


@pytest.mark.parametrize("version", FORMS)
def test_a_form_that_was_never_filled_in(version):
    found = set(rules_in(FORMS[version], "0007-fonts.md"))
    assert found & {"placeholder-left", "phase-empty"}
    assert not found & {"choice-unlisted", "field-missing"}


@pytest.mark.parametrize("name", ["template.md", "adr-template.md", "0000-template.md", "adr-template-bare-minimal.md"])
@pytest.mark.parametrize("version", FORMS)
def test_the_template_itself_is_left_alone(version, name):
    assert rules_in(FORMS[version], name) == []


def test_an_authors_own_option_numbers_are_no_blanks():
    assert rules_in(form("Slow.", "[option 1] Font 1", "Chosen option: [option 1], because it is fast.")) == []


@pytest.mark.parametrize(
    "blank", ["*[option {}]*", "<option {}>", "\\<Option {}\\>", "_[alternative {}]_", "\\[option {}\\]"]
)
def test_a_blank_option_in_italics_or_with_escapes(blank):
    first, second = blank.format(1), blank.format(2)
    text = (
        f"## Context and Problem Statement\n\nMail is slow.\n\n## Considered Options\n\n* {first}\n* {second}\n\n"
        f"## Decision Outcome\n\nChosen option: {first}, because we run one.\n"
    )
    check(text, "placeholder-left @ * ", "placeholder-left @ * ")
