"""However a file was saved or copied, it gets the clean file's findings, or a message that names the cause."""

import json

import pytest
import yaml

from helpers import example
from thoughtlint.cli.main import main

LOG = example("thought-log.yaml", {"type: goal": "type: gaol"})
CALLS = [
    {"thought": "Größe 🎯", "thoughtNumber": number, "totalThoughts": 3, "nextThoughtNeeded": number < 3}
    for number in (1, 3)
]
FAULTY = {
    "notes.md": example("matrix.md", {"3.95": "3.90"}) + example("standard.md", {"PHASE: REASON": "PHASE: RAESON"}),
    "log.yaml": LOG,
    "log.json": json.dumps(yaml.safe_load(LOG), indent=2) + "\n",
    "calls.jsonl": "".join(json.dumps(call, ensure_ascii=False) + "\n" for call in CALLS),
}
SAVINGS = {
    "a byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 3),
    "no last line end": lambda text: text.rstrip("\n"),
    "blank lines around": lambda text: f"\n\n{text}\n \n",
    "spaces at line ends": lambda text: text.replace("\n", "  \n"),
}


@pytest.fixture
def run(tmp_path, capsys):
    def check(name, data, *flags):
        (tmp_path / name).write_bytes(data)
        code = main(["check", "--format", "json", *flags, str(tmp_path / name)])
        printed = capsys.readouterr()
        return code, [(found["rule"], found["message"]) for found in json.loads(printed.out or "[]")], printed.err

    return check


@pytest.mark.parametrize("name", FAULTY)
@pytest.mark.parametrize("saving", SAVINGS)
def test_the_way_of_saving_changes_no_finding(run, name, saving):
    code, findings, _ = run(name, FAULTY[name].encode())
    assert code == 1
    assert run(name.upper(), SAVINGS[saving](FAULTY[name]).encode())[:2] == (code, findings)


@pytest.mark.parametrize("name", FAULTY)
@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named_and_never_rewritten(run, tmp_path, name, encoding):
    data = f"{FAULTY[name]}é".encode(encoding, errors="replace")
    code, findings, complaint = run(name, data, "--fix")
    assert (code, [rule for rule, _ in findings]) == (2, ["not-checked"])
    assert name in complaint
    assert "UTF-8" in complaint
    assert (tmp_path / name).read_bytes() == data


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("log.yaml", lambda text: f"```yaml\n{text}```\n", "code fence"),
        ("log.json", lambda text: f"```json\n{text}```\n", "code fence"),
        ("log.yaml", lambda text: text.replace("\n  ", "\n\t"), "tab"),
        ("log.yaml", lambda text: text.replace("\n    ", "\n\u00a0\u00a0\u00a0\u00a0"), "non-breaking space"),
        ("log.json", lambda text: text.replace("\n    ", "\n\u00a0\u00a0\u00a0\u00a0"), "non-breaking space"),
        ("log.json", lambda text: text.replace('"flaky-upload"', "“flaky-upload”"), "straight double quotes"),
        ("log.yaml", lambda text: text.replace("content: ", "content:\u00a0", 1), "non-breaking space"),
        ("log.yaml", lambda text: text.replace("type: ", "type:\u00a0", 1), "non-breaking space"),
        ("log.json", lambda text: text.replace('"', "'"), "straight double quotes"),
        ("log.json", lambda text: text.replace('"iteration": 1', '"iteration": 1,'), "comma"),
        ("log.json", lambda text: f"// Exported\n{text}", "no comments"),
        ("log.json", lambda text: text[:-4], "ends before"),
        ("calls.jsonl", lambda text: text.replace("false", "False"), "in lower case"),
        ("calls.jsonl", lambda text: text.replace("}\n", "},\n"), "no comma"),
        ("calls.jsonl", lambda text: text[:-20], "never closed"),
    ],
)
def test_data_that_was_damaged_on_the_way_gets_one_finding_with_the_cause(run, name, change, cause):
    _, [(rule, message)], _ = run(name, change(FAULTY[name]).encode())
    assert rule == "syntax-error"
    assert cause in message


def test_a_list_of_records_and_lines_of_records_are_read_under_either_extension(run):
    as_lines, as_list = FAULTY["calls.jsonl"].encode(), json.dumps(CALLS, indent=2).encode()
    assert run("calls.json", as_lines)[:2] == run("calls.jsonl", as_list)[:2] == run("calls.jsonl", as_lines)[:2]


@pytest.mark.parametrize(
    ("name", "table"), [("thoughtlint.toml", "rules"), ("pyproject.toml", "tool.thoughtlint.rules")]
)
@pytest.mark.parametrize("saving", SAVINGS)
def test_the_way_of_saving_a_config_changes_nothing(run, tmp_path, saving, name, table):
    config = f'[{table}]\nscore-total = "off"\nphase-unknown = "info"\n'
    (tmp_path / name).write_bytes(SAVINGS[saving](config).encode())
    code, findings, _ = run("notes.md", FAULTY["notes.md"].encode())
    assert (code, [rule for rule, _ in findings]) == (0, ["phase-unknown"])


@pytest.mark.parametrize("saving", SAVINGS)
def test_the_way_of_saving_a_grammar_changes_nothing(run, tmp_path, saving):
    grammar = "format: 1\nname: own\nphases:\n  Größe:\n    fields:\n      Wert: {range: [1, 5]}\n  Kosten: {}\n"
    (tmp_path / "own.yaml").write_bytes(SAVINGS[saving](grammar).encode())
    (tmp_path / "thoughtlint.toml").write_text('grammars = ["own.yaml"]')
    code, findings, _ = run("a.md", "## Größe\n\nWert: 7\n\n## Kosten\n\nKeine.\n".encode())
    assert (code, [rule for rule, _ in findings]) == (1, ["value-invalid"])
