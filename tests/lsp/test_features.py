"""Each feature over the wire, under each editor's capabilities."""

import pytest

from helpers import example
from lsp_client import Client
from sample_plans import SPEC_KIT, write

WHOLE = {"start": {"line": 0, "character": 0}, "end": {"line": 9999, "character": 0}}
WITHOUT_REASON = {"[THINKING]\nPHASE: REASON…[/THINKING]\n\n": ""}
WITHOUT_SYNTHESIZE = {"\n[THINKING]\nPHASE: SYNTHESIZE…[/THINKING]\n": ""}


@pytest.fixture(scope="module", params=["vscode", "neovim", "plain"])
def client(request, tmp_path_factory):
    with Client(tmp_path_factory.mktemp("root"), request.param) as started:
        started.editor = request.param
        yield started


def titled(actions, title):
    return next(action for action in actions if action["title"] == title)


def test_a_diagnostic_has_its_rule_and_exact_text(client):
    (found,) = client.open("a.md", example("matrix.md", {"3.95": "4.45"}))
    assert (found["code"], found["severity"], found["source"]) == ("score-total", 1, "thoughtlint")
    assert client.covered(found["range"]) == "4.45"


def test_diagnostics_are_pushed_or_pulled_and_never_both(client):
    client.open("a.md", example("standard.md", WITHOUT_REASON))
    pulls = client.editor != "plain"
    assert ("diagnosticProvider" in client.offers) == pulls
    assert bool(client.sent("textDocument/publishDiagnostics")) != pulls


def test_an_unaddressed_sub_problem_points_at_reason_where_the_client_can_show_that(client):
    (found,) = client.open("a.md", example("standard.md", {"2. Duplicate deliveries:…→ At least once\n": ""}))
    places = [client.covered(related["location"]["range"]) for related in found.get("relatedInformation", [])]
    assert places == ([] if client.editor == "plain" else ["PHASE: REASON"])


def test_a_quick_fix_is_found_from_anywhere_on_the_line(client):
    client.open("a.md", example("standard.md", {"PHASE: VALIDATE": "‸PHASE: VALDIATE"}))
    action = client.actions()[0]
    assert (action["kind"], action.get("isPreferred")) == ("quickfix", None if client.editor == "plain" else True)
    assert client.applied(action["edit"]) == example("standard.md")


def test_trying_a_fix_leaves_the_findings_and_fixes_as_they_were(client):
    shown = client.open("a.md", example("standard.md", WITHOUT_REASON | {"PHASE: VALIDATE": "‸PHASE: VALIDATE"}))
    assert client.actions() == client.actions()
    assert client.edit(0, 0, "") == shown


def test_fix_all_applies_the_safe_fixes_alone(client):
    wrong_total = example("matrix.md", {"3.95": "4.45"})
    client.open(
        "a.md", "‸" + example("standard.md", {"REASON": "RESON", "→ Table\n[/THINKING]": "→ Table"}) + wrong_total
    )
    (action,) = client.actions(only=["source.fixAll"])
    assert action["kind"] == "source.fixAll.thoughtlint"
    assert client.applied(action["edit"]) == example("standard.md") + wrong_total


def test_fix_all_is_worked_out_when_chosen_where_the_client_can_wait(client):
    client.open("a.md", "‸" + example("standard.md", {"REASON": "RESON"}))
    offered = client.actions()
    assert len(offered) == client.offers["codeActionProvider"]["resolveProvider"] == (client.editor != "plain")
    for action in offered:
        assert client.applied(client.request("codeAction/resolve", action)["edit"]) == example("standard.md")


@pytest.mark.parametrize(
    ("name", "changes", "rule"),
    [
        ("standard.md", {"- Clock skew…\n": "", "PHASE: VALIDATE": "PHASE: VAL‸IDATE"}, "edge-cases-few"),
        ("matrix.md", {"4.35": "4.‸45"}, "score-total"),
        ("trace.yaml", {"status: pass": "status: fi‸ne"}, "value-invalid"),
        ("standard-styled.md", {"complexity: 6": "complexity: 1‸6"}, "value-invalid"),
    ],
)
def test_suppressing_a_finding_silences_it(client, name, changes, rule):
    client.open(name, example(name, changes))
    action = next(action for action in client.actions() if action["title"].startswith(f"Suppress {rule}"))
    assert client.open(name, client.applied(action["edit"])) == []


