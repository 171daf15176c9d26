"""What each reader takes for the assistant's own, and where its turns begin and end."""

import copy
import json
import random

import pytest

import thoughtlint
from envelopes import ENVELOPES
from thoughtlint.transcripts.formats import gemini as gemini_reader
from thoughtlint.transcripts.locating import Locator
from thoughtlint.transcripts.reading import read_text

FAULTY = "Thought: Look.\nAction: Find[a]\nObservation: No.\nThought: Again.\nAction: Find[a]\nObservation: No.\n"


def lines(records):
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)


def turns(*records):
    found = list(read_text(lines(records)).turns)
    for turn in found:
        for text, place in turn.texts:
            assert Locator().written(place).endswith(text.lstrip())
    return found


def said(*records):
    return [[text for text, _ in turn.texts] for turn in turns(*records)]


def answers(*records):
    (turn,) = turns(*records)
    return [[text for text, _ in answer] for answer in turn.answers]


def drafts(*records):
    return [turn.is_draft for turn in turns(*records)]


def user(content, **more):
    return {"role": "user", "content": content, **more}


def assistant(content, **more):
    return {"role": "assistant", "content": content, **more}


def text(words):
    return {"type": "text", "text": words}


def output(words, **more):
    return assistant([{"type": "output_text", "text": words}], type="message", **more)


def claude(message, **more):
    return {"type": message["role"], "sessionId": "s", "message": message, **more}


def rollout(kind, payload, second=1):
    return {"timestamp": f"2026-01-05T10:00:0{second}.000Z", "type": kind, "payload": payload}


def event(kind, **more):
    return rollout("event_msg", {"type": kind, **more})


def item(payload):
    return rollout("response_item", payload)


def gemini(id, kind, content, **more):
    return {"id": id, "type": kind, "content": content, **more}


def span(id, outputs, inputs=(), start=1, **more):
    attributes = {
        "gen_ai.operation.name": more.pop("operation", "chat"),
        "gen_ai.input.messages": json.dumps(list(inputs)),
        "gen_ai.output.messages": json.dumps([{"role": "assistant", "parts": outputs}]),
    }
    return {"trace_id": "t", "span_id": id, "start_time": start, "attributes": attributes, **more}


def part(words, kind="text"):
    return {"type": kind, "content": words}


def trajectory(*steps, **more):
    return {"schema_version": "ATIF-v1.9", "agent": {"name": "a"}, "steps": list(steps), **more}


def step(source, message, **more):
    return {"source": source, "message": message, **more}


USE = {"type": "tool_use", "id": "c", "name": "read", "input": {"path": FAULTY}}
RESULT = {"type": "tool_result", "tool_use_id": "c", "content": FAULTY, "is_error": True}
THINKING = {"type": "thinking", "thinking": FAULTY}
ARGUMENTS = json.dumps({"path": FAULTY})
ITEMS = [
    {"type": "reasoning", "summary": [{"type": "summary_text", "text": FAULTY}], "content": [text(FAULTY)]},
    output("One"),
    {"type": "function_call", "call_id": "c", "name": "read", "arguments": ARGUMENTS},
    {"type": "function_call_output", "call_id": "c", "output": f"Exit code: 1\n{FAULTY}"},
    output("Two"),
]
META, STARTED, COMPLETE = rollout("session_meta", {"id": "s"}, 0), event("task_started"), event("task_complete")
HEAD = {"sessionId": "s", "projectHash": "p", "kind": "main"}
INIT = {"type": "system", "subtype": "init", "session_id": "s"}
CLOSING = {"type": "result", "subtype": "success", "session_id": "s", "result": "Two"}
PROMPT = {"role": "user", "parts": [part(FAULTY)]}
CALL_PART = {"type": "tool_call", "id": "c", "name": "read", "arguments": {"path": FAULTY}}
RESPONSE = {"role": "user", "parts": [{"type": "tool_call_response", "id": "c", "response": FAULTY}]}
BLOCKS = [user(FAULTY), assistant([THINKING, text("One"), USE]), user([RESULT, text(FAULTY)]), assistant([text("Two")])]

