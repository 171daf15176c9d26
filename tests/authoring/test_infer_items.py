"""`grammar infer` on lists: IDs, citations, columns, fields, dates and checkboxes."""

import pytest

from grammar_helpers import report, rules
from helpers import changed
from thoughtlint.authoring.inference.draft import infer_grammar
from thoughtlint.protocols.registry import protocol_for
from thoughtlint.syntax.formats import Format

INCIDENTS = [("mail", "queue", "platform"), ("search", "index", "data"), ("billing", "ledger", "payments")]
ACTIONS = {
    "table": (
        "| ID | Action | Owner | Due |\n|---|---|---|---|\n",
        "| A{n} | {what} | {owner} | {due} |\n",
        {"| platform |": "| |"},
    ),
    "sub-bullets": ("", "- A{n}: {what}\n  - Owner: {owner}\n  - Due: {due}\n", {"  - Owner: platform\n": ""}),
    "inline": ("", "- [ ] **A{n}** {what} (owner: {owner}, due {due})\n", {"owner: platform, ": ""}),
    "sentences": ("", "{n}. {what}. Owner: {owner}. Due: {due}.\n", {" Owner: platform.": ""}),
    "headings": ("", "### A{n}: {what}\n\n**Owner:** {owner}\n**Due:** {due}\n\n", {"**Owner:** platform\n": ""}),
}


def review(service, part, team, style="table"):
    head, row, _ = ACTIONS[style]
    actions = row.format(n=1, what=f"Alert when the {part} stalls", owner=team, due="2026-04-10")
    actions += row.format(n=2, what=f"Rehearse a restart of {service}", owner="on-call", due="2026-04-03")
    return (
        f"# The {service} outage\n\n## Summary\n\nUsers lost {service} for an hour.\n\n"
        f"## Timeline\n\n- 09:02 The {part} stalls.\n- 09:20 An alert fires.\n- 10:05 It is restarted.\n\n"
        f"## Hypotheses\n\n- H1: The {part} ran out of disk.\n- H2: A deploy of {service} broke it.\n\n"
        f"## Evidence\n\n- E1: The disk was full, which supports H1.\n- E2: Nothing was deployed, so H2 is out.\n\n"
        f"## Actions\n\n{head}{actions}"
    )


def inferred(*texts, path="review-{}.md"):
    return infer_grammar("own", {path.format(at): text for at, text in enumerate(texts)}).grammar


def reviews(style="table"):
    return [review(*incident, style) for incident in INCIDENTS]


@pytest.mark.parametrize("style", ACTIONS)
def test_three_reviews_give_a_grammar_that_catches_a_missing_owner_and_a_dangling_id(style):
    own, text = inferred(*reviews(style)), reviews(style)[0]
    assert rules(own, review("chat", "socket", "web", style)) == []
    [owner] = report(own, changed(text, ACTIONS[style][2])).findings
    assert (owner.rule, "Owner" in owner.message) == ("field-missing", True)
    [dangling] = report(own, changed(text, {"supports H1": "supports H1 and H7"})).findings
    assert (dangling.rule, "H7" in dangling.message) == ("reference-invalid", True)
    assert rules(own, changed(text, {"2026-04-10": "2026-04-31"})) == ["value-invalid"]
    assert set(rules(own, protocol_for(own).templates(Format.MARKDOWN)[0].text())) == {"placeholder-left"}


def test_what_each_list_is_given():
    lists = {name: spec for name, (_, spec) in inferred(*reviews()).lists.items()}
    assert {name: spec.ids for name, spec in lists.items()} == {
        "timeline": (),
        "hypotheses": ("H",),
        "evidence": ("E",),
        "actions": ("A",),
    }
    assert (lists["timeline"].order_by, lists["evidence"].covers) == ("Time", "hypotheses")
    actions = lists["actions"]
    assert (actions.item, actions.layout, actions.order_by, actions.checkboxes) == ("action", "table", "", False)
    assert {name: field.type for name, field in actions.fields.items()} == {"Owner": "", "Due": "date"}
    assert inferred(*reviews("inline")).lists["actions"][1].checkboxes


def test_examples_may_write_their_fields_in_different_ways():
    own = inferred(*(review(*incident, style) for incident, style in zip(INCIDENTS, ACTIONS, strict=False)))
    assert list(own.lists["actions"][1].fields) == ["Owner", "Due"]


def with_one_changed(changes):
    first, *others = reviews()
    return inferred(changed(first, changes), *others)


def test_what_one_example_lacks_is_not_demanded_and_costs_nothing_else():
    assert not with_one_changed({"| platform |": "| |"}).lists["actions"][1].fields["Owner"].required
    assert not with_one_changed({"2026-04-10": "next sprint"}).lists["actions"][1].fields["Due"].type
    assert not with_one_changed({", so H2 is out": ""}).lists["evidence"][1].covers
    unordered = with_one_changed({"09:20": "08:50"})
    assert (unordered.lists["timeline"][1].order_by, unordered.ordered) == ("", True)
    assert unordered.lists["actions"][1].fields["Owner"].required


def test_an_id_that_opens_a_later_item_is_a_citation():
    own = inferred(*(text.replace("- E", "- H") for text in reviews()))
    assert (own.lists["evidence"][1].ids, own.lists["evidence"][1].covers) == ((), "hypotheses")


@pytest.mark.parametrize(
    "items",
    [
        "- P1: Mend it.\n- P1: Test it.\n",
        "- May 1: It broke.\n- May 2: It held.\n",
        "- OPS-41: Mend.\n- OPS-57: Test.\n",
    ],
)
def test_ranks_dates_and_tickets_are_no_ids(items):
    text = f"## Aim\n\nA fix.\n\n## Work\n\n{items}\n## End\n\nDone.\n"
    assert inferred(text, text).lists["work"][1].ids == ()


def test_a_word_that_opens_the_items_is_no_field():
    text = "## Aim\n\nA fix.\n\n## Effects\n\n- Good: it is quick.\n- Good: it is small.\n\n## End\n\nDone.\n"
    assert inferred(text, text).lists["effects"][1].fields == {}


def test_a_template_gives_its_columns():
    own = inferred(
        "## Summary\n\n{What happened}\n\n## Cause\n\n{Why it did}\n\n## Actions\n\n"
        "| ID | Action | Owner | Due | Status |\n|---|---|---|---|---|\n"
        "| ACT-001 | {What to do} | {A team} | YYYY-MM-DD | [open / done] |\n",
        path="template.md",
    )
    actions = own.lists["actions"][1]
    assert actions.id_for(2) == "ACT-002"
    fields = {name: (field.help, field.type, field.values) for name, field in actions.fields.items()}
    assert fields == {"Owner": ("A team", "", ()), "Due": ("", "date", ()), "Status": ("", "", ("open", "done"))}


@pytest.mark.parametrize(("title", "item"), [("Hypotheses", "hypothesis"), ("Theories", "theory"), ("Series", "item")])
def test_an_item_is_named_after_its_list(title, item):
    grammar = inferred(*(text.replace("## Hypotheses", f"## {title}") for text in reviews()))
    assert grammar.lists[title.lower()][1].item == item