def test_a_thought_switches_its_form_and_back(client):
    inline = example("thoughts-inline.md")
    client.open("a.md", inline.replace("Progress:", "Prog‸ress:"))
    structured = client.applied(titled(client.actions(), "Write this thought under a heading")["edit"])
    assert "### Thought: Progress\nSo far I have" in structured
    assert client.open("a.md", structured.replace("Thought: Progress", "Thought: Prog‸ress")) == []
    assert client.applied(titled(client.actions(), "Write this thought inline")["edit"]) == inline


def test_the_phase_due_next_comes_first_and_is_filled_from_the_document(client):
    text = example(
        "standard.md",
        {"Backoff schedule": "Cost of $5 {net}", "[THINKING]\nPHASE: REASON…command\n[/THINKING]": "[TH‸"},
    )
    client.open("a.md", text)
    first = min(client.completions(), key=lambda item: item["sortText"])
    assert (first["label"], client.covered(first["textEdit"]["range"])) == ("REASON", "[TH")
    if client.editor == "plain":
        assert first["insertTextFormat"] == 1
        assert "1. Cost of $5 {net}: [TODO: " in first["textEdit"]["newText"]
    else:
        assert first["insertTextFormat"] == 2
        assert r"1. Cost of \$5 {net\}: ${1:[TODO: " in first["textEdit"]["newText"]


def test_hover_on_a_header_says_what_it_must_hold_and_lacks(client):
    client.open("a.md", example("standard.md", {"- Clock skew…\n": "", "PHASE: VALIDATE": "PHASE: VAL‸IDATE"}))
    contents = client.ask_at_cursor("hover")["contents"]
    assert contents["kind"] == ("plaintext" if client.editor == "plain" else "markdown")
    must, _, lacks = contents["value"].partition("Still lacks")
    assert "at least 3 edge cases" in must
    assert "2 edge cases" in lacks


def test_text_from_the_document_stays_text_in_a_hover(client):
    name = "[x] command:run <img src=x>"
    client.open("a.md", example("matrix.md", {"☁️ Object store": name, "3.95": "3.‸95"}))
    shown = client.ask_at_cursor("hover")["contents"]["value"]
    assert (name if client.editor == "plain" else r"\[x\] command:run \<img src=x\>") in shown


def test_the_outline_is_a_tree_where_the_client_takes_one(client):
    client.open("a.md", example("standard.md"))
    symbols = client.ask("documentSymbol")
    if client.editor == "plain":
        assert ("Backoff schedule", "DECOMPOSE") in [(symbol["name"], symbol["containerName"]) for symbol in symbols]
    else:
        (run,) = symbols
        assert [phase["name"] for phase in run["children"]] == ["DECOMPOSE", "REASON", "VALIDATE", "SYNTHESIZE"]
        assert client.covered(run["children"][0]["children"][0]["range"]) == "1. Backoff schedule"


def test_each_block_folds(client):
    client.open("a.md", example("lightweight.md"))
    assert [(fold["startLine"], fold["endLine"]) for fold in client.ask("foldingRange")] == [(0, 7), (9, 14), (16, 20)]


def test_a_hypothesis_and_its_verdict_lead_to_each_other(client):
    stated, judged = "H2: The batch size was lowered", "H2: rejected; the setting is still 5000"
    client.open("a.md", example("research.md", {"H2: rejected": "H2: re‸jected"}))
    assert [client.covered(place["range"]) for place in client.ask_at_cursor("definition")] == [stated]
    assert [client.covered(place["range"]) for place in client.ask_at_cursor("documentHighlight")] == [stated, judged]
    found = client.ask_at_cursor("references", context={"includeDeclaration": False})
    assert [client.covered(place["range"]) for place in found] == [judged]


def test_inlay_hints_count_what_is_there(client):
    client.open("a.md", example("standard.md", {"- Clock skew…\n": ""}))
    hints = {hint["label"]: client.offset(hint["position"]) for hint in client.ask("inlayHint", range=WHOLE)}
    assert client.text[: hints["2/3 edge cases"]].endswith("PHASE: VALIDATE")


