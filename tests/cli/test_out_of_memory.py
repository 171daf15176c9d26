"""Running out of memory is exit 2 with the cause, and the other files are still checked."""

import json
import os
import sys

import pytest

from command_line import GOOD, ORDINARY, SKIPPED, cli, command_after, posix_only, process, read, write
from thoughtlint.engine.markdown_reader import MarkdownReader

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


@posix_only
@pytest.mark.parametrize("name", ["SIGABRT", "SIGKILL"])
@pytest.mark.parametrize("others", [0, 320], ids=["alone", "in workers"])
def test_a_parser_that_aborts_or_is_killed(name, others):
    write({"a.md": HUNGRY + "\n" * 2**20, "b.md": SKIPPED, **{f"{number}.txt": "" for number in range(others)}})
    setup = (
        "import os, resource, signal; "
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); "
        "from thoughtlint.engine.markdown_reader import MarkdownReader as Reader; read = Reader.read; "
        f"Reader.read = lambda *given: signal.raise_signal(signal.{name}) if 'Hungry' in given[1] else read(*given)"
    )
    code, out, err = process(command_after(setup, "check"))
    assert (code, "b.md" in out) == (2, True)
    assert err.startswith("thoughtlint: a.md: there was not enough memory")


def test_a_large_file_gets_what_a_small_one_does():
    def said():
        return [cli("check", "--format", "concise", *flags) for flags in ([], ["--protocol", "mdar"])]

    write({"a.md": SKIPPED, "b.md": b"\xff"})
    small = said()
    write({"a.md": SKIPPED + "\n" + "a" * 2**20, "b.md": b"\xff" * 2**21})
    assert said() == small


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
@pytest.mark.parametrize("others", [0, 320], ids=["alone", "in workers"])
def test_under_a_real_limit(others):
    write({"a.md": GOOD * 6000, "b.md": SKIPPED, **{f"notes/{number}.md": ORDINARY for number in range(others)}})
    limit = "import os, resource; resource.setrlimit(resource.RLIMIT_AS, (150 << 20,) * 2)"
    code, out, err = process(command_after(f"{limit}; os.sched_getaffinity = lambda _: range(2)", "check"))
    assert os.path.getsize("a.md") < 20 << 20
    assert (code, "b.md" in out, "Traceback" in err) == (2, True, False)
    assert "a.md: there was not enough memory" in err
