"""A fence or comment that is never closed, in a declared file."""

import pytest

from helpers import check, example

DECLARED = "<!-- thoughtlint-protocol: sequential-thinking -->\n\n"
GOOD = example("standard.md")
FAULTY = example("standard.md", {"PHASE: REASON": "PHASE: RESON"})


@pytest.mark.parametrize("before", ["", GOOD], ids=["alone", "after a run"])
@pytest.mark.parametrize("opening", ["```", "~~~~", "<!--", "{/*", "<pre"])
def test_it_is_reported_where_it_hides_a_run(before, opening):
    check(f"{DECLARED}{before}\nOutput:\n\n{opening}\nls\n\n{FAULTY}", f"syntax-error = {opening}")


@pytest.mark.parametrize(
    ("opening", "later"),
    [("```sh", "```py\nx\n```"), ("```sh", "```\nx\n```"), ("<!-- note", "<!-- other -->")],
)
def test_the_end_of_a_later_one_does_not_close_it(opening, later):
    check(f"{DECLARED}{GOOD}\n{opening}\nls\n\n{FAULTY}\n{later}\n", f"syntax-error @ {opening}")


def test_the_run_that_it_cuts_short_gets_no_other_finding():
    check(DECLARED + GOOD.replace("PHASE: REASON\n", "PHASE: REASON\n```sh\n"), "syntax-error @ ```sh")


def test_an_earlier_run_is_still_checked():
    check(f"{DECLARED}{FAULTY}\n```\n{GOOD}", "phase-unknown = RESON", "syntax-error = ```")


@pytest.mark.parametrize(
    "text",
    [
        f"{DECLARED}{GOOD}\n```sh\nls\n",
        f"{DECLARED}{GOOD}\n````md\n{FAULTY}\n```sh\nls\n```\n````\n",
        f"{DECLARED}```\n{GOOD}",
        f"# Notes\n\n```\n{FAULTY}",
    ],
    ids=["only code", "closed", "a transcript", "undeclared"],
)
def test_what_hides_no_declared_run_is_left_alone(text):
    check(text)
