"""The page in real Chromium and real Firefox."""

from collections import Counter
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from browsers import BROWSERS, browser
from command_line import FEW_EDGE_CASES, GOOD, ORDINARY, SKIPPED, SPECIAL, UNFINISHED, WRONG_TOTAL, cli, findings, write
from helpers import changed, example
from plan_files import DESIGN, PLAN
from sessions import claude_code, codex, gemini
from thoughtlint.report.plans import joined

LONG_NAME = "averylongname" * 4
QUOTING_NAME = "a\"'><img src=x>&=#"
AGENTS = [*(f"agent-{number:02}" for number in range(21)), LONG_NAME, QUOTING_NAME]
NO_VALIDATE = example("standard.md", {"[THINKING]\nPHASE: VALIDATE…[/THINKING]\n\n": ""})
LOSSES = (
    "| Option | Cost (50%) | Risk (50%) | Total |\n|---|---|---|---|\n| Buy | 2 | 4 | 3 |\n| Build | -12 | -8 | -10 |\n"
)
WEEKS = ["2026-01-07T10:00:00Z", "2026-01-08T10:00:00Z", "2026-01-13T10:00:00Z"]
FLEET = {
    **{
        f"runs/{number:02}.md": f"---\nagent: {agent}\n---\n{(SKIPPED, NO_VALIDATE, FEW_EDGE_CASES, GOOD)[number % 4]}"
        for number, agent in enumerate(AGENTS)
    },
    f"{LONG_NAME}/{LONG_NAME}.md": UNFINISHED,
    "thoughts.md": example("thoughts-inline.md"),
    "tables.md": "\nNext:\n\n".join([WRONG_TOTAL.replace("Object store", SPECIAL), LOSSES]),
    "many.md": WRONG_TOTAL + "".join(f"| Tape {at} | 2 | 2 | 2 | {2 if at % 3 else 2.2} |\n" for at in range(12)),
    "a.jsonl": claude_code(SKIPPED, SKIPPED, GOOD, times=WEEKS),
    "b.jsonl": codex(WRONG_TOTAL),
    "c.jsonl": gemini(UNFINISHED),
    **PLAN,
    DESIGN: changed(PLAN[DESIGN], {"FR-001": "FR-009"}),
}
OUTSIDE_THE_SCREEN = """visible("body *:not(option, #said)")
  .filter((one) => one.getBoundingClientRect().right > innerWidth
    || (one.clientWidth && one.scrollWidth > one.clientWidth + 1))
  .filter((one) => !one.matches("select")).map((one) => one.outerHTML.slice(0, 100))"""


class Reported(NamedTuple):
    page: Path
    findings: list[dict]


def reported(folder, files, *flags):
    with chdir(folder):
        write(files)
        found = findings()
        write({"report.html": cli("report", "--format", "html", *flags).out})
    return Reported(folder / "report.html", found)


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    return reported(tmp_path_factory.mktemp("fleet"), FLEET)