# One turn in which all but the assistant's own words are faulty.
WITH_A_CALL = {
    "claude-code": [
        {"type": "summary", "summary": FAULTY},
        *map(claude, BLOCKS[:3]),
        claude(user(FAULTY), isMeta=True),
        claude(user(FAULTY), isCompactSummary=True),
        claude(user("<task-notification>Done")),
        claude(assistant(FAULTY, model="<synthetic>")),
        {"type": "progress", "data": {"message": claude(assistant(FAULTY))}},
        claude(BLOCKS[3], uuid="u"),
        claude(BLOCKS[3], uuid="u"),
    ],
    "claude-stream": [INIT, *map(claude, BLOCKS), {"type": "stream_event", "event": text("Two")}, CLOSING],
    "claude-json": [[INIT, *map(claude, BLOCKS), CLOSING]],
    "anthropic": [{"system": FAULTY, "messages": BLOCKS}],
    "one message to a line": BLOCKS,
    "openai-chat": [
        [
            {"role": "system", "content": FAULTY},
            user(FAULTY),
            assistant(
                "One",
                reasoning_content=FAULTY,
                tool_calls=[{"id": "c", "function": {"name": "read", "arguments": ARGUMENTS}}],
            ),
            {"role": "tool", "content": FAULTY},
            assistant([text("Two")]),
        ]
    ],
    "openai-responses": [{"instructions": FAULTY, "input": [user(FAULTY), *ITEMS[:4]], "output": ITEMS[4:]}],
    "codex": [
        META,
        STARTED,
        item(user(FAULTY)),
        *map(item, ITEMS[:4]),
        item(output(FAULTY)),
        rollout("compacted", {"message": f"A summary follows.\n{FAULTY}", "replacement_history": ITEMS}),
        item(user("Go faster.")),
        event("agent_message", message="Two"),
        item(ITEMS[4]),
        COMPLETE,
    ],
    "codex-exec": [
        {"type": "thread.started", "thread_id": "s"},
        {"type": "item.completed", "item": {"type": "reasoning", "text": FAULTY}},
        {"type": "item.updated", "item": {"type": "agent_message", "text": "On"}},
        {"type": "item.completed", "item": {"type": "agent_message", "text": "One"}},
        {
            "type": "item.completed",
            "item": {"type": "mcp_tool_call", "server": "s", "tool": "read", "arguments": {"path": FAULTY}},
        },
        {"type": "item.completed", "item": {"type": "agent_message", "text": "Two"}},
    ],
    "gemini": [
        HEAD,
        gemini("1", "user", FAULTY),
        gemini("2", "gemini", "On", thoughts=[{"description": FAULTY}]),
        gemini("2", "gemini", "One", toolCalls=[{"name": "read", "args": {"path": FAULTY}, "result": FAULTY}]),
        gemini("3", "user", [{"functionResponse": {"response": FAULTY}}]),
        gemini("4", "user", [{"text": f"<state_snapshot>\n{FAULTY}"}]),
        gemini("5", "gemini", [{"text": "Got it. Thanks for the additional context!"}]),
        gemini("6", "gemini", [{"text": FAULTY, "thought": True}, {"text": "Two"}]),
    ],
    "otel": [
        span("b", [part("Two")], [PROMPT, {"role": "assistant", "parts": [part("One")]}, RESPONSE], start=3),
        span("a", [part(FAULTY, "reasoning"), part("One"), CALL_PART], [PROMPT], start=2),
        span("client", [part("Two")], start=4, parent_span_id="b"),
        span("tool", [part(FAULTY)], operation="execute_tool"),
        span("agent", [part("Two")], [PROMPT], operation="invoke_agent"),
    ],
    "atif": [
        trajectory(
            step("agent", FAULTY, is_copied_context=True),
            step("user", FAULTY),
            step(
                "agent",
                "One",
                reasoning_content=FAULTY,
                tool_calls=[{"function_name": "read", "arguments": {"path": FAULTY}}],
                observation={"results": [{"content": FAULTY}]},
            ),
            step("system", FAULTY),
            step("agent", [text("Two")]),
        )
    ],
}


@pytest.mark.parametrize("records", WITH_A_CALL.values(), ids=WITH_A_CALL)
def test_only_the_assistants_words_are_read_and_once(records):
    assert said(*records) == [["One", "Two"]]
    (turn,) = turns(*records)
    assert [(call.name[-4:], call.arguments) for call in turn.calls] == [("read", {"path": FAULTY})]
    assert json.loads(Locator().written(turn.calls[0].place)) == {"path": FAULTY}
    assert not turn.is_draft
    assert thoughtlint.check(lines(records), "log.jsonl") == []
    assert thoughtlint.check(FAULTY)


@pytest.mark.parametrize("records", WITH_A_CALL.values(), ids=WITH_A_CALL)
def test_unknown_and_broken_records_hide_nothing(records):
    noise = '{"type": "new", "payload": 1}\n{"type": "assistant", "mess\n[1]\n7\n'
    (turn,) = read_text(lines(records).replace("\n", "\n" + noise)).turns
    assert [text for text, _ in turn.texts] == ["One", "Two"]


def holders(value):
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from holders(value[key])


