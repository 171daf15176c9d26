"""Running out of memory is exit 2 with the cause, and the other files are still checked."""

import json
import os
import sys

import pytest
from command_line import GOOD, ORDINARY, SKIPPED, cli, command_after, process, read, write

from thoughtlint.reading.markdown.reader import MarkdownReader

HUNGRY = f"Hungry.\n\n{SKIPPED}"


@pytest.fixture
def hungry(monkeypatch):
    def read_or_fail(self, text, read=MarkdownReader.read):
        if text.startswith("Hungry"):
            raise MemoryError
        return read(self, text)

    monkeypatch.setattr(MarkdownReader, "read", read_or_fail)
    write({"a.md": HUNGRY, "b.md": SKIPPED})


@pytest.mark.parametrize(
    "arguments",
    [
        *(f"check --format {format}" for format in ("text", "concise", "json", "github", "sarif", "junit")),
        "check --fix",
        "report",
        "report --format json",
    ],
)
def test_one_file_needs_too_much(hungry, arguments):
    code, out, err = cli(*arguments.split())
    assert (code, "b.md" in out, read("a.md")) == (2, True, HUNGRY)
    assert err.startswith("thoughtlint: a.md: there was not enough memory")
    assert "not enough memory" in out or "Could not check 1 file" in out


def test_the_hook_tells_the_user(hungry):
    code, _, err = cli("hook", stdin=json.dumps({"tool_input": {"file_path": "a.md"}}))
    assert (code, "a.md: there was not enough memory" in err) == (1, True)


def test_any_other_command(hungry):
    code, _, err = cli("convert", "a.md", "--to", "json")
    assert (code, "not enough memory" in err) == (2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
@pytest.mark.parametrize("others", [0, 320], ids=["alone", "in workers"])
def test_under_a_real_limit(others):
    write({"a.md": GOOD * 6000, "b.md": SKIPPED, **{f"notes/{number}.md": ORDINARY for number in range(others)}})
    limit = "import os, resource; resource.setrlimit(resource.RLIMIT_AS, (150 << 20,) * 2)"
    code, out, err = process(command_after(f"{limit}; os.sched_getaffinity = lambda _: range(2)", "check"))
    assert os.path.getsize("a.md") < 20 << 20
    assert (code, "b.md" in out, "Traceback" in err) == (2, True, False)
    assert "a.md: there was not enough memory" in err
