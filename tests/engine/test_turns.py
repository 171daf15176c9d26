"""Transcripts on their way through a check."""

import json
import pickle
import tracemalloc

import pytest

import thoughtlint
from command_line import GOOD, SKIPPED, UNFINISHED, WRONG_TOTAL, cli, findings, read, write
from helpers import example
from thoughtlint.engine import checker
from thoughtlint.files import documents
from thoughtlint.transcripts.locating import Locator
from thoughtlint.transcripts.model import Place
from thoughtlint.transcripts.tail import last_turn

SECRET = "sk-not-for-reports"
AT_REASON = GOOD.index("[THINKING]\nPHASE: REASON")
FIRST_HALF, SECOND_HALF = GOOD[:AT_REASON], GOOD[AT_REASON:]


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def user(content=SECRET):
    return {"type": "user", "message": {"role": "user", "content": content}}


def reply(*blocks):
    content = [{"type": "text", "text": block} if isinstance(block, str) else block for block in blocks]
    return {"type": "assistant", "cwd": SECRET, "message": {"role": "assistant", "content": content}}


def call(name="Bash", **arguments):
    return {"type": "tool_use", "id": "call", "name": name, "input": arguments or {"command": SECRET}}


def thought(number, *, more, total=3):
    text = f"Step {number} looks at {['cost', 'speed', 'risk'][number % 3]}"
    arguments = {"thought": text, "thoughtNumber": number, "totalThoughts": total, "nextThoughtNeeded": more}
    return call("mcp__sequential-thinking__sequentialthinking", **arguments)


def session(*records, ascii=True):
    whole = ({**record, "sessionId": "s", "uuid": f"u{number}"} for number, record in enumerate(records))
    return "".join(json.dumps(record, ensure_ascii=ascii) + "\n" for record in whole)


def rules(*records, **options):
    return [found.rule for found in thoughtlint.check(session(*records), "s.jsonl", **options)]


@pytest.mark.parametrize("ascii", [True, False])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_finding_stands_on_its_own_characters(ascii, line_end):
    text = session(user(), reply('\ufeffA "😀" \\ é\t\u2028.\r\n\r\n' + WRONG_TOTAL), ascii=ascii)
    write({"s.jsonl": "\ufeff" + text.replace("\n", line_end)})
    (found,) = thoughtlint.check(read("s.jsonl"), "s.jsonl")
    assert text.split("\n")[found.line - 1][found.column - 1 : found.end_column - 1] == "4.25"
    assert findings("s.jsonl") == [json.loads(json.dumps(found.as_json()))]
    assert (found.fixes, pickle.loads(pickle.dumps(found))) == ((), found)


def test_a_place_is_found_through_two_layers_of_escapes():
    text = 'a\n"😀"\\ X'
    raw = json.dumps({"before": [1, {"}": "]"}], "held": json.dumps([{"text": text}], indent=1)}, indent=2)
    line, column = Locator().position(Place(raw, 10, ("held", 0, "text")), text.index("X"))
    assert raw.split("\n")[line - 10][column] == "X"


def test_half_a_surrogate_pair_hides_nothing():
    assert rules(user(), reply("\ud83d\n\n" + WRONG_TOTAL)) == ["score-total"]


def test_only_the_assistant_s_words_are_checked():
    thinking = {"type": "thinking", "thinking": SKIPPED}
    assert rules(user(SKIPPED), reply(thinking, call(content=SKIPPED), "Done.")) == []


def test_a_turn_is_one_document():
    assert rules(user(), reply(FIRST_HALF, call()), reply(SECOND_HALF)) == []


def test_a_run_goes_on_in_the_next_turn_if_that_opens_with_a_later_phase():
    assert rules(user(), reply(FIRST_HALF), user(), reply(SECOND_HALF)) == []
    assert rules(user(), reply(UNFINISHED), user(), reply(GOOD.partition("\n---\n")[2])) == ["run-unfinished"]
    assert rules(user(), reply(UNFINISHED), user(), reply("You are welcome.")) == ["run-unfinished"]


def test_thoughts_that_were_sent_to_a_tool_go_on_in_the_next_turn():
    first, second = reply(thought(1, more=True), "Shall I go on?"), reply(thought(2, more=False, total=2), "Done.")
    assert rules(user(), first, user(), second) == []
    assert rules(user(), first) == ["run-unfinished"]


@pytest.mark.parametrize(("name", "form"), [("log.json", "[%s]"), ("log.jsonl", "%s")])
def test_a_thought_with_a_role_is_no_transcript(name, form):
    record = {"thought": "", "thoughtNumber": 1, "totalThoughts": 1, "nextThoughtNeeded": False}
    write({name: form % json.dumps(record | {"role": "assistant", "content": ""})})
    assert "phase-empty" in [found["rule"] for found in findings(name)]


def test_a_turn_that_did_not_end_is_a_draft():
    assert rules(user(), reply(UNFINISHED, call())) == []
    assert rules(user(), reply(UNFINISHED), user("[Request interrupted by user]")) == []
    assert rules(user(), reply(SKIPPED, call())) == ["phase-skipped"]


def test_a_correction_may_give_just_the_mended_part():
    mended = GOOD[AT_REASON : GOOD.index("[THINKING]\nPHASE: VALIDATE")]
    assert rules(user(), reply(SKIPPED), user("Stop hook feedback: …"), reply(mended)) == ["phase-skipped"]


