"""The fields of a list's items, their dates and times, and the templates and fixes that write them."""

import pytest

from grammar_helpers import checker, fixed, grammar, report, rules
from thoughtlint.authoring.prompt import prompt
from thoughtlint.engine.checker import Checker
from thoughtlint.ide.completion import complete
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.settings.model import Settings
from thoughtlint.syntax.formats import Format
from thoughtlint.text.source import Source


def listing(spec):
    return grammar(f"phases:\n  Start: {{}}\n  List:\n    lists:\n      {spec}\n")


FIELDS = "Owner: {}, Due: {type: date}, State: {values: [open, done], required: false, template: ''}"
ACTIONS = listing(f"actions: {{fields: {{{FIELDS}}}}}")
EVENTS = listing("events: {order_by: Time, fields: {Time: {type: time}}}")
RELEASES = listing("releases: {order_by: Date, fields: {Date: {type: date}}}")
OWNER, DUE = "[TODO: owner]", "[TODO: date]"


def page(body):
    return f"## Start\n\nIt broke.\n\n## List\n\n{body}\n"


def found(own, body):
    text = page(body)
    return [(one.rule, text[one.start : one.end]) for one in report(own, text).findings]


STYLES = [
    "- {0} (Owner: {1}, Due: {2})",
    "- {0} — owner: {1}; due: {2}.",
    "- [ ] {0}. **Owner:** {1} · **Due date:** {2}",
    "1. {0} [Owner: {1}] [Due: {2}]",
    "- {0}\n  - Owner: {1}\n  - Due: {2}",
    "1. {0}\n   **Owner**: {1}\n   **Due by**: {2}",
    "- Owner: {1}\n  Due: {2}\n  What: {0}",
    "### {0}\n\nSome words.\n\n- Owner: {1}\n- Due: {2}\n",
    "### {0}\n\n**Owner:** {1}\n\n**Due:** {2}\n",
    "### {0}\n\n| Field | Value |\n|---|---|\n| Owner | {1} |\n| Due | {2} |\n",
    "**{0}**\nOwner: {1}\nDue: {2}\n",
    "### For {0}\n\n- {0} (Owner: {1}, Due: {2})\n",
    "- For {0}\n  - {0} (Owner: {1}, Due: {2})",
    "| Action | Owner(s) | Due date |\n|---|---|---|\n| {0} | {1} | {2} |\n",
]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("owner", "due", "expected"),
    [
        ("Payments", "March 4, 2026", []),
        ("", "2026-03-04", ["field-missing"]),
        ("TBD", "2026-03-04", ["placeholder-left"]),
        ("Payments", "TBD", ["placeholder-left"]),
        ("Payments", "soon", ["value-invalid"]),
        ("Payments", "2026-02-30", ["value-invalid"]),
    ],
)
def test_fields_are_read_in_each_style(style, newline, owner, due, expected):
    body = style.format("Renew it", "Platform", "2026-03-01") + "\n" + style.format("Add an alert", owner, due)
    text = page(body).replace("\n", newline)
    assert rules(ACTIONS, text) == expected
    if not owner:
        assert rules(ACTIONS, fixed(ACTIONS, text)) == ["placeholder-left"]


@pytest.mark.parametrize(
    "item",
    [
        "- Renew it (owner @platform, due 4 March)",
        "- Tell the owner: it is due: now (Owner: Platform, Due: 2026-03-04)",
        "- Renew it (Owner:\n  Platform, Due: 2026-03-04)",
        "- Renew it (Owner: Platform (on call), Due: 2026-03-04, State: open)",
        "- Renew it\n- Owner: Platform\n- Due: 2026-03-04",
        "**Renew it**\n\n- Owner: Platform\n- Due: 2026-03-04",
        "### Renew it\n\n- Owner: Platform\n- Due: 2026-03-04",
    ],
)
def test_looser_spellings_pass(item):
    assert found(ACTIONS, item) == []


def test_prose_is_not_passed_unchecked():
    assert rules(ACTIONS, page("We will renew it.")) == ["field-missing"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- Page", f"- Page (Owner: {OWNER}, Due: {DUE})"),
        ("- Page (**Owner:** Ops)", f"- Page (**Owner:** Ops, **Due:** {DUE})"),
        (
            "- Renew — owner: Ops; due: 4 May\n- Page",
            f"- Renew — owner: Ops; due: 4 May\n- Page — owner: {OWNER}; due: {DUE}",
        ),
        (
            "1. Renew\n   * Owner: Ops\n   * Due: 4 May\n2. Page",
            f"1. Renew\n   * Owner: Ops\n   * Due: 4 May\n2. Page\n   * Owner: {OWNER}\n   * Due: {DUE}",
        ),
        ("- Page (Owner: , Due: )", f"- Page (Owner: {OWNER}, Due: {DUE})"),
        ("- Mend what broke due to 3/4 (Owner: Ops)", f"- Mend what broke due to 3/4 (Owner: Ops, Due: {DUE})"),
        ("- Page\n  - Owner: Ops", f"- Page\n  - Owner: Ops\n  - Due: {DUE}"),
        (
            "| What | Owner |\n|---|---|\n| Page | Ops |",
            f"| What | Owner | Due |\n|---|---| --- |\n| Page | Ops | {DUE} |",
        ),
        (
            "| What | Owner | Due |\n|-|-|-|\n| Page | | |",
            f"| What | Owner | Due |\n|-|-|-|\n| Page | {OWNER} | {DUE} |",
        ),
        ("| What | Owner | Due |\n|-|-|-|\n| Page |", f"| What | Owner | Due |\n|-|-|-|\n| Page | {OWNER} | {DUE} |"),
    ],
)
def test_a_fix_writes_fields_as_the_file_does(before, after):
    assert fixed(ACTIONS, page(before)) == page(after)


