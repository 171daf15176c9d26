"""Nothing of a prompt, or of a tool's input or output, is printed or stored, even where the file or we are at fault."""

import json
from pathlib import Path

import pytest

import thoughtlint
from agent_events import Agent
from command_line import SKIPPED, WRONG_TOTAL, cli, write
from envelopes import ENVELOPES
from sessions import SECRET, claude_code, codex, gemini, lines
from thoughtlint.engine import turns

pytestmark = pytest.mark.usefixtures("in_empty_folder")
REPLY = f"{WRONG_TOTAL}\n{SKIPPED}"
GIVEN = {"command": SECRET}
OPENAI_CALL = {"id": "1", "type": "function", "function": {"name": "sh", "arguments": json.dumps(GIVEN)}}
STEP = {"source": "agent", "message": REPLY, "tool_calls": [{"function_name": "sh", "arguments": GIVEN}]}
WITH_TOOLS = {
    "claude-code": claude_code([("Bash", GIVEN), REPLY]),
    "codex": codex(REPLY, calls=[("sh", GIVEN)])
    + lines([{"type": "response_item", "payload": {"type": "function_call_output", "output": SECRET}}]),
    "gemini": gemini(REPLY)
    + lines(
        [{"id": "9", "type": "gemini", "content": "", "toolCalls": [{"name": "sh", "args": GIVEN, "result": SECRET}]}]
    ),
    "chat": lines(
        [
            {
                "messages": [
                    {"role": "user", "content": SECRET},
                    {"role": "assistant", "content": None, "tool_calls": [OPENAI_CALL]},
                    {"role": "tool", "content": SECRET},
                    {"role": "assistant", "content": REPLY},
                ]
            }
        ]
    ),
    "atif": lines([{"schema_version": "ATIF-v1.6", "steps": [STEP | {"observation": {"results": [SECRET]}}]}]),
}
FILES = {
    **{name: wrap(SECRET, REPLY) for name, wrap in ENVELOPES.items()},
    **{f"{name} with tools": ("s.jsonl", text) for name, text in WITH_TOOLS.items()},
}
FORMATS = {"check": ["text", "json", "github", "sarif", "junit"], "report": ["text", "json", "html"]}


def all_that_is_told(name, text, *flags):
    write({name: text})
    results = [cli(command, "--format", one, *flags, name) for command, own in FORMATS.items() for one in own]
    assert all("usage:" not in result.err for result in results)
    results += [cli("check", *flags, "-", stdin=text), cli("check", *flags, "--write-baseline", "../known.json", name)]
    assert "usage:" not in results[-1].err
    results += [cli("convert", name, "--to", "markdown"), Agent("claude-code").stop("", transcript_path=name)]
    stored = [path.read_text("utf-8") for path in Path("..").rglob("*.json") if path.name != name]
    return repr([results, stored, thoughtlint.check(text, name)])


@pytest.mark.parametrize("kind", FILES)
def test_a_faulty_reply(kind, caplog):
    told = all_that_is_told(*FILES[kind])
    assert "score-total" in told and SECRET not in told + caplog.text


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("flags", [[], ["--protocol", "thought-protocol"]], ids=["found", "declared"])
def test_a_file_that_is_cut_off(kind, flags, caplog):
    name, text = FILES[kind]
    assert SECRET not in all_that_is_told(name, text[: text.index("Local disk")], *flags) + caplog.text


def test_prompts_with_no_reply_under_a_declared_protocol():
    text = lines([{"messages": [{"role": "user", "content": SECRET}]}])
    assert SECRET not in all_that_is_told("s.jsonl", text, "--protocol", "thought-protocol")


@pytest.mark.parametrize("kind", ["claude-code", "openai-chat", "atif"])
@pytest.mark.parametrize("broken", [["read_lines", "read_text"], ["said_pieces"]], ids=["at once", "later"])
def test_a_fault_of_ours(kind, broken, monkeypatch, caplog):
    def fail(*_, **__):
        raise KeyError(SECRET)

    for function in broken:
        monkeypatch.setattr(turns, function, fail)
    told = all_that_is_told(*FILES[kind])
    assert "internal-error" in told and "KeyError" in caplog.text and SECRET not in told + caplog.text