@pytest.mark.parametrize("format", [*WITH_A_CALL, *(f"{name} envelope" for name in ENVELOPES)])
def test_a_value_of_the_wrong_type_breaks_no_reader(format):
    if format in WITH_A_CALL:
        records = WITH_A_CALL[format]
    else:
        name, content = ENVELOPES[format.split()[0]]("Go on.", FAULTY)
        records = list(map(json.loads, content.splitlines() if name.endswith("l") else [content]))
    wrong = random.Random(1)
    for holder, key in list(holders(records := copy.deepcopy(records))):
        right = holder[key]
        for holder[key] in wrong.sample([None, 7, "x", [], {}, [[]], [{}], {"a": []}, True], 5):
            transcript = read_text(lines(records))
            assert all(
                isinstance(turn.model + turn.session + turn.time, str)
                for turn in (transcript.turns if transcript else ())
            )
        holder[key] = right


@pytest.mark.parametrize(
    "value",
    [
        [{"name": "Front desk", "role": "assistant", "notes": FAULTY}],
        {"input": "A question", "output": FAULTY},
        {"messages": ["Hello", FAULTY]},
        {"messages": [user(FAULTY)]},
        {"type": "message", "payload": {"text": FAULTY}, "session_id": "s"},
        {"schema_version": "1", "steps": [step("agent", FAULTY)]},
        {"resourceSpans": [{"scopeSpans": [{"spans": [{"attributes": [{"key": "http.method", "value": {}}]}]}]}]},
    ],
)
def test_other_json_is_no_transcript(value):
    assert read_text(json.dumps(value)) is None
    assert thoughtlint.check(json.dumps(value), "data.json") == []


def test_a_stop_hook_sends_an_answer_back():
    expected = [["One"], ["Two"]]
    feedback = claude(user("Stop hook feedback:\nNo."), isMeta=True)
    assert answers(claude(assistant("One")), feedback, claude(assistant("Two"))) == expected
    assert answers(META, STARTED, item(output("One")), item(user("<hook_prompt>No.")), item(output("Two"))) == expected
    feedback = gemini("2", "user", [{"text": "thoughtlint found 1 problem"}])
    assert answers(HEAD, gemini("1", "gemini", "One"), feedback, gemini("3", "gemini", "Two")) == expected


@pytest.mark.parametrize(
    "records",
    [
        [claude(assistant("One")), claude(user([text("[Request interrupted by user]")]))],
        [claude(assistant([text("One"), USE])), claude(user([RESULT]))],
        [claude(assistant("One")), claude(assistant("API Error", model="<synthetic>"), isApiErrorMessage=True)],
        [INIT, claude(assistant("One"))],
        [INIT, claude(assistant("One")), CLOSING | {"subtype": "error_max_turns"}],
        [META, STARTED, item(output("One"))],
        [META, STARTED, item(output("One")), event("turn_aborted")],
        [{"type": "turn.started"}, WITH_A_CALL["codex-exec"][3]],
        [{"type": "turn.started"}, WITH_A_CALL["codex-exec"][3], {"type": "turn.failed"}],
        [HEAD, gemini("1", "gemini", "One"), gemini("2", "info", "Request cancelled.")],
        [assistant([text("One")], type="message", stop_reason="max_tokens")],
        [{"choices": [{"message": assistant("One"), "finish_reason": "length"}]}],
        [{"output": [output("One", status="incomplete")]}],
        [span("a", [part("One"), CALL_PART])],
    ],
)
def test_a_turn_that_did_not_end_is_a_draft(records):
    assert drafts(*records) == [True]


@pytest.mark.parametrize("mark", [{"isSidechain": True}, {"parent_tool_use_id": "c"}])
def test_a_subagent_has_a_turn_of_its_own(mark):
    inner = [claude(user("Look."), **mark), claude(assistant("Inner"), **mark)]
    records = [*map(claude, BLOCKS[:2]), *inner, *map(claude, BLOCKS[2:])]
    assert said(*records) == [["Inner"], ["One", "Two"]]
    assert [(turn.is_subagent, turn.failed) for turn in turns(*records)] == [(True, set()), (False, {"c"})]


def test_claude_codes_result_alone_is_the_reply():
    assert said(CLOSING) == [["Two"]]


def test_a_codex_fork_leaves_out_its_parent():
    parent, old, fork, new = (f"0190000{n}-0000-7000-8000-000000000000" for n in range(4))
    assert said(
        rollout("session_meta", {"id": fork, "forked_from_id": parent}, 0),
        rollout("session_meta", {"id": parent}, 0),
        event("task_started", turn_id=old),
        item(output("Copied")),
        event("task_started", turn_id=new),
        item(output("Own")),
    ) == [["Own"]]