def test_a_missing_time_opens_its_event():
    body = "- **09:02** — It fails\n- {}It recovers"
    assert fixed(EVENTS, page(body.format(""))) == page(body.format("**[TODO: time]** — "))


@pytest.mark.parametrize(
    "date",
    [
        *("2026-03-04", "2026/3/4", "04/03/2026", "3/25/26", "4.3.2026", "4 March 2026", "Mar. 4th", "04-Mar-2026"),
        *(
            "Wed, 4 Mar",
            "the 4th of March",
            "4. März 2026",
            "4 de marzo de 2026",
            "2026年3月4日",
            "4 марта 2026",
            "3/4",
        ),
        *("2026-03-04T09:00:00Z", "**2026-03-04** (moved once)", "29 Feb 2028", "20260304", "Sept 30"),
    ],
)
def test_dates_as_people_write_them(date):
    assert found(ACTIONS, f"- Page\n  - Owner: Ops\n  - Due: {date}") == []


@pytest.mark.parametrize(
    "date", ["2026-13-01", "31/04/2026", "29 Feb 2026", "Q3", "next sprint", "March 2026", "14:00"]
)
def test_what_is_no_date(date):
    assert found(ACTIONS, f"- Page (Owner: Ops, Due: {date})") == [("value-invalid", date)]


def timeline(times):
    return "\n".join(f"- {time} Step {'x' * place}y" for place, time in enumerate(times.split(" > ")))


@pytest.mark.parametrize(
    "times",
    [
        "09:02 > 09:02 > 21:30",
        "23:50 > 00:10 > 19:00",
        "11:50 > 12:30 > 1:15",
        "11:50 pm > 12:05 AM > 9am > noon",
        "09:02:30 > 09:02 > 09h05",
        "10:00 CET > 09:30 UTC > 02:00 PST",
        "10:00 IST > 09:30 UTC",
        "2026-03-04 23:50 > 00:10 > 2026-03-05 00:20",
        "2026-03-04T10:00:00+02:00 > 2026-03-04T09:00:00Z",
        "2026-03-01 > 2026-03-04 09:00 > 2026-03-04",
        "Dec 31, 23:50 > Jan 1, 00:10",
        "17:00 > 09:00 (next day)",
        "Mon 17:00 > Tue 09:00",
        "09:02–09:30 > ~09:10",
        "T+0 > T+5 min > T+1h",
        "25/03/2026 09:00 > 01/04/2026 08:00",
    ],
)
def test_times_in_order(times):
    assert found(EVENTS, timeline(times)) == []


@pytest.mark.parametrize(
    ("times", "early"),
    [
        ("09:19 > 09:02 > 09:43", "09:02"),
        ("9:19 > 9:02", "9:02"),
        ("09:02 > 15:00 > 09:19 > 09:30", "09:19"),
        ("23:42 > 00:23 > 23:59", "23:59"),
        ("23:42 > 00:23 > 00:10", "00:10"),
        ("2:00 pm > 11:00 am", "11:00 am"),
        ("09:30 UTC > 10:00 CET", "10:00 CET"),
        ("2026-03-04 23:50 > 2026-03-04 00:10", "2026-03-04 00:10"),
        ("5 March 09:00 > 4 March 10:00", "4 March 10:00"),
        ("09.19 > 09.02", "09.02"),
        ("09:19 POST fails > 09:02 The Monday batch", "09:02"),
        ("T+1h > T+5 min", "T+5 min"),
    ],
)
def test_times_out_of_order(times, early):
    assert found(EVENTS, timeline(times)) == [("item-order", early)]


