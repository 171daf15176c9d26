"""Every request, anywhere in a damaged document. For a long hunt, set THOUGHTLINT_FUZZ to a number of documents."""

import os
import random
import re
from itertools import pairwise

import pytest

from case_files import CASES
from lsp_client import Client

DOCUMENTS = int(os.environ.get("THOUGHTLINT_FUZZ", "12"))
PIECES = [
    *"\n\r\t :-#*`|>[]{}\"',&$\\é🎯→✓\u2028\x00",
    *("", "", "\r\n", "\n\n", "\n```\n", "<!--", "\n---\n", "[THINKING]\n", "[/THINKING]\n", "\nPHASE: ", "\n[TH"),
    *("\nGoal: ", "\n### Thought", "\n## Phase 2\n", "[TODO: a / b]", "[TODO: ${1:$x}]", "9" * 40, "0%", "&a ", "*a"),
]
WHOLE_DOCUMENT = ("documentSymbol", "foldingRange", "codeLens", "semanticTokens/full")
# The part of the protocol's grammar of snippets that has no variables: text, placeholders and choices.
TEXT, CHOICE = r"(?:[^$}\\]|\\[$}\\])", r"(?:[^,|\\]|\\[,|\\])+"
STOP = rf"\$\{{\d+(?::(?P<text>{TEXT}*)|\|(?P<choice>{CHOICE})(?:,{CHOICE})*\|)\}}"


def expanded(snippet):
    assert re.fullmatch(f"(?:{TEXT}|{STOP})*", snippet, re.S), snippet

    def unescaped(match):
        return re.sub(r"\\(.)", r"\1", match["text"] or match["choice"] or match[0])

    return re.sub(rf"\\.|{STOP}", unescaped, snippet)


def key(position):
    return position["line"], position["character"]


def ranges_in(answer):
    if isinstance(answer, dict) and answer.keys() == {"start", "end"}:
        yield answer
    elif isinstance(answer, dict | list):
        for part in answer.values() if isinstance(answer, dict) else answer:
            yield from ranges_in(part)


def ask(client, feature, **params):
    """The client refuses an error, or an answer of the wrong shape. Here each range must be a place in the text."""
    answer = client.ask(feature, **params)
    for found in ranges_in(answer):
        assert key(found["start"]) <= key(found["end"])
        assert all(client.position(client.offset(end)) == end for end in found.values()), (feature, found)
    return answer


def some_offset(client, chance):
    offset = chance.randint(0, len(client.text))
    if chance.random() < 0.4:
        offset = max(client.text.find("\n", offset), 0)
    return offset - (client.text[max(offset - 1, 0) : offset + 1] == "\r\n")


def damage(client, chance):
    start = some_offset(client, chance)
    end = min(start + chance.choice([0, 0, 1, 5, 60]), len(client.text))
    end += client.text[max(end - 1, 0) : end + 1] == "\r\n"
    return client.edit(start, end, chance.choice(PIECES))


def ask_everything_at(client, position, *, exists):
    for feature in ("hover", "definition", "documentHighlight", "prepareRename"):
        ask(client, feature, position=position)
    ask(client, "references", position=position, context={"includeDeclaration": True})
    client.request("thoughtlint/status", {"uri": client.uri, "position": position})
    for feature in ("inlayHint", "semanticTokens/range"):
        ask(client, feature, range={"start": position, "end": {"line": position["line"] + 9, "character": 0}})
    for item in ask(client, "completion", position=position)["items"]:
        replaced = item["textEdit"]["range"]
        assert replaced["start"]["line"] == replaced["end"]["line"]
        assert not exists or key(replaced["start"]) <= key(position) <= key(replaced["end"])
        text = expanded(item["textEdit"]["newText"])
        assert text == item.get("documentation", {"value": text})["value"]
    for action in ask(client, "codeAction", range={"start": position, "end": position}, context={"diagnostics": []}):
        (changes,) = client.request("codeAction/resolve", action)["edit"]["documentChanges"]
        assert changes["textDocument"]["version"] == client.versions[client.uri]
        assert all(key(one["end"]) <= key(other["start"]) for one, other in pairwise(ranges_in(changes)))
    command = {"command": "thoughtlint.addNextPhase", "arguments": [client.uri, position["line"]]}
    client.request("workspace/executeCommand", command)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_every_request_is_answered_soundly_and_as_for_a_fresh_document(tmp_path, encoding):
    chance = random.Random(f"{encoding} {DOCUMENTS}")
    with Client(tmp_path, "vscode", encoding=encoding) as client:
        for case in chance.choices(CASES, k=DOCUMENTS):
            findings = client.open(case.name, case.text.replace("\n", chance.choice(["\n", "\n", "\r\n"])))
            for _ in range(chance.randrange(4)):
                client.ask("documentSymbol")  # So that there is something to remember wrongly.
                findings = damage(client, chance)
            offsets = [len(client.text), *(some_offset(client, chance) for _ in range(3))]
            for position in [*map(client.position, offsets), *(found["range"]["end"] for found in findings[:3])]:
                ask_everything_at(client, position, exists=True)
            nowhere = {"line": chance.choice([0, 3, 99_999]), "character": chance.choice([1, 9999])}
            ask_everything_at(client, nowhere, exists=False)

            after_edits = [findings, *(ask(client, feature) for feature in WHOLE_DOCUMENT)]
            afresh = [client.open(case.name, client.text), *map(client.ask, WHOLE_DOCUMENT)]
            assert after_edits == afresh, case.title
            assert "internal-error" not in [found["code"] for found in findings]
            client.received.clear()
