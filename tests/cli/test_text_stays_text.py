"""Nothing in a document, a grammar or a file's name can drive a terminal, a browser, a parser or a CI job."""

import json
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
import yaml

from command_line import COMMAND, ORDINARY, SPECIAL, WRONG_TOTAL, cli, in_terminal, posix_only, write
from helpers import example

pytestmark = posix_only

DRIVING = ("\x1b[31m", "\x1b]", "\x07", "\x9b", "\u202e")
NAME = "::notice::<script>\x1b]0;x\x07\n##[error]"
TEXT = f"marker {SPECIAL} ##[error]"


@pytest.fixture(autouse=True)
def documents(in_empty_folder):
    grammar = {"format": 1, "name": "own", "help": TEXT, "phases": {"Aim": {"help": TEXT, "template": TEXT}}}
    write(
        {
            f"{NAME}.md": WRONG_TOTAL.replace("Local disk", TEXT).replace("Object store", f"{TEXT} 2"),
            f"{NAME}.txt": b"\xff",
            f"{NAME}.log": ORDINARY,
            "thoughts.md": example("thoughts-inline.md") + f"\n**Exception**: {TEXT} ##[TODO: this]\n",
            "template.md": f"## Aim\n\n{TEXT}, in prose.\n\n## Cost\n\n[what it costs]\n".replace(":", ""),
            "own.yaml": yaml.dump(grammar),
            "wrong.yaml": yaml.dump(grammar | {TEXT: 1}),
            "own.toml": 'grammars = ["own.yaml"]',
        }
    )


@pytest.mark.parametrize(
    "arguments",
    [
        *(f"check --format {name}" for name in ("text", "concise", "json", "github", "sarif", "junit")),
        *(f"report --format {name}" for name in ("text", "json", "html")),
        "check --diff --unsafe-fixes",
        "convert thoughts.md --to markdown",
        "convert thoughts.md --to yaml",
        "convert thoughts.md --to json",
        "grammar infer template.md",
        "grammar check wrong.yaml",
        "new own --config own.toml",
        "new --list --config own.toml",
        "prompt own --config own.toml",
    ],
)
def test_no_command_passes_an_escape_sequence_to_a_terminal(arguments):
    shown = in_terminal([*COMMAND, *arguments.split()])
    assert "marker" in shown or "script" in shown
    assert [sequence for sequence in DRIVING if sequence in shown.replace("\x1b[1;31m", "")] == []


def test_a_pipe_gets_a_document_as_it_is():
    assert TEXT in cli("convert", "thoughts.md", "--to", "markdown").out


@pytest.mark.parametrize("arguments", ["check", "check --format concise", "check --format github", "report"])
def test_no_line_is_a_workflow_command_of_the_documents_making(arguments):
    """The runner reads `::name::` at the start of a line, and failing that `##[name]` anywhere in it."""
    _, out, err = cli(*arguments.split(), "--", ".", f"{NAME}.log", f"gone{NAME}")
    lines = [line for line in (out + err).splitlines() if not line.partition(" ")[2].startswith("title=thoughtlint (")]
    assert any("script" in line for line in lines)
    assert [line for line in lines if line.lstrip().startswith("::") or "##[" in line] == []


def test_the_page_holds_no_element_from_a_document():
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.handle_data = texts.append
    parser.feed(cli("report", "--format", "html").out)
    assert (tags.count("img"), tags[tags.index("body") :].count("script")) == (0, 0)
    assert all(markup in "".join(texts) for markup in ("<img src=x>&amp;", "<script>"))


def test_xml_and_json_stay_well_formed_and_json_keeps_the_name():
    suites = ElementTree.fromstring(cli("check", "--format", "junit").out)
    assert "<script>" in suites[0].get("name")
    assert json.loads(cli("check", "--format", "json").out)[0]["path"] == f"{NAME}.md"