def test_a_rollout_without_events_turns_at_prompts():
    messages = [user("Go."), output("One"), user("<environment_context>"), output("Two"), user("On."), output("Three")]
    assert said(META, *map(item, messages)) == [["One", "Two"], ["Three"]]


def test_a_codex_call_has_its_servers_name_and_its_failure():
    (turn,) = turns(META, item(ITEMS[2] | {"namespace": "mcp__files"}), item(ITEMS[3]))
    assert (turn.calls[0].name, turn.failed) == ("mcp__files__read", {"c"})


CHAT = [HEAD, gemini("1", "user", "Go."), gemini("2", "gemini", "One"), gemini("3", "gemini", "Two")]


@pytest.mark.parametrize(
    ("rewrite", "expected"),
    [
        (gemini("2", "gemini", "New"), [["New", "Two"]]),
        ({"$rewindTo": "3"}, [["One"]]),
        ({"$rewindTo": "1"}, []),
        ({"$set": {"messages": [gemini("9", "gemini", "New")]}}, [["New"]]),
        ({"$patch": {"id": "3", "content": "New"}}, [["One", "New"]]),
        ({"$patch": {"updates": [{"id": "2", "content": [{"text": "New"}]}]}}, [["New", "Two"]]),
        ({"$patch": {"removeIds": ["2"]}}, [["Two"]]),
        ({"$patch": {"orderIds": ["3", "1", "2"]}}, [["Two"], ["One"]]),
    ],
)
def test_gemini_rewrites(rewrite, expected):
    assert said(*CHAT, rewrite) == expected


def test_gemini_does_not_repeat_what_it_no_longer_holds(monkeypatch):
    monkeypatch.setattr(gemini_reader, "WINDOW", 200)
    messages = [gemini(str(n), "gemini", str(n)) for n in range(20)]
    assert said(HEAD, *messages, {"$set": {"messages": messages}}) == [[str(n) for n in range(20)]]


def test_a_log_of_requests_repeats_its_history():
    first = {"request": {"messages": [user("Go.")]}, "response": {"choices": [{"message": assistant("One")}]}}
    second = {"messages": [user("Go."), assistant("One"), user("On."), assistant("Two")]}
    assert said(first, second) == [["One"], ["Two"]]


def test_each_conversation_is_a_session():
    conversation = {"messages": [user("Go."), assistant("One")]}
    for records in ([conversation] * 2, [[conversation] * 2], [[conversation["messages"]] * 2]):
        assert len({turn.session for turn in turns(*records)}) == 2


def test_choices_are_answers_of_their_own():
    choices = [{"message": assistant(words), "finish_reason": "stop"} for words in ("One", "Two")]
    assert said({"choices": choices}) == [["One"], ["Two"]]


def test_thinking_in_tags():
    name, content = ENVELOPES["openai-chat"]("Go.", f"<think>\n{FAULTY}</think>{FAULTY}")
    found = thoughtlint.check(content, name)
    assert [one.rule for one in found] == [one.rule for one in thoughtlint.check(FAULTY)]
    assert content[found[0].column - 1 :] == content[content.rindex("Action:") :]


def any_value(value):
    if isinstance(value, dict):
        return {"kvlistValue": {"values": [{"key": key, "value": any_value(one)} for key, one in value.items()]}}
    return (
        {"arrayValue": {"values": list(map(any_value, value))}} if isinstance(value, list) else {"stringValue": value}
    )


def test_a_structured_log_event():
    messages = any_value([{"role": "assistant", "parts": [CALL_PART, part("One")]}])
    record = {
        "timeUnixNano": "1767607200000000000",
        "attributes": [{"key": "gen_ai.output.messages", "value": messages}],
    }
    (turn,) = turns({"resourceLogs": [{"scopeLogs": [{"logRecords": [record]}]}]})
    assert (turn.texts[0].text, turn.calls[0].arguments) == ("One", {"path": FAULTY})
    assert turn.time == "2026-01-05T10:00:00.000000Z"


def test_numbered_attributes():
    attributes = {
        "gen_ai.prompt.0.role": "user",
        "gen_ai.prompt.0.content": FAULTY,
        "gen_ai.completion.0.content": "One",
    }
    assert said({"attributes": attributes}) == [["One"]]


def test_an_agents_span_is_read_where_no_models_is():
    assert said(span("a", [part("One")], operation="invoke_agent")) == [["One"]]


def test_atif_subagents():
    found = turns(trajectory(step("agent", "One"), subagent_trajectories=[trajectory(step("agent", "Inner"))]))
    assert [(turn.texts[0].text, turn.is_subagent) for turn in found] == [("One", False), ("Inner", True)]
