"""Nothing is sent that the client has not said it can take, and what is sent stays text."""

import html
import re

import pyromark
import pytest

from helpers import example
from lsp_client import Client
from thoughtlint.lsp import convert
from thoughtlint.lsp.capabilities import ClientCapabilities
from thoughtlint.lsp.elsewhere import ClientFile
from thoughtlint.lsp.positions import Positions
from thoughtlint.model.views import Hover
from thoughtlint.text.edit import Edit
from thoughtlint.text.source import Source
from thoughtlint.text.span import Span

LAST_KIND_OF_ALL_CLIENTS = 18
TRACE = "task_id: a\nagent: b\nphases:\n  decompose:\n    sub_problems: [Size, Speed, Cost]\n  rea‸"


def test_a_client_that_says_nothing_gets_only_what_all_can_take(tmp_path):
    with Client(tmp_path, {}) as client:
        optional = {"diagnostic", "codeAction", "codeLens", "inlayHint", "semanticTokens"}
        assert not {f"{feature}Provider" for feature in optional} & client.offers.keys()
        assert client.encoding == "utf-16"
        client.open("a.yaml", example("trace.yaml", {"status: pass": "status: ‸"}))
        items = client.completions()
        client.open("a.yaml", TRACE)
        items += client.completions()
        assert {item["insertTextFormat"] for item in items} == {1}
        assert max(item["kind"] for item in items) <= LAST_KIND_OF_ALL_CLIENTS
        assert not any(item.keys() & {"preselect", "insertTextMode"} for item in items)
        assert items[-1]["documentation"].startswith("reason:")
        assert items[-1]["textEdit"]["newText"].startswith("reason:\n    ")
        assert [message for message in client.received if {"id", "method"} <= message.keys()] == []


@pytest.mark.parametrize(
    ("completion", "mode"),
    [
        ({"insertTextMode": 2}, None),
        (
            {
                "insertTextMode": 1,
                "completionItem": {"snippetSupport": True, "insertTextModeSupport": {"valueSet": [1, 2]}},
            },
            2,
        ),
    ],
)
def test_lines_are_indented_once(tmp_path, completion, mode):
    with Client(tmp_path, {"textDocument": {"completion": completion}}) as client:
        client.open("a.yaml", TRACE)
        (item,) = client.completions()
        assert re.match(r"reason:\n  \w", item["textEdit"]["newText"])
        assert item.get("insertTextMode") == mode


def test_a_hover_comes_in_the_format_that_the_client_prefers(tmp_path):
    with Client(tmp_path, {"textDocument": {"hover": {"contentFormat": ["plaintext", "markdown"]}}}) as client:
        client.open("a.md", example("matrix.md", {"3.95": "3.‸95"}))
        assert client.ask_at_cursor("hover")["contents"]["kind"] == "plaintext"


def test_an_insertion_comes_before_a_replacement_at_the_same_place():
    edits = [Edit(1, 2, "replaced"), Edit(1, 1, "first"), Edit(1, 1, "second")]
    sent = convert.workspace_edit(
        [(ClientFile("a:b", Positions(Source("abc"), "utf-16")), edits)], ClientCapabilities()
    )
    assert [edit["newText"] for edit in sent["changes"]["a:b"]] == ["first", "second", "replaced"]


@pytest.mark.parametrize(
    "text",
    [
        "[run](command:workbench.action.quit) ![](https://example.invalid/a.png)",
        "<img src=x onerror=alert(1)> <https://example.invalid> <!-- hidden -->",
        "**bold** _thin_ `code` ~~gone~~ $x$ $(alert) &amp; &#27; a\\*b \\",
        "12. first",
        "3) third",
        "- item",
        "# title",
        "> quoted",
        "---",
        "===",
        "```",
        "[a]: https://example.invalid",
    ],
)
def test_any_text_stays_text_in_a_hover(text):
    client = ClientCapabilities()
    client.markdown_hover = True
    found = Hover(Span.fixed(0, 0), text, [text], [("List", [text])])
    page = pyromark.html(
        convert.hover(found, Positions(Source(""), "utf-16"), client)["contents"]["value"],
        options=pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_MATH,
    )
    assert re.findall(r"<(\w+)", page) == ["p", "strong", "p", "p", "ul", "li"]
    shown = html.unescape(re.sub(r"</?\w+>", "", page)).split("\n")
    assert list(filter(None, shown)) == [text, text, "List:", text]
