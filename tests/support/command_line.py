"""Running the command on files in the current folder, which each test gets afresh."""

import io
import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest

from helpers import example
from programs import require
from thoughtlint.cli.main import main

GOOD = example("standard.md")
SKIPPED = example("standard.md", {"[THINKING]\nPHASE: REASON…[/THINKING]\n\n": ""})
SKIPPED_LINE = SKIPPED.split("\n").index("PHASE: VALIDATE") + 1
UNFINISHED = example("standard.md", {"\n[THINKING]\nPHASE: SYNTHESIZE…[/THINKING]\n": ""})
FEW_EDGE_CASES = example("standard.md", {"- Clock skew…\n": ""})
ORDINARY = "# Shopping\n\n- Milk\n"
WRONG_TOTAL = """\
| Option | Cost (40%) | Durability (35%) | Effort (25%) | Total |
|---|---|---|---|---|
| Local disk | 5 | 2 | 5 | 4.25 |
| Object store | 4 | 5 | 4 | 4.35 |
"""
# Text that means something to a terminal, a browser, an XML parser or a workflow runner.
SPECIAL = "<img src=x>&amp;{0}\x1b[31m\x07\x9b\u202e\uffff%0A::error::"
COMMAND = [sys.executable, "-m", "thoughtlint"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and terminals")


class Result(NamedTuple):
    code: int
    out: str
    err: str


def write(files):
    for name, content in files.items():
        if os.name == "nt" and any(char in '<>"|?*' or char < " " for char in str(name)):
            pytest.skip(f"Windows allows no such name as {name!r}")
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def read(name):
    return Path(name).read_bytes().decode()


def cli(*arguments, stdin=""):
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    out, err = io.StringIO(newline=""), io.StringIO(newline="")
    with patch.multiple(sys, stdin=io.TextIOWrapper(io.BytesIO(data)), stdout=out, stderr=err):
        try:
            code = main(arguments)
        except SystemExit as usage:
            code = usage.code
    return Result(code, out.getvalue(), err.getvalue())


def findings(*arguments):
    return json.loads(cli("check", "--format", "json", *arguments).out)


def found(*arguments):
    return [f"{Path(finding['path']).as_posix()} {finding['rule']}" for finding in findings(*arguments)]


def process(command, stdin="", **options):
    """A string is run by the shell, with the `thoughtlint` under test on PATH."""
    environment = os.environ | {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}
    shell = isinstance(command, str)
    if shell and os.name != "posix":
        pytest.skip("needs a POSIX shell")
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    done = subprocess.run(command, input=stdin.encode(), shell=shell, env=environment, **options)
    return Result(done.returncode, (done.stdout or b"").decode(), done.stderr.decode())


def command_after(setup, *arguments):
    """The command, in an interpreter that has first run the line `setup`."""
    run = "from thoughtlint.cli.main import main; raise SystemExit(main())"
    return [sys.executable, "-c", f"{setup}; {run}", *arguments]


def in_terminal(command):
    """All that the command sends to a terminal."""
    import pty

    ours, theirs = pty.openpty()
    child = subprocess.Popen(command, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"})
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as screen:
        try:
            while chunk := screen.read(4096):
                shown += chunk
        except OSError:  # How Linux says that the other end has closed.
            pass
    child.wait()
    return shown.decode()


def git(*arguments):
    return process([require("git"), "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments])


def commit_all():
    for step in (["init"], ["add", "--all"], ["commit", "--message", "Files"]):
        assert git(*step).code == 0