def test_a_reply_can_neither_silence_a_rule_nor_declare_a_protocol():
    comments = "<!-- thoughtlint-protocol: none -->\n<!-- thoughtlint-disable-file score-total -->\n\n"
    assert rules(user(), reply(comments + WRONG_TOTAL)) == ["score-total"]
    assert rules(user(), reply("---\nprotocol: react\n---\nHello")) == []


def test_a_reply_that_is_an_agent_s_definition_only_quotes_a_protocol():
    records = (user(), reply("---\nname: triager\ndescription: Sorts reports.\n---\n" + FIRST_HALF.split("---\n")[-1]))
    assert rules(*records) == []
    assert rules(*records, protocol="sequential-thinking") == ["run-unfinished"]


def test_a_declared_protocol_does_not_ask_for_a_run_in_every_turn():
    records = (user(), reply("Hello"), user(), reply(SKIPPED))
    assert rules(*records, protocol="sequential-thinking") == ["phase-skipped"]
    assert rules(*records, protocol="none") == []


@pytest.mark.parametrize("format", ["text", "concise", "json", "github", "sarif", "junit"])
def test_no_format_prints_a_record(format):
    write({"s.jsonl": session(user(), reply("Hello"), user(), reply(call(), WRONG_TOTAL))})
    code, out, err = cli("check", "--format", format, "s.jsonl")
    assert (code, "score-total" in out, SECRET in out + err) == (1, True, False)


def test_text_output_shows_the_decoded_line_and_the_turn():
    write({"s.jsonl": session(user(), reply("Hello"), user(), reply(WRONG_TOTAL))})
    assert cli("check").out.split("\n")[1:3] == [
        " turn 2 | | Local disk | 5 | 2 | 5 | 4.25 |",
        "        |                            ^^^^",
    ]


def test_a_baseline_holds_while_the_session_goes_on():
    write({"s.jsonl": session(user(), reply(WRONG_TOTAL))})
    assert cli("check", "--write-baseline", "known.json").code == 0
    write({"s.jsonl": session(user(), reply(WRONG_TOTAL), user(), reply("Hello"))})
    assert (cli("check", "--baseline", "known.json").code, SECRET in read("known.json")) == (0, False)


def test_a_transcript_is_never_fixed():
    text = session(user(), reply(SKIPPED))
    write({"s.jsonl": text})
    assert (cli("check", "--fix", "--unsafe-fixes", "s.jsonl").code, read("s.jsonl")) == (1, text)
    assert cli("check", "--fix", "-", stdin=text)[:2] == (1, text)
    assert thoughtlint.fix(text, "s.jsonl", unsafe=True) == text


def test_a_bad_line_hides_nothing():
    first, second = session(user(), reply(WRONG_TOTAL)).encode().splitlines(keepends=True)
    bad = b'{"type": "assistant", "x": "\xf0\x9f\n{"type": "new"}\n[1]\nnull\n\n' + b"[" * 100_000 + b"\n"
    write({"s.jsonl": bad + first + bad + second + second[:50]})
    assert [(found["rule"], found["line"]) for found in findings("s.jsonl")] == [("score-total", 14)]


@pytest.mark.parametrize("text", [session(user()), json.dumps({"sessionId": "s", "uuid": "u", **reply("Hi")})[:-9]])
def test_a_transcript_with_no_readable_turn_says_so(text):
    write({"s.jsonl": text})
    assert "s.jsonl: it is a transcript (Claude Code), but no turn could be read" in cli("check").out
    assert (cli("check").code, findings()) == (0, [])
    for asked in (["s.jsonl"], ["--protocol", "react"]):
        assert (cli("check", *asked).code, [found["rule"] for found in findings(*asked)]) == (1, ["syntax-error"])
        assert all("no turn could be read" in cli(command, *asked).out for command in ("check", "report"))
    assert "Not everything could be read" in cli("check", "--ignore", "syntax-error", "s.jsonl").out
    assert [found.rule for found in thoughtlint.check(text, "s.jsonl")] == ["syntax-error"]


def test_json_lines_may_be_over_the_limit_for_a_file(monkeypatch):
    monkeypatch.setattr(documents, "MAX_BYTES", 500)
    monkeypatch.setattr(checker, "MAX_BYTES", 500)
    text = session(user(), reply(WRONG_TOTAL), user("x" * 2000))
    write({"s.jsonl": text, "s.log": text})
    assert [found["rule"] for found in findings()] == ["score-total"] * 2
    assert [found.rule for found in thoughtlint.check(text)] == ["score-total"]


def test_memory_does_not_grow_with_the_session():
    def peak(turns):
        write({"s.jsonl": session(*[user("x" * 20_000), reply(example("matrix.md"))] * turns)})
        tracemalloc.start()
        assert cli("check", "s.jsonl").code == 0
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(40) < 2 * peak(15)


def test_the_last_turn_is_read_from_the_end():
    write({"s.jsonl": session(user(), reply("Old"), user(), reply("é" * 70_000, call()), reply("New"), ascii=False)})
    with open("s.jsonl", "rb") as file:
        assert [said.text for said in last_turn(file).texts] == ["é" * 70_000, "New"]


def test_a_session_gives_the_same_rules_as_its_reply_would_as_a_file():
    for text in (GOOD, SKIPPED, UNFINISHED):
        assert rules(user(), reply(text)) == [found.rule for found in thoughtlint.check(text)]