def test_a_click_on_the_lens_adds_the_next_phase(client):
    client.open("a.md", example("standard.md", WITHOUT_SYNTHESIZE))
    (lens,) = client.ask("codeLens")
    assert lens["command"]["title"] == "Standard · 3 of 4 phases · next: SYNTHESIZE"
    client.request("workspace/executeCommand", {key: lens["command"][key] for key in ("command", "arguments")})
    grown = client.applied(client.sent("workspace/applyEdit")[-1]["edit"])
    assert {found["code"] for found in client.open("a.md", grown)} == {"placeholder-left"}


def test_semantic_tokens_mark_markers_names_and_marks(client):
    if client.editor == "plain":
        assert "semanticTokensProvider" not in client.offers
        return
    client.open("a.md", "[THINKING]\nPHASE: VALIDATE\n- 🎯 fast ✗\n[/THINKING]\n")
    data, legend = client.ask("semanticTokens/full")["data"], client.offers["semanticTokensProvider"]["legend"]
    line = column = 0
    tokens = []
    for down, right, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, right if down else column + right
        place = {"start": {"line": line, "character": column}, "end": {"line": line, "character": column + length}}
        tokens.append((client.covered(place), legend["tokenTypes"][kind]))
    assert tokens == [("[THINKING]", "keyword"), ("VALIDATE", "function"), ("✗", "regexp"), ("[/THINKING]", "keyword")]


def test_the_tokens_of_a_range_are_those_that_touch_it(tmp_path):
    with Client(tmp_path, "vscode") as client:
        client.open("a.md", example("lightweight.md"))
        place = {"start": {"line": 9, "character": 3}, "end": {"line": 10, "character": 0}}
        assert client.ask("semanticTokens/range", range=place)["data"] == [9, 0, len("[THINKING]"), 0, 0]


def test_the_status_names_the_protocol_and_the_progress(client):
    client.open("a.md", example("standard.md", WITHOUT_SYNTHESIZE))
    found = client.request("thoughtlint/status", {"uri": client.uri, "position": WHOLE["start"]})
    assert found["text"] == "sequential-thinking: Standard · 3 of 4 phases · next: SYNTHESIZE"


def test_every_protocol_has_a_whole_run_to_start_from(client):
    offered = {template["protocol"] for template in client.request("thoughtlint/templates", {})}
    assert {
        "sequential-thinking",
        "thought-protocol",
        "deep-reasoning",
        "reasoning-chain",
        "decision-matrix",
    } <= offered


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("plan.md", "# Plan\n\nWe ship in May.\n\nGoal: search.\n\n‸\n\n| a | b |\n|---|---|\n| 1 | 2 |\n"),
        ("plan.md", "# Plan\n\nSee the notes.\n\n[th‸"),
        ("plan.md", "# Plan\n\nSee the notes.\n\n## Re‸"),
        ("ci.yaml", "jobs:\n  build:\n    phases:\n      ‸\n"),
        ("package.json", '{"name": "x", ‸}'),
        ("main.py", "[THINKING]\nPHASE: REASON‸\n"),
    ],
)
def test_in_an_ordinary_file_every_feature_is_empty(client, name, text):
    assert client.open(name, text, "python") == []
    answers = [
        client.completions(),
        client.actions(),
        client.ask_at_cursor("references", context={"includeDeclaration": True}),
        client.ask("inlayHint", range=WHOLE),
        *(client.ask_at_cursor(feature) for feature in ("hover", "definition", "documentHighlight")),
        *(client.ask(feature) for feature in ("documentSymbol", "foldingRange", "codeLens")),
        client.editor != "plain" and client.ask("semanticTokens/full"),
    ]
    assert not any(answers)


def test_step_0_alone_has_a_lens_and_no_finding(client):
    assert client.open("a.md", "## Step 0: Tier Detection Log\n\n**Final tier:** Tier 1\n") == []
    (lens,) = client.ask("codeLens")
    assert lens["command"]["title"] == "Tier 1 · 1 of 7 phases · next: Phase 1"
    client.request("workspace/executeCommand", {key: lens["command"][key] for key in ("command", "arguments")})
    assert "## Phase 1: Problem" in client.applied(client.sent("workspace/applyEdit")[-1]["edit"])


