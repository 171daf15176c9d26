"""A transcript in the editor."""

import json

import pytest

from command_line import SKIPPED, WRONG_TOTAL
from lsp_client import CURSOR, Client


def chat(answer):
    messages = [{"role": "user", "content": "Choose 🎯"}, {"role": "assistant", "content": answer}]
    return json.dumps({"messages": messages}, ensure_ascii=False) + "\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_findings_stand_on_their_characters_and_follow_edits(tmp_path, encoding):
    with Client(tmp_path, encoding=encoding) as client:
        (found,) = client.open("chat.jsonl", chat(WRONG_TOTAL), "jsonl")
        assert (found["code"], client.covered(found["range"])) == ("score-total", "4.25")
        at = client.text.index("4.25")
        assert client.edit(at, at + 4, "3.95") == []


@pytest.mark.parametrize(("name", "language"), [("chat.jsonl", "jsonl"), ("chat.json", "json"), ("chat.log", "log")])
def test_nothing_is_offered_that_would_change_the_record(tmp_path, name, language):
    with Client(tmp_path) as client:
        found = client.open(name, chat(SKIPPED).replace("VALIDATE", f"VAL{CURSOR}IDATE"), language)
        assert [one["code"] for one in found] == ["phase-skipped"]
        assert not client.actions()
        assert not (client.ask_at_cursor("completion") or {}).get("items")
        assert not client.ask("codeLens")