@pytest.mark.parametrize(
    "body",
    [
        "### 4 March\n\n- 17:00 Fails\n\n### 5 March\n\n- 09:00 Seen\n- {} Mended",
        "**Day 1**\n\n- 17:00 Fails\n\n**Day 2**\n\n- 09:00 Seen\n- {} Mended",
        "- 2026-03-04\n  - 17:00 Fails\n- 2026-03-05\n  - 09:00 Seen\n  - {} Mended",
        "| Date | Time (UTC) | What |\n|-|-|-|\n| 4 May | 17:00 | Fails |\n| 5 May | 09:00 | Seen |\n| | {} | Mended |",
        "| When | What |\n|-|-|\n| 09:00 | Seen |\n| {} | Seen again |",
        "**09:00** — Alert fires\n\n**{}** — Alert fires",
        "1. Seen at 09:00\n2. Mended (Time: {})",
    ],
)
def test_timelines_in_each_layout(body):
    assert found(EVENTS, body.format("10:00")) == []
    assert found(EVENTS, body.format("08:00")) == [("item-order", "08:00")]


def test_a_time_that_no_clock_shows():
    assert found(EVENTS, timeline("09:02 > 25:61 > 09:30")) == [("value-invalid", "25:61")]


@pytest.mark.parametrize(
    ("dates", "levels"),
    [
        ("03/04/2026 > 04/03/2026", ["info"]),
        ("03/04/2026 > 04/03/2026 > 25/04/2026", ["warning"]),
        ("03/04/2026 > 04/03/2026 > 04/25/2026", []),
        ("05/05/2026 > 03/04/2026", ["warning"]),
    ],
)
def test_an_ambiguous_date_is_never_guessed(dates, levels):
    assert [one.level.value for one in report(RELEASES, page(timeline(dates))).findings] == levels


def new(own, name="run"):
    return next(one for one in protocol_for(own).templates(Format.MARKDOWN) if one.name == name).text()


@pytest.mark.parametrize(
    ("keys", "written"),
    [
        ("layout: lines", f"- [TODO: action] (Owner: {OWNER}, Due: {DUE})"),
        ("layout: list, numbered: true", f"1. [TODO: action]\n   - Owner: {OWNER}\n   - Due: {DUE}"),
        (
            "layout: table, ids: [A]",
            f"| ID | Action | Owner | Due |\n|---|---|---|---|\n| A1 | [TODO: action] | {OWNER} |",
        ),
        ("ids: [T], digits: 3, checkboxes: true", "- [ ] T002: [TODO: action] (Owner:"),
    ],
)
def test_a_template_lacks_only_the_thinking(keys, written):
    own = listing(f"actions: {{{keys}, fields: {{{FIELDS}}}}}")
    assert written in new(own)
    assert set(rules(own, new(own))) == {"placeholder-left"}


CITING = """
    phases:
      Start: {lists: {hypotheses: {item: hypothesis, ids: [H]}}}
      List: {lists: {findings: {ids: [E], covers: hypotheses}}}
    """


def test_ids_and_citations_reach_the_template_and_the_prompt():
    own = grammar(CITING)
    assert "- H2: [TODO: hypothesis]" in new(own)
    assert "- E2: [TODO: finding] (H2)" in new(own)
    assert "an ID of its own: H1, H2" in prompt(own, {})
    assert "cite that hypothesis in it, as in (H1)" in prompt(own, {})


def test_each_file_of_a_run_has_a_template():
    own = grammar("""
        files:
          needs.md: {headings: [Needs], lists: {needs: {ids: [N]}}}
          work.md: {help: What to do., lists: {tasks: {ids: [T], checkboxes: true, covers: needs}}}
        """)
    assert new(own, "needs").startswith("# Needs\n")
    assert "- [ ] T1: [TODO: task] (N1)" in new(own, "work")
    assert "- `work.md`: What to do." in prompt(own, {})
    for name, labels in [("Work.md", ["Own: work.md"]), ("notes.md", [])]:
        editor = Checker(name, Format.MARKDOWN, Settings(grammars=(own,)))
        assert [one.label for one in complete(editor, editor.check(Source("own")), 3, asked=True)] == labels


def test_the_prompt_asks_for_fields_and_order():
    assert 'Give each action its "Owner" and "Due".' in prompt(ACTIONS, {})
    assert "in order of Time" in prompt(EVENTS, {})


@pytest.mark.parametrize(
    ("body", "labels"),
    [
        ("- Page (Owner: Ops, State: ^)", ["open", "done"]),
        ("- Page\n  - State: d^", ["done"]),
        ("| What | State |\n|-|-|\n| Page | ^ |", ["open", "done"]),
    ],
)
def test_an_item_s_values_are_offered(body, labels):
    text, own = page(body), checker(ACTIONS)
    offered = complete(own, own.check(Source(text.replace("^", ""))), text.index("^"), asked=True)
    assert [one.label for one in offered] == labels


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("4 May, 2:15 pm CET", []),
        ("4 May", ["value-invalid"]),
        ("24:30", ["value-invalid"]),
        ("TBD", ["placeholder-left"]),
    ],
)
def test_a_phase_s_field_may_be_a_time(value, expected):
    own = grammar("phases:\n  Start: {}\n  List: {fields: {Detected: {type: time}}}\n")
    assert rules(own, page(f"Detected: {value}")) == expected