def test_the_status_counts_the_findings_of_the_run_at_the_cursor(client):
    sound, short = example("standard.md"), example("standard.md", {"- Clock skew…\n": ""})
    client.open("a.md", f"{sound}\n{short}\n{short}")
    places = [{"uri": client.uri, "position": client.position(at)} for at in (100, len(sound) + 100)]
    assert [client.request("thoughtlint/status", place)["detail"] for place in places] == [
        "Nothing to mend in this run; 2 elsewhere in the file",
        "1 finding to mend in this run; 1 more in the file",
    ]


def test_a_lens_that_is_clicked_again_adds_nothing_more(client):
    client.open("a.md", "[THINKING]\nPHASE: DECOMPOSE\n1. Backoff\n2. Duplicates\n[/THINKING]\n")
    click = {key: client.ask("codeLens")[0]["command"][key] for key in ("command", "arguments")}
    before = len(client.sent("workspace/applyEdit"))
    client.request("workspace/executeCommand", click)
    client.request("workspace/executeCommand", click)
    client.edit(0, len(client.text), client.applied(client.sent("workspace/applyEdit")[-1]["edit"]))
    client.request("workspace/executeCommand", click)
    assert len(client.sent("workspace/applyEdit")) == before + 1
    assert "next: VALIDATE" in client.ask("codeLens")[0]["command"]["title"]


RECORD = "## Context and Problem Statement\n\nWhy.\n\n## Considered Options\n\n- A\n- B\n\n## Decision Outcome\n\nA.\n"


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        (example("standard.md"), 15, ["[THINKING]", "PHASE: REASON", "1. Backoff schedule:"]),
        (f"# Queue\n\nBy the team.\n\n{RECORD}", 10, ["# Queue", "## Considered Options"]),
        (RECORD, 6, ["## Considered Options"]),
    ],
    ids=["blocks", "title", "no title"],
)
def test_sticky_scroll_pins_only_the_phase_that_the_line_is_in(tmp_path, text, line, expected):
    def pinned(symbols):
        for symbol in symbols:
            first = symbol["selectionRange"]["start"]["line"]
            if first < line <= symbol["range"]["end"]["line"]:
                yield text.splitlines()[first]
                yield from pinned(symbol.get("children", ()))

    with Client(tmp_path, "vscode") as client:
        client.open("a.md", text)
        assert list(pinned(client.ask("documentSymbol"))) == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("adr/new.md", "‸", "Decision record"),
        ("new.md", "<!-- thoughtlint-protocol: madr -->\n\n‸", "Decision record"),
        ("new.md", "---\nprotocol: madr\n---\n\n‸", "Decision record"),
        ("new.yaml", "# thoughtlint-protocol: reasoning-chain\n‸", "Reasoning chain"),
    ],
)
def test_a_declared_file_is_offered_only_its_own_protocol(tmp_path, name, text, expected):
    (tmp_path / "thoughtlint.toml").write_text('[protocols]\n"adr/*.md" = "madr"\n')
    with Client(tmp_path) as client:
        client.open(name, text)
        whole = [item["label"] for item in client.completions() if "whole run" in item["label"]]
        assert whole
        assert all(label.startswith(expected) for label in whole)


def test_ids_are_found_by_any_spelling_and_not_offered_in_a_fence(tmp_path):
    write(tmp_path, SPEC_KIT)
    with Client(tmp_path) as client:
        for _ in ("closed", "open"):
            names = [symbol["name"] for symbol in client.request("workspace/symbol", {"query": "US1"})]
            assert any(name.startswith("User Story 1") for name in names)
            client.open("spec.md", SPEC_KIT["spec.md"])
        client.open("tasks.md", SPEC_KIT["tasks.md"] + "\nSee FR-‸\n")
        assert client.completions()
        client.open("tasks.md", SPEC_KIT["tasks.md"] + "\n```\nSee FR-‸\n```\n")
        assert not client.completions()