@pytest.fixture(scope="module", params=BROWSERS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def tab(name):
    with browser(name) as tab:
        yield tab


def squeezed(text):
    return "".join(text.split())


def wait(tab, expression):
    WebDriverWait(tab.driver, 30, 0.05).until(lambda _: tab.ask(expression))


def check_print(tab, fleet):
    printed = squeezed(tab.printed())
    expected = Counter(squeezed(f"{found['path']}:{found['line']} {found['rule']}") for found in fleet.findings)
    assert [place for place, count in expected.items() if printed.count(place) < count] == []
    assert [found["message"] for found in fleet.findings if squeezed(found["message"])[:20] not in printed] == []
    # In its run's caption, in the grid, and in the totals.
    assert [agent for agent in AGENTS if printed.count(squeezed(agent)) < 3] == []


def test_the_first_screen_has_the_verdict_and_the_worst_run_and_the_counts_are_those_of_check(tab, fleet):
    tab.open(fleet.page)
    assert tab.texts("h1") == [f"{tab.ask('all(`#attention .run`).length')} of 34 runs need attention"]
    assert tab.ask("visible('.run .findings li')[0].getBoundingClientRect().bottom < innerHeight")
    assert "REASON is missing" in tab.texts(".run .message")[0]
    assert tab.texts(".run pre")[0] == "PHASE: VALIDATE"

    levels = Counter(found["level"] for found in fleet.findings)
    counted = tab.texts("#count-error, #count-warning, #count-info")
    assert counted == [str(levels[level]) for level in ("error", "warning", "info")]
    listed = tab.ask("all('.findings li:not(:has(.note)) .quiet').map((one) => one.textContent)")
    assert sorted(listed) == sorted(f"{found['path']}:{found['line']} {found['rule']}" for found in fleet.findings)
    assert {Path(found["path"]).name for found in fleet.findings} > {"00.md", "a.jsonl", "plan.md"}
    assert tab.ask("[all('script').length, all('img, link, [src], [style]').length]") == [1, 0]
    assert tab.ask("new Set(all('[id]').map((one) => one.id)).size == all('[id]').length")


def test_the_grid_tells_agents_apart_and_decisions_show_both_totals(tab, fleet):
    tab.open(fleet.page)
    gaps = tab.ask(
        "all('.grid td:has(.missing)').map((cell) => [cell.parentNode.cells[0].textContent, cell.dataset.title])"
    )
    assert [gap for gap in gaps if gap[0] in AGENTS[:4]] == [["agent-00", "REASON"], ["agent-01", "VALIDATE"]]
    assert ["2026-01-05 3 of 3 with a gap", "REASON"] in gaps
    assert "Local disk 3.95 ✗ 4.25" in tab.texts(".decision tbody tr")
    bars = dict(
        tab.ask("""all('.decision tbody tr')
      .map((row) => [row.cells[0].firstChild.data.trim(), row.querySelector('rect').getBoundingClientRect().width])""")
    )
    assert bars["Build"] < bars["Buy"] / 10
    tab.find("#search").send_keys("thoughts.md")
    exception, missing = (f"getComputedStyle(all('.step.{kind}')[0]).color" for kind in ("exception", "missing"))
    assert tab.ask(exception) != tab.ask(missing)


def test_search_and_filters_count_say_when_nothing_matches_and_stay_in_the_address(tab, fleet):
    tab.open(fleet.page)
    tab.find("[name=rule]").send_keys("phase-skipped")
    tab.find("[name=model]").send_keys("claude-a")
    assert (tab.texts("#matches"), len(tab.texts(".run")), tab.texts(".decision")) == (["2 of 34 runs match."], 2, [])
    wait(tab, "location.hash == '#model=claude-a&rule=phase-skipped'")
    tab.driver.refresh()
    assert len(tab.texts(".run")) == 2
    tab.find("#search").send_keys("zebra")
    assert (tab.texts("#matches"), tab.texts(".item")) == (["No run matches."], [])
    tab.find("#clear").click()
    tab.find("#search").send_keys("many.md:14")
    assert tab.texts("details .place")[-1] == "many.md:14"
    tab.find("#clear").click()
    tab.find("#search").send_keys("BUILD buy")
    assert (len(tab.texts(".run")), len(tab.texts(".decision"))) == (1, 1)

    tab.ask(f"all('[data-filter]').find((link) => link.textContent == {QUOTING_NAME!r}).click()")
    assert tab.texts(".run h3") == ["runs/22.md:7"]
    tab.find("#clear").click()
    assert len(tab.texts("#attention .run")) == 10
    tab.find("#attention .more").send_keys(Keys.ENTER)
    assert tab.ask("visible('#attention .run').length == all('#attention .run').length")
    assert tab.ask("document.activeElement.closest('.run') == all('.run')[10]")


def test_an_anchor_shows_its_run_and_focus_is_never_covered(tab, fleet):
    tab.open(fleet.page)
    anchor = tab.ask("all('#attention .run').at(-1).id")
    tab.open(fleet.page, f"#{anchor}")
    assert 0 <= tab.ask(f"visible('#{anchor}')[0].getBoundingClientRect().top") < 100
    tab.find(f"#{anchor} .copy").send_keys("")
    for _ in range(20):
        tab.driver.switch_to.active_element.send_keys(Keys.SHIFT, Keys.TAB)
        assert tab.ask("""((box) => document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2))
          (document.activeElement.getClientRects()[0]) == document.activeElement""")


def test_a_place_is_copied_and_with_a_pattern_it_is_a_link(tab, tmp_path):
    linked = reported(tmp_path, {"it's a&b.md": SKIPPED}, "--link", "https://example.invalid/{path}#L{line}")
    tab.open(linked.page)
    assert tab.find(".place").get_attribute("href") == "https://example.invalid/it%27s%20a%26b.md#L4"
    tab.find(".copy").click()
    wait(tab, "all('.copied').length")
    tab.find("#search").send_keys(Keys.CONTROL, "v")
    assert tab.find("#search").get_attribute("value") == "it's a&b.md:4"


def test_a_choice_against_the_scores_comes_first_and_an_empty_report_says_so(tab, tmp_path):
    overruled = f"{WRONG_TOTAL.replace('4.25', '3.95')}\n**Decision**: Local disk\n"
    tab.open(reported(tmp_path, {"a.md": LOSSES, "b.md": overruled}).page)
    assert tab.texts(".decision h3")[0] == "Local disk, 0.4 behind Object store against the scores"
    chose, favoured, flips = tab.texts(".decision dd")[:3]
    assert (chose, favoured, flips[:20]) == ("Local disk", "Object store", "Local disk would win")
    tab.open(reported(tmp_path, {"a.md": ORDINARY, "b.md": ORDINARY}).page)
    assert (tab.texts("h1, h2"), tab.violations()) == (["No reasoning was found", "What was checked"], {})


def test_print_has_every_finding_and_agent_whatever_is_folded_or_filtered(tab, fleet):
    tab.open(fleet.page, "#search=zebra")
    assert tab.texts(".run") == []
    assert tab.ask("all('details:not([open]) .findings').length")
    check_print(tab, fleet)


@pytest.mark.parametrize(("dark", "paper"), [(False, "rgb(255, 255, 255)"), (True, "rgb(22, 25, 29)")])
def test_it_is_accessible_in_either_theme_and_a_phone_hides_nothing(name, fleet, dark, paper):
    with browser(name, dark=dark) as tab:
        tab.open(fleet.page)
        assert tab.ask("getComputedStyle(document.body).backgroundColor") == paper
        tab.ask("all('.more:not([hidden]), summary').forEach((one) => one.click())")
        wide = tab.texts("td:not(:empty), tbody th, li, dd")
        for width in (1200, 760, 360):
            tab.resize(width)
            assert tab.ask(OUTSIDE_THE_SCREEN) == []
            assert tab.texts("td:not(:empty), tbody th, li, dd") == wide
            assert width == 760 or tab.violations() == {}
        tab.ask(f"document.body.className = 'vscode-{'light' if dark else 'dark'}'")
        assert tab.ask("getComputedStyle(document.body).backgroundColor") != paper


def test_without_scripts_it_is_whole(name, fleet):
    with browser(name, scripts=False) as tab:
        tab.open(fleet.page)
        assert (len(tab.texts(".run")), tab.texts("#filters, button, .filtered")) == (34, [])
        check_print(tab, fleet)


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    """The fleet's runs 300 times over, since checking that many would take most of the test's time."""
    with patch("thoughtlint.cli.report.joined", lambda runs: joined(runs) * 300):
        return reported(tmp_path_factory.mktemp("crowd"), FLEET).page


def test_of_ten_thousand_runs_a_screenful_is_laid_out_and_a_key_changes_no_more(tab, crowd):
    tab.open(crowd)
    assert tab.ask("[all('.run').length, visible('.run').length]") == [10_200, 20]
    assert tab.ask("visible('*').length") < 3_000
    tab.ask("""new MutationObserver((changes) => (document.body.work = (document.body.work ?? 0) + changes.length))
      .observe(document.body, { subtree: true, childList: true, attributes: true })""")
    tab.find("#search").send_keys("agent-13")
    assert tab.texts("#matches") == ["300 of 10200 runs match."]
    assert 0 < tab.ask("document.body.work") < 200 * len("agent-13")
